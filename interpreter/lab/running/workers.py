"""Who plays the batches: threads, processes or a Dask cluster, each behind an `Executor`."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from msgspec.structs import replace

from ...engines.choice import engine_named
from ...errors import Error, SetupError
from ...frozen import Frozen
from .batches import Batch, BatchResult, CompiledLineup, pack, play_batch, play_packed
from .plan import Plan

_PATIENCE = 3
"""Seconds to wait for a cluster's scheduler, and then for its first worker."""


class WorkerPool(Frozen):
    executor: Executor
    play: Callable[[Batch], BatchResult]
    count: Callable[[], int]
    """How many workers there are now."""
    engine: str
    batch_seconds: float
    """The seconds that a batch should take: long beside the cost of sending it, short for Ctrl-C."""


def worker_pool(plan: Plan, compiled: Callable[[], None]) -> AbstractContextManager[WorkerPool]:
    """`compiled` is called for each lineup that is compiled in this process."""
    return _cluster(plan, plan.cluster) if plan.cluster else _local(plan, plan.workers or cores(), compiled)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _local(plan: Plan, count: int, compiled: Callable[[], None]) -> Iterator[WorkerPool]:
    """Native code runs without the GIL, so threads can share one compilation; Python needs processes."""
    engine = engine_named(plan.engine).name
    plan = replace(plan, engine=engine)
    executor: Executor
    processes = min(count, -(-plan.hands // plan.hands_per_table))
    if engine == "native" or processes == 1:
        executor, lineups = ThreadPoolExecutor(count), list[CompiledLineup]()
        compiling = executor.map(partial(CompiledLineup, plan), plan.lineups)
        play = partial(play_batch, plan, lineups)
    else:
        executor = process_pool(processes, fork=sys.platform == "linux")
        play, compiling = partial(play_packed, pack(plan)), iter(())
    try:
        for lineup in compiling:  # While LLVM has one lineup, Python can write the next.
            lineups.append(lineup)
            compiled()
        yield WorkerPool(executor, play, lambda: count, engine, batch_seconds=0.1)
    except BrokenExecutor:
        raise Error("a worker process was killed; try again, perhaps with fewer workers") from None
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def process_pool(count: int, fork: bool) -> Executor:
    """A forked process does not run the caller's script again, so that script needs no guard."""
    from concurrent.futures import ProcessPoolExecutor

    most = 61 if sys.platform == "win32" else count  # A pool of processes there refuses more.
    context = multiprocessing.get_context("fork" if fork else "spawn")
    return ProcessPoolExecutor(min(count, most), context, _follow_parent)


def _follow_parent() -> None:
    """Ctrl-C is the parent's to handle, and a worker must not outlive it."""

    def leave() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave, daemon=True).start()


@contextmanager
def _cluster(plan: Plan, address: str) -> Iterator[WorkerPool]:
    """The scheduler sends a lost worker's batches to another, so each is still counted exactly once."""
    try:
        from distributed import KilledWorker
        from distributed.utils import silence_logging_cmgr
    except ImportError:
        raise SetupError("a cluster needs Dask: install cardrules with its 'cluster' extra") from None

    known = set[str]()

    def count() -> int:
        if client.status != "running":
            raise ConnectionError
        threads = client.nthreads()
        if not threads.keys() <= known:  # Workers may join at any time.
            known.update(threads)
            for worker, versions in client.get_versions()["workers"].items():
                _need_our_dask(f"the worker at {worker}", versions)
        return sum(threads.values())

    # Dask would log tracebacks for what is told here in a line.
    with silence_logging_cmgr(logging.CRITICAL + 1), closing(_connect(address)) as client:
        try:
            deadline = time.monotonic() + _PATIENCE
            while not count():
                if time.monotonic() > deadline:
                    raise SetupError(f"the cluster has no workers; start some with 'dask worker {address}'")
                time.sleep(0.1)
            play = partial(play_packed, pack(plan))
            yield WorkerPool(client.get_executor(pure=False), play, count, plan.engine, batch_seconds=1.0)
        except (OSError, CancelledError):
            raise Error(f"the connection to the scheduler at '{address}' was lost") from None
        except KilledWorker:
            raise Error("one batch was lost with several of the cluster's workers; see their logs") from None
        except ImportError as error:
            raise Error(f"install cardrules on the cluster's scheduler and workers ({error})") from None


def _need_our_dask(who: str, versions: dict[str, Any]) -> None:
    """Dask's messages change from one version to the next, and fail in ways that do not tell why."""
    for package in ("dask", "distributed"):
        if (there := versions["packages"][package]) != (here := version(package)):
            raise Error(f"{who} has {package} {there}, but here it is {here}; make them the same")


async def _scheduler_versions(address: str) -> Any:
    """Asked without a client, which cannot even start with a scheduler of another version."""
    from distributed import Security, rpc

    secured = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
    async with rpc(address, timeout=_PATIENCE, connection_args=secured) as scheduler:  # type: ignore[no-untyped-call]
        return await scheduler.versions()


def _connect(address: str) -> Any:
    import asyncio

    from distributed import Client
    from distributed.comm.addressing import get_address_host_port
    from distributed.versions import VersionMismatchWarning

    hint = "give the address that 'dask scheduler' prints, such as tcp://HOST:8786"
    try:
        if not 0 < get_address_host_port(address)[1] < 2**16:
            raise ValueError
    except (ValueError, ImportError):
        raise SetupError(f"'{address}' is not a host and a port; {hint}") from None
    try:
        with ThreadPoolExecutor(1) as apart:  # The caller may have an event loop, as a notebook does.
            asked = apart.submit(asyncio.run, asyncio.wait_for(_scheduler_versions(address), 2 * _PATIENCE))
        _need_our_dask("the cluster's scheduler", asked.result())
        with warnings.catch_warnings(action="ignore", category=VersionMismatchWarning):
            return Client(address, timeout=_PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError):
        raise SetupError(f"no Dask scheduler answers at '{address}'; {hint}") from None
