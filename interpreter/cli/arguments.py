"""The arguments, options and output that several commands share."""

import json
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import Any, TypeVar

import click

from ..errors import Error, RulesError

_F = TypeVar("_F", bound=Callable[..., Any])


def together(*options: Callable[[_F], _F]) -> Callable[[_F], _F]:
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    for setting in given:
        if "=" not in setting:
            raise click.BadParameter(f"write '{setting}' as name=value, such as unwon_pot=merge")
    return {name.strip(): value for name, _, value in (setting.partition("=") for setting in given)}


def _chips(ctx: click.Context, param: click.Parameter, given: str | None) -> list[int] | None:
    try:
        return None if given is None else [int(stack) for stack in given.split(",")]
    except ValueError:
        raise click.BadParameter(
            f"'{given}' is not a whole number, or one a seat such as 200,50,80"
        ) from None


rules = click.argument("rules")
players = click.option("--players", type=int, metavar="N", help="How many play.")
settings = click.option(
    "--set",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Set an option, or a listed card's key as CARD.KEY=VALUE. Repeatable.",
)
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same hands.")
chips = click.option(
    "--chips", metavar="N[,N...]", callback=_chips, help="Starting chips, for all or by seat."
)
bots = click.option(
    "--bots",
    metavar="BOT[,BOT...]",
    help="A strategy, random, search[:EFFORT] or learned[:FILE]; for all or by seat.",
)
cards = click.option("--cards", metavar='"As Kd"', help="Fix the first cards dealt.")
start = together(players, settings, seed, chips, bots)
"""The options that say how a table starts."""
record = click.option("--record", metavar="FILE", help="Write a record, move by move, for 'rules replay'.")
force = click.option("--force", is_flag=True, help="Let --record replace a file that exists.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")


def echo_json(data: object) -> None:
    def number(value: object) -> float:
        if isinstance(value, Decimal | Fraction):
            return float(value)
        raise TypeError(type(value))

    click.echo(json.dumps(data, indent=2, default=number))


def echo_error(error: Error) -> None:
    sys.stdout.flush()
    click.echo(str(error) if isinstance(error, RulesError) else f"error: {error}", err=True)
