"""A sitting, new or resumed, and the people who were at it, to a room that is ready to be served."""

from collections.abc import Callable, Sequence

from ..errors import Error
from ..program.bots.kinds import PERSON, Occupant
from ..records.sitting import Sitting
from .bots import Bots
from .room import Room
from .roster import Roster


def open_room(
    sitting: Sitting,
    roster: Roster | None,
    bots: Sequence[Occupant],
    rules: str | None,
    port: int,
    report: Callable[[Error | str], None],
) -> Room:
    """Without a roster, the host gets the first seat that a person had, and bots mind the others'."""
    if roster is None or len(roster.holders) != sitting.game.players:
        roster = Roster(holders=[None] * sitting.game.players)
        seat = next(iter(sitting.people), None)
        roster.names[roster.host] = sitting.names[seat] if sitting.names and seat is not None else "Host"
        if seat is not None:
            roster.holders[seat] = roster.host
    roster.port, roster.openings = port, roster.openings + 1
    room = Room(sitting, roster, rules, Bots(bots), report)
    seats = zip(sitting.seats, roster.holders, bots, strict=True)
    wanted = [bot if had == PERSON and not holder else had for had, holder, bot in seats]
    room.seating.keep([room.bots.fitting(sitting.game, each) for each in wanted], ())
    room.save_roster()
    return room
