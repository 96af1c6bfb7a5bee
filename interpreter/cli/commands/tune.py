"""`rules tune`: the smallest change that meets a file's aims."""

from typing import Any

import click
from rich.text import Text

from ...lab.running.plan import Request
from ...lab.tuning.api import plan_tuning, save
from ...lab.tuning.search import Tuning, search
from ...lab.tuning.write_up import as_data, basis, conclusions, rows
from ...strings import one_line
from .. import arguments
from ..study_options import play_options, vary
from ..terminal.console import new_console
from ..terminal.figures import print_sentence, print_table
from ..terminal.progress import watching


@click.command("tune")
@arguments.rules
@vary
@click.option("--out", metavar="FILE.yaml", help="Write the best setting as a variant.")
@click.option("--tries", type=int, metavar="N", help="The most settings to try.")
@play_options
def command(
    rules: str, vary: tuple[str, ...], out: str | None, tries: int | None, as_json: bool, **request: Any
) -> None:
    """Look for the smallest change that meets the aims in a rule file.

    The values under --vary make a grid, which may have thousands of settings. The most promising are tried,
    and the best are confirmed on fresh hands. Ctrl-C ends it early, and prints the best so far.
    """
    grid = plan_tuning(rules, vary, Request(**request), out)
    with watching(charts=False) as watcher:
        tuning = search(grid, tries, watcher)
        try:
            save(tuning, rules, out)
        finally:
            arguments.echo_json(as_data(tuning)) if as_json else _print(tuning)
        is_met = tuning.candidates[0].is_met
        if out:
            click.echo(f"Wrote {one_line(out)}{'' if is_met else ', the nearest setting'}", err=True)
    raise SystemExit(not is_met)


def _print(tuning: Tuning) -> None:
    console = new_console()
    console.print(Text.assemble((tuning.grid.game.name, "bold"), f" (seed {tuning.grid.request.seed})\n"))
    for text in conclusions(tuning):
        print_sentence(console, text, "- ")
    console.print()
    print_table(console, [rows(tuning)], widest=console.width // 2)
    console.print()
    print_sentence(console, basis(tuning))
