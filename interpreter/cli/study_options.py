"""The options of `simulate`, `compare` and `tune`, and the command line that they make up."""

import click
from click.core import ParameterSource

from ..lab.running.plan import HANDS
from ..language.model.aims import HANDS_PER_TABLE
from ..strings import for_shell
from . import arguments

_NOT_IN_THE_FIGURES = (
    "workers",
    "engine",
    "cluster",
    "as_json",
    "report",
    "csv",
    "full",
    "as_strategy",
    "force",
)
vary = click.option(
    "--vary",
    multiple=True,
    metavar="NAME=A,B|NAME=1..5",
    help="Try these values of an option, a listed card's key, players or chips. Repeat it for a grid.",
)
play_options = arguments.together(
    click.option(
        "--hands",
        type=int,
        metavar="N",
        help=f"How many hands to play; by default up to {HANDS:,}, and fewer of a slow game.",
    ),
    click.option(
        "--hands-per-table",
        type=int,
        metavar="N",
        help=f"How many hands an evening has; by default the file's, or else {HANDS_PER_TABLE}.",
    ),
    arguments.start,
    click.option("--decisions", type=int, metavar="N", help="How long each learned bot practises."),
    click.option("--workers", type=int, metavar="N", help="How many cores to use; all by default."),
    click.option(
        "--engine",
        type=click.Choice(["native", "python"]),
        default="native",
        help="Both give the same figures; native, the default, is far faster.",
    ),
    click.option("--cluster", metavar="ADDRESS", help="Play on the workers of a Dask scheduler."),
    arguments.as_json,
)
study_options = arguments.together(
    play_options,
    click.option("--skill", is_flag=True, help="Also measure what a learned bot gains over the default bot."),
    click.option(
        "--learn", is_flag=True, help="Beside the --bots, also have it played by bots that learn it."
    ),
    click.option("--full", is_flag=True, help="Print every finding and figure."),
    click.option("--report", metavar="FILE.html", help="Also write a report with charts."),
    click.option("--force", is_flag=True, help="Replace a file that is not an earlier output."),
)


def command_line(**settled: int) -> str:
    """The running command, with all that bears on its figures and nothing else, and these flags last."""
    ctx = click.get_current_context()
    words = ["rules", str(ctx.command.name)]
    for param in ctx.command.params:
        name = str(param.name)
        is_given = ctx.get_parameter_source(name) != ParameterSource.DEFAULT
        if not is_given or name in (*_NOT_IN_THE_FIGURES, *settled):
            continue
        flag = param.opts[:1] if isinstance(param, click.Option) else []
        match ctx.params[name]:
            case True:
                words += flag
            case dict(settings):
                words += [word for key, value in settings.items() for word in (*flag, f"{key}={value}")]
            case tuple(values):
                words += [word for value in values for word in (*flag, value)]
            case list(values):
                words += [*flag, ",".join(map(str, values))]
            case value:
                words += [*flag, str(value)]
    return " ".join([for_shell(*words), *(f"--{name} {value}" for name, value in settled.items())])
