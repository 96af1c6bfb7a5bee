"""What differs between two sets of rules, entry by entry."""

from collections.abc import Iterator

from ..frozen import Frozen
from ..language.checking import base_of
from ..language.model.entries import Entry, Role
from ..language.model.options import spell
from ..language.model.rules import Rules
from ..reading.nodes import scalars_in
from ..table.compiled import CompiledGame

_IMPLIED = {("options", "default"), ("steps", "do"), ("phases", "do")}
"""The keys that a dotted name leaves out."""


class Difference(Frozen):
    entry: str
    """A dotted name, such as `values.points.A`."""
    before: str | None
    after: str | None


def _texts(entry: Entry, path: tuple[str, ...] = (), wording: bool = False) -> Iterator[tuple[str, str]]:
    """Phases and a ranking's classes are also listed by name, since their order is a rule."""
    if path == ("phases",) or (path[:1], path[2:]) == (("rankings",), ("classes",)):
        yield ".".join(path), ", ".join(entry.parts)
    elif (path[1:] and not entry.parts) or entry.text:
        yield ".".join(path), entry.text
    for name, part in entry.parts.items():
        if part.role is not Role.METADATA or (wording and name in ("name", "about")):
            is_implied = len(path) == 2 and (path[0], name) in _IMPLIED
            yield from _texts(part, path if is_implied else (*path, name), wording)


def _between(before: dict[str, str], after: dict[str, str]) -> list[Difference]:
    return [
        Difference(e, before.get(e), after.get(e)) for e in before | after if before.get(e) != after.get(e)
    ]


def _as_played(rules: Rules, wording: bool) -> dict[str, str]:
    options = {f"options.{name}": spell(option.value) for name, option in rules.options.items()}
    files = rules.document.files if wording else ()
    words = (entry for file in files for entry in file.root.section("words").entries.items())
    prose = {f"words.{name}": "\n".join(each.text for each in scalars_in(node)) for name, (_, node) in words}
    return dict(_texts(rules.entries, wording=wording)) | prose | options | {"players": str(rules.players)}


def between_games(before: CompiledGame, after: CompiledGame, wording: bool = False) -> list[Difference]:
    """With `wording`, also the names and prose that players read."""
    return _between(_as_played(before.rules, wording), _as_played(after.rules, wording))


def from_base(rules: Rules) -> tuple[str, list[Difference]] | None:
    """For a variant, its base's name and what it changes."""
    base = base_of(rules)
    return base and (base[0], _between(dict(_texts(base[1])), dict(_texts(rules.entries))))
