"""A plan in which `learned` plays, to its study.

Each set of rules is learned from several seeds, checkpoint by checkpoint, and each seed's bots play tables
of their own. They play a little at every checkpoint, to show what still moves. At the last they play all
the hands, and are tried in the place of the file's strategy and of random moves.
"""

from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from ..measuring.figures import Study, measure, measure_gain
from ..measuring.settling import falls_short, is_at_rest, settled
from ..reporting.summary import so_far
from ..running.dispatch import Played, Watcher, play
from ..running.plan import SEEDS, Plan, plan_trial
from .budget import LOOKS
from .population import Population

_SHARE_OF_HANDS = 4
"""An earlier checkpoint plays one hand for so many of the last one's."""
_MOST_LOOKED_AT = 120_000


def learn_and_play(plan: Plan, watcher: Watcher) -> Study | None:
    """`None` if nobody has a decision. Stopping gives the last checkpoint's figures, with nothing settled."""
    with closing(watcher):
        watcher.begin("Reading the rules", 1)
        if not (bots := Population(plan)).features:
            return None
        run, looks = _Plays(bots, watcher), list[Study]()
        try:
            for mark in bots.marks[:-1]:
                bots.learn_until(mark, watcher)
                earlier, look = looks[-LOOKS:], run.look()
                looks.append(look)
                watcher.tell(so_far(look))
                if plan.decisions is None and len(earlier) == LOOKS and is_at_rest(look, earlier):
                    study = run.finish()
                    if not any(map(falls_short, study.gains)):
                        return settled(study, earlier)
            bots.learn_until(bots.budget, watcher)
            return settled(run.finish(), looks[-LOOKS:] if len(looks) >= LOOKS else None)
        except KeyboardInterrupt:
            if not (watcher.stopped and looks):
                raise
            return settled(looks[-1], None)


class _Part(Watcher):
    """Watches one of the many plays that a task is made of, and if `counted` passes its hands on."""

    def __init__(self, whole: Watcher, counted: bool) -> None:
        self.whole, self.counted, self.will_import = whole, counted, whole.will_import

    def advance(self, done: int) -> None:
        self.whole.advance(done * self.counted)
        if self.whole.stopped:
            raise KeyboardInterrupt


class _Plays:
    """Has a population play, as it stands."""

    def __init__(self, bots: Population, watcher: Watcher) -> None:
        self.bots, self.plan, self.watcher = bots, bots.plan, watcher

    def look(self) -> Study:
        hands = min(_MOST_LOOKED_AT, self.bots.default_hands(self.bots.budget) // _SHARE_OF_HANDS)
        hands = min(hands, self.plan.hands) if any(each.searching for each in self.plan.lineups) else hands
        plans = [replace(each, engine="native") for each in self._plans(hands, SEEDS)]
        trials = self._trials(hands * _SHARE_OF_HANDS) if self.plan.skill and self.plan.pairs else []
        return self._study(self._play(plans), self._play(trials))

    def finish(self) -> Study:
        plan, bots = self.plan, self.bots
        hands = bots.default_hands(min(bots.budget, _SHARE_OF_HANDS * bots.decisions))
        plans = self._plans(min(hands, plan.hands), SEEDS) if plan.default_hands else self._plans(plan.hands)
        played, few = self._play(plans, "Playing"), min(hands // _SHARE_OF_HANDS, _MOST_LOOKED_AT)
        trials = self._play(self._trials(hands * _SHARE_OF_HANDS if plan.skill else 2 * few), "Testing skill")
        by_chance = self._play(self._trials(few, "random"), "Testing skill")
        gains = (measure_gain(each, index) for index in bots.features for each in (by_chance, trials))
        distinct = {(gain.lineup, gain.rival): gain for gain in gains}  # The default bot may be `random`.
        return replace(self._study(played, trials), gains=tuple(distinct.values()))

    def _study(self, played: Sequence[Played], trials: Sequence[Played]) -> Study:
        first = replace(played[0], plan=replace(played[0].plan, seed=self.plan.seed))  # To repeat it by.
        return measure([first, *played[1:]], trials, self.bots.decisions)

    def _play(self, plans: Sequence[Plan], task: str = "") -> list[Played]:
        """Without a `task` of its own, it passes as part of the learning."""
        if task:
            self.watcher.begin(task, sum(plan.hands for plan in plans))
        return [play(plan, _Part(self.watcher, bool(task)), task) for plan in plans]

    def _plans(self, hands: int, fewest_tables: int = 0) -> list[Plan]:
        """A plan for each seed that gets a table. Only the last table of all may be short."""
        length = min(self.plan.hands, self.plan.hands_per_table)
        tables, rest = (max(fewest_tables, hands // length), 0) if fewest_tables else divmod(hands, length)
        shares = [(tables + SEEDS - 1 - index) // SEEDS * length for index in range(SEEDS)]
        shares[min(tables, SEEDS) - 1 if tables else 0] += rest

        def plan_of(seed: int, share: int) -> Plan:
            lineups = tuple(self.bots.lineup(index, seed) for index in range(len(self.plan.lineups)))
            return replace(self.plan, seed=seed, hands=share, default_hands=False, lineups=lineups)

        return [plan_of(seed, share) for seed, share in zip(self.bots.seeds, shares, strict=True) if share]

    def _trials(self, hands: int, rival: str | None = None) -> list[Plan]:
        def trial(plan: Plan) -> Plan:
            sides = [self.bots.side(index, plan.seed) for index in range(len(plan.lineups))]
            return replace(plan_trial(plan, sides, rival), engine="native")

        return list(map(trial, self._plans(hands, SEEDS)))
