"""What has been learned of a game, kept in the user's cache under a key made of all that it depends on."""

from contextlib import suppress
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from msgspec import DecodeError, json

from ...cache import cache_folder
from ...errors import Error
from ...language.model.entries import Entry, Role
from ...outputs import write_whole
from ...program.bots.learned.network import Network
from ...program.bots.learned.saved import as_bytes, read_network
from .features.selection import Selection, select_features
from .tables import Environment
from .training.loop import ALGORITHM_VERSION

_MOST_BYTES = 256 * 2**20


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
    key = sha256(repr((version("cardrules"), ALGORITHM_VERSION, rules, table, more)).encode()).hexdigest()
    return str(folder / f"{key[:32]}{suffix}") if (folder := cache_folder()) else ""


def _code(entry: Entry, role: Role = Role.RULE) -> object:
    return entry.head, entry.code, [_code(part, role) for part in entry.parts.values() if part.role is role]


def features_of(env: Environment) -> Selection | None:
    """`None` if nobody has a decision."""

    def find() -> Selection | None:
        if not env.game.rules.moves:
            return None
        file = file_for(env, ".features")
        with suppress(OSError, DecodeError):
            return json.decode(Path(file).read_bytes(), type=Selection)
        if found := select_features(env):
            _keep(file, json.encode(found))
        return found

    return env.game.program.derived(("features", env.chips, env.hands_per_table), find)


def kept_network(file: str) -> Network | None:
    """One that is missing or damaged is to be learned again."""
    with suppress(Error, OSError):
        network = read_network(file)
        Path(file).touch()
        return network
    return None


def keep_network(file: str, network: Network) -> None:
    _keep(file, as_bytes(network))


def _keep(file: str, content: bytes) -> None:
    """What was used longest ago makes room. A cache that cannot be written only costs time."""
    if not file:
        return
    with suppress(Error, OSError):
        write_whole(file, content)
        room, kept = (
            _MOST_BYTES,
            (p for p in Path(file).parent.iterdir() if p.suffix in (".bot", ".features")),
        )
        for path in sorted(kept, key=lambda path: -path.stat().st_mtime):
            if (room := room - path.stat().st_size) < 0:
                path.unlink()
