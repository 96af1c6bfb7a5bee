"""A request to learn is checked, the game is learned, and the bot is saved."""

import os
from collections.abc import Mapping

from ...errors import SetupError
from ...frozen import Frozen
from ...outputs import Stored, check_outputs, output_name, write_whole
from ...program.bots.kinds import LEARNED, Bot, LearnedBot, Learner, SearchBot
from ...program.bots.learned.saved import as_bytes
from ...table.compiled import Chips, pick_seed, whole_number
from ...table.live_table import LiveTable
from ..running.dispatch import Watcher
from ..running.plan import (
    MOST_DECISIONS,
    MOST_WORKERS,
    GivenRules,
    game_for,
    nothing_to_learn,
    source_of,
)
from .features.selection import SAMPLES, select_features
from .tables import Environment
from .training.loop import DECISIONS, TRAINERS, Trained, train

_FEWEST_SAMPLES = 2_000


class Job(Frozen):
    """What is to be learned, checked and made definite."""

    source: str
    """What names the rules on a command line."""
    env: Environment
    out: str | None
    decisions: int
    against: Bot | None
    seed: int
    workers: int

    @property
    def rival(self) -> Bot:
        """The bot among which the learning curve is measured."""
        return self.against or self.env.game.bot()

    @property
    def inputs(self) -> list[str]:
        """The files that the job reads."""
        saved = [self.against.name.removeprefix(LEARNED)] if isinstance(self.against, LearnedBot) else []
        return [*self.env.game.document.bundle.files, *saved]


def plan_job(
    rules: GivenRules,
    out: str | os.PathLike[str] | None,
    decisions: int | None,
    against: str | None,
    players: int | None,
    options: Mapping[str, object] | None,
    seed: int | None,
    chips: Chips,
    workers: int | None,
) -> Job:
    game, seed = game_for(rules, players, options), pick_seed(seed)
    rival = None if against is None else game.bot(str(against))
    if isinstance(rival, SearchBot):
        raise SetupError("search is too slow to learn against; name a strategy, random or learned:FILE")
    if isinstance(rival, Learner):
        raise SetupError("name the learned bot's file, as in learned:rat.bot; 'rules learn --out' saves one")
    out = output_name(out)
    LiveTable(game, seed, chips).need_playable()
    job = Job(
        source_of(rules, game),
        Environment(game, tuple(game.stacks(chips)), game.rules.hands_per_table),
        out,
        DECISIONS if decisions is None else whole_number(decisions, "decisions", 1, MOST_DECISIONS),
        rival,
        seed,
        TRAINERS if workers is None else whole_number(workers, "workers", 1, MOST_WORKERS),
    )
    check_outputs(out, inputs=job.inputs, replaces=Stored.BOT)
    return job


def run_job(job: Job, watcher: Watcher) -> Trained:
    """If the watcher is stopped, the bot is saved as it then stands."""

    def go_on(done: int) -> bool:
        watcher.advance(done)
        return not watcher.stopped

    watcher.begin("Learning", job.decisions)
    try:
        if not (found := select_features(job.env, min(SAMPLES, max(_FEWEST_SAMPLES, job.decisions // 50)))):
            raise nothing_to_learn(job.env.game)
        trained = train(job.env, found, job.decisions, job.seed, job.against, job.workers, go_on)
    finally:
        watcher.close()
    if job.out is not None:
        write_whole(job.out, as_bytes(trained.network))
    return trained
