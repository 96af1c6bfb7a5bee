"""The `rules` command. Each subcommand is the `command` of its module in `commands`. Private."""

import io
import sys
import warnings
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..errors import Error, SetupError
from ..strings import suggestion, visible
from .arguments import echo_error

_COMMANDS = (
    "run",
    "validate",
    "simulate",
    "compare",
    "tune",
    "learn",
    "play",
    "serve",
    "replay",
    "sheet",
    "show",
    "eval",
    "new",
    "list",
    "schema",
    "lsp",
)


class _Rules(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        return import_module(f".commands.{name}", __name__).command if name in _COMMANDS else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if args[0] not in _COMMANDS and not ctx.resilient_parsing:
            ctx.fail(f"there is no command '{args[0]}'; {suggestion(args[0], _COMMANDS)}")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Error as error:
            echo_error(error)
            ctx.exit(2 if isinstance(error, SetupError) else 1)
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(130)


@click.group(cls=_Rules, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="cardrules", message="%(prog)s %(version)s")
def rules() -> None:
    """Play, check and measure card games that are written as rule files.

    RULES is the path of a rule file, or the name of a bundled game such as black_rat.
    """


def preload(names: list[str]) -> None:
    """Import those that are commands."""
    for name in names:
        rules.get_command(click.Context(rules), name)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")
    warnings.showwarning = lambda message, *_, **__: click.echo(visible(f"warning: {message}"), err=True)
    try:
        rules(prog_name="rules")
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # Such as a full disk behind standard output.
        name = visible(f": {error.filename}") if error.filename else ""
        click.echo(f"error: {(error.strerror or str(error)).lower()}{name}", err=True)
        sys.stdout = None  # Or Python would fail once more on its way out, flushing it.
        sys.exit(1)
