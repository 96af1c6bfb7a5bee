"""The command line of `run`, `play` or `serve` to a sitting, new or resumed, and to its record."""

import os
from collections.abc import Callable

import click

from ..errors import SetupError
from ..frozen import Frozen
from ..language.checking import check_again, setting_of
from ..program.bots.kinds import PERSON, Occupant
from ..records.format import Setup
from ..records.reading import read_record
from ..records.sitting import Sitting
from ..records.writing import RecordFile, kept_record, new_record
from ..table.compiled import CompiledGame, load_game, pick_seed, secret_seed


class Asked(Frozen):
    """How the command line says that the table starts."""

    rules: str | None
    players: int | None
    options: dict[str, str]
    seed: int | None
    chips: list[int] | None
    bots: str | None


def new_sitting(
    asked: Asked,
    seats_for: Callable[[CompiledGame], list[Occupant]],
    own_screens: bool = False,
    table: int = 1,
) -> Sitting:
    """Where people keep their cards from each other, the seed is one that none of them could search for."""
    if asked.rules is None:
        raise SetupError("name the rules to play, such as black_rat, or a record with --resume")
    game = load_game(asked.rules, asked.players, asked.options)
    seats = seats_for(game)
    has_secrets = own_screens or seats.count(PERSON) > 1
    seed = secret_seed() if has_secrets and asked.seed is None else pick_seed(asked.seed)
    return Sitting(Setup(game, seed, game.stacks(asked.chips), seats, table), has_secrets, own_screens)


def resumed(
    asked: Asked, path: str, going_to: str, own_screens: bool = False
) -> tuple[Sitting, RecordFile | None]:
    """A record that is also the one to be written is held for this command before it is read."""
    file = None
    if os.path.exists(path) and os.path.realpath(going_to) == os.path.realpath(path):
        file = click.get_current_context().with_resource(kept_record(going_to))
    record = read_record(path)
    _need_same_start(record.setup, asked)
    sitting = Sitting(record.setup, own_screens, own_screens)
    sitting.resume(record.lines, path)
    return sitting, file


def start_record(sitting: Sitting, path: str, force: bool, held: RecordFile | None = None) -> RecordFile:
    file = held or click.get_current_context().with_resource(
        new_record(path, sitting.game, force, bool(sitting.people))
    )
    sitting.record_to(file)
    return file


def _need_same_start(setup: Setup, asked: Asked) -> None:
    """The command that began a game may be given again with --resume, but it cannot change that game."""
    game = setup.game
    wanted = (
        check_again(game.rules, game.players, game.as_set | asked.options) if asked.options else game.rules
    )
    for flag, same in (
        ("--players", asked.players in (None, game.players)),
        ("--set", all(setting_of(wanted, n) == setting_of(game.rules, n) for n in asked.options)),
        ("--seed", asked.seed in (None, setup.seed)),
        ("--chips", asked.chips is None or game.stacks(asked.chips) == setup.chips),
    ):
        if not same:
            raise SetupError(f"{flag} differs from the record's; leave it out, or start a new game")
