"""`rules simulate`: statistics from many hands."""

from typing import Any

import click

from ...lab.running.plan import Request, plan_simulation
from .. import arguments
from ..study_options import study_options
from ..study_output import run_study


@click.command("simulate")
@arguments.rules
@click.option("--by-card", is_flag=True, help="Also measure what each card and each move is worth.")
@study_options
def command(
    rules: str, by_card: bool, full: bool, as_json: bool, force: bool, report: str | None, **request: Any
) -> None:
    """Have bots learn a game and play many hands, and see who wins and what happens.

    For a quick look, name the --bots. Ctrl-C ends it early, and prints the figures so far.
    """
    run_study(plan_simulation(rules, Request(**request)), full, as_json, force, report, by_card=by_card)
