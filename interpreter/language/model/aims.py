"""What a file wants of its game: for some figures, the range in which each should lie."""

from ...errors import Span
from ...frozen import Frozen

HANDS_PER_TABLE = 100
SHORTEST_EVENING = 10
"""A shorter table has no figures for its evening or its first game."""
_SHORTEST = {"nobody_broke": SHORTEST_EVENING, "hands_per_game": SHORTEST_EVENING, "leader_wins": 2}


class Aim(Frozen):
    name: str
    """A metric, or else one of the figures that the schema lists under `aims`."""
    span: Span
    low: float
    high: float
    """An end that is open is infinite."""
    text: str
    """The range as it is told: `20% to 30%`."""
    bots: str
    """As `--bots` takes them; empty for whoever plays by default."""
    is_metric: bool

    def unmeasured_in(self, hands_per_table: int) -> str:
        """Why evenings of this length do not give its figure, if they do not."""
        least = 1 if self.is_metric else _SHORTEST.get(self.name, 1)
        return f"'{self.name}' is measured only in evenings of {least} hands or more" * (
            hands_per_table < least
        )
