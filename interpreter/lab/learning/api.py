"""`cardrules.learn`: a job is planned and run, and its bot is evaluated."""

import os
from collections.abc import Mapping
from typing import Any

from ...outputs import refuse_to_replace
from ...table.compiled import Chips
from ..running.dispatch import Watcher
from ..running.plan import GivenRules
from .evaluation.evaluate import evaluate
from .jobs import plan_job, run_job
from .write_up import as_data


def learn(
    rules: GivenRules,
    out: str | os.PathLike[str] | None = None,
    *,
    decisions: int | None = None,
    against: str | None = None,
    players: int | None = None,
    options: Mapping[str, object] | None = None,
    seed: int | None = None,
    chips: Chips = None,
    workers: int | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """Learn a game by self-play, save the bot at `out`, and give what `rules learn --json` prints.

    `rules` is a `Game`, a path, or the name of a bundled game. A file that is at `out` is replaced
    only with `force`. The other arguments are named after the command's flags.
    """
    job = plan_job(rules, out, decisions, against, players, options, seed, chips, workers)
    if not force:
        refuse_to_replace(job.out, force="force=True")
    trained = run_job(job, Watcher())
    return as_data(job, trained, evaluate(job, trained, Watcher()))
