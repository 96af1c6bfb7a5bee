"""A comparison to CSV: a row for each figure of each variant."""

import csv
import io
from collections.abc import Iterator

from ..measuring.figures import Study
from .json_data import dotted
from .numbers import figure_data

_HEADS = ("variant", "game", "players", "bots", "seed", "hands", "figure", "mean", "low", "high")
_CHANGE_HEADS = ("difference", "difference_low", "difference_high", "real")
_FEW_HEADS = ("few_sightings", "difference_few_sightings")


def as_csv(study: Study) -> str:
    """Differences are from the first variant, and are empty where it lacks the figure."""
    writer = csv.writer(text := io.StringIO())
    writer.writerow([*_HEADS, *_CHANGE_HEADS, *_FEW_HEADS])
    for each in filter(None, (study, study.written, study.learned)):
        writer.writerows(_rows(each))
    sheet = text.getvalue()
    return sheet if sheet.isascii() else f"\ufeff{sheet}"  # The mark tells Excel that it is UTF-8.


def _rows(study: Study) -> Iterator[list[object]]:
    for index, (variant, lineup) in enumerate(zip(study.plan.variants, study.plan.lineups, strict=True)):
        game, changes = lineup.game, study.differences.get((0, index), {})
        about = [_inert(variant.label), _inert(game.name), game.players, _inert(lineup.played_by)]
        for path, figure in study.figures[index].items():
            change = changes.get(path)
            own, moved = figure_data(figure.estimate), figure_data(change.estimate if change else None)
            row = [*about, study.plan.seed, study.played.hands, dotted(path), own["mean"], *own["ci95"]]
            flags = (change and change.real, figure.few_sightings, change and change.few_sightings)
            words = ("" if flag is None else str(flag).lower() for flag in flags)
            yield [*row, moved["mean"], *moved["ci95"], *words]


def _inert(text: str) -> str:
    """A spreadsheet would run text that looks like a formula, unless an apostrophe leads."""
    return f"'{text}" if text.lstrip()[:1] in "=+-@" or text[:1] in "\t\r" else text
