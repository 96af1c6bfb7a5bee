"""Who sits where, and whose place each takes when that changes."""

from collections.abc import Sequence

from ..errors import SetupError
from ..frozen import Frozen
from ..language.model.goals import Goal
from ..program.bots.kinds import Occupant
from ..table.live_table import LiveTable
from ..table.names import Player


class Seated(Frozen):
    """Who plays each seat, and what they are called if they have names."""

    seats: list[Occupant]
    names: list[str]

    @property
    def accounts(self) -> list[str]:
        """By seat, the name in the ledger."""
        return self.names or [str(Player(seat)) for seat in range(len(self.seats))]

    def seat_of(self, name: str | None) -> int | None:
        return self.names.index(name) if name is not None and name in self.names else None

    def renamed(self, old: str, new: str) -> "Seated":
        return Seated(self.seats, [new if name == old else name for name in self.names])


def origins(before: Sequence[str], after: Sequence[str]) -> list[int | None]:
    """By seat, the old seat whose score and state it gets, or `None` for a seat that is added.

    Whoever stays keeps their own. A newcomer takes over from one who leaves, in the same seat if they can.
    """
    vacated = [seat for seat, name in enumerate(before) if name not in after]
    spare = iter(seat for seat in vacated if seat >= len(after) or after[seat] in before)
    return [
        before.index(name) if name in before else seat if seat in vacated else next(spare, None)
        for seat, name in enumerate(after)
    ]


def need_fair_scores(table: LiveTable, sources: Sequence[int | None], names: Sequence[str]) -> None:
    """Refuses seats that would drop a score, or let someone start at 0 where that is the lead."""
    goal, scores = table.game.goal, table.scores
    for seat, name in enumerate(names):
        if goal.by_score and scores[seat] and seat not in sources:
            raise SetupError(
                f"{name}'s score would be lost with that seat; let a bot have it until this game ends"
            )
    if goal is Goal.LOW_SCORE and any(scores) and None in sources:
        raise SetupError("a new seat would start in the lead, with no points; add it once this game is over")
