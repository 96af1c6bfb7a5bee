"""Figures as people read them: with no more digits than their intervals bear out."""

import re
from collections.abc import Iterable
from math import floor, log10
from statistics import median_high
from typing import Any

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import capital
from ..measuring.estimates import Estimate
from ..measuring.figures import Figure

FEW = "~"
"""The mark before a figure that rests on a few sightings."""
_MOST_DECIMALS = 8
_EXACT_DIGITS = 4
_LOPSIDED = 1.3


class Spelled(Frozen):
    value: str
    margin: str = ""
    """`± 0.2`, or `(0 to 0.4)` where one side of the interval is much the longer."""
    real: bool = False

    def __str__(self) -> str:
        return f"{self.value} {self.margin}".strip()


def decimals(figures: Iterable[Figure]) -> int:
    """The decimals for figures that stand together: the median need of those that are not plain 0."""
    figures = list(figures)
    return median_high(map(_decimals, [f for f in figures if f.mean] or figures))


def _decimals(figure: Figure) -> int:
    if not (found := figure.estimate):
        return 0
    scale, (low, high) = 100 if figure.percent else 1, found.interval or (0, 0)
    if high > low:
        return max(0, min(_MOST_DECIMALS, -floor(log10((high - low) * scale / 6))))
    mean = float(f"{found.mean * scale:.{_EXACT_DIGITS}g}")
    return next((places for places in range(_MOST_DECIMALS) if round(mean, places) == mean), _MOST_DECIMALS)


def spelled(figure: Figure, signed: bool = False, places: int | None = None, brief: bool = False) -> Spelled:
    """A figure gets more decimals than `places` if it needs them. A `brief` margin is `±` the longer side."""
    if not (found := figure.estimate):
        return Spelled("never")
    if figure.kind == "share" and found.mean == 1:
        return Spelled(bare(figure, 0), real=figure.real)
    low, high = found.interval or (found.mean, found.mean)
    if places is None or low < high:
        places = max(places or 0, _decimals(figure))
    below, above = found.mean - low, high - found.mean
    if not (below or above):
        margin = ""
    elif not brief and (max(below, above) > _LOPSIDED * min(below, above) or low == 0):
        margin = f"({_number(figure, low, places)} to {_number(figure, high, places)})"
    else:
        margin = f"± {_number(figure, max(below, above), places)}"
    return Spelled(bare(figure, places, signed), margin, figure.real)


def bare(figure: Figure, places: int, signed: bool = False) -> str:
    """The mean alone."""
    return FEW * figure.few_sightings + _number(figure, figure.mean, places, signed) + "%" * figure.percent


def _number(figure: Figure, value: float, places: int, signed: bool = False) -> str:
    rounded = round(value * (100 if figure.percent else 1), places) + 0.0  # Adding 0.0 clears a -0.0.
    return f"{rounded:{'+' if signed and rounded else ''},.{places}f}" if value else "0"


def sentence(text: str) -> str:
    """A sentence has no key to the mark of few sightings, so it says that in a word."""
    return f"{capital(re.sub(f'{FEW}(?=[-+0-9])', 'about ', text))}."


def size(figure: Figure) -> Figure:
    """The figure without its sign, which a sentence tells in words."""
    if not (found := figure.estimate) or found.mean >= 0:
        return figure
    interval = found.interval and (-found.interval[1], -found.interval[0])
    return replace(figure, estimate=replace(found, mean=-found.mean, interval=interval))


def a_hand(goal: Goal, figure: Figure) -> str:
    """A payoff with its unit: `0.13 ± 0.02 chips a hand`, or `1.5 ± 0.4 wins in 100 hands`."""
    if goal is Goal.WINS:
        return f"{str(spelled(figure)).replace('%', '')} wins in 100 hands"
    return f"{spelled(figure)} {goal.unit}s a hand"


def gains(goal: Goal, figure: Figure) -> str:
    """What someone makes of a payoff: `gains 0.13 ± 0.02 chips a hand`."""
    if goal is Goal.LOW_SCORE:
        return f"does {'better' if figure.mean > 0 else 'worse'} by {a_hand(goal, size(figure))}"
    return f"{'gains' if figure.mean > 0 else 'loses'} {a_hand(goal, size(figure))}"


def figure_data(estimate: Estimate | None) -> dict[str, Any]:
    interval = estimate.interval if estimate else None
    data = {"mean": estimate.mean if estimate else None, "ci95": list(interval or (None, None))}
    return data | {"few_sightings": True} if estimate and estimate.few_sightings else data
