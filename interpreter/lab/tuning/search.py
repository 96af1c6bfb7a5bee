"""A grid to the trials of its settings.

Settings are looked at in rounds: the first is spread over the grid, and each later one takes those that
promise the largest improvement on the smallest change that seems to meet the aims. The best are then
confirmed, and the search goes on if they fail. Rounds have one size however many workers there are, so a
seed repeats.
"""

import dataclasses
from concurrent.futures import FIRST_COMPLETED, Executor, wait
from contextlib import closing
from importlib.metadata import version
from itertools import product

import numpy as np
from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from ... import limits
from ...errors import SetupError
from ...frozen import Frozen
from ...table.compiled import whole_number
from ..aims import plans_for
from ..running.dispatch import Watcher
from ..running.workers import worker_pool
from .grid import Grid, Setting, label
from .trials import Trial, confirm, look

ROWS = 3
"""How many settings are confirmed and told, if there are so many; one fewer if none meets the aims."""
MOST_TRIES = 5000
_CANDIDATES, _LEADERS = 50_000, 5
_FEWEST_ROUNDS, _LIKELY, _FAINT = 3, 0.5, 0.1


class _Effort(Frozen):
    round: int
    tries: int
    confirmations: int
    doubt: float
    """The least chance for which a smaller change is worth confirming."""
    sweep: int
    """So few smaller changes are tried however little they promise, as a figure can leap at one setting."""


_USUAL, _WITH_LEARNING = _Effort(32, 640, 40, 0.01, 256), _Effort(8, 40, 5, 0.2, 8)


class Tuning(Frozen):
    grid: Grid
    trials: list[Trial]
    """The best first."""
    stopped: bool

    @property
    def candidates(self) -> list[Trial]:
        """Those that were confirmed; or if the search was stopped, the best so far."""
        played = [trial for trial in self.trials if trial.outcomes]
        return [trial for trial in played if trial.confirmed or self.stopped][:ROWS]


def search(grid: Grid, tries: int | None, watcher: Watcher) -> Tuning:
    """Raises `KeyboardInterrupt` if the watcher is stopped before any setting is played."""
    # This checks the request. The file's own chips may be too few to play with, and are not to be blamed.
    plans = [plan for plan, _ in plans_for(grid.game, dataclasses.replace(grid.request, chips=limits.CHIPS))]
    learns = grid.game.rules.moves and any(plan.default_bots or plan.lineups[0].learns for plan in plans)
    effort = _WITH_LEARNING if learns else _USUAL
    if tries is not None:
        effort = replace(effort, tries=whole_number(tries, "tries", 1, MOST_TRIES))
    grid = replace(grid, request=dataclasses.replace(grid.request, seed=plans[0].seed))
    # Most of a look is compiling, which takes the processes that the Python engine has.
    processes = replace(plans[0], engine="python", hands=effort.round, hands_per_table=1)
    with closing(watcher), worker_pool(processes, lambda: None) as pool:
        run = _Search(grid, plans[0].seed, effort, pool.executor, watcher)
        try:
            run.run()
        except KeyboardInterrupt:
            if not (watcher.stopped and any(trial.outcomes for trial in run.trials.values())):
                raise
    trials = sorted(
        run.trials.values(), key=lambda trial: (not (trial.confirmed and trial.is_met), trial.rank)
    )
    if not trials[0].outcomes:
        raise SetupError(
            f"no setting can be played; with {label(grid, trials[0].setting)}: {trials[0].failure}"
        )
    return Tuning(grid, trials, watcher.stopped)


class _Search:
    def __init__(self, grid: Grid, seed: int, effort: _Effort, executor: Executor, watcher: Watcher) -> None:
        self.grid, self.seed, self.effort, self.executor, self.watcher = grid, seed, effort, executor, watcher
        self.random, self.trials = np.random.default_rng(seed % 2**63), dict[Setting, Trial]()
        self.sizes = [len(axis.values) for axis in grid.axes]

    def run(self) -> None:
        self.look_at(self.spread()[: self.effort.tries])
        while True:
            hopes = dict(zip(self.trials, self.chances(), strict=True))
            hopes |= {at: float(trial.is_clear) for at, trial in self.trials.items() if trial.confirmed}
            if settings := self.promising(hopes):
                self.look_at(settings)
            elif trial := self.worth_confirming(hopes):
                self.watcher.tell([f"Confirming {label(self.grid, trial.setting)}"])
                self.trials[trial.setting] = confirm(
                    self.grid, trial, trial.change < self.bar(), self.watcher
                )
            else:
                return

    def chances(self, untried: list[Setting] | None = None) -> list[float]:
        from .chances import chances  # It is slow to load, and its threads must not be there for a fork.

        with threadpool_limits(1):
            return list(chances(self.grid, list(self.trials.values()), untried or ()))

    def look_at(self, settings: list[Setting]) -> None:
        """Each has a seed of its own, and none has the one that confirms."""
        self.watcher.begin("Trying settings", min(self.effort.tries, self.grid.size), done=len(self.trials))
        sender = version("cardrules")
        numbered = enumerate(sorted(settings), self.seed + 1 + len(self.trials))
        futures = [self.executor.submit(look, sender, self.grid, at, seed) for seed, at in numbered]
        running = set(futures)
        while running and not self.watcher.stopped:
            done, running = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            self.watcher.advance(len(done))
        self.trials |= {each.result().setting: each.result() for each in futures if each not in running}
        if self.watcher.stopped:
            raise KeyboardInterrupt
        best = min(self.trials.values(), key=lambda trial: trial.rank)
        self.watcher.tell([f"{'Best' if best.is_met else 'Nearest'}: {label(self.grid, best.setting)}"])

    def spread(self) -> list[Setting]:
        """The file's own setting, and a Latin hypercube."""
        count = self.effort.round - 1
        if self.grid.size <= self.effort.round:
            return list(dict.fromkeys([self.grid.nearest, *product(*map(range, self.sizes))]))
        columns = [
            self.random.permutation(np.linspace(0, n - 1, count).round()).astype(int) for n in self.sizes
        ]
        return list(dict.fromkeys([self.grid.nearest, *map(tuple, np.transpose(columns).tolist())]))

    def untried(self) -> list[Setting]:
        """All of them; or of a large grid, some that differ here and there from the file's or the best."""
        if self.grid.size <= _CANDIDATES:
            return [at for at in product(*map(range, self.sizes)) if at not in self.trials]
        best = sorted(self.trials.values(), key=lambda trial: trial.rank)[:_LEADERS]
        random, shape = self.random, (_CANDIDATES, len(self.sizes))
        starts = random.choice([self.grid.nearest, *(trial.setting for trial in best)], _CANDIDATES)
        near = (starts + random.integers(-2, 3, shape)).clip(0, np.array(self.sizes) - 1)
        others = np.choose(
            random.integers(3, size=shape), [near, random.integers(self.sizes, size=shape), self.grid.nearest]
        )
        found = np.where(random.random(shape) < random.random((_CANDIDATES, 1)), others, starts)
        return [at for at in dict.fromkeys(map(tuple, found.tolist())) if at not in self.trials]

    def promising(self, hopes: dict[Setting, float]) -> list[Setting]:
        """A round, drawn by expected improvement. None once it is unlikely that anything better is left."""
        likely = [self.trials[at].change for at, hope in hopes.items() if hope >= _LIKELY]
        bar, room = min(likely, default=len(self.sizes) + 1), self.effort.tries - len(self.trials)
        gains = (
            {at: gain for at in self.untried() if (gain := bar - self.grid.change(at)) > 0} if room else {}
        )
        if not gains:
            return []
        found = np.array(self.chances(list(gains)))
        if likely and found.sum() < _FAINT and len(self.trials) >= _FEWEST_ROUNDS * self.effort.round:
            few = [at for at in gains if len(gains) <= self.effort.sweep or len(self.grid.changed(at)) == 1]
            return few[: min(room, self.effort.round)] if len(few) <= self.effort.sweep else []
        scores = np.log(found * list(gains.values()) + 1e-300) + self.random.gumbel(size=len(gains))
        settings = list(gains)
        return [settings[i] for i in np.argsort(-scores)[: min(room, self.effort.round)]]

    def bar(self) -> float:
        """The smallest change that is known to meet every aim."""
        return min(
            (each.change for each in self.trials.values() if each.confirmed and each.is_clear), default=np.inf
        )

    def worth_confirming(self, hopes: dict[Setting, float]) -> Trial | None:
        confirmed = [trial for trial in self.trials.values() if trial.confirmed]
        left = [trial for trial in self.trials.values() if trial.outcomes and not trial.confirmed]
        if len(confirmed) >= self.effort.confirmations:
            return None
        bar, rows = self.bar(), ROWS if any(trial.is_met for trial in confirmed) else ROWS - 1
        if better := [
            each for each in left if each.change < bar and hopes[each.setting] >= self.effort.doubt
        ]:
            return min(better, key=lambda each: (-min(hopes[each.setting], _LIKELY), each.change))
        return min(left, key=lambda trial: trial.rank, default=None) if len(confirmed) < rows else None
