"""Whether a saved bot suits a game: it plays the rules that it learned, and near ones with a warning."""

import re
import warnings
from collections.abc import Callable, Sequence
from functools import lru_cache
from zlib import crc32

from ....errors import SetupError
from ....frozen import Frozen
from ....language.model.entries import Entry, Role
from ....language.model.options import spell
from ....language.model.rules import Rules
from ....language.model.types import places_of
from ....strings import one_line, some
from ..kinds import LearnedBot
from .extractors import Extractor, extractor_for
from .network import Feature, Network

_WHOLE = ("goal", "ends_when", "teams", "deck", "zones", "pots", "state")
_NAMED = ("values", "rankings", "steps", "phases")
_Filter = Callable[[str, Entry], bool]


class Fit(Frozen):
    extractors: tuple[Extractor | None, ...]
    """Each feature's extractor, or `None` where this game lacks it."""
    warning: str = ""
    refusal: str = ""


def _is_rule(name: str, entry: Entry) -> bool:
    return entry.role is Role.RULE


def _was_summed(name: str, entry: Entry) -> bool:
    """Which keys are in the checksums of a bot that cardrules 0.1.0 saved."""
    is_order = name == "sorted_by" and entry.role is Role.DISPLAY
    return not is_order and name not in ("about", "note", "says", "symbols", "colors", "columns", "quiet")


def summary(rules: Rules, features: Sequence[Feature], kept: _Filter = _is_rule) -> dict[str, str]:
    """The players, the options, and a checksum for each entry that the play or a feature depends on."""
    root = rules.entries
    texts = {key: _code(root.at(key), kept) for key in _WHOLE if key in root.parts}
    texts["players.dealt_in_when"] = root.at("players", "dealt_in_when").text
    texts["phases"] = " ".join(rules.phases)
    found = {"players": str(rules.players)}
    unread = [*texts.values(), *(feature.spec.text for feature in features)]
    while unread:
        for word in re.findall(r"\w+", unread.pop()):
            if word in rules.options:
                found[f"options.{word}"] = spell(rules.options[word].value)
            for section in _NAMED:
                if word in root.at(section).parts and (path := f"{section}.{word}") not in texts:
                    texts[path] = _code(root.at(section, word), kept)
                    unread.append(texts[path])
    return found | {path: f"{crc32(text.encode()):08x}" for path, text in texts.items()}


def _code(entry: Entry, kept: _Filter) -> str:
    parts = (f"{name}: {_code(part, kept)}" for name, part in entry.parts.items() if kept(name, part))
    return "\n".join(parts) or entry.code


def need_fit(rules: Rules, bot: LearnedBot) -> None:
    found, cure = fit(rules, bot.network), "'rules learn' makes a bot for these rules"
    if found.refusal:
        raise SetupError(f"'{bot}' cannot play this game: {one_line(found.refusal)}; {cure}")
    if found.warning:
        warnings.warn(f"'{bot}' may play badly: {one_line(found.warning)}; {cure}", stacklevel=1)


@lru_cache(maxsize=32)
def fit(rules: Rules, network: Network) -> Fit:
    extractors = tuple(_extractor(rules, feature) for feature in network.features)
    if unknown := [f"'{word}'" for word in rules.moves if word not in network.words]:
        return Fit(extractors, refusal=f"it learned {network.game}, and does not know {some(unknown)}")
    lost = [
        str(feature.spec) for feature, found in zip(network.features, extractors, strict=True) if not found
    ]
    if 2 * len(lost) > len(extractors):
        return Fit(
            extractors, refusal=f"it learned {network.game}, and goes by {some(lost)}, which are not here"
        )
    now = {
        pair for kept in (_is_rule, _was_summed) for pair in summary(rules, network.features, kept).items()
    }
    if changes := [_change(*pair) for pair in network.rules.items() if pair not in now]:
        return Fit(extractors, f"it learned {network.game} with {some(changes)}")
    return Fit(extractors, f"it cannot read {some(lost)}" if lost else "")


def _extractor(rules: Rules, feature: Feature) -> Extractor | None:
    if not (found := extractor_for(rules, feature.spec)):
        return None
    same_kind = bool(found.labels) == bool(feature.labels) and found.keyed == bool(feature.keys)
    return found if same_kind and places_of(found.type) == feature.places else None


def _change(path: str, then: str) -> str:
    if path == "players":
        return f"{then} at the table"
    return f"{path.removeprefix('options.')}={then}" if path.startswith("options.") else f"another '{path}'"
