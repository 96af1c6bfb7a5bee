"""What is told: passages, made of pieces of text that have a style and may stand for a card or a player."""

from collections.abc import Iterable, Iterator
from enum import Flag, auto

from msgspec.structs import replace

from ..frozen import Frozen
from ..strings import capital, humanize
from ..table.names import Argument, Card, Location, Player


class Style(Flag):
    PLAIN = 0
    STRONG = auto()
    FAINT = auto()
    GOOD = auto()
    BAD = auto()
    LABEL = auto()
    NOTICE = auto()
    GAP = auto()
    """Parts two items of a row. A row that is too long is broken here rather than inside one."""


class Piece(Frozen):
    text: str
    style: Style = Style.PLAIN
    about: Card | Player | None = None
    """What the piece stands for. A card's face or a guest's name may then replace its `text`."""


Styled = tuple[Piece, ...]
Item = Styled | Argument


class Heading(Frozen):
    text: Styled


class Paragraph(Frozen):
    text: Styled = ()
    verbatim: bool = False
    """Whether the text is quoted from a file, so that its lines and spaces must stay as they are."""


class Row(Frozen):
    """A text to the right of a label."""

    text: Styled
    label: Styled = ()
    indent: int = 0
    """The room for the label, in characters. Rows that belong together have the same."""
    if_long: tuple[Styled, ...] = ()
    """Lines that say the same, and read better if the text does not fit on one."""


Passage = Heading | Paragraph | Row


def styled(*items: Item, style: Style = Style.PLAIN) -> Styled:
    pieces = [
        piece
        for item in items
        for piece in (item if isinstance(item, tuple) else _pieces(item))
        if piece.text
    ]
    return tuple([replace(piece, style=piece.style | style) for piece in pieces] if style else pieces)


def _pieces(item: Argument) -> Iterator[Piece]:
    match item:
        case Card():
            yield Piece(str(item), about=item)
        case Player(seat):
            name = str(Player(seat))
            yield from (Piece(name, about=Player(seat)), Piece(str(item).removeprefix(name)))
        case Location(place, number=number):
            yield from styled(item.owner, "'s ") if item.owner else ()
            yield Piece(f"{humanize(place)} {number}")
        case _:
            yield Piece(str(item))


def strong(*items: Item) -> Styled:
    return styled(*items, style=Style.STRONG)


def faint(*items: Item) -> Styled:
    return styled(*items, style=Style.FAINT)


def plain(text: Styled) -> str:
    return "".join(piece.text for piece in text)


def capitalised(text: Styled) -> Styled:
    return (*(replace(first, text=capital(first.text)) for first in text[:1]), *text[1:])


def joined(items: Iterable[Item], between: Item) -> Styled:
    return styled(*[each for item in items for each in (between, item)][1:])


def spaced(items: Iterable[Item], gap: str = ", ") -> Styled:
    """Items that each stay on one line if they can."""
    return joined(items, styled(gap, style=Style.GAP))


def listed(items: Iterable[Item]) -> Styled:
    """`a, b and c`."""
    *most, last = items
    return styled(joined(most, ", "), " and " if most else "", last)


def signed(amount: int) -> Styled:
    return styled(f"{amount:+}", style=Style.GOOD if amount > 0 else Style.BAD) if amount else styled(0)
