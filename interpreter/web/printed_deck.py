"""A game's deck to one HTML page of cards to print and cut out, which needs nothing else."""

import re
from functools import cache
from importlib.resources import files
from math import ceil

from jinja2 import Environment, StrictUndefined

from ..strings import humanize, visible
from ..table.compiled import CompiledGame
from ..telling.sheet.deck import own_keys
from .parts.deck import OUTLINES, look

_LINE_HEIGHT = 1.2
_WIDTHS = {r"[ \xa0fijlt.,'I]": 0.33, "[MWmw@%ÆŒæœЖШЩЮжшщю]": 1, "[&A-ZÀ-ÞΑ-ΩА-Я]": 0.78, r"[\0-\u06ff]": 0.6}
"""In ems, by the first that matches. Scripts after Arabic, signs and emoji are wider than all of these."""


def printed_deck(game: CompiledGame) -> tuple[str, list[str]]:
    """The HTML, and the cards whose type is too small to read with ease."""
    jinja = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    jinja.filters.update(ems=_ems, lines=_lines, fit=_fit, humanize=humanize, visible=visible)
    jinja.globals.update(look_of=look, own_keys=own_keys, outlines=OUTLINES)
    template = jinja.from_string(files(__package__).joinpath("printed_deck.html").read_text("utf-8"))
    inks, cramped = files(__package__).joinpath("page/styles/inks.css").read_text("utf-8"), list[str]()
    return template.render(game=game, inks=inks, cramped=cramped), cramped


@cache
def _ems(text: str) -> float:
    """A generous guess at its width, since the page has no script to measure it, and fonts differ."""
    return sum(next((_WIDTHS[kind] for kind in _WIDTHS if re.match(kind, letter)), 1.3) for letter in text)


def _lines(text: str, ems: float) -> int:
    lines = 0
    for paragraph in text.split("\n"):
        used = ems
        for word in map(_ems, paragraph.split(" ")):
            if (used := used + _ems(" ") + word) > ems:
                lines, used = lines + (1 if word <= ems else ceil(word / max(ems - 1, 1))), word
    return lines


def _fit(text: str, width: float, height: float, size: float) -> float:
    """The largest type, up to `size`, in which the text wraps into a box. All are in points."""
    longest = max(map(_ems, re.findall(r"[!-~¡-\u0dff]+", text)), default=1)  # Later scripts lack spaces.
    size = min(size, max(8, width / longest - 0.1))
    while size > 1 and _lines(text, width / size) * size * _LINE_HEIGHT > height:
        size *= 0.96
    return round(size, 2)
