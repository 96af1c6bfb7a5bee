"""Rows of sums, each of a table or a run of them, to the exact totals of their products.

Products are taken in floating point, which is fast, on digits so short that nothing is ever rounded.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from numpy.typing import NDArray

ROWS = 1024
"""The most rows that can be added at once."""
MOST_ROWS = 1024 * ROWS
"""The most rows that can be added to one `Totals`. Any number of these can be merged."""

_DIGIT = 21  # Two digits multiplied, over MOST_ROWS rows, stay within 63 bits; over ROWS, within 53.


class _Extent(NamedTuple):
    """For each column: its least, its greatest, and in how many rows it is not 0."""

    least: NDArray[Any]
    greatest: NDArray[Any]
    sightings: NDArray[Any]


class Totals:
    def __init__(self) -> None:
        self._products: dict[tuple[int, int], dict[tuple[int, int], NDArray[Any]]] = {}
        """The totals by two lineups, then by the places of two digits: a total for each two columns."""
        self._rows = 0
        self._extents: dict[int, dict[int, _Extent]] = {}
        """The extents by lineup, then by the length of the tables, so that a short one is no outlier."""

    def __bool__(self) -> bool:
        return bool(self._products)

    def add(self, count: int, cells: Sequence[Sequence[int]], pairs: Iterable[tuple[int, int]]) -> None:
        """`cells` holds, for each lineup, `count` rows for the same tables, all of one length, end to end."""
        import numpy as np  # Not before, so that it can load while the rules compile.

        digits, self._rows = [], self._rows + count
        for lineup, flat in enumerate(cells):
            rows = np.asarray(flat, dtype=np.int64).reshape(count, -1)
            extent = _Extent(rows.min(0), rows.max(0), np.count_nonzero(rows, 0))
            self._extend(lineup, int(rows[0, 1]), extent)  # The second column counts hands.
            digits.append(_digits(rows, max(int(extent.greatest.max()), -int(extent.least.min()))))
        for a, b in (*((lineup, lineup) for lineup in range(len(cells))), *pairs):
            totals = self._products.setdefault((a, b), {})
            for (i, left), (j, right) in product(enumerate(digits[a]), enumerate(digits[b])):
                totals[i, j] = totals.get((i, j), 0) + (left.T @ right).astype(np.int64)

    def merge(self, other: Totals) -> None:
        self._rows += other._rows
        kind = object if self._rows > MOST_ROWS else "int64"
        for pair, parts in other._products.items():
            totals = self._products.setdefault(pair, {})
            for places, part in parts.items():
                totals[places] = totals.get(places, 0) + part.astype(kind)
        for lineup, extents in other._extents.items():
            for length, extent in extents.items():
                self._extend(lineup, length, extent)

    def _extend(self, lineup: int, length: int, new: _Extent) -> None:
        extents = self._extents.setdefault(lineup, {})
        if old := extents.get(length):
            least, greatest = old.least.clip(max=new.least), old.greatest.clip(min=new.greatest)
            new = _Extent(least, greatest, old.sightings + new.sightings)
        extents[length] = new

    def product(self, a: int, x: int, b: int, y: int) -> int:
        """The total over tables of column `x` of lineup `a` times column `y` of lineup `b`."""
        if a > b:
            return self.product(b, y, a, x)
        return sum(int(part[x, y]) << _DIGIT * (i + j) for (i, j), part in self._products[a, b].items())

    def total(self, lineup: int, column: int) -> int:
        return self.product(lineup, 0, lineup, column)  # The first column is 1 in every row.

    def went_negative(self, lineup: int, column: int) -> bool:
        return any(extent.least[column] < 0 for extent in self._extents[lineup].values())

    def sightings(self, lineup: int, column: int) -> int:
        """At how many tables the column is not 0."""
        return sum(int(extent.sightings[column]) for extent in self._extents[lineup].values())

    def extremes(self, lineup: int, column: int) -> tuple[int, int]:
        """The column's least and greatest, among the tables of full length."""
        extent = self._extents[lineup][max(self._extents[lineup])]
        return int(extent.least[column]), int(extent.greatest[column])


def _digits(rows: NDArray[Any], largest: int) -> list[NDArray[Any]]:
    """Splits numbers into digits, the lowest first; the highest carries the sign."""
    digits = []
    while largest >> _DIGIT:
        digits.append((rows & ((1 << _DIGIT) - 1)).astype(float))
        rows, largest = rows >> _DIGIT, (largest >> _DIGIT) + 1
    return [*digits, rows.astype(float)]
