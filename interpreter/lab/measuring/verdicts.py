"""An aim and a study to the aim's figure, and whether that lies in its range."""

from typing import Literal

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.aims import Aim
from .estimates import ALPHA, ENOUGH_TO_JUDGE, Estimate, critical_value
from .figures import Figure, Study
from .measures import FigurePath

Verdict = Literal["met", "close", "missed"]
_STRICT, _STRICT_OVER_SEEDS = 0.0001, 0.005
"""The risks that a strict verdict takes. Six seeds could bear out none as small as the first."""


class Outcome(Frozen):
    aim: Aim
    figure: Figure
    """It has no estimate if there was nothing to measure it over."""
    verdict: Verdict
    bots: str
    """Who played; empty if the rules ask nobody anything."""
    hands: int

    @property
    def is_in_range(self) -> bool:
        return bool(self.figure.estimate) and self.aim.low <= self.figure.mean <= self.aim.high


def outcome_of(aim: Aim, study: Study, index: int, strict: bool = False) -> Outcome:
    figure = _figure(aim.name, study, index)
    figure = replace(figure, percent=True) if "%" in aim.text else figure
    lineup = study.plan.lineups[index]
    bots = lineup.played_by if lineup.game.rules.moves else ""
    return Outcome(aim, figure, verdict_on(aim, figure, strict), bots, study.played.hands)


def verdict_on(aim: Aim, figure: Figure, strict: bool = False) -> Verdict:
    """Met or missed if the whole interval lies inside or outside. A `strict` one takes a far wider one."""
    found = figure.estimate
    if not found or not found.interval or found.tables < ENOUGH_TO_JUDGE:
        return "close"
    risk = _STRICT_OVER_SEEDS if found.seeds else _STRICT
    low, high = _widened(found, risk) if strict or found.few_sightings else found.interval
    if high < aim.low or low > aim.high:
        return "missed"
    ends = (low, high) if found.error else (found.mean, found.mean)  # Or nothing could meet `at most 0%`.
    return "met" if aim.low <= ends[0] and ends[1] <= aim.high else "close"


def _widened(found: Estimate, risk: float) -> tuple[float, float]:
    low, high = found.interval or (found.mean, found.mean)
    df = max(1, (found.seeds or found.tables) - 1)
    times = critical_value(risk, df) / critical_value(ALPHA, df)
    return found.mean - times * (found.mean - low), found.mean + times * (high - found.mean)


def _figure(name: str, study: Study, index: int) -> Figure:
    plan, figures = study.plan, study.figures[index]
    if ("metrics", name) in figures:
        return figures["metrics", name]
    if name == "largest_edge":
        return _largest([figure for path, figure in figures.items() if path[0] == "edges"])
    evening = plan.hands_per_table
    paths: dict[str, FigurePath] = {
        "nobody_broke": ("evenings", str(evening), name),
        "hands_per_game": ("game_length",),
    }
    is_whole = study.played.hands >= evening or name == "decisions_per_hand"
    return (is_whole and figures.get(paths.get(name, (name,)))) or Figure(name.replace("_", " "), False, None)


def _largest(edges: list[Figure]) -> Figure:
    """The interval allows for every position's having had a chance to seem the largest."""
    sizes = [(edge.estimate, abs(edge.mean)) for edge in edges if edge.estimate]
    found, size = max(sizes, key=lambda each: each[1])
    risk = ALPHA / (len(edges) if len(edges) > 2 else 1)
    reaches = [(size, _widened(each, risk)[1] - each.mean) for each, size in sizes]
    interval = max(0, *(size - by for size, by in reaches)), max(size + by for size, by in reaches)
    found = replace(found, mean=size, interval=found.interval and interval)
    return Figure("the largest edge of any position", edges[0].percent, found, kind="count")
