"""Figures as people read them: with no more digits than their intervals bear out."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import floor, log10
from statistics import median_high

from .figures import Figure

_MOST_DECIMALS = 8
_EXACT_DIGITS = 4
_LOPSIDED = 1.3


@dataclass(frozen=True)
class Spelled:
    value: str
    margin: str = ""
    """`± 0.2`, or `(0 to 0.4)` where one side of the interval is much the longer."""
    real: bool = False

    def __str__(self) -> str:
        return f"{self.value} {self.margin}".strip()


def decimals(figures: Iterable[Figure]) -> int:
    """For figures that stand together: what the middling one needs, of those that are not plain 0."""
    figures = list(figures)
    return median_high(map(_decimals, [f for f in figures if f.estimate and f.estimate.mean] or figures))


def _decimals(figure: Figure) -> int:
    if not (found := figure.estimate):
        return 0
    scale, (low, high) = 100 if figure.percent else 1, found.interval or (0, 0)
    if high > low:
        return max(0, min(_MOST_DECIMALS, -floor(log10((high - low) * scale / 4))))
    mean = float(f"{found.mean * scale:.{_EXACT_DIGITS}g}")
    return next((places for places in range(_MOST_DECIMALS) if round(mean, places) == mean), _MOST_DECIMALS)


def spelled(figure: Figure, signed: bool = False, places: int | None = None) -> Spelled:
    if not (found := figure.estimate):
        return Spelled("never")
    if places is None or (found.interval and found.interval[0] < found.interval[1]):
        places = max(places or 0, _decimals(figure))

    def number(value: float, sign: bool = False) -> str:
        value = round(value * (100 if figure.percent else 1), places) + 0.0  # Adding 0.0 clears a -0.0.
        return f"{value:{'+' if sign and value else ''},.{places}f}"

    unit = "%" if figure.percent else ""
    value = (number(found.mean, signed) if found.mean else "0") + unit
    low, high = found.interval or (found.mean, found.mean)
    below, above = found.mean - low, high - found.mean
    if not (below or above):
        margin = ""
    elif max(below, above) > _LOPSIDED * min(below, above):
        margin = f"({number(low) if low else 0} to {number(high)})"
    else:
        margin = f"± {number((high - low) / 2)}"
    return Spelled(value, margin, figure.real)


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."
