"""Who sits where."""

from ..frozen import Frozen
from ..program.bots.kinds import Occupant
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
