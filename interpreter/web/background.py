"""Slow work in threads of its own, which hold up neither the table nor its closing."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

_T = TypeVar("_T")
_NAME = "background"


def in_background(work: Callable[[], _T]) -> Future[_T]:
    """An executor's threads would not do, since Python waits for them as it exits."""
    future = Future[_T]()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, name=_NAME, daemon=True).start()
    return future


async def apart(work: Callable[[], _T]) -> _T:
    """As `in_background`, for a caller that awaits the result."""
    return await asyncio.wrap_future(in_background(work))


def is_busy() -> bool:
    return any(thread.name == _NAME for thread in threading.enumerate())
