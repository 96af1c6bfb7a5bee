"""The differences between variants that are real or have not settled, in plain words."""

from collections.abc import Iterator
from math import inf, sqrt

from ...frozen import Frozen
from ...language.model.goals import Goal
from ...strings import listing
from ..measuring.estimates import ENOUGH_TO_JUDGE, Estimate
from ..measuring.figures import Figure, Study, is_claim, luck
from ..measuring.measures import FigurePath
from .conclusions import ALIKE, FEW_HANDS, disagree, too_few, too_few_to_tell, who
from .numbers import bare, decimals, gains, sentence, spelled

_MOST_NAMED = 5
_RARE, _EVENING = 0.25, 100
_COUNTS = ("moves", "classes", "carried", "decisions_per_hand", "leader_wins")
"""Figures that only count things, which are told after those that players feel."""


class Effect(Frozen):
    path: FigurePath
    change: str
    """A sentence."""
    with_others: str
    """What the same change of rules does when other bots play, in sentences to follow that one."""
    is_disputed: bool
    """Whether other bots really make something else of it."""
    is_settled: bool
    size: float

    @property
    def text(self) -> str:
        return self.change + self.with_others

    @property
    def is_count(self) -> bool:
        return self.path[0] in _COUNTS


class VariantEffects(Frozen):
    """What one variant changes, beside the variant that it is set against. The largest come first."""

    variant: int
    against: int
    heading: str
    title: str
    """The heading, and who played."""
    found: list[Effect]
    unsettled: list[Effect]
    notes: list[str]


def effects(study: Study, other: Study | None = None) -> list[VariantEffects]:
    """Changes of rules come before changes of bots. `other` is of the same rules with other bots."""
    variants, result = study.plan.variants, []
    for index, variant in sorted(list(enumerate(variants))[1:], key=lambda each: not any(each[1].rules)):
        pair, changes = (variant.against, index), study.differences[variant.against, index]
        paths = (p for p, f in changes.items() if (f.real or f.unsettled) and _worth_telling(study, pair, p))
        every = [_effect(study, pair, path, other) for path in paths]
        every.sort(key=lambda effect: (effect.is_count, -effect.size))
        found, unsettled = ([e for e in every if e.is_settled is wanted] for wanted in (True, False))
        notes = [*([] if every else [_nothing(study, pair)]), *_unshared(study, pair)]
        bots = dict.fromkeys(study.plan.lineups[i].played_by for i in pair)
        heading = f"From {variants[pair[0]].label} to {variant.label}"
        title = heading + ("" if "bots=" in variant.label else f", played by {' and then '.join(bots)}")
        result.append(
            VariantEffects(index, pair[0], heading, title, found, unsettled, list(map(sentence, notes)))
        )
    return result


def _effect(study: Study, pair: tuple[int, int], path: FigurePath, other: Study | None) -> Effect:
    own, verdicts, is_disputed = study.differences[pair][path], dict[str, list[str]](), False
    for bots, change in _with_other_bots(study, pair[1], path, other):
        if change.estimate:
            size = f"{bots} ({spelled(change, signed=True)})"
            differs = disagree(own, change)
            verdict = "Different" if differs else "Much the same"
            verdict = _verdict(change.estimate, own.mean) if own.stands_out else verdict
            verdicts.setdefault(verdict, []).append(size)
            is_disputed |= differs
    beside = "".join(f" {verdict} with {listing(bots)}." for verdict, bots in verdicts.items())
    return Effect(
        path, _change(study, pair, path), beside, is_disputed, own.real, _practical_size(study, pair, path)
    )


def _worth_telling(study: Study, pair: tuple[int, int], path: FigurePath) -> bool:
    """Many figures repeat others: a position's payoff is the average payoff and that position's edge."""
    before, after = (study.plan.lineups[i] for i in pair)
    players, by_wins = after.game.players, after.game.goal is Goal.WINS
    alike = before.game.players == players  # Otherwise a position is not the same place in both.
    match path:
        case ("positions", _, figure):
            return figure == "win_share" and alike and (players == 1 or not by_wins)
        case ("edges", _):
            return alike and players > 1
        case ("payoff",):
            return not by_wins
        case ("seats", _, figure):
            return figure != "win_share" and len(set(after.chips)) > 1
        case ("by_bot", _, figure):
            return figure == "lead" or (figure == "games_won" and alike and len(set(after.bots)) > 1)
        case ("evenings", hands, figure, *_):
            is_told = figure in ("swing", "nobody_broke") or (figure == "ahead" and alike)
            return is_told and hands == str(study.plan.evenings[-1])
        case ("after_hands", hands, figure):
            return hands == str(study.plan.stages[-1]) and figure != "spread"
    return True


def _practical_size(study: Study, pair: tuple[int, int], path: FigurePath) -> float:
    """Figures have different units, so a change is taken as a share of the figure.

    What is rare stays rare though it doubles. A payoff is about 0, so it is set beside an evening's luck.
    """
    change, most = study.differences[pair][path], max(abs(study.figures[i][path].mean) for i in pair)
    if is_claim(path) or path[-1] == "payoff":
        most = luck(study.played, pair[0]) / sqrt(_EVENING)
    elif change.percent or path[0] in _COUNTS:
        most = max(most, _RARE if change.percent else 1)
    return abs(change.mean) / most if most else inf


def _change(study: Study, pair: tuple[int, int], path: FigurePath) -> str:
    change, game = study.differences[pair][path], study.plan.lineups[pair[1]].game
    before, after = (bare(study.figures[i][path], decimals([change]), path[0] == "edges") for i in pair)
    if not change.stands_out:
        return sentence(f"{change.name}: no clear change so far ({spelled(change, signed=True)})")
    if path[0] == "edges":
        player = who(int(path[1]), game.players)
        return sentence(f"{player} {gains(game.goal, change)}: their edge goes from {before} to {after}")
    way = "up" if change.mean > 0 else "down"
    return sentence(f"{change.name}: {way} from {before} to {after} ({spelled(change, signed=True)})")


def _with_other_bots(
    study: Study, index: int, path: FigurePath, other: Study | None
) -> Iterator[tuple[str, Figure]]:
    for each in filter(None, (study, other)) if any(study.plan.variants[index].rules) else ():
        for i in each.plan.with_rules_of(study.plan, index):
            change = each.differences[each.plan.variants[i].against, i].get(path)
            if change and not (each is study and i == index):
                yield each.plan.lineups[i].played_by, change


def _verdict(change: Estimate, own: float) -> str:
    """The finding has already been picked out, so checking it is one comparison and not many."""
    low, high = change.interval or (own, own)
    if not change.is_real(1):  # The interval tells an effect that is absent from one that has been missed.
        return "Too uncertain to tell" if low <= own <= high or low * high > 0 else "Not seen"
    bounds = {"Reversed": 0, "Smaller": 1 / ALIKE, "Holds": ALIKE, "Larger": inf}
    return next(verdict for verdict, bound in bounds.items() if change.mean / own <= bound)


def _nothing(study: Study, pair: tuple[int, int]) -> str:
    changes = [figure.estimate for figure in study.differences[pair].values()]
    if not any(change and (change.mean or change.error) for change in changes):
        return "no figure differs at all"
    if study.played.tables < ENOUGH_TO_JUDGE:
        return too_few(study)
    if study.played.hands < FEW_HANDS:
        return too_few_to_tell(study.played.hands, "any difference from chance")
    return "no difference stands out from chance; more hands may show a small one"


def _unshared(study: Study, pair: tuple[int, int]) -> Iterator[str]:
    for one in pair:
        names = [
            figure.name
            for path, figure in study.figures[one].items()
            if path[0] in ("metrics", "carried", "moves", "classes")
            and (figure.mean or (path[0] == "metrics" and figure.estimate))
            and path not in study.differences[pair]
        ]
        if names[_MOST_NAMED + 1 :]:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more figures"]
        if names:
            yield f"only {study.plan.variants[one].label} has {listing(names)}"
