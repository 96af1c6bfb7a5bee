"""The bots that learn a plan's rules: for each set of rules one from each seed, checkpoint by checkpoint."""

from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from ...program.bots.kinds import LearnedBot, Learner
from ...program.bots.learned.network import Network
from ..running.dispatch import Watcher
from ..running.plan import SEEDS, Lineup, Plan
from ..running.workers import cores
from .budget import checkpoints, default_decisions, default_hands
from .cache import features_of, file_for
from .checkpoints import Checkpoint, networks_at
from .features.selection import Selection
from .learned_bot import side_of
from .tables import Environment

_LONGER_FOR_SKILL = 2
"""A lead over the file's strategy comes later than most figures settle."""


class Population:
    """A set of rules goes by the index of the first lineup that has it, and in which `learned` plays."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.seeds = plan, range(plan.seed * SEEDS, (plan.seed + 1) * SEEDS)
        self._envs = [Environment(each.game, each.chips, plan.hands_per_table) for each in plan.lineups]
        keys = [file_for(env, "") or index for index, env in enumerate(self._envs)]
        firsts = {keys[i]: i for i in reversed(range(len(keys))) if plan.lineups[i].learns}
        self._rules = [firsts.get(key, -1) for key in keys]
        with ThreadPoolExecutor(plan.workers or cores()) as threads:
            found = {i: threads.submit(features_of, self._envs[i]) for i in sorted(firsts.values())}
        self.features: dict[int, Selection] = {i: each for i, f in found.items() if (each := f.result())}
        """For each set of rules in which anyone has a decision."""
        usual = min(map(default_decisions, self.features.values()), default=0)
        self.budget = plan.decisions or usual * (_LONGER_FOR_SKILL if plan.skill else 1)
        self._marks = {index: checkpoints(each, self.budget) for index, each in self.features.items()}
        self.decisions = 0
        """How many each bot has made so far."""
        self._bots: dict[tuple[int, int], tuple[Checkpoint, Network]] = {}

    @property
    def marks(self) -> list[int]:
        """The checkpoints that all the rules have."""
        return min(self._marks.values(), key=len)

    def default_hands(self, decisions: int) -> int:
        return min(default_hands(f, self._envs[i].game.players, decisions) for i, f in self.features.items())

    def learn_until(self, until: int, watcher: Watcher) -> None:
        bots = SEEDS * len(self.features)
        watcher.begin("Learning", bots * self.budget, done=bots * self.decisions)
        for mark in [m for m in max(self._marks.values(), key=len) if self.decisions < m <= until]:
            so_far = {
                i: tuple(m for m in marks if m <= mark) for i, marks in self._marks.items() if mark in marks
            }
            wanted = {
                (i, seed): Checkpoint(self._envs[i], self.features[i], seed, marks)
                for seed in self.seeds
                for i, marks in so_far.items()
            }
            starts = [(each, self._bots[at][1] if at in self._bots else None) for at, each in wanted.items()]
            for at, network in zip(wanted, networks_at(starts, self.plan, watcher), strict=True):
                self._bots[at] = wanted[at], network
            self.decisions = mark

    def lineup(self, index: int, seed: int) -> Lineup:
        """The plan's lineup, with that seed's bot in the seats of `learned`."""
        lineup, rules = self.plan.lineups[index], self._rules[index]
        if rules not in self.features:
            return lineup.seating(lineup.game.bot()) if lineup.learns else lineup
        bot, file = self._bot(index, seed), self._bots[rules, seed][0].file
        seats = tuple(bot if isinstance(each, Learner) else each for each in lineup.seats)
        return replace(lineup, seats=seats, saved=file, also_compiled=(bot, lineup.game.bot()))

    def side(self, index: int, seed: int) -> list[LearnedBot | None]:
        """The seats that the seed's bot has in a trial of that lineup's rules."""
        if (rules := self._rules[index]) not in self.features:
            return [None] * len(self.plan.lineups[index].seats)
        return side_of(self._bot(index, seed), self._envs[rules], self.features[rules])

    def _bot(self, index: int, seed: int) -> LearnedBot:
        name = self.plan.lineups[index].game.free_bot_name("learned")
        return LearnedBot(name, self._bots[self._rules[index], seed][1])
