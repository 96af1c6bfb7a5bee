"""Lowers a whole game, and makes builds of it for the engines."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from functools import cached_property
from threading import Lock
from typing import Any, Self, TypeVar, cast

from msgspec import field
from msgspec.structs import replace

from .. import limits
from ..errors import problem
from ..frozen import Frozen
from ..language.model.declarations import Place
from ..language.model.expressions import Expression, Function
from ..language.model.rules import Rules
from .bots.strategies import write_bots
from .ir.instructions import ZERO, Block, Call, Emit, If, Loop, Only, Routine, Set
from .ir.layout import Layout
from .ir.metering import Meter
from .ir.pausing import make_pausable
from .ir.sites import Site
from .lower.between_hands import write_phases, write_table
from .lower.chance import write_generator
from .lower.context import PAUSES, Lowering
from .lower.dispatch import FullLowering
from .lower.values.remembering import plan_sums

UNHEARD = "unheard"
"""The feature of a build that works out what it would tell, and tells nobody. Any engine can run it."""
_T = TypeVar("_T")


class Build(Frozen):
    """Plain instructions: the routines that some entry points need, each after those it calls."""

    routines: tuple[Routine, ...]
    entries: tuple[str, ...]


class Program(Frozen, eq=False):
    """One game, for one number of players and one setting of its options. It never changes.

    A query, a search or a simulation is written on a fork of `lowering`, and is a program of its own. Its
    memory starts with the game's, so a hand passes between programs and engines as `state_size` cells.
    """

    lowering: Lowering
    deck: tuple[int, ...]
    """The face of each card."""
    place_notes: Mapping[Place, str]
    move_notes: Mapping[str, str]
    routines: Mapping[str, Routine]
    """The routines with the step limit in them. Their `costs` tell how long each may take."""
    costs: Mapping[str, int]
    pausable: Mapping[str, Callable[[], Routine]]
    _derived: dict[Hashable, Any] = field(default_factory=dict)
    _making: dict[Hashable, "Lock"] = field(default_factory=dict)

    @property
    def rules(self) -> Rules:
        return self.lowering.rules

    @cached_property
    def layout(self) -> Layout:
        return self.lowering.layout

    @property
    def sites(self) -> Sequence[Site]:
        return self.lowering.sites

    @property
    def state_size(self) -> int:
        return self.layout.state_size

    def extended(self, fork: Lowering) -> Self:
        """The program that also has what was written on a fork of this one's lowering."""
        costs = dict(self.costs)
        return replace(
            self,
            lowering=fork,
            routines=_metered(fork, fork.routines | dict(self.routines), costs),
            costs=costs,
            _derived={},
            _making={},
        )

    def with_routine(self, write: Callable[[Lowering], object]) -> tuple[Self, str]:
        """A program with one more routine, and that routine's name."""
        cx = self.lowering.fork()
        with cx.routine(name := cx.new_name()):
            write(cx)
        return self.extended(cx), name

    def memory_from(self, hand: Sequence[int]) -> list[int]:
        """A copy of a hand's memory, with the room that this program needs beyond it."""
        return [*hand[: self.state_size], *self.layout.image[self.state_size :]]

    def derived(self, key: Hashable, make: Callable[[], _T]) -> _T:
        """What is worth keeping as long as the program, such as its machine code. Keys must be few.

        Threads that want the same thing make it once between them.
        """
        if key not in self._derived:
            with self._making.setdefault(key, Lock()):
                if key not in self._derived:
                    self._derived[key] = make()
        return cast(_T, self._derived[key])

    def build(self, entries: Collection[str], features: Collection[str]) -> Build:
        pausable = self.pausable if PAUSES in features else {}
        chosen: dict[str, Routine] = {}

        def select(block: Block) -> Block:
            selected: Block = []
            for each in block:
                if type(each) is If:
                    each = If(each.test, select(each.then), select(each.otherwise))
                elif type(each) is Only:
                    selected += select(each.body) if each.feature in features else []
                    continue
                elif type(each) is Loop:
                    each = Loop(select(each.body))
                elif type(each) is Call:
                    include(each.routine)
                elif type(each) is Emit and UNHEARD in features:
                    each = Set(each.var, ZERO)
                selected.append(each)
            return selected

        def include(name: str) -> None:
            if name not in chosen:
                routine = pausable[name]() if name in pausable else self.routines[name]
                chosen[name] = replace(routine, body=select(routine.body))

        for entry in entries:
            include(entry)
        return Build(tuple(chosen.values()), tuple(entries))


def lower(rules: Rules) -> Program:
    cx = FullLowering(rules)
    deck = _deck(cx)
    cx.lay_out(Layout(rules, deck, max(len(deck), len(rules.deck.faces) - 1)))
    plan_sums(cx)
    write_generator(cx)
    write_phases(cx)
    write_bots(cx)
    write_table(cx)
    noted = *rules.zone_notes.items(), *rules.state_notes.items()
    place_notes: dict[Place, str] = {place: _note(cx, note) for place, note in noted}
    move_notes = {word: _note(cx, note) for word, note in rules.move_notes.items()}
    routines = _metered(cx, cx.routines, costs := dict[str, int]())
    pausable = make_pausable(routines, cx.layout)
    cx.layout.state_size = len(cx.layout.image)
    return Program(cx, tuple(deck), place_notes, move_notes, routines, costs, pausable)


def _metered(cx: Lowering, routines: Mapping[str, Routine], costs: dict[str, int]) -> dict[str, Routine]:
    def site_of(name: str) -> int | None:
        return cx.step_limit(cx.spans[name].first_line()) if name in cx.spans else None

    return Meter(cx.layout, site_of, costs).meter(routines)


def _note(cx: Lowering, note: Function[Expression]) -> str:
    """Looking at a hand does not count toward its step limit."""

    def write(text: Expression) -> None:
        steps = cx.b.let(cx.layout.steps[0])
        handle = cx.pinned(text)
        cx.b.set(cx.layout.steps[0], steps)
        cx.b.give(handle)

    return cx.function(note, write)


def _deck(cx: Lowering) -> list[int]:
    """The face of each card in the deck."""
    rules, deck = cx.rules, list[int]()
    for number, face in list(enumerate(rules.deck.faces))[1:]:
        term = rules.own_copies.get(face.name, rules.copies.body)
        copies = cx.constant(term, {rules.copies.params[0]: number})
        if copies < 0 or len(deck) + copies > limits.CARDS:
            message = (
                f"the deck must have from 0 of each card up to the limit of {limits.CARDS:,} cards in all"
            )
            raise problem("too-large", term.span, message, "change the number of copies")
        deck += [number] * copies
    if not deck and not rules.document.is_library:
        span = max((part.span for part in rules.copies.body.parts[:2]), key=rules.document.age)
        raise problem("bad-deck", span, "this leaves the deck with no cards", "check its 'only' and 'copies'")
    return deck
