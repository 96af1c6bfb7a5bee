"""Waits at the terminal while a bot learns a sitting's rules, to play its seats or to give hints.

The lab is imported only once something is to be learned, since that is slow.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import click

from ...errors import RulesError
from ...program.bots.kinds import Bot, LearnedBot
from ...records.sitting import Sitting
from ...table.compiled import CompiledGame

if TYPE_CHECKING:
    from ...lab.running.dispatch import Watcher

_T = TypeVar("_T")


def teach_bots(sitting: Sitting) -> None:
    """Readies the seats of `learned`, if there are any. Where it cannot learn, the default bot has them."""
    if not sitting.learners:
        return
    bot = None
    if sitting.game.questions and not (bot := learned(sitting)):
        click.echo(f"No bot could learn these rules, so '{sitting.game.bot()}' plays instead.", err=True)
    sitting.teach(bot or sitting.game.bot())
    sitting.think_again()


def learned(sitting: Sitting) -> LearnedBot | None:
    from ...lab.learning.learned_bot import learned_bot

    return _wait_for(learned_bot, sitting)


def adviser_for(sitting: Sitting) -> tuple[Bot, str]:
    """Whose moves are the hints, and what it gains."""
    from ...lab.learning.learned_bot import adviser

    found = _wait_for(adviser, sitting)
    return (found.bot, found.gain) if found else (sitting.game.bot(), "")


def _wait_for(learn: Callable[[CompiledGame, Sequence[int], "Watcher"], _T], sitting: Sitting) -> _T | None:
    """Ctrl-C raises `KeyboardInterrupt`. Rules that fail are reported, but may still do for a few hands."""
    from .progress import watching

    click.echo("Waiting for a bot to learn these rules. That is slow only the first time.", err=True)
    found = None
    with watching(charts=False) as watcher:
        try:
            with suppress(KeyboardInterrupt):
                found = learn(*sitting.lesson, watcher)
        except RulesError as error:
            click.echo(f"The rules failed while it was learning:\n{error}", err=True)
        interrupted, watcher.stopped = watcher.stopped, False  # Or the command would end here and now.
    if interrupted:
        raise KeyboardInterrupt
    return found
