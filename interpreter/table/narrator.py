"""Turns what the running program tells into events."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from operator import and_

from ..engines import Routines
from ..language.types import TEXT, Place, Type
from ..program.lowering import Site
from .events import EVERYONE, Event, Happening
from .moves import spell_move
from .reader import Parts, Reader, joined, reason


class Narrator:
    """Is called with a site and its arguments. For text it answers with a handle to that text."""

    def __init__(self, reader: Reader, routines: Routines) -> None:
        self.reader, self.routines = reader, routines
        self.happenings: list[Happening] = []
        self.decisions: list[str] = []
        self.deciders: list[int] = []
        self.texts: list[Parts | tuple[Type, list[int]]] = []

    def copy_for(self, reader: Reader) -> Narrator:
        copy = Narrator(reader, self.routines)
        copy.happenings, copy.texts = self.happenings[:], self.texts[:]
        copy.decisions, copy.deciders = self.decisions[:], self.deciders[:]
        return copy

    def __call__(self, number: int, *args: int) -> int:
        site = self.reader.program.sites[number]
        tell: Callable[..., None] = getattr(self, f"_{site.kind}")
        tell(site, *args)
        return len(self.texts) - 1

    def parts(self, handle: int) -> Parts:
        match self.texts[handle]:
            case (Type() as type, list() as values):
                assert type.item
                many = type.kind == "many"
                items = (
                    self.reader.spell(type.item, value) for value in (sorted(set(values)) if many else values)
                )
                return joined(items, "or" if many else "and")
            case parts:
                return parts

    def evaluate(self, routine: str, *args: int) -> Parts:
        """The text that a routine gives. The hand is left as it was."""
        kept = len(self.texts)
        parts = self.parts(self.routines[routine](self.reader.memory, self, *args))
        del self.texts[kept:]
        return parts

    def zone_note(self, place: Place, owner: int) -> tuple[Parts, int]:
        """A zone's note, and the seats that see all of its cards and so may read it."""
        program, entries = self.reader.program, self.reader.zone(place, owner)
        if place not in program.zone_notes or not entries:
            return (), 0
        args = [program.layout.places[place].at(owner), *([] if place.per == "table" else [owner])]
        return self.evaluate(program.zone_notes[place], *args), reduce(and_, map(self.reader.seers, entries))

    def _add(
        self,
        kind: str,
        parts: Parts = (),
        card_seers: tuple[int, ...] = (),
        seers: int = EVERYONE,
        **details: object,
    ) -> None:
        event = Event(kind, text="".join(parts) or None, _parts=parts, **details)  # type: ignore[arg-type]
        self.happenings.append(Happening(event, card_seers, seers))

    def _text(self, site: Site, *values: int) -> None:
        parts = [site.data[0]]
        for type, value, after in zip(site.types, values, site.data[1:], strict=True):
            parts += [*(self.parts(value) if type == TEXT else self.reader.spell(type, value)), after]
        self.texts.append(tuple(parts))

    def _list(self, site: Site) -> None:
        self.texts.append((site.data, []))

    def _item(self, site: Site, handle: int, value: int) -> None:
        self.texts[handle][1].append(value)  # type: ignore[union-attr]

    def _why(self, site: Site, a: int, b: int) -> None:
        self.texts.append((reason(site.data, a, b),))

    def _phase(self, site: Site) -> None:
        self._add("phase", (site.data,))

    def _say(self, site: Site, handle: int) -> None:
        self._add("say", self.parts(handle))

    def _cards(self, site: Site, entry: int, giver: int, owner: int) -> None:
        reader, (source, target) = self.reader, site.data
        note, seers = self.zone_note(target, owner)
        seat = reader.owner_seat(target, owner)
        self._add(
            site.kind,
            note,
            (reader.seers(entry),),
            seers if note else EVERYONE,
            seat=reader.owner_seat(source, giver) if seat is None else seat,
            cards=(reader.card(entry),),
            source=reader.name(source, giver),
            target=reader.name(target, owner),
        )

    _deal = _cards

    def _show(self, site: Site, owner: int, viewers: int, label: int) -> None:
        """One event if all are shown, and otherwise one for each who is."""
        reader, place = self.reader, site.data
        entries, seats = reader.zone(place, owner), reader.seats(viewers)
        for target in [None] if viewers == reader.program.cx.everyone else [f"P{seat + 1}" for seat in seats]:
            self._add(
                "show",
                self.parts(label) if label >= 0 else (),
                tuple(map(reader.seers, entries)),
                seat=reader.owner_seat(place, owner),
                cards=tuple(map(reader.card, entries)),
                source=reader.name(place, owner),
                target=target,
            )

    def _pay(self, site: Site, amount: int, giver: int, taker: int) -> None:
        source, target = site.data
        if amount:
            self._add(
                "pay",
                amount=int(amount),
                source=self.reader.name(source, giver),
                target=self.reader.name(target, taker),
            )

    def _move(self, site: Site, player: int, number: int, argument: int, is_decision: int) -> None:
        seat, move = self.reader.seat(player), spell_move(self.reader, number, argument)
        if is_decision:
            self.decisions.append(move)
            self.deciders.append(seat)
        self._add("move", seers=1 << seat if site.data else EVERYONE, seat=seat, move=move)

    def _score(self, site: Site, player: int, change: int) -> None:
        if change:
            self._add("score", seat=self.reader.seat(player), amount=int(change))

    def _out(self, site: Site, players: int) -> None:
        for seat in self.reader.seats(players):
            self._add(site.kind, seat=seat)

    _win = _out
