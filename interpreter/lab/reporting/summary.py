"""A study's answer on one screen: what matters most, what has not settled, and where players disagree."""

from collections.abc import Iterator, Sequence

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import some
from ..measuring.figures import Figure, Study, is_claim
from ..measuring.measures import FigurePath
from .aims import of_study
from .balance import choices_grid
from .conclusions import conclusions, tells_unsettled
from .effects import Effect, VariantEffects, effects
from .grids import Grid
from .numbers import Spelled, decimals, sentence, spelled
from .players import basis, played_by, warnings_about

Group = tuple[str, list[str]]
"""A title, or none, and sentences."""
_MOST_FOUND, _FEW, _MOST_DOUBTS, _MOST_COLUMNS = 6, 3, 2, 4
_SHORT_HEAD, _LONGER = 12, 8
_UNSETTLED = "?"


class Summary(Frozen):
    warnings: list[str]
    aims: list[str]
    grid: Grid | None
    """A row for each variant, where they are too many for sentences."""
    groups: list[Group]
    more_decisions: int
    """The budget to try next, if something that is told has not settled."""
    basis: str


def summary(study: Study, written: Study | None, heads: list[str]) -> Summary:
    """`written` is of the same rules with other bots, and `heads` are the variants' short labels."""
    changes, grid, key = effects(study, written), None, ""
    unsettled = any(_briefly(study, each)[1] for each in changes)
    if not changes:
        groups = [("", conclusions(study, 0, written))]
        unsettled = tells_unsettled(study, 0)
        grid = choices_grid(study, full=False)
    elif len(changes) == 1:
        groups = list(_of_one_change(study, changes[0], written))
    else:
        grid, groups = _grid(study, changes, heads), _of_many_changes(study, changes)
        key = "A * marks a real difference from the first row"
        key += f", and a {_UNSETTLED} one that has not settled. " if unsettled else ". "
    warnings = warnings_about(study)
    more = study.decisions * _LONGER if study.gains and (unsettled or warnings) else 0
    return Summary(warnings, of_study(study), grid, groups, more, key + basis(study))


def so_far(study: Study) -> list[str]:
    """A few sentences, while the bots are still learning."""
    if not (changes := effects(study)):
        return conclusions(study, 0)[:_FEW]
    found = _briefly(study, changes[-1])[0][:_FEW]
    return [effect.change for effect in found] or ["No difference stands out yet."]


def is_told_briefly(study: Study, path: FigurePath) -> bool:
    """Of figures that say much the same, one is enough: of two players' edges, or of how soon games end."""
    if path[0] == "edges":
        return path[1] == 0 or study.plan.lineups[0].game.players > 2
    if path[0] == "payoff":  # Without a house, it only tells what is left in a pot when a game ends.
        return any(each.game.has_house or each.game.goal is not Goal.CHIPS for each in study.plan.lineups)
    return path[0] not in ("after_hands", "positions", "seats", "teams")


def _felt(study: Study, found: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in found if not effect.is_count and is_told_briefly(study, effect.path)]


def _briefly(study: Study, change: VariantEffects) -> tuple[list[Effect], list[Effect]]:
    """What is real, and what has not settled. Counts of moves and hands are told if there is nothing else."""
    found = _felt(study, change.found) or [effect for effect in change.found if effect.is_count][:_FEW]
    counts = [] if found else [effect for effect in change.unsettled if effect.is_count][:_FEW]
    return found, _felt(study, change.unsettled) or counts


def _line(effect: Effect) -> str:
    return effect.text if effect.is_disputed else effect.change


def _of_one_change(study: Study, change: VariantEffects, written: Study | None) -> Iterator[Group]:
    found, unsettled = _briefly(study, change)
    kept = sorted(found, key=lambda effect: not (effect.path[0] == "metrics" or effect.is_disputed))
    told = [effect for effect in found if effect in kept[:_MOST_FOUND]]
    doubts = _MOST_DOUBTS if told else _MOST_FOUND
    disputed = list(_only_with_written(study, written, [*found, *unsettled[:doubts]]))[:_MOST_DOUBTS]
    named = {effect.path for effect in (*found, *unsettled, *disputed)}
    rest = [f for p, f in study.differences[0, 1].items() if p[0] == "metrics" and p not in named]
    lines = [*map(_line, told), *_also("Also changed", study, [e for e in found if e not in told])]
    for words, is_likely in ("perhaps also changed:", True), ("no clear change in", False):
        if (found or unsettled) and (names := [f.name for f in rest if f.is_likely is is_likely]):
            lines.append(sentence(f"{words} {some(names)}"))
    yield change.heading, [*lines, *change.notes] or ["No change has settled."]
    if disputed and written:
        yield f"With {played_by(written)} instead of learned players", [effect.text for effect in disputed]
    if unsettled:
        lines = [*map(_line, unsettled[:doubts]), *_also("Also", study, unsettled[doubts:])]
        yield "Not settled: this may still change as the bots learn", lines


def _only_with_written(study: Study, written: Study | None, told: Sequence[Effect]) -> Iterator[Effect]:
    """The written bots' findings that learned ones reverse, or do not show."""
    if not written:
        return
    for each in effects(written, study)[:1]:
        for effect in _felt(study, each.found):
            own = study.differences[0, 1].get(effect.path)
            theirs = written.differences[each.against, each.variant][effect.path]
            agrees = own and own.is_likely and own.mean * theirs.mean > 0
            if effect.is_disputed and not agrees and all(effect.path != other.path for other in told):
                yield effect


def _also(words: str, study: Study, rest: Sequence[Effect]) -> list[str]:
    names = [study.differences[0, 1][effect.path].name for effect in rest]
    return [sentence(f"{words}: {some(names)}")] if names else []


def _grid(study: Study, changes: Sequence[VariantEffects], heads: list[str]) -> Grid:
    """Its columns are the figures that change most, and then the file's metrics."""
    every = (effect for each in changes for effect in (*each.found, *each.unsettled))
    ranked = sorted(every, key=lambda effect: (not effect.is_settled, -effect.size))
    felt = [effect.path for effect in _felt(study, ranked)]
    metrics = [path for path in study.figures[0] if path[0] == "metrics"]
    most = _MOST_COLUMNS - (max(map(len, heads)) > _SHORT_HEAD)
    wanted = [*felt[: most - bool(metrics)], *metrics, *felt, ("decisions_per_hand",)]
    paths = [path for path in dict.fromkeys(wanted) if all(path in figures for figures in study.figures)]
    columns = {study.figures[0][path].name: _column(study, [path] * len(heads)) for path in paths[:most]}
    if any(len(set(lineup.bots)) > 1 for lineup in study.plan.lineups):
        leads: list[FigurePath] = [("by_bot", lineup.bots[0], "lead") for lineup in study.plan.lineups]
        columns = {"lead of P1's bot": _column(study, leads), **dict(list(columns.items())[:-1])}
    return Grid("", list(columns), [(head, row) for head, *row in zip(heads, *columns.values(), strict=True)])


def _column(study: Study, paths: Sequence[FigurePath]) -> list[Spelled]:
    figures = [own.get(path) for own, path in zip(study.figures, paths, strict=True)]
    places = decimals(figure for figure in figures if figure)

    def cell(index: int, figure: Figure | None) -> Spelled:
        if not figure:
            return Spelled("")
        change = study.differences.get((0, index), {}).get(paths[index])
        own = spelled(figure, is_claim(paths[index]), places, brief=True)
        doubt = f" {_UNSETTLED}" * bool(change and change.unsettled)
        return Spelled(own.value, own.margin + doubt, bool(change and change.real))

    return [cell(*each) for each in enumerate(figures)]


def _of_many_changes(study: Study, changes: Sequence[VariantEffects]) -> list[Group]:
    disputes = [
        (effect.size, f"With {study.plan.variants[each.variant].label}: {effect.text}")
        for each in changes
        for effect in _felt(study, each.found)
        if effect.is_disputed
    ]
    told = [text for _, text in sorted(disputes, reverse=True)[:_MOST_DOUBTS]]
    return [("It depends on who plays", told)] if told else []
