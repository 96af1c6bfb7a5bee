"""Names of places and moves to English, and clauses about players to lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rich.text import Text

from ..wording import listing, words

PLAYER = re.compile(r"\bP[0-9]+\b")


def owner(place: str | None) -> str | None:
    """The player in `P1` or `P1.hand`."""
    first = (place or "").partition(".")[0]
    return first if PLAYER.fullmatch(first) else None


def own_name(place: str | None) -> str:
    """A place without its owner: `rat pot`, `hand`, `hand 2`, or nothing for a player."""
    return words((place or "").partition(".")[2] if owner(place) else place or "").replace(".", " ")


def spot(place: str | None) -> str:
    """The `2` of `P1.hand.2`; nothing for a player's first spot."""
    return "".join((place or "").split(".")[2:])


def place_name(place: str | None) -> str:
    """`P1`, `the rat pot`, `P1's hand` or `P1's hand 2`."""
    if player := owner(place):
        return f"{player}'s {own_name(place)}" if own_name(place) else player
    return f"the {own_name(place)}"


def third_person(verb: str) -> str:
    first, *rest = verb.split() or [verb]
    first = re.sub(r"(?<=[^aeiou])y$", "ie", first)
    return " ".join([first + ("es" if re.search(r"(s|x|z|ch|sh|o)$", first) else "s"), *rest])


@dataclass(frozen=True)
class Clause:
    """Something that a player does. In `rest`, EACH stands where "each" goes if several do the same."""

    verb: str
    rest: Text = field(default_factory=Text)
    worded: bool = False
    """The rule file gave the verb, already in the third person."""

    def said(self, several: bool = False) -> Text:
        verb = self.verb if several or self.worded else third_person(self.verb)
        return Text.assemble(
            verb, Text(" each" if several else "").join(self.rest.split(EACH, allow_blank=True))
        )


EACH = "\0"
Turn = tuple[str, list[Clause]]
"""A player, and what they do before anyone else does anything."""


def phrases(turns: Iterable[Turn]) -> Iterator[Text]:
    """`P1 and P2 fold` for neighbours who do the same, and `P1 plays 2♣`, `P2 5♣` for the same verb."""
    last = None
    for clauses, group in groupby(turns, lambda turn: turn[1]):
        names, (first, *more) = [name for name, _ in group], clauses
        if len(set(names)) == len(names) > 1 and not any(clause.worded for clause in clauses):
            yield Text.assemble(listing(names), " ", Text(", ").join(c.said(several=True) for c in clauses))
            last = None
            continue
        for name in names:
            short = not more and first.verb == last and _is_one_thing(first.rest.plain)
            said = first.rest if short else Text.assemble(" ", Text(", ").join(c.said() for c in clauses))
            yield Text.assemble(name, said)
            last = first.verb if not more and _is_one_thing(first.rest.plain) else None


def _is_one_thing(rest: str) -> bool:
    return len(rest.split()) == 1 and not rest.strip().isdecimal() and EACH not in rest


def packed(pieces: Sequence[Text], width: int, gap: str = ", ") -> list[Text]:
    """Lines that break between pieces rather than inside one."""
    lines = [piece.copy() for piece in pieces[:1]]
    for piece in pieces[1:]:
        if lines[-1].cell_len + len(gap) + piece.cell_len < width:
            lines[-1] = Text.assemble(lines[-1], gap, piece)
        else:
            lines[-1] = Text.assemble(lines[-1], gap.rstrip())
            lines.append(piece.copy())
    return lines
