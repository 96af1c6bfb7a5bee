"""What happens in a hand, and who gets to see each part of it."""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace

EVERYONE = -1


class Card(str):
    """A card's name inside a text, so that a terminal can give it its symbol and colour."""

    __slots__ = ()


@dataclass(frozen=True)
class Event:
    """One thing that happened. Fields that its kind does not use are empty.

    kind     fields
    phase    text
    deal     cards, source, target, and as text the target's note
    cards    the same, for a card that the rules pick and not chance
    show     cards, source, as text what they are shown as, and a target unless all are shown
    move     seat, move
    pay      amount, source, target
    score    seat, amount
    out      seat
    win      seat
    say      text

    A source or target is a player (`P1`), a place (`board`) or a player's place (`P1.hand`); for a
    player's place, `seat` is its owner. A card or a move that is hidden from the viewer is `None`.
    """

    kind: str
    seat: int | None = None
    move: str | None = None
    cards: tuple[str | None, ...] = ()
    amount: int | None = None
    source: str | None = None
    target: str | None = None
    text: str | None = None
    _parts: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def as_dict(self) -> dict[str, object]:
        values = ((f.name, getattr(self, f.name)) for f in fields(self) if f.compare)
        return {
            name: list(value) if name == "cards" else value
            for name, value in values
            if value not in (None, ())
        }


@dataclass(frozen=True)
class Happening:
    """An event, with a bit for each seat that sees each of its cards, and its move or text."""

    event: Event
    card_seers: tuple[int, ...] = ()
    seers: int = EVERYONE

    def seen_by(self, *seats: int) -> Event:
        """The event with only what all of these seats see."""
        event, watching = self.event, sum(1 << seat for seat in seats)
        if any(watching & ~seers for seers in self.card_seers):
            cards = (
                None if watching & ~seers else card
                for card, seers in zip(event.cards, self.card_seers, strict=True)
            )
            event = replace(event, cards=tuple(cards))
        return replace(event, move=None, text=None, _parts=()) if watching & ~self.seers else event
