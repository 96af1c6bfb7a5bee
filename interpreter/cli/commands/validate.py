"""`rules validate`: findings for people, for programs, for GitHub's annotations, and as SARIF."""

from collections import Counter
from collections.abc import Callable
from functools import partial

import click
from rich.console import Console
from rich.text import Text

from ...errors import Finding
from ...strings import counted, one_line
from ...telling.narration.hand import Narration
from ...validation.annotations import as_annotation
from ...validation.checking import check_paths
from ...validation.results import CheckedFile, Validation
from ...validation.sarif import as_sarif
from .. import arguments
from ..terminal.console import new_console
from ..terminal.screen import Screen

_LONGEST_NARRATION = 300


@click.command("validate")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True)
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github", "sarif"]),
    default="text",
    help="How to print the findings; text by default.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--coverage", is_flag=True, help="Warn of moves, branches and classes that no hand reached.")
@click.option("--skip-others", is_flag=True, help="Pass over named files that are not rule files.")
@click.option("--seed", type=int, default=1, metavar="N", help="Check the aims on other hands.")
def command(
    paths: tuple[str, ...], form: str, strict: bool, coverage: bool, skip_others: bool, seed: int
) -> None:
    """Check rule files, run their examples, play seeded hands, and check their aims.

    A PATH is a rule file, a folder of them, or the name of a bundled game.
    """
    validation = _check(
        partial(check_paths, paths, strict, coverage, skip_others=skip_others, seed=seed, may_spawn=True)
    )
    if form == "json":
        arguments.echo_json(validation.as_dict())
    elif form == "sarif":
        arguments.echo_json(as_sarif(validation.findings))
    elif form == "github":
        for finding in validation.findings:
            click.echo(as_annotation(finding))
        click.echo(_summary(validation))
    else:
        _print_text(new_console(), validation)
    raise SystemExit(not validation.ok)


def _check(check: Callable[..., Validation]) -> Validation:
    """A folder takes a while, so a terminal shows which file is being checked."""
    console = new_console(stderr=True)
    if not console.is_terminal or console.is_dumb_terminal:
        return check()
    status = console.status("", spinner="line")

    def begin(name: str) -> None:
        status.update(Text(f"checking {one_line(name)}"))
        status.start()  # Not sooner, since its thread would keep the workers from being forked.

    try:
        return check(begin)
    finally:
        status.stop()


def _print_text(console: Console, validation: Validation) -> None:
    for finding in validation.findings:
        console.print(_coloured(finding), soft_wrap=True)
        if (run := validation.example_run(finding)) and run.game and run.hand:
            narration, latest = Narration(run.hand, None), run.hand.seen_by(None)[-_LONGEST_NARRATION:]
            Screen(console, run.game).show([*narration.opening(), *narration.tell(latest)])
        console.print()
    for file in filter(validation.passes, validation.files):
        console.print(
            Text.assemble(("ok", "green"), f"  {one_line(file.name)}", (_work(file), "dim")), soft_wrap=True
        )
    for name in validation.skipped:
        console.print(Text(f"--  {one_line(name)} (not a rule file)", "dim"), soft_wrap=True)
    console.print(_summary(validation), style="bold", soft_wrap=True)


def _coloured(finding: Finding) -> Text:
    text, colour = Text(str(finding)), "bold red" if finding.severity == "error" else "bold yellow"
    text.highlight_regex(r"\A.*", "bold")
    text.highlight_regex(rf"(?m)(?<=\d: ){finding.severity}:|\^+$", colour)
    text.highlight_regex(r"(?m)^ *\d* \|", "blue")
    return text


def _work(file: CheckedFile) -> str:
    counts = {"card": file.cards, "example": file.examples, "playout": file.playouts}
    done = [counted(n, what) for what, n in counts.items() if n]
    if file.coverage and file.coverage[1]:
        done.append("{} of {} rules reached".format(*file.coverage))
    if file.aims:
        met = sum(aim["verdict"] == "met" for aim in file.aims.values())
        done.append(f"{met} of {counted(len(file.aims), 'aim')} met")
    return f" ({', '.join(done)})" if done else ""


def _summary(validation: Validation) -> str:
    counts = Counter(finding.severity for finding in validation.findings)
    found = " and ".join(counted(count, severity) for severity, count in sorted(counts.items()))
    reason = ", which --strict does not allow" if not validation.ok and not counts["error"] else ""
    if any(file.findings.full for file in validation.files):
        reason = "; mend these first, as checking stopped early"
    skipped = f", {len(validation.skipped):,} skipped" if validation.skipped else ""
    return f"{counted(len(validation.files), 'file')} checked{skipped}: {found or 'nothing wrong'}{reason}"
