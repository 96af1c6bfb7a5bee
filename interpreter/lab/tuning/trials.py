"""A setting to how its aims turn out: in a first look, which is one worker's task, or for certain."""

import dataclasses
from math import inf

from msgspec.structs import replace

from ...engines.choice import has_machine_code
from ...errors import RulesError, SetupError
from ...frozen import Frozen
from ...strings import one_line
from ..aims import check_aims, plans_for
from ..learning.population import Population
from ..measuring.figures import Study, measure
from ..measuring.verdicts import Outcome, outcome_of, verdict_on
from ..running.batches import need_version
from ..running.dispatch import Watcher, play
from ..running.plan import Plan
from ..studies import all_learning, without_learning
from .grid import Grid, Setting

_SHARE, _SHARE_OF_LEARNED, _TABLES = 16, 4, 200
"""A look plays one in so many of the usual hands, but fills at least so many tables."""


class Trial(Frozen):
    setting: Setting
    change: float
    outcomes: dict[str, Outcome]
    """Empty if the setting cannot be played."""
    failure: str = ""
    confirmed: bool = False
    learned: bool = False
    """Whether any bot had to learn for it."""

    @property
    def is_met(self) -> bool:
        """Whether every figure is in its range, though one may be too near the end to be sure of."""
        return bool(self.outcomes) and all(each.is_in_range for each in self.outcomes.values())

    @property
    def is_clear(self) -> bool:
        return self.is_met and all(each.verdict == "met" for each in self.outcomes.values())

    @property
    def rank(self) -> tuple[float, ...]:
        """The least is best. Of those that fall short, it misses the fewest aims, and by the least."""
        gaps = [gap(each) for each in self.outcomes.values()] or [inf]
        return (
            not self.is_clear,
            not self.is_met,
            not self.outcomes,
            sum(map(bool, gaps)),
            sum(gaps),
            self.change,
        )


def gap(outcome: Outcome) -> float:
    """How far a figure lies outside its range, as a share of the end that it misses."""
    aim, mean = outcome.aim, outcome.figure.mean
    end = min(max(mean, aim.low), aim.high)
    return abs(mean - end) / (abs(end) or 1) if outcome.figure.estimate else inf


def look(sender: str, grid: Grid, setting: Setting, seed: int) -> Trial:
    """A few hands, and a single bot for those that learn."""
    need_version(sender)
    try:
        game, request = grid.at(setting)
        outcomes, learned = dict[str, Outcome](), False
        for plan, aims in plans_for(game, dataclasses.replace(request, seed=seed, workers=1, cluster=None)):
            study = _briefly(plan)
            outcomes |= {aim.name: outcome_of(aim, study, 0) for aim in aims}
            learned |= study.plan.lineups[0].learns
    except (RulesError, SetupError) as error:
        return _failed(grid, setting, error)
    return Trial(
        setting, grid.change(setting), {name: outcomes[name] for name in game.rules.aims}, learned=learned
    )


def _briefly(plan: Plan) -> Study:
    hands, alone = plan.hands // _SHARE, all_learning(plan) if plan.default_bots else plan
    if alone.lineups[0].learns and has_machine_code() and (bots := Population(alone)).features:
        bots.seeds = bots.seeds[:1]
        bots.learn_until(bots.budget, Watcher())
        plan = replace(plan, lineups=(bots.lineup(0, bots.seeds[0]),), default_hands=False)
        hands = bots.default_hands(bots.budget) // _SHARE_OF_LEARNED
    else:
        plan = without_learning(plan)
    hands = min(plan.hands, max(hands, _TABLES * plan.hands_per_table))
    return measure([play(replace(plan, hands=max(hands, plan.hands_per_table)), Watcher(), "")])


def confirm(grid: Grid, seen: Trial, may_win: bool, watcher: Watcher) -> Trial:
    """As `rules validate` would check it, with other cards and other bots than the look had."""
    try:
        outcomes = check_aims(*grid.at(seen.setting), watcher, lambda sure: "missed" in sure or not may_win)
    except (RulesError, SetupError) as error:
        return _failed(grid, seen.setting, error)
    plain = {
        name: replace(each, verdict=verdict_on(each.aim, each.figure)) for name, each in outcomes.items()
    }
    return replace(seen, outcomes=plain, confirmed=True)


def _failed(grid: Grid, setting: Setting, error: RulesError | SetupError) -> Trial:
    first = error.findings[0] if isinstance(error, RulesError) else None
    return Trial(
        setting,
        grid.change(setting),
        {},
        one_line(f"{first.place}: {first.message}" if first else str(error)),
    )
