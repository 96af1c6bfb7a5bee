"""What a bot has learned, as plain data that names all that it refers to."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from itertools import accumulate
from typing import Annotated

from msgspec import Meta, field

from ....frozen import Frozen
from ...ir.instructions import HIGHEST, LOWEST, WIDTH

NO_ROW, BIAS_ROW, HIDDEN_ROWS, WORD_ROWS = 0, 1, 2, WIDTH + 3
"""The rows of a net: one of zeros, one that is always added, the hidden layer's, one for each move's word,
and then those of each feature."""
_Cell = Annotated[int, Meta(gt=LOWEST, le=HIGHEST)]


class Origin(StrEnum):
    """Where a reading comes from. Saved bots hold these words."""

    VALUE = "value"
    CLASS = "class of"
    CARDS_SEEN = "cards seen in"
    LAST_MOVE = "last move of"
    MOVES_MADE = "moves made by"
    PHASE = "phase"
    LEGAL_MOVES = "legal moves"
    HISTORY = "all moves so far"
    SITUATION = "all moves and cards so far"
    SIZE = "share of the greatest amount"
    CARDS_LOST = "cards last seen in"
    LAST_ARGUMENT = "last argument of"
    ARGUMENTS = "arguments given by"
    LAST_PRIVATE_MOVE = "my last private move"
    PRIVATE_MOVES = "my private moves"
    IS_KNOWN = "whether I know"


class FeatureSpec(Frozen, omit_defaults=True):
    """What a feature reads: something that the player `me` can tell at a decision."""

    origin: Origin
    text: str = ""
    """An expression in the rule language."""
    by: str = ""
    """The trait by which cards are told apart, if not by face; or the phase in which moves were made."""
    move: str = ""
    """The move whose argument the feature is about, if it is not about the table."""
    argument: str = ""
    """Which argument of earlier moves is recalled: their word and its name, as in `bid amount`."""

    def __str__(self) -> str:
        name = self.text if self.origin == Origin.VALUE else f"{self.origin} {self.text}".rstrip()
        name += f" as {self.argument}" if self.argument else ""
        return f"{name} {'in' if self.origin == Origin.MOVES_MADE else 'by'} {self.by}" if self.by else name


class Feature(Frozen, omit_defaults=True):
    """What is read, and which row of weights each reading picks. A feature has cuts, labels or keys."""

    spec: FeatureSpec
    cuts: tuple[_Cell, ...] = ()
    """The rising bounds of the buckets into which a number falls. Each bucket has a row."""
    places: int = 0
    """The decimal places that the cuts have been shifted by."""
    labels: tuple[str, ...] = ()
    keys: tuple[_Cell, ...] = ()
    usual: int | None = None
    """The row that most readings pick. It stays zero, and is skipped."""

    def __post_init__(self) -> None:
        bounds = [*self.cuts, *self.keys]
        if sum(map(bool, (self.cuts, self.labels, self.keys))) != 1 or bounds != sorted(set(bounds)):
            raise ValueError("a feature has rising cuts, labels or rising keys")

    @property
    def rows(self) -> int:
        return len(self.labels) or len(self.keys) or len(self.cuts) + 1


def first_rows(words: Sequence[str], features: Sequence[Feature]) -> list[int]:
    """Where each feature's rows begin, and lastly how many rows the net has."""
    return list(accumulate((feature.rows for feature in features), initial=WORD_ROWS + len(words)))


class Network(Frozen, eq=False):
    """A saved bot has these fields. Machine code trusts their sizes, so they are checked."""

    game: str
    rules: Mapping[str, str]
    """The rules that it learned, as `fit.py` sums them up."""
    words: tuple[str, ...] = field(name="moves")
    trim: Annotated[int, Meta(ge=0, le=999)]
    """Each move's odds lose so many thousandths of the best move's, so that rare moves are never made."""
    features: Annotated[tuple[Feature, ...], Meta(max_length=1000)]
    weights: bytes
    """The rows, as little-endian integers of 16 bits."""

    def __post_init__(self) -> None:
        if len(self.weights) != 2 * WIDTH * self.rows:
            raise ValueError("the weights do not match the features")

    @property
    def rows(self) -> int:
        return first_rows(self.words, self.features)[-1]

    @cached_property
    def number(self) -> int:
        """What memory holds for a seat that it plays: beyond any strategy's, and no other bot's."""
        return 2**56 + int.from_bytes(sha256(self.weights + str(self.trim).encode()).digest()[:7])
