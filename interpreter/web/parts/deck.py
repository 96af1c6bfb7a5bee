"""A card to its look, at the table and in print: its index, its shape, and what must be written out."""

import json
from importlib.resources import files

from ...language.model.deck import Deck, Face
from ...strings import capital, humanize
from .text import Json

OUTLINES: dict[str, str] = json.loads(files(__package__).joinpath("outlines.json").read_bytes())
"""SVG paths, each of which fills a box of 100 by 100."""
_BY_SYMBOL = {"♣": "club", "♦": "diamond", "♥": "heart", "♠": "spade", "★": "star"}
_COLORS = ("red", "green", "yellow", "blue", "magenta", "cyan", "white", "black", "orange", "purple")
_LONGEST_INDEX = 3


def look(deck: Deck, face: Face) -> Json:
    values = {t: deck.traits[t].words[index] for t, index in face.traits.items() if not deck.traits[t].plain}
    words = {trait: humanize(word) for trait, word in values.items() if trait != "about"}
    signs = {trait: deck.symbols.get(values[trait], "") for trait in words}
    outlines = {t: OUTLINES.get(_BY_SYMBOL.get(s, s) or words[t].removesuffix("s")) for t, s in signs.items()}
    shape = next(filter(outlines.get, words), "") or next(filter(signs.get, reversed(words)), "")
    tint = next((trait for trait in words if trait != shape and words[trait] in _COLORS), "")
    rest = [word for trait, word in words.items() if trait not in (shape, tint)]
    index = next((rest.pop(at) for at, word in enumerate(rest) if len(word) <= _LONGEST_INDEX), "")
    first = rest[0] if rest else ""
    is_plain = index and (outlines.get(shape) or tint) and not deck.figures(face)
    # A listed card is drawn without its name only if that loses nothing, or if it joins a pack, as trumps do.
    is_suited = len(words) > 1 and not face.about and (is_plain or _has_suits(deck))
    title = humanize(face.title or face.name) if (face.title and not is_suited) or not face.traits else ""
    return {
        "title": title,
        "about": face.about if title else "",
        "figures": [(humanize(name), figure) for name, figure in deck.figures(face).items() if title],
        "color": face.color or words.get(tint, "black"),
        "index": index or ("" if title else first if first.isdecimal() else capital(first[:2])),
        "outline": outlines.get(shape) or "",
        "symbol": signs.get(shape, deck.symbols.get(face.name, "") if title else ""),
        "letter": index and first[:1].upper(),
        "caption": " ".join(filter(None, [words.get(tint), *rest])),
        "name": title or (" of " if list(words)[1:] == ["suit"] else " ").join(words.values()),
        "traits": list(words),
    }


def _has_suits(deck: Deck) -> bool:
    return any(face.traits and not face.title for face in deck.faces)
