"""Totals to estimates with intervals.

Every figure is a ratio of two totals, such as chips won over hands played, and tables are its
independent samples. By the delta method, its variance is that of the tables' residuals, numerator less mean
times denominator. A difference between lineups is paired: it takes the residuals' differences table by
table, so that luck which both had cancels out. All is exact up to the last square root.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import atan, ceil, cos, inf, pi, sin, sqrt
from statistics import NormalDist, fmean, stdev
from typing import Literal

from msgspec.structs import replace

from ...frozen import Frozen
from ..running.totals import Totals

Kind = Literal["share", "count", "amount"]
"""A share lies from 0 to 1, a count from 0 up, and an amount anywhere."""
ALPHA = 0.05
ENOUGH_TO_JUDGE = 10
"""With fewer tables, they can agree by luck, and then show no spread at all."""
_NEARLY_NORMAL = 100
_FEW = 10
"""Fewer tables than this, standing apart from all the rest, do not show how often such a table comes."""
_BEYOND_DOUBT = 50
"""Standard errors from 0 at which a figure stands even if those few tables were a fluke."""


class Ratio(Frozen):
    """A weighted sum of some columns, over `unit` times another column."""

    weights: dict[int, int]
    per: int
    unit: int = 1


Parts = Sequence[tuple[int, int, Ratio]]
"""Figures to add up, each given as its sign, its lineup and its ratio."""


class Estimate(Frozen):
    mean: float
    error: float
    """The standard error."""
    tables: int
    """The effective sample size, in tables."""
    interval: tuple[float, float] | None
    """The 95% confidence interval. One table gives none."""
    few_sightings: bool = False
    """Whether it rests on something that happened at only a few tables, so that the interval is unsafe."""
    seeds: int = 0
    """How many learned bots it is an average of, which are then its independent samples."""

    def is_real(self, comparisons: int) -> bool:
        """Whether the mean differs from 0 by a t-test, with Bonferroni's correction for `comparisons`."""
        if self.tables < ENOUGH_TO_JUDGE or self.few_sightings:
            return False
        df = (self.seeds or self.tables) - 1
        return abs(self.mean) > critical_value(ALPHA / comparisons, df) * self.error


class _Term(Frozen):
    sign: int
    lineup: int
    ratio: Ratio
    numerator: int
    denominator: int

    @property
    def residual(self) -> list[tuple[int, int]]:
        """Columns and their weights in a table's residual, which is to be divided by `scale`."""
        weights = [(column, weight * self.denominator) for column, weight in self.ratio.weights.items()]
        return [*weights, (self.ratio.per, -self.numerator)]

    @property
    def scale(self) -> int:
        return self.sign * self.denominator**2 * self.ratio.unit


def bounded(plain: Estimate | None, totals: Totals, lineup: int, ratio: Ratio, kind: Kind) -> Estimate | None:
    """One lineup's figure, with an interval that keeps within the bounds of its kind."""
    if not plain or not plain.interval or kind == "amount":
        return plain
    if any(totals.went_negative(lineup, column) for column in ratio.weights):
        return plain
    return replace(plain, interval=_score_interval(plain, totals.total(lineup, ratio.per), kind))


def _terms(totals: Totals, parts: Parts) -> list[_Term]:
    terms = []
    for sign, lineup, ratio in parts:
        numerator = sum(weight * totals.total(lineup, column) for column, weight in ratio.weights.items())
        terms.append(_Term(sign, lineup, ratio, numerator, totals.total(lineup, ratio.per)))
    return terms if all(term.denominator for term in terms) else []


def mean_alone(totals: Totals, parts: Parts) -> Estimate | None:
    """What `combine` gives, but with no interval, which takes nearly all its time."""
    means = [term.numerator * term.denominator / term.scale for term in _terms(totals, parts)]
    return Estimate(sum(means), 0, 1, None) if means else None


def combine(totals: Totals, parts: Parts) -> Estimate | None:
    """A sum or difference of figures, or `None` if what one is counted over never happened."""
    if not (terms := _terms(totals, parts)):
        return None
    mean = float(sum(Fraction(t.numerator * t.denominator, t.scale) for t in terms))
    # The effective sample size: a rare condition is met at only a few tables.
    squares = [totals.product(t.lineup, t.ratio.per, t.lineup, t.ratio.per) for t in terms]
    size = min(Fraction(t.denominator**2, square) for t, square in zip(terms, squares, strict=True))
    seldom_counted = any(_is_seldom(totals, t.lineup, t.ratio.per) for t in terms)
    if size == 1:
        return Estimate(mean, 0, 1, None, seldom_counted)
    variance = sum(_covariance(totals, a, b) for a in terms for b in terms) * size / (size - 1)
    error, tables = sqrt(variance), ceil(size)
    margin = critical_value(ALPHA, tables - 1) * error
    is_near = abs(mean) < _BEYOND_DOUBT * error
    fragile = is_near and error**2 < _FEW * max(_influence(totals, t) for t in terms) ** 2
    return Estimate(mean, error, tables, (mean - margin, mean + margin), seldom_counted or fragile)


def batch_means(means: Sequence[float]) -> Estimate:
    """An estimate from the means of independent batches of one size."""
    if len(means) < 2:
        return Estimate(fmean(means), 0, 1, None)
    mean, error = fmean(means), stdev(means) / sqrt(len(means))
    margin = critical_value(ALPHA, len(means) - 1) * error
    return Estimate(mean, error, len(means), (mean - margin, mean + margin))


def across_seeds(whole: Estimate, means: Sequence[float], kind: Kind) -> Estimate:
    """Widens the estimate from all the tables by how far the bots of different seeds disagree.

    Each seed had cards of its own, so that takes in the luck of the cards as well as that of learning.
    """
    if len(means) < 2 or not whole.interval:
        return replace(whole, few_sightings=True)
    error = max(whole.error, stdev(means) / sqrt(len(means)))
    margin = critical_value(ALPHA, len(means) - 1) * error
    least = 0 if kind != "amount" and min(*means, whole.interval[0]) >= 0 else -inf
    low = min(whole.interval[0], max(least, whole.mean - margin))
    high = max(whole.interval[1], min(1 if kind == "share" else inf, whole.mean + margin))
    return replace(whole, error=error, interval=(low, high), seeds=len(means))


def _is_seldom(totals: Totals, lineup: int, column: int) -> bool:
    return totals.sightings(lineup, column) < min(_FEW, 0.75 * totals.total(lineup, 0))


def _influence(totals: Totals, part: _Term) -> float:
    """The most that one table moves a figure, through a column in which a few tables stand apart.

    Either the rest are 0, or one lies further out than ordinary luck puts any: four standard
    deviations, or among under twenty tables nearly as far as one can.
    """
    most, lineup, tables = 0.0, part.lineup, totals.total(part.lineup, 0)
    for column, weight in part.ratio.weights.items():
        mean = Fraction(totals.total(lineup, column), tables)
        squares = totals.product(lineup, column, lineup, column) - tables * mean**2
        furthest = max(abs(end - mean) for end in totals.extremes(lineup, column))
        apart = tables >= ENOUGH_TO_JUDGE and furthest**2 > squares * min(16 / tables, 0.8)
        if (apart and furthest**2 * _FEW > squares) or _is_seldom(totals, lineup, column):
            most = max(most, float(abs(weight) * furthest / (part.denominator * part.ratio.unit)))
    return most


def _covariance(totals: Totals, a: _Term, b: _Term) -> Fraction:
    others = b.residual
    total = sum(v * w * totals.product(a.lineup, x, b.lineup, y) for x, v in a.residual for y, w in others)
    return Fraction(total, a.scale * b.scale)


def _score_interval(plain: Estimate, hands: int, kind: Kind) -> tuple[float, float]:
    """Wilson's interval, or its like for a count, scaled to the variance that the tables show.

    It leans away from the bounds, so a rare event gets an honest upper end. With no variance to go
    by, as for an event never seen, the hands are taken to be independent.
    """
    mean, squared = plain.mean, critical_value(ALPHA, plain.tables - 1) ** 2
    if kind == "count":
        reach = squared * (plain.error**2 / mean if mean else 1 / hands)
        high = mean + reach / 2 + sqrt(reach * mean + reach**2 / 4)
        return (min(mean, mean**2 / high), high) if reach else (mean, mean)
    if not plain.error and 0 < mean < 1 and plain.tables >= ENOUGH_TO_JUDGE:
        return mean, mean
    reach = squared * (plain.error**2 / (mean * (1 - mean)) if plain.error else 1 / hands)
    middle, margin = mean + reach / 2, sqrt(reach * mean * (1 - mean) + reach**2 / 4)
    low, high = (middle - margin) / (1 + reach), (middle + margin) / (1 + reach)
    return max(0.0, min(mean, low)), min(1.0, max(mean, high))


@lru_cache(maxsize=1024)
def critical_value(alpha: float, df: int) -> float:
    """How many standard errors Student's t passes, either way, with probability `alpha`."""
    z = NormalDist().inv_cdf(1 - alpha / 2)
    if df > _NEARLY_NORMAL:
        return z + (z**3 + z) / (4 * df) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df**2)
    low, high = z, 1 / alpha
    for _ in range(60):
        middle = sqrt(low * high)
        low, high = (middle, high) if _t_within(middle, df) < 1 - alpha else (low, middle)
    return high


def _t_within(t: float, df: int) -> float:
    """The probability of Student's t lying within `t` of 0, which for whole `df` is a finite series."""
    angle, odd = atan(t / sqrt(df)), df % 2
    series, term = 0.0, cos(angle) ** odd
    for k in range(odd + 1, df, 2):
        series += term
        term *= cos(angle) ** 2 * k / (k + 1)
    return (angle + sin(angle) * series) * 2 / pi if odd else sin(angle) * series
