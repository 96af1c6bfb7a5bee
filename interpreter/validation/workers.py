"""Checks files in other processes, a core to each, while the caller takes the results in order."""

import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ..errors import Error
from ..language.syntax.parser import keywords

_FEWEST_FILES = 2
_T = TypeVar("_T")


@contextmanager
def in_advance(
    work: Callable[[str], _T], names: Sequence[str], may_spawn: bool
) -> Iterator[list[Callable[[], _T | None]]]:
    """For each name, what waits for its result. That is `None` where other processes are of no use."""
    # A forked process would find another thread's locks held for ever.
    fork = sys.platform == "linux" and threading.active_count() == 1
    if len(names) >= _FEWEST_FILES and (fork or may_spawn):
        from concurrent.futures import BrokenExecutor  # A single file does not wait for these to load.
        from multiprocessing import active_children, current_process

        from ..lab.running.workers import cores, process_pool

        if cores() > 1 and not current_process().daemon:
            keywords()  # The parser's tables are made once, and not by every worker.
            others, pool = set(active_children()), process_pool(min(cores(), len(names)), fork)
            try:
                yield [pool.submit(work, name).result for name in names]
            except BrokenExecutor:
                raise Error("a worker process was killed; try again, perhaps with fewer files") from None
            except BaseException:
                for worker in set(active_children()) - others:  # Or Ctrl-C would wait for their files.
                    worker.terminate()
                raise
            finally:
                pool.shutdown()
            return
    yield [lambda: None] * len(names)
