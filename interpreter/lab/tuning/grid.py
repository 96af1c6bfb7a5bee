"""What is varied to a grid of settings, and how large a change each setting is."""

import dataclasses
from decimal import Decimal
from functools import cached_property
from math import prod

from ... import limits
from ...errors import SetupError
from ...frozen import Frozen
from ...language.check.declared.settings import with_cards_set
from ...language.checking import check_again, setting_of
from ...language.model.goals import Goal
from ...language.model.options import Value, apply_settings, spell
from ...table.compiled import CompiledGame, compile_cached, warn_if_idle
from ..running.plan import Request
from ..running.variants import NOT_OPTIONS, Vary, axes_of, settings_named, with_values

Setting = tuple[int, ...]
"""For each axis, the place of its value."""
MOST_AXES, MOST_VALUES = 64, 1000


class Axis(Frozen):
    name: str
    texts: dict[Value, str]
    """Each value, with how it was typed. Numbers are in rising order."""
    own: Value
    """The value that the file has."""

    @cached_property
    def values(self) -> list[Value]:
        return list(self.texts)

    @cached_property
    def numbers(self) -> list[float]:
        """Empty, unless all the values are numbers."""
        numbers = [float(each) for each in self.values if _is_number(each)]
        return numbers if len(numbers) == len(self.values) else []

    @cached_property
    def changes(self) -> list[float]:
        """How far each value lies from the file's, as a share of all the ground that they cover."""
        if not (self.numbers and _is_number(self.own)):
            return [float(value != self.own) for value in self.values]
        own = float(self.own)
        span = max(own, *self.numbers) - min(own, *self.numbers)
        return [abs(number - own) / (span or 1) for number in self.numbers]


def _is_number(value: Value) -> bool:
    return isinstance(value, int | Decimal) and not isinstance(value, bool)


class Grid(Frozen):
    game: CompiledGame
    request: Request
    axes: tuple[Axis, ...]

    @property
    def size(self) -> int:
        return prod(len(axis.values) for axis in self.axes)

    @property
    def nearest(self) -> Setting:
        """The file's own setting, or what the grid has nearest to it."""
        return tuple(axis.changes.index(min(axis.changes)) for axis in self.axes)

    def change(self, setting: Setting) -> float:
        """How many things it changes, plus a fraction for how far."""
        changes = [axis.changes[at] for axis, at in zip(self.axes, setting, strict=True)]
        return sum(map(bool, changes)) + sum(changes) / (len(changes) + 1)

    def values(self, setting: Setting) -> dict[str, Value]:
        return {axis.name: axis.values[at] for axis, at in zip(self.axes, setting, strict=True)}

    def changed(self, setting: Setting) -> list[tuple[Axis, Value]]:
        pairs = zip(self.axes, self.values(setting).values(), strict=True)
        return [(axis, value) for axis, value in pairs if value != axis.own]

    def at(self, setting: Setting) -> tuple[CompiledGame, Request]:
        """Settings that differ only in their chips share a game, and so its machine code."""
        texts = {axis.name: axis.texts[axis.values[at]] for axis, at in zip(self.axes, setting, strict=True)}
        game = self.game
        request = with_values(
            dataclasses.replace(self.request, players=game.players, options=game.as_set), texts
        )
        return compile_cached(game.document.bundle, request.players, request.options), request


def grid_of(game: CompiledGame, vary: Vary, request: Request) -> Grid:
    if not game.rules.aims:
        example = "add some to its file, such as 'aims: {decisions_per_hand: 10 to 20}'"
        raise SetupError(f"{game.name} has no aims to tune for; {example}")
    if not 0 < len(given := axes_of(vary, request, MOST_VALUES)) <= MOST_AXES:
        raise SetupError(f"name from 1 to {MOST_AXES} things that may change, as in --vary chips=100,200,500")
    options = [name for name in given if name not in NOT_OPTIONS]
    settings_named(game, [*(request.options or ()), *options])
    warn_if_idle(game, options)
    return Grid(game, request, tuple(_axis(game, name, texts) for name, texts in given.items()))


def _axis(game: CompiledGame, typed: str, texts: list[str]) -> Axis:
    """Every value is checked now, and not when its turn comes."""
    rules = game.rules
    if typed == "bots":
        raise SetupError("who plays is no rule to tune; name the bots with --bots, or in an aim")
    if typed == "chips" and not (rules.chips or rules.goal is Goal.CHIPS):
        raise SetupError(f"{game.name} is not played with chips, so there is no use in varying them")
    name, own = (typed, getattr(rules, typed)) if typed in NOT_OPTIONS else setting_of(rules, typed)

    def read(text: str) -> Value:
        if typed == "players":
            return check_again(rules, with_values(Request(), {typed: text}).players, {}).players
        if typed == "chips":
            if not text.isdecimal() or len(text) > len(str(limits.CHIPS)):
                raise SetupError(f"chips must be a whole number, the same for every seat, not '{text}'")
            return game.stacks(int(text))[0]
        if name in rules.options:
            apply_settings(options := dict(rules.options), {name: text})
            return options[name].value
        with_cards_set(rules.document, {name: text})
        return rules.deck.read(name.rpartition(".")[2], text)

    found = {read(text): text for text in texts}
    order = sorted(found) if all(map(_is_number, found)) else found
    return Axis(name, {value: found[value] for value in order}, own)


def label(grid: Grid, setting: Setting) -> str:
    return ", ".join(f"{axis.name}={spell(value)}" for axis, value in grid.changed(setting)) or "no change"
