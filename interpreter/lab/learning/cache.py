"""What has been learned of a game, kept in the user's cache under a key made of all that it depends on."""

from contextlib import suppress
from pathlib import Path

from msgspec import json

from ...cache import cache_file, cached, keep
from ...errors import Error
from ...language.model.entries import Entry, Role
from ...program.bots.learned.network import Network
from ...program.bots.learned.saved import as_bytes, read_network
from .features.selection import Selection, select_features
from .tables import Environment


def file_for(env: Environment, suffix: str, *more: object) -> str:
    """Where something is kept that depends on the rules, the strategies and `more`; "" if there is no cache.

    Values are tried as features on the types that the file uses them on, so a metric counts only if it adds
    to those. Names, comments, words and examples do not count.
    """
    game, entries = env.game, env.game.rules.entries
    uses = sorted(f"{value.name}{list(map(str, types))}" for value, types in game.rules.names.values)
    faces = [(face.name, face.traits) for face in game.rules.deck.faces]
    traits = {name: trait.words for name, trait in game.rules.deck.traits.items()}
    rules = (
        _code(entries),
        _code(entries.at("strategies"), Role.SIMULATION),
        uses,
        faces,
        traits,
        game.program.deck,
    )
    table = game.rules.teams, game.options, env.chips, env.hands_per_table
    return cache_file(suffix, rules, table, more)


def _code(entry: Entry, role: Role = Role.RULE) -> object:
    return entry.head, entry.code, [_code(part, role) for part in entry.parts.values() if part.role is role]


def features_of(env: Environment) -> Selection | None:
    """`None` if nobody has a decision."""

    def find() -> Selection | None:
        if not env.game.rules.moves:
            return None
        kept = cached(file_for(env, ".features"), lambda: json.encode(select_features(env)))
        return json.decode(kept, type=Selection | None)

    return env.game.program.derived(("features", env.chips, env.hands_per_table), find)


def kept_network(file: str) -> Network | None:
    """One that is missing or damaged is to be learned again."""
    with suppress(Error, OSError):
        network = read_network(file)
        Path(file).touch()
        return network
    return None


def keep_network(file: str, network: Network) -> None:
    keep(file, as_bytes(network))
