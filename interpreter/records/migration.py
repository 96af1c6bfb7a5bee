"""A line of an older record to one of today's format that is played in the same way.

Format 1 passed the deal to every seat in turn, dealt in or not.

Formats 1 and 2 obeyed a rule file's `gives_way`. Where another file had a use of its own for a name in that
list, the files that meant the listed entry were read with that word spelt differently. Those files are
written out here as they were then read.

They were played by release 0.1.0. That read a listed card's `25%` as a word and its `1.000` as 1, and of
identical cards it moved the topmost, even for `first(...)`. It ranked a card list's numbers as they came if
there were words among them, and met a total once for each way of reaching it. Its
`pile - top(pile)` dropped the top card's copies too, and state that carries over was never hidden.

In format 2, a change of rules reset the state that it changed the shape of, and did not convert it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import ValidationError, convert

from ..errors import RulesError
from ..reading.document import read
from ..reading.merge import File
from ..reading.nodes import scalars_in
from .format import Line, RecordedRules

_NAMING = ("options", "zones", "pots", "state", "values", "rankings", "steps")
_USING = (*_NAMING, "phases", "players", "ends_when", "deck", "moves", "strategies", "metrics", "examples")


def migrated(line: Line, format: int) -> Line:
    if format == 1 and "record" in line:
        line = line | {"every_seat_deals": True}
    if format == 2 and "rules" in line and "record" not in line:
        line = line | {"resets": True}
    if format <= 2 and isinstance(line.get("rules"), dict):
        line = line | {"rules": line["rules"] | {"release": "0.1.0"}}
        with suppress(ValidationError, RulesError):  # Whoever plays the line says what is wrong with it.
            files = read(convert(line["rules"], RecordedRules).bundle()).files
            line = line | {"rules": line["rules"] | {"files": line["rules"]["files"] | _respelt(files)}}
    return line


def _respelt(files: Sequence[File]) -> dict[str, str]:
    """By name, the text of each file that was read with some word spelt differently."""
    texts: dict[str, str] = {}
    for giver in files:
        for name in (word.text for word in giver.root.scalars("gives_way")):
            others = (file for file in files if file.source not in giver.ancestors)
            takers = [file.source for file in others if _has_its_own(file, name, giver, files)]
            spelling = f"{name}_"
            while takers and any(spelling in file.source.text for file in files):
                spelling += "_"
            for file in files if takers and re.fullmatch(r"\w+", name) else ():
                if giver.source in file.ancestors and file.ancestors.isdisjoint(takers):
                    text = texts.get(file.source.name, file.source.text)
                    texts[file.source.name] = re.sub(rf"\b{name}\b", spelling, text)
    return texts


def _has_its_own(file: File, name: str, giver: File, files: Sequence[File]) -> bool:
    heads, step = _heads(file, name), file.root.section("steps").section(name)
    if not heads or (step.entries and not step.get("do")):  # Or it only adds to the step.
        return False
    heirs = (heir for heir in files if file.source in heir.ancestors)
    texts = (each.text for heir in heirs for each in scalars_in(*map(heir.root.get, _USING)))
    return heads != _heads(giver, name) or any(name in re.findall(r"\w+", text) for text in texts)


def _heads(file: File, name: str) -> set[tuple[str, int]]:
    """Each section that has the name, with the number of arguments that it takes there."""
    entries = ((section, file.root.section(section).entries.get(name)) for section in _NAMING)
    return {(section, len(re.findall("[(,]", entry[0].text))) for section, entry in entries if entry}
