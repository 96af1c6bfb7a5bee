"""The `deck` key to a `Deck`."""

import re
from collections.abc import Iterable
from itertools import chain, islice, product
from math import prod

from msgspec.structs import replace

from .... import limits
from ....errors import Findings, problem
from ....reading.card_lists import spread
from ....reading.document import Document
from ....reading.nodes import Mapping, Scalar
from ....strings import suggestion
from ...model.deck import Deck, Face
from ...model.declarations import Vocabulary
from .cards import check_size, number_after, read_list, with_columns

_HOLE = re.compile(r"\{([^{}]*)\}")
_MOST_MIXED = 3


def read_deck(document: Document, findings: Findings) -> Deck:
    node = document.root.section("deck")
    section, extras = node.section("traits"), node.section("extras").entries
    letters, cards = node.section("letters"), node.section("cards")
    traits = {name: read_trait(name, key, section, letters) for name, (key, _) in section.entries.items()}
    size = prod(len(trait.words) for trait in traits.values()) + len(extras)
    check_size(size, section.span, "give it fewer traits or values")
    if len(traits) > limits.TRAITS:
        message = f"this deck passes the limit of {limits.TRAITS} traits"
        raise problem("too-large", section.span, message, "give it fewer")
    if not traits and not extras and not cards.entries and not document.is_library:
        findings.raise_errors()  # Every row of a list was wrong.
        hint = "add 'traits:' or 'cards:', or 'use: standard_deck'"
        raise problem("bad-deck", node.span, "this deck has no cards", hint)
    written = node.scalar("written")
    for hole in written.pieces(r"(?<=\{)[^{}]*(?=\})|\{\}") if written else ():
        if hole.text not in traits:
            hint = suggestion(hole.text, traits) or "list it under 'traits'"
            raise problem("unknown-name", hole.span, f"there is no trait '{hole.text}'", hint)
    combinations = product(*(range(len(trait.words)) for trait in traits.values())) if traits else ()
    faces = [_face(node, traits, dict(zip(traits, indexes, strict=True))) for indexes in combinations]
    symbols, colors = node.section("symbols"), node.section("colors")
    faces += [Face(name, {}, symbols.text(name, name), colors.text(name)) for name in extras]
    listed = read_list(cards, faces)
    traits, changed, written_at = with_columns(traits, listed, findings, not document.bundle.release)
    by_name = {face.name: _coloured(node, traits, face) for face in changed}
    faces = [by_name.pop(face.name, face) for face in faces] + list(by_name.values())
    check_size(len(faces), cards.span)
    words = (word for trait in traits.values() for word in trait.words)
    _check_tables(document, {*extras, *by_name, *words}, findings)
    culprits = {name: key for name, (key, _) in extras.items()} | {c.face.name: c.key for c in listed}
    seen = {"none"}
    for face in faces:
        if face.name in seen or not re.fullmatch(r"[^\s,\[\]]{1,60}", face.name):
            message = f"a card would be written '{face.name[:60]}', which does not name just one card"
            hint = "make 'written' short and mention every trait, with no spaces, commas or square brackets"
            culprit = culprits.get(face.name) or written or section
            raise problem("bad-deck", culprit.span, message, "give it another name" if face.title else hint)
        seen.add(face.name)
    copies = {card.face.name: cell for card in listed if (cell := card.cells.get("copies")) and cell.text}
    drawn = {word: symbols.text(word) for word in symbols.entries}
    named = {card.face.name: card.key.span for card in listed if card.face.title == card.key.text}
    return Deck(traits, (Face("none", pretty="none"), *faces), written_at, copies, drawn, named)


def _coloured(node: Mapping, traits: dict[str, Vocabulary], face: Face) -> Face:
    """A listed card takes its colour by its name, or else by the first of its values that has one."""
    words = [face.name, *(traits[name].words[i] for name, i in face.traits.items() if not traits[name].plain)]
    color = next(filter(None, map(node.section("colors").text, words)), "")
    pretty = face.pretty or node.section("symbols").text(face.name, face.name)
    return replace(face, pretty=pretty, color=face.color or color)


def _check_tables(document: Document, words: set[str], findings: Findings) -> None:
    for table in ("letters", "symbols", "colors"):
        for word, (key, _) in document.root.section("deck").section(table).entries.items():
            if word not in words and not findings.full and not document.is_outdated(key):
                hint = suggestion(word, sorted(words)) or "list it under 'traits'"
                findings.add(problem("unknown-name", key.span, f"no trait has the value '{word}'", hint))


def read_trait(name: str, key: Scalar, traits: Mapping, letters: Mapping) -> Vocabulary:
    if not name.isidentifier():
        raise problem("bad-name", key.span, f"'{name}' cannot be a name", "use letters, digits and _")
    table = traits.section(name)
    ranges = ([each] if letters.get(each.text) else spread(each) for each in traits.scalars(name))
    values = [k for k, _ in table.entries.values()] or list(
        islice(chain.from_iterable(ranges), limits.CARDS + 1)
    )
    numbers: dict[str, int] = {}
    last = 0
    for value in values:
        if value.text in numbers:
            raise problem("duplicate", value.span, f"'{value.text}' is written twice", "keep one of the two")
        last = numbers[value.text] = number_after(table.text(value.text, value.text), last)
    if not numbers:
        raise problem("bad-deck", key.span, f"the trait '{name}' has no values", "list them, lowest first")
    return Vocabulary(name, tuple(numbers), tuple(numbers.values()))


def _face(node: Mapping, traits: dict[str, Vocabulary], indexes: dict[str, int]) -> Face:
    template = node.text("written") or "-".join(f"{{{name}}}" for name in traits)
    words = {name: traits[name].words[index] for name, index in indexes.items()}

    letters, symbols, colors = map(node.section, ("letters", "symbols", "colors"))

    def spell(texts: Iterable[str]) -> str:
        by_trait = dict(zip(words, texts, strict=True))
        return _HOLE.sub(lambda hole: by_trait[hole[1]], template)

    # `10d` has the letter of its suit but not of its rank, so each trait's letter is optional.
    ways = [(letters.text(word, word), symbols.text(word, word), word) for word in words.values()]
    spellings = tuple(map(spell, product(*map(dict.fromkeys, ways)))) if len(words) <= _MOST_MIXED else ()
    color = next(filter(None, map(colors.text, words.values())), "")
    # A card is shown by its name, but for its symbols. Beside one of those, a number is clearer: `10♠`.
    is_drawn = any(map(symbols.text, words.values()))
    pretty = spell(
        symbols.text(word, word if is_drawn and word.isdecimal() else letter) for letter, _, word in ways
    )
    return Face(spell(way[0] for way in ways), indexes, pretty, color, (*spellings, pretty))
