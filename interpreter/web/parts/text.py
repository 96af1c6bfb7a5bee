"""Styled text to JSON. A page puts its pieces in as text, with faces for cards and names for seats."""

from collections.abc import Iterable
from functools import cache
from typing import Any, assert_never

from ...strings import humanize
from ...table.compiled import CompiledGame
from ...table.names import Card, Player
from ...telling.narration.phrases import third_person
from ...telling.styled import Heading, Paragraph, Passage, Piece, Row, Style, Styled

Json = dict[str, Any]


def verb(game: CompiledGame, word: str) -> str:
    """A move's word, which goes on as the narration does: `raise to`, if that says `raises to`."""
    said, _, rest = game.rules.moves[word].says.partition(" ")
    goes_on = said == third_person(word) and rest and "{" not in rest
    return f"{word} {rest}" if goes_on else humanize(word)


def pieces(text: Styled) -> list[Json | str]:
    return list(map(_piece, text))


def _piece(piece: Piece) -> Json | str:
    if isinstance(piece.about, Card):
        return {"card": piece.about}
    if isinstance(piece.about, Player):
        return {"seat": piece.about.seat}
    if Style.GAP in piece.style and piece.text.isspace():
        return ", "  # A page would run the spaces together.
    looks = _looks(piece.style)
    return {"text": piece.text, "looks": looks} if looks else piece.text


@cache
def _looks(style: Style) -> str:
    return " ".join(str(each.name).lower() for each in style & ~Style.GAP)


def passages(told: Iterable[Passage]) -> list[Json]:
    return list(map(_passage, told))


def _passage(passage: Passage) -> Json:
    match passage:
        case Heading(text):
            return {"kind": "heading", "text": pieces(text)}
        case Paragraph(text, verbatim):
            return {"kind": "verbatim" if verbatim else "paragraph", "text": pieces(text)}
        case Row(text, label):
            return {"kind": "row", "label": pieces(label), "text": pieces(text)}
    assert_never(passage)
