"""A plan in which `learned` plays, to its study.

Each set of rules is learned from several seeds, checkpoint by checkpoint, and each seed's bots play tables
of their own. They play a little at every checkpoint, to show what still moves. At the last they play all
the hands, and are tried in the place of the file's strategy and of random moves.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from msgspec.structs import replace

from ...program.bots.kinds import LearnedBot, Learner
from ...program.bots.learned.network import Network
from ..measuring.figures import Study, measure, measure_gain
from ..measuring.settling import falls_short, is_at_rest, settled
from ..reporting.summary import so_far
from ..running.dispatch import Played, Watcher, play
from ..running.plan import SEEDS, Lineup, Plan, plan_trial
from ..running.workers import cores
from .budget import LOOKS, checkpoints, default_decisions, default_hands
from .cache import features_of, file_for
from .checkpoints import Checkpoint, networks_at
from .features.selection import Selection
from .learned_bot import side_of
from .tables import Environment

_SHARE_OF_HANDS = 4
"""An earlier checkpoint plays one hand for so many of the last one's."""
_MOST_LOOKED_AT = 120_000


def learn_and_play(plan: Plan, watcher: Watcher) -> Study | None:
    """`None` if nobody has a decision. Stopping gives the last checkpoint's figures, with nothing settled."""
    with closing(watcher):
        watcher.begin("Reading the rules", 1)
        if not (run := _Run(plan, watcher)).found:
            return None
        looks = list[Study]()
        try:
            for mark in run.marks[:-1]:
                run.learn_until(mark)
                earlier, look = looks[-LOOKS:], run.look()
                looks.append(look)
                watcher.tell(so_far(look))
                if plan.decisions is None and len(earlier) == LOOKS and is_at_rest(look, earlier):
                    study = run.finish()
                    if not any(map(falls_short, study.gains)):
                        return settled(study, earlier)
            run.learn_until(run.decisions)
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


class _Run:
    def __init__(self, plan: Plan, watcher: Watcher) -> None:
        self.plan, self.watcher, self.mark = plan, watcher, 0
        envs = [Environment(each.game, each.chips, plan.hands_per_table) for each in plan.lineups]
        self.keys = [file_for(env, "") or str(index) for index, env in enumerate(envs)]
        """For each lineup, what it shares with any that has the same rules."""
        learning = {
            key: env for key, env, each in zip(self.keys, envs, plan.lineups, strict=True) if each.learns
        }
        self.found: dict[str, tuple[Environment, Selection]] = {}
        with ThreadPoolExecutor(plan.workers or cores()) as threads:
            for (key, env), found in zip(
                learning.items(), threads.map(features_of, learning.values()), strict=True
            ):
                self.found |= {key: (env, found)} if found else {}
        if not self.found:
            return
        usual = min(default_decisions(found) for _, found in self.found.values())
        self.decisions = plan.decisions or usual * (
            2 if plan.skill else 1
        )  # Skill is the last thing to come.
        self.ladders = {key: checkpoints(found, self.decisions) for key, (_, found) in self.found.items()}
        self.marks = min(self.ladders.values(), key=len)
        """The checkpoints that all the rules have."""
        self.seeds = range(plan.seed * SEEDS, (plan.seed + 1) * SEEDS)
        self.bots: dict[tuple[str, int], tuple[Checkpoint, Network]] = {}

    def learn_until(self, until: int) -> None:
        bots = SEEDS * len(self.found)
        self.watcher.begin("Learning", bots * self.decisions, done=bots * self.mark)
        for mark in (mark for mark in max(self.ladders.values(), key=len) if self.mark < mark <= until):
            wanted = {
                (key, seed): Checkpoint(*self.found[key], seed, tuple(m for m in marks if m <= mark))
                for seed in self.seeds
                for key, marks in self.ladders.items()
                if mark in marks
            }
            starts = [(each, self.bots[at][1] if at in self.bots else None) for at, each in wanted.items()]
            networks = networks_at(starts, self.plan, self.watcher)
            self.bots |= zip(wanted, zip(wanted.values(), networks, strict=True), strict=True)
            self.mark = mark

    def look(self) -> Study:
        hands = min(_MOST_LOOKED_AT, self._hands(self.decisions) // _SHARE_OF_HANDS)
        hands = min(hands, self.plan.hands) if any(each.searching for each in self.plan.lineups) else hands
        plans = [replace(each, engine="native") for each in self._plans(hands, SEEDS)]
        trials = self._trials(hands * _SHARE_OF_HANDS) if self.plan.skill and self.plan.pairs else []
        return self._study(self._play(plans), self._play(trials))

    def finish(self) -> Study:
        plan, hands = self.plan, self._hands(min(self.decisions, _SHARE_OF_HANDS * self.mark))
        plans = self._plans(min(hands, plan.hands), SEEDS) if plan.default_hands else self._plans(plan.hands)
        played, few = self._play(plans, "Playing"), min(hands // _SHARE_OF_HANDS, _MOST_LOOKED_AT)
        trials = self._play(self._trials(hands * _SHARE_OF_HANDS if plan.skill else 2 * few), "Testing skill")
        by_chance = self._play(self._trials(few, "random"), "Testing skill")
        learners = sorted(map(self.keys.index, self.found))
        gains = (measure_gain(each, index) for index in learners for each in (by_chance, trials))
        distinct = {(gain.lineup, gain.rival): gain for gain in gains}  # The default bot may be `random`.
        return replace(self._study(played, trials), gains=tuple(distinct.values()))

    def _hands(self, decisions: int) -> int:
        return min(default_hands(found, env.game.players, decisions) for env, found in self.found.values())

    def _study(self, played: Sequence[Played], trials: Sequence[Played]) -> Study:
        first = replace(played[0], plan=replace(played[0].plan, seed=self.plan.seed))  # To repeat it by.
        return measure([first, *played[1:]], trials, self.mark)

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
        return [
            replace(self.plan, seed=seed, hands=share, default_hands=False, lineups=self._seated(seed))
            for seed, share in zip(self.seeds, shares, strict=True)
            if share
        ]

    def _seated(self, seed: int) -> tuple[Lineup, ...]:
        def seated(key: str, lineup: Lineup) -> Lineup:
            game = lineup.game
            if key not in self.found:
                return lineup.seating(game.bot()) if lineup.learns else lineup
            checkpoint, network = self.bots[key, seed]
            bot = LearnedBot(game.free_bot_name("learned"), network)
            seats = tuple(bot if isinstance(each, Learner) else each for each in lineup.seats)
            return replace(lineup, seats=seats, saved=checkpoint.file, also_compiled=(bot, game.bot()))

        return tuple(map(seated, self.keys, self.plan.lineups))

    def _trials(self, hands: int, rival: str | None = None) -> list[Plan]:
        def side(key: str, lineup: Lineup) -> list[LearnedBot | None]:
            if key not in self.found:
                return [None] * len(lineup.seats)
            bot = next(bot for bot in lineup.also_compiled if isinstance(bot, LearnedBot))
            return side_of(bot, *self.found[key])

        plans = self._plans(hands, SEEDS)
        trials = (plan_trial(each, list(map(side, self.keys, each.lineups)), rival) for each in plans)
        return [replace(trial, engine="native") for trial in trials]
