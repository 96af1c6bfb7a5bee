"""`rules compare`: variants side by side."""

from typing import Any

import click

from ...lab.running.plan import Request
from ...lab.running.variants import plan_comparison
from ..study_options import study_options, vary
from ..study_output import run_study


@click.command("compare")
@click.argument("rules", nargs=-1, required=True)
@vary
@study_options
@click.option("--csv", metavar="FILE", help="Also write the figures for a spreadsheet.")
def command(
    rules: tuple[str, ...],
    vary: tuple[str, ...],
    full: bool,
    as_json: bool,
    force: bool,
    report: str | None,
    csv: str | None,
    **request: Any,
) -> None:
    """Play variants with the same cards, and see what differs.

    The variants are the rule files named, each with every value under --vary, which also takes bots. The
    first is the baseline. Bots learn each variant first; for a quick look, name the --bots. Ctrl-C ends it
    early, and prints the figures so far.
    """
    run_study(plan_comparison(rules, vary, Request(**request)), full, as_json, force, report, csv)
