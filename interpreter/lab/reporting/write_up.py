"""A study laid out for people, as text that the terminal and the report each set in their own way."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from ...frozen import Frozen
from ...language.model.options import spell
from ...strings import counted, humanize, listing
from ...telling.differences import Difference, between_games
from ..measuring.figures import Study
from ..measuring.measures import FigurePath
from ..running.plan import SEEDS, Lineup, Variant
from .balance import choices_grid
from .effects import Effect, VariantEffects, effects
from .grids import Grid, comparison_grids, simulation_grids
from .numbers import FEW, sentence
from .players import extent, played_by
from .summary import Summary, summary

_MOST_TOLD_OF_MANY = 5
_RUN = re.compile(r"\b([^\W\d]\w*)(?:\+\1\b){2,}")
"""One bot in three or more seats in a row, which a head writes as `3 steady`."""


class VariantNote(Frozen):
    """A variant, with its `head` in the grids and how its rules differ from the first's."""

    head: str
    title: str
    note: str
    differences: list[Difference]


class WriteUp(Frozen):
    study: Study
    title: str
    setting: str
    """What was played, in brackets after the title."""
    stakes: str
    method: str
    summary: Summary
    verdicts: list[tuple[str, list[str]]]
    """Every finding of a comparison, in groups that have a title."""
    figures: list[tuple[str, list[Grid]]]
    """The grids, in groups that each have a heading."""
    variants: list[VariantNote]
    highlights: list[FigurePath]
    """The figures that really differ, with each variant's first before any one's second."""


def write_up_of(study: Study) -> WriteUp:
    """Where learned bots played, the write-up is about them, and the written bots' figures come after."""
    main, written = (study.learned, study) if study.learned else (study, study.written)
    first, lineups = main.plan.lineups[0], main.plan.lineups
    players = [counted(first.game.players, "player")] if len({x.game.players for x in lineups}) == 1 else []
    shared = [s for s in first.settings if all(s in lineup.settings for lineup in lineups)]
    changes = effects(main, written)
    verdicts = [group for each in changes for group in _told(each, len(changes))]
    figures = [("Figures with learned players" if main.decisions else "Figures", _grids(main))]
    figures += [("Cards and moves", [grid])] if (grid := choices_grid(main, full=True)) else []
    if written:
        verdicts += _only_with(written, main, changes)
        figures.append((f"Figures with {played_by(written)}", _grids(written)))
    ranked = zip_longest(*(each.found for each in changes))
    return WriteUp(
        main,
        first.game.name,
        ", ".join([*players, *shared, f"seed {study.plan.seed}"]),
        _stakes(lineups),
        _method(main, written) + _key([grid for _, grids in figures for grid in grids]),
        summary(main, written, _heads(main.plan.variants)),
        verdicts,
        figures,
        _variant_notes(main),
        list(dict.fromkeys(effect.path for rank in ranked for effect in rank if effect)),
    )


def _grids(study: Study) -> list[Grid]:
    variants = study.plan.variants
    return comparison_grids(study, _heads(variants)) if study.plan.pairs else simulation_grids(study)


def _variant_notes(study: Study) -> list[VariantNote]:
    lineups, variants, notes = study.plan.lineups, study.plan.variants if study.plan.pairs else (), []
    for head, variant, lineup in zip(_heads(variants), variants, lineups, strict=False):
        differences = between_games(lineups[0].game, lineup.game)
        note = "(the baseline)" if lineup is lineups[0] else "" if differences else "(the same rules)"
        notes.append(VariantNote(head, variant.label, note, differences))
    return notes


def _told(change: VariantEffects, changes: int) -> Iterator[tuple[str, list[str]]]:
    def texts(found: list[Effect]) -> list[str]:
        told = [effect.text for effect in found[: None if changes == 1 else _MOST_TOLD_OF_MANY]]
        more = len(found) - len(told)
        return told + [f"And {counted(more, 'more difference')}."] * (more > 0)

    if change.found or change.notes:
        yield change.title, [*texts(change.found), *change.notes]
    if change.unsettled:
        yield f"{change.title}: not settled", texts(change.unsettled)


def _only_with(
    written: Study, learned: Study, changes: list[VariantEffects]
) -> Iterator[tuple[str, list[str]]]:
    """The written bots' findings that the learned ones do not share."""
    shared = {(learned.plan.variants[each.variant].rules, e.path) for each in changes for e in each.found}
    for each in effects(written, learned):
        rules = written.plan.variants[each.variant].rules
        if found := [effect for effect in each.found if (rules, effect.path) not in shared]:
            title = f"{each.title}: further findings" if any(rules) else each.title
            yield from _told(replace(each, title=title, found=found, notes=[]), len(changes))


def _stakes(lineups: tuple[Lineup, ...]) -> str:
    """The goal, the stacks and the numbers among the options, as far as every lineup has them."""

    def of(lineup: Lineup) -> list[str]:
        game, stacks = lineup.game, [f"{stack:,}" for stack in lineup.chips]
        chips = f"{stacks[0]} chips each" if len(set(stacks)) == 1 else f"stacks of {listing(stacks)}"
        numbers = {name: option.value for name, option in game.rules.options.items() if not option.choices}
        options = [f"{humanize(name)} {spell(value)}" for name, value in numbers.items()]
        return [f"played {game.goal.aim}", *[chips] * any(lineup.chips), *options]

    first, *others = map(of, lineups)
    shared = [part for part in first if all(part in other for other in others)]
    return sentence(", ".join(shared)) if shared else ""


def _method(study: Study, written: Study | None) -> str:
    played = f"{extent(study)} at {counted(study.played.tables, 'table')}, played by {played_by(study)}"
    intervals = "Intervals are for 95%" if study.played.tables > 1 else "One table gives no intervals"
    if study.decisions:
        played += f" ({SEEDS} bots in turn, which each learned from {counted(study.decisions, 'decision')})"
        intervals += ", and take in the luck of learning"
    if written:
        played += f"; and {extent(written)}, played by {played_by(written)}"
    if not study.plan.pairs:
        return f"{played}. {intervals}."
    stars = "Stars mark the differences from the first that are real, allowing for the number of comparisons."
    return f"Each variant had the same cards for {played}. {intervals}. {stars}"


def _key(grids: list[Grid]) -> str:
    marked = any(cell.value.startswith(FEW) for grid in grids for _, cells in grid.rows for cell in cells)
    return f" {FEW} marks a figure that rests on a few sightings, and may lie outside its interval." * marked


def _heads(variants: tuple[Variant, ...]) -> list[str]:
    """Each label without what all have in common, and a word such as `merge` without its option's name."""
    parts = [variant.label.split(", ") for variant in variants]
    heads = [", ".join([p for p in own if not all(p in other for other in parts)] or own) for own in parts]
    short = [re.sub(r"\w+=(?!true\b|false\b)(?=[^\W\d])", "", head) for head in heads]
    short = [_RUN.sub(lambda run: f"{run[0].count('+') + 1} {run[1]}", head) for head in short]
    labels = [variant.label for variant in variants]
    return next(each for each in (short, heads, labels) if len(set(each)) == len(set(labels)))
