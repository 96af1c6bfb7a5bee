"""The last hand of a sitting to an entry for a rule file's `examples`, which expects what happened.

An example starts with P1 at the dealer's left, so the players are renumbered by their positions.
"""

import re
import textwrap
from collections.abc import Iterator
from decimal import Decimal

import yaml

from ..language.types import PLAYER, Type
from ..program.loops import width
from .hand import Hand
from .reader import Reader
from .sitting import Sitting

_WIDTH = 72


class _Writer(yaml.SafeDumper):
    """Lays an entry out as the bundled files do."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


class _Row(list[int]):
    """A list that is written on one line."""


_Writer.add_representer(_Row, lambda w, row: w.represent_sequence("tag:yaml.org,2002:seq", row, True))
_Writer.add_representer(Decimal, lambda w, n: w.represent_scalar("tag:yaml.org,2002:float", str(n)))
_Writer.add_representer(
    str, lambda w, text: w.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def as_example(sitting: Sitting) -> str:
    """Indented, so that it can be pasted under `examples:` as it is."""
    game, hand = sitting.game, sitting.hands[-1]
    before = _from_dealers_left(sitting.before)
    chips = before.by_seat(hand._layout.chips)
    entry = {
        "players": game.players,
        "options": {name: o.value for name, o in game._rules.options.items() if o.value != o.default},
        "chips": None if set(chips) == {game._rules.chips} else _Row(chips),
        "given": dict(_given(before, game.new_table(0)._reader)),
        "cards": _cards(hand),
        "moves": _moves(hand),
        "expect": list(_expected(hand)),
    }
    named = {f"hand {hand._number} of seed {sitting.setup.seed}": {k: v for k, v in entry.items() if v}}
    text = yaml.dump(named, Dumper=_Writer, sort_keys=False, allow_unicode=True, width=_WIDTH)
    if first := hand._reader.seat(0):
        text = f"# Seats count from the dealer's left here, so P1 is the record's P{first + 1}.\n{text}"
    return textwrap.indent(text, "  ")


def _from_dealers_left(reader: Reader) -> Reader:
    memory = list(reader.memory)
    memory[reader.program.layout.first_seat.base] = 0
    return Reader(reader.program, memory)


def _renumbered(hand: Hand, text: str) -> str:
    return re.sub(r"^P([0-9]+)\b", lambda name: f"P{hand._reader.position(int(name[1]) - 1) + 1}", text)


def _given(before: Reader, fresh: Reader) -> Iterator[tuple[str, int | str]]:
    """Whatever earlier hands have left different from a fresh table."""
    layout, starts = before.program.layout, before.program.rules.names.starts
    if (number := before.get(layout.hand_number)) > 1:
        yield "hand_number", number
    yield from ((f"P{seat + 1}.score", n) for seat, n in enumerate(before.by_seat(layout.score)) if n)
    yield from ((name, chips) for name, chips in before.pots().items() if chips)
    for name, place, owner in before.places("state"):
        if (value := before.get(layout.places[place], owner)) != fresh.get(layout.places[place], owner):
            yield name, _expression(before, starts[place].type, value)


def _expression(reader: Reader, type: Type, value: int) -> int | str:
    if type.kind == "set":
        # A group cannot be spelt out member by member, so it is all of them less the others.
        everything = "players" if type.of == PLAYER else type.of.of.name
        others = (i for i in range(width(reader.program.cx, type.of)) if not value >> i & 1)
        return " - ".join([everything, *("".join(reader.spell(type.of, i)) for i in others)])
    text = "".join(reader.spell(type, value))
    if type.kind == "card" and value:
        return f"[{text}]"
    return int(text) if type.kind == "number" and "." not in text else text


def _cards(hand: Hand) -> dict[str, str]:
    """By who got them, so that the example still holds if a rule changes the order of the deal."""
    dealt: dict[str, list[str]] = {}
    for event in hand.events:
        if event.kind == "deal":
            receiver = _renumbered(hand, (event.target or "").partition(".")[0])
            dealt.setdefault(receiver, []).append(event.cards[0] or "")
    return {receiver: " ".join(cards) for receiver, cards in dealt.items()}


def _moves(hand: Hand) -> str:
    """A new line starts when a player moves again, or when the line is full."""
    lines: list[list[str]] = []
    movers: list[int] = []
    for seat, move in zip(hand._narrator.deciders, hand.moves, strict=True):
        word, _, argument = move.partition(" ")
        text = f"P{hand._reader.position(seat) + 1} {word} {_renumbered(hand, argument)}".rstrip()
        if not lines or seat in movers[:-1] or len(", ".join([*lines[-1], text])) > _WIDTH:
            lines, movers = [*lines, []], []
        lines[-1].append(text)
        movers += [] if movers[-1:] == [seat] else [seat]
    return "".join(", ".join(line) + "\n" for line in lines)


def _expected(hand: Hand) -> Iterator[str]:
    after, layout = _from_dealers_left(hand._reader), hand._layout
    goal = after.program.rules.goal
    for name, cells in (("chips", layout.chips), ("score", layout.score)):
        if name in goal or any(after.by_seat(cells)):
            yield from (f"P{seat + 1}.{name} == {n}" for seat, n in enumerate(after.by_seat(cells)))
    yield from (f"{name} == {chips}" for name, chips in after.pots().items() if chips and "." not in name)
    group, cells = ("winners", layout.winners) if hand.over else ("active", layout.active)
    seats = after.seats(after.get(cells))
    yield from (f"{group} has P{seat + 1}" for seat in seats if hand.over)
    yield f"count({group}) == {len(seats)}"
