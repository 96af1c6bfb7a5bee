"""A plan to its totals: cuts the tables into batches, keeps the workers busy, and adds up what comes back.

Batches are sized by how fast the last ones went. That shows in no figure, since the sums are exact,
and in no failure, since the one that is told is the first in the order of tables and hands.
"""

import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing
from importlib import import_module
from threading import Thread

from msgspec.structs import replace
from threadpoolctl import threadpool_limits

from ...errors import RulesError
from ...frozen import Frozen
from .batches import Batch, BatchResult, FailedHand, explained
from .plan import HANDS, SEARCHED_HANDS, Plan, round_down
from .totals import MOST_ROWS, ROWS, Totals
from .workers import WorkerPool, worker_pool

_GROWTH, _LINEUPS_A_BATCH, _LINEUPS_WHEN_BARRING = 16, 4, 20
_FIRST_BATCH = 100
"""Hands, where they are played as machine code and only once each."""
_GRACE = 3
"""Seconds that the batches under way are given to finish, once play is stopped."""


_STEPS, _STEPS_A_NETWORK, _PILOT, _FEWEST_HANDS = 8 * 10**9, 2000, 10, 100
"""The steps that each lineup is given by default, and those that take as long as a learned bot's decision."""


class Watcher:
    """A watcher is told how play goes, and may set `stopped` to end it early with the figures so far."""

    stopped = False
    will_import: tuple[str, ...] = ()

    def begin(self, task: str, total: int, done: int = 0) -> None:
        pass

    def advance(self, done: int) -> None:
        pass

    def tell(self, so_far: Sequence[str]) -> None:
        """What has been found so far, in sentences."""

    def close(self) -> None:
        pass


class Played(Frozen):
    plan: Plan
    totals: Totals
    engine: str
    workers: int
    compile_seconds: float
    seconds: float
    parts: tuple[Plan, ...] = ()
    """The plans that were pooled, if any were."""

    @property
    def tables(self) -> int:
        return self.totals.total(0, 2)

    @property
    def hands(self) -> int:
        return self.totals.total(0, 1)


def pooled(parts: Sequence[Played]) -> Played:
    """Plans that are alike but for their cards and what their bots have learned, as if they were one."""
    totals = Totals()
    for part in parts:
        totals.merge(part.totals)
    return replace(
        parts[0],
        plan=replace(parts[0].plan, hands=sum(part.plan.hands for part in parts)),
        totals=totals,
        compile_seconds=sum(part.compile_seconds for part in parts),
        seconds=sum(part.seconds for part in parts),
        parts=tuple(part.plan for part in parts),
    )


def play(plan: Plan, watcher: Watcher, task: str) -> Played:
    """Raises `KeyboardInterrupt` if play is stopped before it has any figures."""

    def compiled() -> None:
        watcher.advance(1)
        if watcher.stopped:
            raise KeyboardInterrupt

    began = time.perf_counter()
    # Compiling leaves Python idle, which is the time to import what will be needed.
    loading = Thread(target=lambda: [import_module(name) for name in ("numpy", *watcher.will_import)])
    loading.start()
    watcher.begin("Compiling", len(plan.lineups))
    with closing(watcher), worker_pool(plan, compiled) as pool:
        loading.join()
        if plan.default_hands:
            plan = replace(plan, default_hands=False)
            if (hands := _affordable_hands(plan, pool)) < plan.hands:
                compiling, fewer = (
                    time.perf_counter() - began,
                    play(replace(plan, hands=hands), watcher, task),
                )
                return replace(fewer, compile_seconds=fewer.compile_seconds + compiling)
        watcher.begin(task, plan.hands)
        dispatcher, count, ready = _Dispatcher(plan, pool, watcher), pool.count(), time.perf_counter()
        with threadpool_limits(1, "blas"):  # NumPy's own threads would spin on the workers' cores.
            dispatcher.run()
        seconds = time.perf_counter() - ready
    if plan.tables_per_row > 1 and any(each.finding.code == "overflow" for each in dispatcher.failures):
        return play(replace(plan, longest_run=1), watcher, task)  # The sums of one table may still fit.
    if dispatcher.failures:
        raise RulesError(explained(plan, min(dispatcher.failures)))
    if not dispatcher.totals:
        raise KeyboardInterrupt
    return Played(plan, dispatcher.totals, pool.engine, count, ready - began, seconds)


def _affordable_hands(plan: Plan, pool: WorkerPool) -> int:
    """How many hands the default work buys, by the steps that the first few take in the slowest lineup."""
    length = min(_PILOT, plan.hands_per_table)
    pilot = pool.executor.submit(pool.play, Batch(0, length, length, length)).result()
    if pilot.failure:
        return plan.hands
    steps = max(steps_a_hand(plan, pilot.totals, index) for index in range(len(plan.lineups)))
    return round_down(max(_FEWEST_HANDS, _STEPS / steps))


def steps_a_hand(plan: Plan, totals: Totals, index: int) -> float:
    lineup = plan.lineups[index]
    sums = {key: totals.total(index, at) for at, key in enumerate(plan.simulator(lineup).columns)}
    decisions = sum(count for column, count in sums.items() if column[0] == "moves")
    own = 1 + sums["steps",] + decisions * _STEPS_A_NETWORK * bool(lineup.networks)
    return own * (HANDS // SEARCHED_HANDS if lineup.searching else 1) / sums["hands",]


class _Dispatcher:
    def __init__(self, plan: Plan, pool: WorkerPool, watcher: Watcher) -> None:
        self.plan, self.pool, self.watcher = plan, pool, watcher
        self.totals, self.failures = Totals(), list[FailedHand]()
        is_fast = pool.engine == "native" and not (
            plan.barring or any(each.searching for each in plan.lineups)
        )
        self.next_table, self.size = 0, _FIRST_BATCH if is_fast else 1
        self.unfinished = deque[Batch]()
        lineups = _LINEUPS_WHEN_BARRING if plan.barring else len(plan.lineups)
        self.batch_seconds = pool.batch_seconds * max(1, lineups / _LINEUPS_A_BATCH)
        """A batch takes some time for each lineup however small it is, and must have time left to play."""

    def run(self) -> None:
        running: dict[Future[tuple[BatchResult, float]], Batch] = {}
        give_up = None
        while give_up is None or time.monotonic() < give_up:
            workers = max(1, self.pool.count())
            # Each worker has a batch in waiting, so that it never waits for this thread.
            while len(running) < 2 * workers and (batch := self.next_piece() or self.next_tables(workers)):
                running[self.pool.executor.submit(_timed, self.pool.play, batch)] = batch
            if not running:
                break
            done, _ = wait(running, timeout=0.2, return_when=FIRST_COMPLETED)
            self.watcher.advance(0)
            for future in done:
                self.take(running.pop(future), *future.result())
            if self.watcher.stopped and give_up is None:
                give_up = time.monotonic() + _GRACE

    def next_piece(self) -> Batch | None:
        while self.unfinished:
            batch = self.unfinished.popleft()
            if self.watcher.stopped:
                return replace(batch, length=batch.played + 1, row=batch.played + 1, hands=1)
            if not self.failures or batch.table < min(self.failures).table:
                return replace(batch, hands=min(self.size, batch.length - batch.played))
        return None

    def next_tables(self, workers: int) -> Batch | None:
        left = self.plan.hands - self.next_table * self.plan.hands_per_table
        if left <= 0 or self.failures or self.watcher.stopped:
            return None
        length = min(self.plan.hands_per_table, left)
        tables = min(self.plan.tables_per_row, left // length)
        row = tables * length
        # Batches shrink toward the end, so that the workers finish together.
        size = min(left, self.size, max(row, self.size // 16, left // workers))
        fewest, most = (1, ROWS) if self.plan.barring else (int(tables > 1), MOST_ROWS)
        first, rows = self.next_table, min(max(size // row, fewest), most)
        self.next_table += max(1, rows) * tables
        return Batch(first, length, row, rows * row or size)

    def take(self, batch: Batch, result: BatchResult, seconds: float) -> None:
        if result.failure:
            self.failures.append(result.failure)
            return
        self.totals.merge(result.totals)
        if result.saved:
            self.unfinished.append(replace(batch, played=batch.played + batch.hands, saved=result.saved))
        fitting = max(1, int(batch.hands * min(_GROWTH, self.batch_seconds / max(seconds, 1e-9))))
        self.size = fitting if seconds > self.batch_seconds else max(self.size, fitting)
        self.watcher.advance(batch.hands)


def _timed(play: Callable[[Batch], BatchResult], batch: Batch) -> tuple[BatchResult, float]:
    began = time.perf_counter()
    return play(batch), time.perf_counter() - began
