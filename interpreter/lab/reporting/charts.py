"""A study to charts with intervals, each an SVG element that can stand inside a page."""

import io
import re
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice, product

import matplotlib
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import EngFormatter, MaxNLocator

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import capital, humanize
from ..measuring.estimates import Estimate
from ..measuring.figures import Figure, Figures, Study
from ..measuring.measures import FigurePath
from .balance import judged
from .grids import position_label
from .numbers import spelled
from .summary import is_told_briefly
from .write_up import WriteUp

_COLORS = ("#0b6bb5", "#d9640c", "#128a62", "#a8479b", "#7a6a00", "#555f6b")
_MARKERS, _STEPS = "osD^vP", (1, 2, 2.5, 5, 10)
_INK, _FAINT = "#1d2630", "#dfe4e9"
_WIDTH, _ROW, _LETTER, _LINE = 4.5, 0.3, 0.083, 0.2
"""Sizes in inches. Margins are worked out from these, which is much quicker than measuring the text."""
_LONGEST_LABEL, _MOST_PANELS, _END_NAMES = 18, 8, 8
_LEADER = {"arrowstyle": "-", "color": "#c3cad2", "linewidth": 0.6, "relpos": (0, 0.5)}
_STYLE = {
    "svg.fonttype": "none",
    "text.parse_math": False,
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],
    "text.color": _INK,
    "axes.edgecolor": _FAINT,
    "axes.labelcolor": _INK,
    "axes.axisbelow": True,
    "xtick.major.pad": 6,
    "grid.color": _FAINT,
    **{f"{axis}tick.labelcolor": _INK for axis in "xy"},
    **{f"{axis}tick.major.size": 0 for axis in "xy"},
    **{f"axes.spines.{side}": False for side in ("left", "right", "top")},
}
_STAGE_TITLES = {
    "ended": "Games that are over",
    "broke": "Players who are broke",
    "spread": "Chips from the richest to the poorest",
}


class Chart(Frozen):
    title: str
    svg: str


@contextmanager
def _styled() -> Iterator[None]:
    with warnings.catch_warnings(), matplotlib.rc_context():
        warnings.filterwarnings("ignore", "Glyph")  # The browser sets the text, in fonts of its own.
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)  # type: ignore[arg-type]
        yield


@_styled()
def charts(study: Study, write_up: WriteUp) -> list[Chart]:
    heads = [column.head for column in write_up.variants]
    drawn = _of_comparison(study, heads, write_up.highlights) if heads else _of_simulation(study)
    return [chart for chart in (*drawn, *_first_games(study, heads)) if chart]


@_styled()
def curve(title: str, decisions: Sequence[int], points: Sequence[Estimate], percent: bool) -> Chart:
    axes = _line_axes(title, percent)
    _band(axes, decisions, points, 0)
    axes.set_xlabel("decisions in practice")
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=_STEPS))
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    return _finished(title, axes)


def _line_axes(title: str, percent: bool, legend_rows: int = 0) -> Axes:
    axes = _axes(title, 1.75, 0.7, 0.25, 0.55 + 0.25 * legend_rows)
    _scale(axes.yaxis, 4, percent)
    return axes


def _band(axes: Axes, across: Sequence[int], points: Sequence[Estimate], index: int) -> None:
    """A line, with its intervals as a band."""
    color, ends = _COLORS[index], [point.interval or (point.mean, point.mean) for point in points]
    means = [point.mean for point in points]
    axes.plot(across, means, marker=_MARKERS[index], markersize=4.5, color=color, clip_on=False)
    axes.fill_between(across, [e[0] for e in ends], [e[1] for e in ends], color=color, alpha=0.2, linewidth=0)


def _of_simulation(study: Study) -> Iterator[Chart | None]:
    lineup, figures = study.plan.lineups[0], study.figures[0]
    n, bots = lineup.game.players, dict.fromkeys(lineup.bots)
    yield from islice(_of_cards(study), 2 * _MOST_PANELS)
    has_edge = any(figures["edges", i].real for i in range(n))  # Otherwise there are only intervals around 0.
    for name in ("win_share",) if lineup.game.goal is Goal.WINS else ("payoff", "win_share"):
        if has_edge:
            rows = [(position_label(i, n), figures["positions", i, name]) for i in range(n)]
            yield _dots(f"{humanize(name)} by position", rows, sum(f.mean for _, f in rows) / n)
        if len(bots) > 1:
            yield _dots(f"{humanize(name)} by bot", [(bot, figures["by_bot", bot, name]) for bot in bots])
    metrics = [(label, f) for label, f in _group(figures, "metrics") if f.percent]
    yield _dots("how often each metric holds", metrics, bars=True)
    yield _dots("moves per hand", _group(figures, "moves"), bars=True)
    shown = [row for row in _group(figures, "classes") if row[1].mean]
    yield _dots("classes shown per hand", shown, bars=True)


def _of_cards(study: Study) -> Iterator[Chart]:
    """Worth against each number in which a word's cards differ. Names stand in a column, apart."""
    traits = study.plan.lineups[0].game.rules.deck.traits.values()
    for (word, cards), trait in product(judged(study).items(), traits):
        numbers = {i: n / 10**trait.places for i, n in enumerate(trait.numbers or ())}
        numbers |= {-1: 0} if trait.plain == "number" else {}  # A listed card that lacks the key.
        own = ((card, card.card.traits.get(trait.name, -1)) for card in cards if card.card)
        points = [(card, numbers[index]) for card, index in own if index in numbers]
        if len({x for _, x in points}) > 1:
            axes = _axes(title := f"worth for '{word}', by {humanize(trait.name)}", 2.8, 0.7, 1.25, 0.35)
            for card, x in points:
                ends = (card.worth.estimate and card.worth.estimate.interval) or ()
                axes.plot([x] * len(ends), ends, x, card.worth.mean, "o", color=_COLORS[0], alpha=0.7, ms=4.5)
            del points[_END_NAMES:-_END_NAMES]
            for row, (card, x) in enumerate(points):
                name = card.name if len(card.name) <= _LONGEST_LABEL else f"{card.name[:_LONGEST_LABEL]}…"
                place = 1.04, 1 - (row + 0.5) / len(points)
                axes.annotate(name, (x, card.worth.mean), place, "data", "axes fraction", {**_LEADER}, size=8)
            axes.xaxis.set_major_locator(MaxNLocator(6, integer=not trait.places))
            _scale(axes.yaxis, 5, cards[0].worth.percent)
            yield _finished(title, axes)


def _group(figures: Figures, group: str) -> list[tuple[str, Figure]]:
    return [(humanize(path[-1]), figure) for path, figure in figures.items() if path[0] == group]


def _of_comparison(study: Study, heads: list[str], highlights: list[FigurePath]) -> Iterator[Chart | None]:
    """A panel for each of the figures that changed most, and then for each of the file's metrics."""
    metrics = [path for figures in study.figures for path in figures if path[0] == "metrics"]
    changed = [path for path in highlights if is_told_briefly(study, path)][: _MOST_PANELS - 2]
    paths = list(dict.fromkeys([*changed, *metrics, ("decisions_per_hand",)]))
    for path in paths[:_MOST_PANELS]:
        rows = [(head, figures.get(path)) for head, figures in zip(heads, study.figures, strict=True)]
        title = next(figure.name for _, figure in rows if figure)
        yield _dots(title, rows, bars=True, colored=len(rows) <= len(_COLORS))


def _dots(
    title: str,
    rows: Sequence[tuple[str, Figure | None]],
    average: float | None = None,
    bars: bool = False,
    colored: bool = False,
) -> Chart | None:
    """Figures one under another, each with its interval as a line and its value at the right."""
    figures = [figure for _, figure in rows if figure and figure.estimate]
    if not figures:
        return None
    labels = [_short(label) for label, _ in rows]
    values = [str(spelled(figure, brief=True)) if figure else "n/a" for _, figure in rows]
    left, right = (0.2 + _LETTER * max(map(len, "\n".join(each).split("\n"))) for each in (labels, values))
    height = _ROW + _LINE * max(label.count("\n") for label in labels)
    axes = _axes(title, height * len(rows) + 0.1, left, min(right, _WIDTH - left - 1), 0.35)
    for row, (_, figure) in enumerate(rows):
        color = _COLORS[row if colored else 0]
        if found := figure and figure.estimate:
            ends = found.interval or ()
            axes.plot(ends, [row] * len(ends), color=_INK if bars else color, marker="|")
            if bars:
                axes.barh(row, found.mean, 0.62, color=color, alpha=0.8)
            else:
                axes.plot(found.mean, row, "o", color=color)
        axes.text(1.04, row, values[row], transform=axes.get_yaxis_transform(), va="center")
    if average is not None:
        axes.axvline(average, color=_COLORS[-1], linestyle=":", linewidth=1)
    axes.set_yticks(range(len(rows)), labels)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    _scale(axes.xaxis, 3, figures[0].percent)
    return _finished(title, axes)


def _first_games(study: Study, heads: list[str]) -> Iterator[Chart]:
    """How a table's first game goes, with a line for each variant if they are few enough to tell apart."""
    stages = study.plan.stages
    for name, title in _STAGE_TITLES.items() if len(heads) <= len(_COLORS) else ():
        by_stage = [{n: own.get(("after_hands", str(n), name)) for n in stages} for own in study.figures]
        lines = [{n: f.estimate for n, f in each.items() if f and f.estimate} for each in by_stage]
        if not any(found.mean for line in lines for found in line.values()):
            continue
        across = 3 if max(map(len, heads), default=0) <= _LONGEST_LABEL * 2 // 3 else 1
        axes = _line_axes(title, name != "spread", legend_rows=-(-len(heads) // across))
        for index, line in enumerate(lines):
            _band(axes, list(line), list(line.values()), index)
        if heads:
            labels = (textwrap.shorten(head, 2 * _LONGEST_LABEL + 8, placeholder="…") for head in heads)
            axes.figure.legend(
                axes.lines, labels, loc="lower center", ncols=across, frameon=False, borderaxespad=0
            )
        axes.set_xticks(stages, [f"{hands:,}" for hands in stages])
        axes.set_xlabel("hands dealt at the table")
        axes.set_ylim(bottom=0)
        yield _finished(title, axes)


def _short(label: str) -> str:
    return textwrap.fill(label, _LONGEST_LABEL, max_lines=4, placeholder="…")


def _scale(axis: Axis, ticks: int, percent: bool) -> None:
    axis.set_major_locator(MaxNLocator(ticks, steps=_STEPS))
    axis.set_major_formatter(lambda x, _: f"{x * 100:.6g}%" if percent else f"{round(x, 10):,.6g}")
    axis.grid()


def _axes(title: str, height: float, left: float, right: float, below: float) -> Axes:
    lines = textwrap.wrap(capital(title), 42, max_lines=3)
    whole = height + below + _LINE * len(lines) + 0.22
    canvas = Canvas((_WIDTH, whole))
    canvas.text(0.1 / _WIDTH, 1 - 0.08 / whole, "\n".join(lines), va="top", weight="bold", size=11)
    return canvas.add_axes((left / _WIDTH, below / whole, 1 - (left + right) / _WIDTH, height / whole))


def _finished(title: str, axes: Axes) -> Chart:
    """The SVG without its prologue and its groups' names, which would clash with other charts' in a page."""
    canvas, text = axes.figure, io.StringIO()
    assert isinstance(canvas, Canvas)
    with matplotlib.rc_context({"svg.hashsalt": title}):
        canvas.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
    svg = text.getvalue()
    return Chart(capital(title), re.sub(r'<g id="[^"]*"', "<g", svg[svg.index("<svg") :]))
