"""Shows a study's progress, and turns Ctrl-C into an early end."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import click
from rich.console import RenderableType
from rich.text import Text

from ...lab.running.dispatch import Watcher
from ...strings import visible
from .console import new_console

_REDRAW_SECONDS = 0.1


@contextmanager
def watching(charts: bool) -> Iterator[Watcher]:
    """Once the figures are out, exits as an interrupted command does if play was stopped."""
    watcher = _Bar() if sys.stderr.isatty() else Watcher()
    watcher.will_import = ("cardrules.lab.reporting.page",) if charts else ()

    def stop(*_: object) -> None:
        watcher.stopped = True
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # Native code cannot be interrupted, only killed.

    usual = signal.getsignal(signal.SIGINT)
    handling = threading.current_thread() is threading.main_thread() and usual is signal.default_int_handler
    if handling:
        signal.signal(signal.SIGINT, stop)
    try:
        yield watcher
    except KeyboardInterrupt:
        if not watcher.stopped:
            raise
        click.echo("Stopped before any table was played.", err=True)
    finally:
        if handling:
            signal.signal(signal.SIGINT, usual)
    if watcher.stopped:
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(130)  # An ordinary exit would wait for a worker that is deep in a long search.


class _Bar(Watcher):
    """A progress bar. The thread that is told of progress draws it, as a process with more cannot fork."""

    def __init__(self) -> None:
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        bar = self

        class WithFindings(Progress):
            def get_renderables(self) -> Iterator[RenderableType]:
                yield from super().get_renderables()
                yield from (Text(visible(line), style="dim") for line in bar.so_far)

        self.so_far: Sequence[str] = ()
        self.progress = WithFindings(
            TextColumn("{task.description}"),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            TextColumn("left at most"),
            console=new_console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
        )
        self.task, self.drawn = self.progress.add_task(""), 0.0

    def begin(self, task: str, total: int, done: int = 0) -> None:
        self.progress.reset(self.task, total=total, completed=done, description=task)
        self.progress.start()
        self.progress.console.show_cursor()  # A second Ctrl-C would leave it hidden.

    def advance(self, done: int) -> None:
        self.progress.advance(self.task, done)
        if time.monotonic() > self.drawn + _REDRAW_SECONDS:
            self.progress.refresh()
            self.drawn = time.monotonic()

    def tell(self, so_far: Sequence[str]) -> None:
        self.so_far = ["So far, and not yet to be relied on:", *(f"- {line}" for line in so_far)]
        self.progress.refresh()

    def close(self) -> None:
        self.progress.stop()
