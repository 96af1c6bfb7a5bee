"""The bot `learned`: one that has learned the rules at hand, from the cache or else now."""

from collections.abc import Sequence
from contextlib import closing

from msgspec.structs import replace

from ...engines.choice import has_machine_code
from ...frozen import Frozen
from ...program.bots.kinds import Bot, LearnedBot
from ...program.bots.learned.agent import ALWAYS_ITS_BEST
from ...table.compiled import CompiledGame
from ..measuring.figures import measure_gain
from ..reporting.numbers import a_hand
from ..running.dispatch import Watcher, play
from ..running.plan import Lineup, Plan, plan_trial
from .budget import decisions_alone, default_decisions, default_hands
from .cache import features_of
from .checkpoints import Checkpoint, networks_at
from .features.selection import Selection
from .tables import Environment
from .training.loop import TRAINERS

_SEED = 1


def learned_bot(game: CompiledGame, chips: Sequence[int], watcher: Watcher) -> LearnedBot | None:
    """`None` where nobody has a decision, or machine code cannot run.

    Raises `KeyboardInterrupt` if the watcher is stopped.
    """
    env = Environment(game, tuple(chips), game.rules.hands_per_table)

    def learn() -> LearnedBot | None:
        with closing(watcher):
            watcher.begin("Reading the rules", 1)
            if not (found := has_machine_code() and features_of(env)):
                return None
            decisions = decisions_alone(found)
            watcher.begin("Learning", decisions)
            wanted = Checkpoint(env, found, _SEED, (decisions,), TRAINERS), None
            return LearnedBot(game.free_bot_name("learned"), *networks_at([wanted], _plan(env), watcher))

    return game.program.derived(("learned", env.chips), learn)


class Adviser(Frozen):
    bot: Bot
    """The learned bot if it was measured to do better than the file's default bot, and otherwise that."""
    gain: str
    """If it is the learned bot, what it gains in a default bot's place, as in `1.1 chips a hand`."""


def adviser(game: CompiledGame, chips: Sequence[int], watcher: Watcher) -> Adviser:
    """Whose moves are given as hints. Raises `KeyboardInterrupt` if the watcher is stopped."""
    env = Environment(game, tuple(chips), game.rules.hands_per_table)

    def measure() -> Adviser:
        if not (bot := learned_bot(game, chips, watcher)) or not (found := features_of(env)):
            return Adviser(game.bot(), "")
        follower = replace(bot, network=replace(bot.network, trim=ALWAYS_ITS_BEST))
        plan = replace(_plan(env), hands=2 * default_hands(found, game.players, default_decisions(found)))
        side = side_of(follower, env, found)
        if game.rules.strategies:  # Whoever takes a hint has that bot for a partner too.
            side[1:] = [None] * (game.players - 1)
        trial = play(plan_trial(plan, [side]), watcher, "Trying it")
        if watcher.stopped:
            raise KeyboardInterrupt
        gain = measure_gain([trial], 0).figure
        if gain.real and gain.mean > 0:
            return Adviser(bot, a_hand(game.goal, gain))
        return Adviser(game.bot(), "")

    return game.program.derived(("adviser", env.chips), measure)


def side_of(bot: LearnedBot, env: Environment, found: Selection) -> list[LearnedBot | None]:
    """The bot in P1's seat, and in those of all who play on P1's side."""
    own = env.game.rules.teams[env.game.rules.team_of(0)]
    return [bot if found.co_operative or seat in own else None for seat in range(env.game.players)]


def _plan(env: Environment) -> Plan:
    lineup = Lineup(env.game.document.bundle.root, env.game, (env.game.bot(),) * env.game.players, env.chips)
    return Plan((lineup,), (), _SEED, 1, env.hands_per_table, "native", None, None, skill=False)
