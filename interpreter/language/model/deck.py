"""The faces that cards can have, and the ways in which people write them."""

import re
from collections.abc import Mapping
from functools import cached_property

from msgspec import field

from ...errors import Span
from ...frozen import Frozen
from ...reading.nodes import FLAGS, Scalar
from ...reading.numerals import value_of
from ...strings import did_you_mean, identifier
from .declarations import Vocabulary
from .options import Value, read_number


def names_of(vocabulary: Vocabulary) -> list[str]:
    """A rule writes `Victory card` as `victory_card`. The rank `Q` is not `q`, which may be a player."""
    spelt = r".* .*|\w[-'’\w]*\w" if vocabulary.numbers else r".* .*|\+\d+|\w([-'’\w]*\w)?"
    return [identifier(word) if re.fullmatch(spelt, word) else word for word in vocabulary.words]


def word_in(vocabulary: Vocabulary, text: str) -> str | None:
    """The word that is written so, or that has this name."""
    if text in vocabulary.words:
        return text
    return vocabulary.words[names.index(text)] if text in (names := names_of(vocabulary)) else None


class Face(Frozen):
    name: str
    traits: dict[str, int] = field(default_factory=dict)
    """The index of its value in each trait. An extra card has none."""
    pretty: str = ""
    color: str = ""
    spellings: tuple[str, ...] = ()
    title: str = ""
    """For a card that the deck lists by name, that name as it was written, with any spaces."""
    about: str = ""
    cells: dict[str, str] = field(default_factory=dict)  # A listed card's keys, as they are written.


class Deck(Frozen, eq=False):
    traits: dict[str, Vocabulary]
    faces: tuple[Face, ...]
    """Face 0 stands for no card."""
    written_at: Mapping[tuple[str, str], Span] = field(default_factory=dict)
    """Where a listed card first has each value of each trait."""
    own_copies: Mapping[str, Scalar] = field(default_factory=dict)
    """The `copies` of each listed card that says how many of it there are."""
    symbols: Mapping[str, str] = field(default_factory=dict)
    """What is drawn for a trait's value, or for a card's name."""
    named_at: Mapping[str, Span] = field(default_factory=dict)
    """Where each card stands that is listed by a name of its own, and not in a range."""

    def read(self, key: str, text: str) -> Value:
        """What a card's key comes to. Where `copies` is an expression, that is its text."""
        trait = self.traits.get(key)
        if trait and trait.plain == "flag":
            return FLAGS.get(text.lower(), False)
        number = value_of(text or "0") if trait and trait.plain else read_number(text)
        return text if number is None else number if (trait and trait.places) or number % 1 else int(number)

    def figures(self, face: Face) -> dict[str, str]:
        """A card's own numbers, by their names: those that are not 0, and that its name does not tell."""
        own = ((self.traits[name], index) for name, index in face.traits.items())
        numbers = {trait.name: trait.words[index] for trait, index in own if trait.plain == "number"}
        return {
            name: n for name, n in numbers.items() if n != "0" and not (name == "number" and n in face.name)
        }

    @cached_property
    def _by_spelling(self) -> dict[str, int]:
        faces = list(enumerate(self.faces))[1:]
        loose = {s.lower(): i for i, face in faces for s in (*face.spellings, face.name)}
        return loose | {face.name: i for i, face in faces}

    def find(self, text: str) -> int | None:
        """The face written `As`, `AS`, `10d` or `A♠`."""
        return self._by_spelling.get(text) or self._by_spelling.get(text.lower().replace("\ufe0f", ""))

    @cached_property
    def _by_word(self) -> dict[str, frozenset[int]]:
        faces = {"other": set(range(1, len(self.faces)))}
        for i, face in enumerate(self.faces):
            for trait, index in face.traits.items():
                word = self.traits[trait].words[index]
                if not self.traits[trait].plain or not re.fullmatch(r"[-.0-9]+|true|false", word):
                    faces.setdefault(word, set()).add(i)
        faces |= {face.name: {i} for i, face in enumerate(self.faces) if face.title and face.name != "other"}
        return {word: frozenset(covered) for word, covered in faces.items()}

    @property
    def words(self) -> list[str]:
        """What to suggest for a row of a card table. Any short word is near some card like `As`."""
        return [*self._by_word, *(face.name for face in self.faces[1:] if len(face.name) > 3)]

    def covered_by(self, word: str) -> frozenset[int]:
        if face := word not in self._by_word and self.find(word):
            return frozenset([face])
        spelt = (word_in(trait, word) for trait in self.traits.values())
        return self._by_word.get(word) or self._by_word.get(next(filter(None, spelt), ""), frozenset())

    def hint(self, text: str) -> str:
        names = [face.name for face in self.faces[1:]]
        guess = did_you_mean(text, names) if len(text) > 3 else ""  # Any short name is near many cards.
        return guess or (f"cards are written like {names[0]} and {names[-1]}" if names else "add a 'deck'")
