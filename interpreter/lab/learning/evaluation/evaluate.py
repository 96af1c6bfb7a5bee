"""A job and its bot to an evaluation: the plain rules that it follows, its place on a ladder, and charts."""

from contextlib import suppress

from threadpoolctl import threadpool_limits

from ....errors import RulesError
from ....frozen import Frozen
from ....program.bots.kinds import Bot, LearnedBot
from ....table.compiled import CompiledGame
from ...measuring.figures import Figure
from ...running.dispatch import Watcher
from ...running.plan import HANDS, Lineup, Plan
from ..jobs import Job
from ..training.loop import Trained
from .distillation import PlainRules, plain_rules
from .ladder import Ladder, ladder
from .sampling import Sample, sample
from .variant import with_plain_rules

_SAMPLES, _SHARE_OF_BUDGET = range(2_000, 12_000), 50
_MOST_STRATEGIES, _FEWEST_HANDS = 6, 2_000
_SHARE_OF_TRAINING = 6
"""On the ladder, the learned bot makes one decision for so many of its training."""


class Evaluation(Frozen):
    name: str
    """The learned bot's name on the ladder."""
    sample: Sample
    plain: PlainRules | None
    """The rules distilled from the bot, or `None` if they failed in play or lose most of what it wins."""
    ladder: Ladder


def evaluate(job: Job, trained: Trained, watcher: Watcher) -> Evaluation:
    """Raises `KeyboardInterrupt` if the watcher is stopped before there are any figures."""
    env, game, network = job.env, job.env.game, trained.network
    size = min(_SAMPLES.stop, max(_SAMPLES.start, trained.decisions // _SHARE_OF_BUDGET))
    seen = sample(env, network, size, job.seed, job.against)
    learned = LearnedBot(game.free_bot_name("learned"), network)
    if len(seen) > 1:
        with threadpool_limits(1, "blas"):  # On a busy machine, NumPy's threads would wait for each other.
            plain = plain_rules(game.rules, seen)
        with suppress(RulesError):  # A value may fail in a case that the bot itself never got into.
            variant = with_plain_rules(game, plain.lines)
            bots = [learned, variant.bot(game.free_bot_name("plain"))]
            ranked = _ladder(job, trained, variant, bots, watcher)
            is_poor = loses_most(ranked.behind[str(bots[1])], ranked.behind["random"])
            return Evaluation(learned.name, seen, None if is_poor else plain, ranked)
    return Evaluation(learned.name, seen, None, _ladder(job, trained, game, [learned], watcher))


def loses_most(loss: Figure, won: Figure) -> bool:
    """Whether a loss is over half of what the bot wins beyond `random`. In doubt, it must be real."""
    if won.real and won.mean > 0:
        return loss.mean > won.mean / 2
    return loss.real and loss.mean > max(0, won.mean / 2)


def _ladder(job: Job, trained: Trained, game: CompiledGame, new: list[Bot], watcher: Watcher) -> Ladder:
    env, found = job.env, trained.selection
    written = map(game.bot, [*list(env.game.rules.strategies)[:_MOST_STRATEGIES], "random"])
    bots = list(dict.fromkeys([*new, *filter(None, [job.against]), *written]))
    hands = trained.decisions / (found.decisions_a_hand * game.players) / len(bots) / _SHARE_OF_TRAINING
    hands = min(HANDS, max(_FEWEST_HANDS, int(float(f"{hands:.1g}"))))
    table = Lineup(job.source, game, (new[0],) * game.players, env.chips, job.out or "")
    plan = Plan((), (), job.seed, hands, env.hands_per_table, "native", job.workers, None, skill=False)
    is_one_side = found.co_operative or len(game.rules.teams) == 1
    return ladder(table, bots, None if is_one_side else job.against or new[0], plan, watcher)
