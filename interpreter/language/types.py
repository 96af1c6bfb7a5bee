"""The types of the language, and the declared things that they refer to. Every value is one integer."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from ..errors import Span


@dataclass(frozen=True)
class Type:
    """
    kind                 its integer                      `of`
    number               the number times 10 ** places
    many                 see program/tables.py            the Term of its card table
    flag                 0 or 1
    card                 its face, from 1; 0 is none
    player, spot         counted from the dealer's left; -1 is none
    word                 its index; -1 is none            Words
    set                  a bit for each member            the members' Type
    cards                the address of a count and cards
    list                 none: it is only looped over     the items' Type
    zone, pot            its owner                        Place
    rank                 higher is better                 Ranking
    rule                 none: it is known when checking  the name of a value or step
    text                 a handle from the narrator
    """

    kind: str
    places: int = 0
    of: Any = None

    @property
    def item(self) -> Type | None:
        """What a loop over this gives."""
        if self.kind in ("set", "list"):
            return self.of  # type: ignore[no-any-return]
        return {"cards": CARD, "many": number(self.places), "unknown": self}.get(self.kind)

    def __str__(self) -> str:
        match self.kind:
            case "number":
                return "a number with decimals" if self.places else "a number"
            case "word":
                return f"a choice of {self.of.name}" if self.of.numbers is None else f"a {self.of.name}"
            case "set" | "list":
                return f"a group of {str(self.of).removeprefix('a ').replace(' with decimals', '')}s"
            case "rank":
                return f"a rank by {self.of.name}"
        return _DESCRIBED.get(self.kind, f"a {self.kind}")


_DESCRIBED = {
    "flag": "a condition",
    "cards": "cards",
    "many": "a number that can count several ways",
    "none": "none",
    "rule": "the name of a value",
    "text": "text",
}


def number(places: int = 0) -> Type:
    return Type("number", places)


def set_of(item: Type) -> Type:
    return Type("set", of=item)


NUMBER, FLAG, TEXT, CARD, CARDS = number(), Type("flag"), Type("text"), Type("card"), Type("cards")
PLAYER, SPOT, NONE, STEP = Type("player"), Type("spot"), Type("none"), Type("step")
PLAYERS = set_of(PLAYER)
UNKNOWN = Type("unknown")
"""The type of whatever has been reported as wrong. It fits everywhere, which prevents cascades."""


@dataclass(frozen=True, eq=False)
class Words:
    """The values of a trait, the choices of an option, or the classes of a ranking; lowest first."""

    name: str
    words: tuple[str, ...]
    numbers: tuple[int, ...] | None = None

    @property
    def type(self) -> Type:
        return Type("word", of=self)


@dataclass(frozen=True, eq=False)
class Place:
    """A zone, a pot or a piece of state: something of which the table, each player or each spot has one."""

    kind: str
    name: str
    span: Span
    per: str = "table"
    carries_over: bool = False
    seen_by: str = "everyone"
    holds: int | None = None
    house: bool = False


@dataclass(frozen=True, eq=False)
class Ranking:
    name: str
    classes: Words
    """Worst first, after `unranked` for a hand that fits no class."""
    reasons: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """For each class, what to say when each of its keys decides."""


CLASS_SHIFT = 56
"""A rank holds its class above this bit, and that class's keys in equal shares below it."""
