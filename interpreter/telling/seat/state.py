"""The game's state to what is put on show: trumps and bids during a hand, and lives in the standings."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.declarations import SeenBy, State
from ...language.model.types import NumberType
from ...strings import humanize
from ...table.live_hand import LiveHand
from ...table.names import Location, as_text
from ...table.reader import Reader
from ..styled import Styled, faint, joined, styled
from .zones import with_team


class Fact(Frozen):
    location: Location
    value: Styled
    """The value, or nothing for a condition, which is on show only while it holds."""

    @property
    def text(self) -> Styled:
        """`trumps: hearts`, or `has knocked`."""
        return styled(faint(with_team(self.location), ": " if self.value else ""), self.value)


def on_show(hand: LiveHand, seat: int) -> list[Fact]:
    """What a seat or an onlooker may know. State waits to be set or shown, unless it is a number besides 0.

    Whether hidden state has been set is itself hidden, from all but a player whose own secret it is.
    """
    reader, cells = hand.reader, hand.game.layout.places

    def has_value(location: Location, state: State, owner: int) -> bool:
        known_to = hand.game.rules.known_to(state)
        is_shown = known_to == SeenBy.NOBODY or (known_to == SeenBy.OWNER and location.seat != seat)
        counts_down = isinstance(hand.game.rules.starts[state].type, NumberType) and reader.get(
            cells[state], owner
        )
        return (
            is_shown or bool(counts_down) or state.carries_over or cells[state].at(owner) in hand.log.assigned
        )

    pieces = [
        (location, state, owner)
        for location, state, owner in reader.locations(State)
        if reader.knows(seat, state, owner) and has_value(location, state, owner)
    ]
    return list(_facts(reader, pieces, hand))


def carried(table: Reader) -> list[Fact]:
    """What lasts from hand to hand, which is public between hands."""
    return list(_facts(table, (each for each in table.locations(State) if each[1].carries_over)))


def _facts(
    reader: Reader, pieces: Iterable[tuple[Location, State, int]], hand: LiveHand | None = None
) -> Iterator[Fact]:
    """An owner's state for several words is one fact: `hearts 2, spades 1`. Only a hand has notes."""
    for (location, state), own in groupby(pieces, lambda piece: (replace(piece[0], key=""), piece[1])):
        held = [(at.key, index, reader.state(state, index)) for at, _, index in own if not state.quiet]
        if not (held := [each for each in held if as_text(each[2]) not in ("none", "false")]):
            continue
        if hand and state in reader.program.place_notes:
            note = hand.state_note(state, held[0][1])
            yield from [Fact(location, styled(*note))] if as_text(note) else ()
        else:
            told = ((humanize(key), () if value == ("true",) else styled(*value)) for key, _, value in held)
            yield Fact(location, joined((joined(filter(None, each), " ") for each in told), ", "))
