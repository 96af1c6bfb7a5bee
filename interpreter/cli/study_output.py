"""Runs the plan of `rules simulate` or `rules compare`, prints its figures, and writes its files."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import click

from ..errors import Error
from ..lab.measuring.balance import with_balance
from ..lab.measuring.figures import Study
from ..lab.reporting.json_data import as_data
from ..lab.reporting.spreadsheet import as_csv
from ..lab.reporting.write_up import write_up_of
from ..lab.running.plan import Plan
from ..lab.studies import carry_out
from ..outputs import Output, check_outputs, refuse_to_replace, write_whole
from ..strings import counted, one_line
from . import arguments
from .study_options import command_line
from .terminal.console import new_console
from .terminal.progress import watching
from .terminal.study import print_study


def run_study(
    plan: Plan,
    full: bool,
    as_json: bool,
    force: bool,
    report: str | None,
    csv: str | None = None,
    by_card: bool = False,
) -> None:
    inputs = {name for lineup in plan.lineups for name in lineup.game.document.bundle.files}
    check_outputs(report, csv, inputs=inputs)
    if not force:
        refuse_to_replace(report, unless=Output.REPORT)
        refuse_to_replace(csv, unless=Output.FIGURES)
    with watching(charts=bool(report)) as watcher:
        study = carry_out(plan, watcher)
        study = with_balance(study, plan.default_hands, watcher) if by_card else study
        if by_card and not study.barred:
            click.echo("Stopped before any card or move was measured.", err=True)
        write_up = write_up_of(study)
        further = command_line(decisions=more) if (more := write_up.summary.more_decisions) else ""
        files = {csv: as_csv(study)} if csv else {}
        if report:
            from ..lab.reporting.page import render

            files[report] = render(write_up, command_line(seed=plan.seed), further)
        with writing(files):
            if as_json:
                arguments.echo_json(as_data(study))
            else:
                print_study(new_console(), write_up, further, full)
                if full:
                    _print_timing(write_up.study)


@contextmanager
def writing(files: Mapping[str, str]) -> Iterator[None]:
    """Writes the files before anything is printed, so that a closed pipe cannot cost them.

    One that cannot be written is told afterwards, and costs neither the others nor what is printed.
    """
    written, failures = [], []
    for name, text in files.items():
        try:
            write_whole(name, text.encode(errors="replace"))
            written.append(name)
        except Error as error:
            failures.append(str(error))
    yield
    for name in written:
        click.echo(f"Wrote {one_line(name)}", err=True)
    if failures:
        raise Error("; ".join(failures))


def _print_timing(study: Study) -> None:
    """On standard error, so that the same seed gives the same output."""
    played = study.played
    rate = played.hands * len(study.plan.lineups) / played.seconds
    click.echo(
        f"Ready in {played.compile_seconds:.1f} s, played in {played.seconds:.1f} s: "
        f"{rate:,.0f} hands a second on {counted(played.workers, 'worker')}.",
        err=True,
    )
