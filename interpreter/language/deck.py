"""The `deck` key to the faces that cards can have, and the ways in which people write them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from math import prod

from .. import limits
from ..errors import problem, suggestion
from ..reading.nodes import Mapping, Scalar
from .types import Words


@dataclass(frozen=True)
class Face:
    name: str
    traits: dict[str, int] = field(default_factory=dict)
    """The index of its value in each trait. An extra card has none."""
    pretty: str = ""
    color: str = ""
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Deck:
    traits: dict[str, Words]
    faces: tuple[Face, ...]
    """Face 0 stands for no card."""

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        faces = list(enumerate(self.faces))[1:]
        loose = {s.lower(): i for i, face in faces for s in (*face.spellings, face.name)}
        return loose | {face.name: i for i, face in faces}

    def find(self, text: str) -> int | None:
        """The face written `As`, `AS`, `10d` or `A♠`."""
        return self._by_spelling.get(text) or self._by_spelling.get(text.lower().replace("\ufe0f", ""))

    def hint(self, text: str) -> str:
        names = [face.name for face in self.faces[1:]]
        return suggestion(text, names, f"cards are written like {names[0]} and {names[-1]}" if names else "")


def read_deck(node: Mapping) -> Deck:
    section = node.section("traits")
    traits = {name: _trait(name, key, section) for name, (key, _) in section.entries.items()}
    extras = node.section("extras").entries
    if prod(len(trait.words) for trait in traits.values()) + len(extras) > limits.CARDS:
        message = f"this deck passes the limit of {limits.CARDS:,} cards"
        raise problem("too-large", section.span, message, "give it fewer traits or values")
    words = [word for trait in traits.values() for word in trait.words]
    for table in ("letters", "symbols", "colors"):
        for word, (key, _) in node.section(table).entries.items():
            # A variant may strip values from the traits without tidying the base's tables.
            if word not in (*words, *extras) and all(
                k.span.source is key.span.source for k, _ in section.entries.values()
            ):
                raise problem(
                    "unknown-name", key.span, f"no trait has the value '{word}'", suggestion(word, words)
                )
    for piece in written.pieces(r"(?<=\{)[^{}]*(?=\})") if (written := node.scalar("written")) else ():
        if piece.text not in traits:
            raise problem(
                "unknown-name",
                piece.span,
                f"there is no trait '{piece.text}'",
                suggestion(piece.text, traits),
            )
    combinations = product(*(range(len(trait.words)) for trait in traits.values())) if traits else ()
    faces = [_face(node, traits, dict(zip(traits, indexes, strict=True))) for indexes in combinations]
    faces += [
        Face(name, {}, node.section("symbols").text(name, name), node.section("colors").text(name))
        for name in extras
    ]
    seen = set()
    for face in faces:
        if face.name in seen or not re.fullmatch(r"[^\s,\[\]]+", face.name):
            message = f"a card would be written '{face.name}', which does not name just one card"
            hint = "make 'written' mention every trait, with no spaces, commas or square brackets"
            raise problem("bad-deck", (written or node).span, message, hint)
        seen.add(face.name)
    return Deck(traits, (Face("none", pretty="none"), *faces))


def _trait(name: str, key: Scalar, traits: Mapping) -> Words:
    table = traits.section(name)
    values = [k for k, _ in table.entries.values()] or traits.scalars(name)
    numbers: dict[str, int] = {}
    last = 0
    for value in values:
        if value.text in numbers:
            raise problem("duplicate", value.span, f"'{value.text}' is written twice", "keep one of the two")
        written = table.text(value.text, value.text)
        last = numbers[value.text] = int(written) if re.fullmatch(r"[-+]?[0-9]{1,9}", written) else last + 1
    if not numbers:
        raise problem("bad-deck", key.span, f"the trait '{name}' has no values", "list them, lowest first")
    return Words(name, tuple(numbers), tuple(numbers.values()))


def _face(node: Mapping, traits: dict[str, Words], indexes: dict[str, int]) -> Face:
    template = node.text("written") or "-".join(f"{{{name}}}" for name in traits)
    words = {name: traits[name].words[index] for name, index in indexes.items()}

    def spell(*tables: str) -> str:
        short = {w: text for table in tables for w in words.values() if (text := node.section(table).text(w))}
        return re.sub(r"\{([^{}]*)\}", lambda m: short.get(words[m[1]], words[m[1]]), template)

    # `10d` has the letter of its suit but not of its rank, so each trait's letter is optional.
    choices = [
        {word, node.section("letters").text(word, word), node.section("symbols").text(word, word)}
        for word in words.values()
    ]
    mixes = (dict(zip(words, mix, strict=True)) for mix in product(*choices)) if len(words) <= 3 else ()
    spellings = tuple(re.sub(r"\{([^{}]*)\}", lambda m, mix=mix: mix[m[1]], template) for mix in mixes)  # type: ignore[misc]
    color = next(filter(None, map(node.section("colors").text, words.values())), "")
    return Face(spell("letters"), indexes, spell("symbols"), color, spellings)
