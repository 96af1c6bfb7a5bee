"""Checkpoints to their networks: from the cache, or learned side by side on the workers or a cluster."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from functools import cached_property, partial
from importlib.metadata import version
from queue import SimpleQueue
from threading import Event

from ...frozen import Frozen
from ...program.bots.learned.network import Network
from ..running.batches import need_version
from ..running.dispatch import Watcher
from ..running.plan import Plan
from ..running.workers import cores, worker_pool
from .cache import file_for, keep_network, kept_network
from .features.selection import Selection
from .tables import Environment
from .training.loop import train


class Checkpoint(Frozen):
    """All that a bot depends on."""

    env: Environment
    found: Selection
    seed: int
    marks: tuple[int, ...]
    """The decisions that it has made, after those of each earlier checkpoint that it went on from."""
    trainers: int = 1

    @cached_property
    def file(self) -> str:
        return file_for(self.env, ".bot", self.seed, self.marks, self.trainers)

    @property
    def decisions(self) -> int:
        """Those since the checkpoint before."""
        return self.marks[-1] - (0, *self.marks)[-2]

    def learn(self, start: Network | None, go_on: Callable[[int], bool] = lambda done: True) -> Network:
        seed, count = self.seed * 64 + len(self.marks), self.trainers
        given = self.env, self.found, self.decisions, seed, None, count, go_on, start, count
        return train(*given, quick=True).network


def networks_at(
    wanted: Sequence[tuple[Checkpoint, Network | None]], plan: Plan, watcher: Watcher
) -> list[Network]:
    """Each checkpoint comes with the network of the one before it. The watcher counts their decisions.

    Stopping raises `KeyboardInterrupt`, and the bots that were finished stay in the cache.
    """
    networks = {index: kept for index, (each, _) in enumerate(wanted) if (kept := kept_network(each.file))}
    watcher.advance(sum(wanted[index][0].decisions for index in networks))
    if missing := [index for index in range(len(wanted)) if index not in networks]:
        progress = SimpleQueue[int]()
        with _executor(plan, progress.put) as (executor, learn):
            running = {executor.submit(learn, *wanted[index]): index for index in missing}
            while running:
                for future in wait(running, timeout=0.2, return_when="FIRST_COMPLETED").done:
                    checkpoint = wanted[index := running.pop(future)][0]
                    networks[index] = future.result()
                    keep_network(checkpoint.file, networks[index])
                    progress.put(checkpoint.decisions if plan.cluster else 0)
                watcher.advance(sum(progress.get() for _ in range(progress.qsize())))
                if watcher.stopped:
                    raise KeyboardInterrupt
    return [networks[index] for index in range(len(wanted))]


@contextmanager
def _executor(
    plan: Plan, tell: Callable[[int], None]
) -> Iterator[tuple[Executor, Callable[[Checkpoint, Network | None], Network]]]:
    """Learning runs without the GIL, so on one machine threads will do."""
    if plan.cluster:
        with worker_pool(plan, lambda: None) as pool:
            yield pool.executor, partial(_learn_there, version("cardrules"))
        return
    over, threads = Event(), ThreadPoolExecutor(plan.workers or cores())

    def go_on(done: int) -> bool:
        tell(done)
        return not over.is_set()

    try:
        yield threads, partial(Checkpoint.learn, go_on=go_on)
    finally:
        over.set()
        threads.shutdown(wait=False, cancel_futures=True)


def _learn_there(sender: str, checkpoint: Checkpoint, start: Network | None) -> Network:
    need_version(sender)
    return checkpoint.learn(start)
