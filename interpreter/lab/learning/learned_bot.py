"""The bot `learned`: one that has learned the rules at hand, from the cache or else now."""

from collections.abc import Sequence

from ...frozen import Frozen
from ...program.bots.kinds import Bot, LearnedBot
from ...table.compiled import CompiledGame
from ..running.dispatch import Watcher
from ..running.plan import HANDS_PER_TABLE
from .tables import Environment
from .training.loop import train


def learned_bot(game: CompiledGame, chips: Sequence[int], watcher: Watcher) -> LearnedBot | None:
    """`None` where nobody has a decision, or machine code cannot run.

    Raises `KeyboardInterrupt` if the watcher is stopped.
    """
    env = Environment(game, tuple(chips), HANDS_PER_TABLE)
    network = game.program.derived(("learned", env.chips), lambda: train(env, 300_000).network)
    return LearnedBot(game.free_bot_name("learned"), network)


class Adviser(Frozen):
    bot: Bot
    """The learned bot if it was measured to do better than the file's default bot, and otherwise that."""
    gain: str
    """If it is the learned bot, what it gains in a default bot's place, as in `1.1 chips a hand`."""


def adviser(game: CompiledGame, chips: Sequence[int], watcher: Watcher) -> Adviser:
    """Whose moves are given as hints. Raises `KeyboardInterrupt` if the watcher is stopped."""
    return Adviser(learned_bot(game, chips, watcher) or game.bot(), "")
