"""Lowers a whole game, and makes builds of it for the engines."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

from .. import limits
from ..errors import problem
from ..language.rules import Rules
from ..language.terms import Function, Term
from . import groups, rankings, transfers  # noqa: F401  (importing them adds their terms to the lowering)
from .chance import write_generator
from .hands import write_phases, write_table
from .instructions import Block, Call, If, Loop, Only, Routine, walk
from .layout import Layout
from .lowering import PAUSES, Lowering, Site
from .metering import Meter
from .pausing import make_pausable
from .questions import write_bots


@dataclass(frozen=True)
class Build:
    """Plain instructions: the routines that some entry points need, each after those it calls."""

    routines: tuple[Routine, ...]
    entries: tuple[str, ...]


class Program:
    """One game, for one number of players and one setting of its options.

    Every build shares one layout, so a hand can pass between engines as its first `state_size` cells.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cx = cx = Lowering(rules)
        self.deck = _deck(cx)
        cx.lay_out(Layout(rules, self.deck, max(len(self.deck), len(rules.names.deck.faces) - 1)))
        self.layout = cx.layout
        self.sites: list[Site] = cx.sites
        write_generator(cx)
        write_phases(cx)
        write_bots(cx)
        write_table(cx)
        self.zone_notes = {place: _note(cx, note) for place, note in rules.zone_notes.items()}
        self.move_notes = {word: _note(cx, note) for word, note in rules.move_notes.items()}
        self._meter = Meter(cx)
        self._meter.meter_new_routines()
        self._pausable = make_pausable(cx.routines, self.layout)
        self.state_size = len(self.layout.image)

    def add(self, write: Callable[[Lowering], object]) -> str:
        """Write one more routine, and give its name. It may take memory beyond `state_size`."""
        self.cx.reset_size()
        with self.cx.routine(name := self.cx.new_name()):
            write(self.cx)
        return name

    def build(self, entries: Collection[str], features: Collection[str]) -> Build:
        self._meter.meter_new_routines()
        available = self.cx.routines | (self._pausable if PAUSES in features else {})
        chosen: dict[str, Routine] = {}

        def include(name: str) -> None:
            if name not in chosen:
                body = _select(available[name].body, features)
                for instruction in walk(body):
                    if isinstance(instruction, Call):
                        include(instruction.routine)
                chosen[name] = replace(available[name], body=body)

        for entry in entries:
            include(entry)
        return Build(tuple(chosen.values()), tuple(entries))


def _note(cx: Lowering, note: Function) -> str:
    """Looking at a hand does not count toward its step limit."""

    def write(text: Term) -> None:
        steps = cx.b.let(cx.layout.steps[0])
        handle = cx.pinned(text)
        cx.b.set(cx.layout.steps[0], steps)
        cx.b.give(handle)

    return cx.function(note, write=write)


def _select(block: Block, features: Collection[str]) -> Block:
    selected: Block = []
    for instruction in block:
        match instruction:
            case Only(feature, body):
                selected += _select(body, features) if feature in features else []
            case If(test, then, otherwise):
                selected.append(If(test, _select(then, features), _select(otherwise, features)))
            case Loop(body):
                selected.append(Loop(_select(body, features)))
            case _:
                selected.append(instruction)
    return selected


def _deck(cx: Lowering) -> list[int]:
    """The face of each card in the deck."""
    rules, deck = cx.rules, list[int]()
    for number, face in list(enumerate(rules.names.deck.faces))[1:]:
        term: Term = rules.copies.body if face.traits else rules.extras[face.name]
        copies = cx.constant(term, {rules.copies.params[0]: number})
        if copies < 0 or len(deck) + copies > limits.CARDS:
            message = (
                f"the deck must have from 0 of each card up to the limit of {limits.CARDS:,} cards in all"
            )
            raise problem("too-large", term.span, message, "change the number of copies")
        deck += [number] * copies
    if not deck and not rules.names.document.is_library:
        span = max((arg.span for arg in rules.copies.body.args[:2]), key=rules.names.document.age)
        raise problem("bad-deck", span, "this leaves the deck with no cards", "check its 'only' and 'copies'")
    return deck
