"""What a file wants of its game: for some figures, the range in which each should lie."""

from ...errors import Span
from ...frozen import Frozen

HANDS_PER_TABLE = 100
SHORTEST_EVENING = 10
"""A shorter table has no figures for its evening or its first game."""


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
