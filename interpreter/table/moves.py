"""The answers to a waiting question, as text, and text back to an answer."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import overload

from ..errors import IllegalMove
from ..language.types import CARD, NUMBER
from ..program.layout import FACE_MASK
from ..wording import listing
from .reader import Reader


@dataclass(frozen=True)
class Offer:
    word: str
    arguments: range | tuple[str, ...]
    """A move without an argument has just the empty one."""

    def move(self, argument: int | str) -> str:
        return f"{self.word} {argument}".rstrip()

    def takes(self, argument: str) -> bool:
        if isinstance(self.arguments, range):
            return bool(re.fullmatch("-?[0-9]{1,19}", argument)) and int(argument) in self.arguments
        return argument in self.arguments

    def __str__(self) -> str:
        if isinstance(self.arguments, range) and len(self.arguments) > 1:
            return f"{self.word} {self.arguments[0]} to {self.arguments[-1]}"
        return self.move("/".join(map(str, self.arguments)))


class LegalMoves(Sequence[str]):
    """The legal moves. Amounts are kept as ranges, so thousands of them cost nothing."""

    def __init__(self, offers: tuple[Offer, ...] = ()) -> None:
        self._offers = offers

    def __len__(self) -> int:
        return sum(len(offer.arguments) for offer in self._offers)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> list[str]: ...
    def __getitem__(self, index: int | slice) -> str | list[str]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[i] for i in at]
        for offer in self._offers:
            if at < len(offer.arguments):
                break
            at -= len(offer.arguments)
        return offer.move(offer.arguments[at])

    def __iter__(self) -> Iterator[str]:
        return (offer.move(argument) for offer in self._offers for argument in offer.arguments)

    def __contains__(self, move: object) -> bool:
        word, _, argument = str(move).partition(" ")
        return any(offer.word == word and offer.takes(argument) for offer in self._offers)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, LegalMoves):
            return self._offers == other._offers
        return isinstance(other, list | tuple) and len(self) == len(other) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(self._offers)

    def __repr__(self) -> str:
        return repr(list(self)) if len(self) <= 60 else f"<{self._described()}>"

    def _described(self) -> str:
        return listing(self._offers, "or")


def _offered(reader: Reader, word: str) -> range | dict[str, int]:
    """A word's arguments, each by its text."""
    type = reader.program.rules.names.moves[word].argument
    if type is None:
        return {"": 0}
    first, last = reader.program.layout.offers[word].read(reader.memory)
    if reader.program.rules.names.moves[word].listed:
        return {str(amount): amount for amount in sorted(reader.entries(first))}
    if type == NUMBER:
        return range(first, last + 1)
    if type == CARD:
        return {reader.card(entry): entry & FACE_MASK for entry in reader.entries(first)}
    return {"".join(reader.spell(type, i)): i for i in range(first.bit_length()) if first >> i & 1}


def _legal_words(reader: Reader) -> list[str]:
    layout = reader.program.layout
    asked = reader.program.sites[reader.get(layout.site)].data
    return [word for word in asked if reader.get(layout.legal) >> layout.words.index(word) & 1]


def legal_moves(reader: Reader) -> LegalMoves:
    offered = ((word, _offered(reader, word)) for word in _legal_words(reader))
    return LegalMoves(tuple(Offer(word, o if isinstance(o, range) else tuple(o)) for word, o in offered))


def read_move(reader: Reader, move: object) -> tuple[int, int]:
    """The number of a move's word, and its argument."""
    program = reader.program
    given, _, argument = " ".join(move.split()).partition(" ") if isinstance(move, str) else ("", "", "")
    word = _pick(given, _legal_words(reader))
    if word is not None:
        offered, number = _offered(reader, word), program.layout.words.index(word)
        if isinstance(offered, range):
            if Offer(word, offered).takes(argument):
                return number, int(argument)
        else:
            face = (
                program.rules.names.deck.find(argument)
                if program.rules.names.moves[word].argument == CARD
                else None
            )
            if (choice := _pick(reader.card(face) if face else argument, list(offered))) is not None:
                return number, offered[choice]
    player = reader.name(None, reader.get(program.layout.actor))
    raise IllegalMove(f"{move!r} is not a legal move; {player} may {legal_moves(reader)._described()}")


def _pick(given: str, known: list[str]) -> str | None:
    return given if given in known else next((word for word in known if word.lower() == given.lower()), None)


def spell_move(reader: Reader, number: int, argument: int) -> str:
    word = reader.program.layout.words[number]
    type = reader.program.rules.names.moves[word].argument
    return f"{word} {''.join(reader.spell(type, argument))}" if type else word
