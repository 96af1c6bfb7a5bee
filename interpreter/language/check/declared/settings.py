"""Settings such as `Thunderhead.miles=5`, which change a listed card's key as a variant's `set` would."""

from collections.abc import Mapping as Settings

from msgspec.structs import replace

from ....errors import Findings, RulesError, SetupError
from ....reading.card_lists import card_key
from ....reading.document import Document
from ....reading.merge import File, merge
from ....reading.nodes import FLAGS, Mapping, Scalar
from ....reading.numerals import value_of
from ...model.deck import Deck
from ...model.options import Value, spell
from .deck import read_deck


def card_setting(document: Document, deck: Deck, typed: str) -> tuple[str, str, str]:
    """The card as its list writes it, the key, and the text that the deck has there."""
    try:
        _, title, key = card_key(document.root.section("deck"), Scalar.alone(typed, typed))
    except RulesError as error:
        raise SetupError(f"{error.findings[0].message}; {error.findings[0].hint}") from None
    if not (face := deck.find(title)):
        raise SetupError(f"'{title}' are several cards; give the one that you mean an entry of its own")
    return title, key, deck.faces[face].cells.get(key, "")


def with_cards_set(document: Document, settings: Settings[str, object]) -> tuple[Document, dict[str, str]]:
    """The document with its cards changed, and the settings that change them, by their proper names."""
    if not (given := {name: value for name, value in settings.items() if "." in str(name)}):
        return document, {}
    deck, changed = read_deck(document, Findings()), dict[str, str]()
    for typed, value in given.items():
        title, key, was = card_setting(document, deck, typed)
        text = spell(value) if isinstance(value, Value) else "" if value is None else str(value)
        changed[name := f"{title}.{key}"] = text = " ".join(text.split())
        plain = deck.traits[key].plain if text and key in deck.traits and deck.traits[key].words else ""
        if plain and (value_of(text) if plain == "number" else FLAGS.get(text.lower())) is None:
            raise SetupError(f"'{name}' takes {'yes or no' if plain == 'flag' else 'a number'}, not '{text}'")
        if (was and deck.read(key, was)) == (text and deck.read(key, text)):  # An empty cell is not 0.
            del changed[name]
    at = Scalar.alone("set", "set")
    lines = Mapping(at.span, {n: (Scalar.alone(n, n), Scalar.alone(n, text)) for n, text in changed.items()})
    variant = File(at.span.source, Mapping(at.span, {"set": (at, lines)}), (), document.files[-1].ancestors)
    entries = merge((*document.files, variant), Findings()).entries
    root = replace(document.root, entries=document.root.entries | {"deck": entries["deck"]})
    return replace(document, root=root), changed
