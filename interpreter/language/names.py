"""What a name means where it stands: a local, a declaration, a built-in, or a word of the game."""

import re

from ..errors import Span
from ..wording import closest, did_you_mean, suggestion
from . import definitions
from .conversions import checked_set, mismatch, plain
from .scope import Definition, Scope
from .syntax import Syntax
from .terms import Term, const, unknown
from .types import CARD, CARDS, FLAG, NONE, NUMBER, PLAYER, PLAYERS, SPOT, TEXT, UNKNOWN, Place, Type, set_of

BUILT_IN = ("true", "false", "none", "players", "dealer", "active", "winners", "hand_number", "stock")
BUILT_IN_MEMBERS = {"chips": NUMBER, "score": NUMBER, "gain": NUMBER, "spots": set_of(SPOT)}

_FOREIGN = {
    "me": "'me' is known only in a strategy or a move's note: pass it on, as in 'my_value(me)'",
    "P1": "only an example has P1, P2 and so on: write 'dealer', 'left_of(dealer)' or 'first(active)'",
    "deck": "the cards that have not been dealt are the 'stock'",
    "null": "write 'none'",
    "yes": "write 'true'",
    "on": "write 'true'",
    "off": "write 'false'",
}


def built_in(name: str, players: int, span: Span) -> Term:
    match name:
        case "true" | "false":
            return const(name == "true", FLAG, span)
        case "none":
            return const(0, NONE, span)
        case "players":
            return const((1 << players) - 1, PLAYERS, span)
        case "dealer":
            return const(players - 1, PLAYER, span)
        case "stock":
            return place_term(Place("zone", "stock", span, seen_by="nobody"), NONE, span)
    return Term(name, NUMBER if name == "hand_number" else PLAYERS, span)


def place_term(place: Place, holds: Type, span: Span, *owner: Term) -> Term:
    type = holds if place.kind == "state" else Type(place.kind, of=place)
    return Term(place.kind, type, span, owner, place)


def name(scope: Scope, node: Syntax, near: Type | None = None) -> Term:
    """`near` is the type on the other side of a comparison, whose words come before other meanings."""
    names, text, span = scope.names, node.text, node.span
    if local := scope.locals.get(text):
        return Term("local", local.type, span, data=local)
    near = (near.item or near) if near else NONE
    preferred = [near.of] if near.kind == "word" else [near.of.classes] if near.kind == "rank" else []
    if preferred and text in preferred[0].words:
        return const(preferred[0].words.index(text), preferred[0].type, span)
    if (found := names.globals.get(text)) is not None:
        names.used.add(text)
        if not isinstance(found, Definition):
            return Term(found.op, found.type, span, found.args, found.data)
        if found.params or found.kind == "step":
            return const(0, Type("rule", of=found), span)
        return definitions.call(scope, found, [], span)
    if trait := names.deck.traits.get(text):
        return const((1 << len(trait.words)) - 1, checked_set(trait.type, unknown(span)), span)
    if vocabulary := next((words for words in names.vocabularies if text in words.words), None):
        return const(vocabulary.words.index(text), vocabulary.type, span)
    if re.fullmatch(r"P[1-9][0-9]?", text) and int(text[1:]) <= scope.seats:
        return Term("seat", PLAYER, span, data=int(text[1:]) - 1)
    if near == UNKNOWN and names.may_be_a_word(text):
        return unknown(span)
    hint = _hint(scope, text, near, list(preferred[0].words) if preferred else [])
    raise scope.unknown_name(text, span, f"there is no option or value named '{text}'", hint)


def _hint(scope: Scope, text: str, near: Type, likely: list[str]) -> str:
    names = scope.names
    if text in names.members or text in BUILT_IN_MEMBERS:
        owner = next((n for n, local in scope.locals.items() if local.type in (PLAYER, SPOT)), "p")
        return f"say whose it is, as in '{owner}.{text}'"
    seats = [f"P{seat + 1}" for seat in range(scope.seats)]
    if re.fullmatch(r"P[0-9]+", text):
        guess = did_you_mean(text, seats) if len(text) > 2 else ""
        return (guess or f"the players here are P1 to P{scope.seats}") if seats else _FOREIGN["P1"]
    words = [word for vocabulary in names.vocabularies for word in vocabulary.words]
    known = [*likely, *reversed(scope.locals), *seats, *names.globals, *names.deck.traits, *words]
    guess = did_you_mean(text, filter(str.isidentifier, known))
    if (face := names.deck.find(text)) and (not guess or names.deck.faces[face].name == text):
        return f"a card goes in square brackets: [{text}]"
    if guess:
        return _FOREIGN.get(text, guess)
    if scope.assigning:
        return f"start it with 'let {text} = ...', or declare it under 'state'"
    if near == TEXT:
        return f'text goes in quotes: "{text}"'
    if len(text) == 1 and text.islower():
        return suggestion(text, scope.locals) or f"bring it in with a loop: 'for {text} in active:'"
    return _FOREIGN.get(text) or suggestion(text, likely) or "define it under 'options', 'values' or 'state'"


def member(scope: Scope, owner: Term, field: Syntax, span: Span) -> Term:
    names, text, owner = scope.names, field.text, plain(owner)
    known = _members(scope, owner.type)
    if owner.unknown and not names.deck.faces[1:] and not closest(text, known):
        return unknown(span)  # A library with no deck cannot know the traits of a game's cards.
    if text not in known:
        if not known:
            raise mismatch(owner, "a player, a spot, a card or cards", hint=_member_hint(owner, text))
        has = {UNKNOWN: "nothing here has", CARDS: "cards have no"}.get(owner.type, f"{owner.type} has no")
        hint = suggestion(text, known)
        if isinstance(table_wide := names.globals.get(text), Term) and isinstance(table_wide.data, Place):
            hint = f"'{text}' belongs to the table: write just '{text}', or give it 'per: player'"
        raise scope.unknown_name(text, field.span, f"{has} '{text}'", hint)
    names.used.add(f".{text}")
    if owner.unknown:
        return unknown(span)
    if owner.type in (CARD, CARDS):
        trait = names.deck.traits[text]
        if owner.type == CARD or (owner.op == "cards" and len(owner.data) == 1):
            card = owner if owner.type == CARD else const(owner.data[0], CARD, span)
            return Term("trait", trait.type, span, (card,))
        return Term("traits", checked_set(trait.type, owner), span, (owner,))
    if text not in names.members:
        return Term(text, BUILT_IN_MEMBERS.get(text, PLAYER), span, (owner,))
    place = names.members[text]
    if place is None:
        return unknown(span)
    return place_term(place, names.starts[place].type if place in names.starts else NONE, span, owner)


def _member_hint(owner: Term, field: str) -> str:
    if owner.type == PLAYERS:
        return f"go through them with 'for p in {owner.span.text}', and write 'p.{field}'"
    return f"drop the '.{field}'"


def _members(scope: Scope, type: Type) -> list[str]:
    names = scope.names
    own = [name for name, place in names.members.items() if not place or type.kind in (place.per, "unknown")]
    traits = list(names.deck.traits)
    return {
        "player": [*own, *BUILT_IN_MEMBERS],
        "spot": [*own, "owner"],
        "card": traits,
        "cards": traits,
        "unknown": [*own, *BUILT_IN_MEMBERS, "owner", *traits],
    }.get(type.kind, [])
