"""Enters everything that a document declares among the game's names."""

import re
from collections.abc import Iterator
from collections.abc import Mapping as Settings

from .. import limits
from ..errors import RulesError, Span, problem, suggestion
from ..reading.nodes import FLAGS, Broken, Mapping, Node, Scalar
from . import expressions, functions
from .conversions import fit, kept, mismatch, plain
from .names import BUILT_IN, BUILT_IN_MEMBERS, built_in, place_term
from .options import Option, apply_settings, read_option
from .scope import Definition, Names, Scope
from .syntax import parse
from .terms import Term, const, unknown
from .types import CARD, FLAG, NONE, NUMBER, PLAYER, PLAYERS, SPOT, Place, Ranking, Words

_STARTS_AN_EXPRESSION = ("all", "any", "no", "not")
_STARTS_A_STEP = [
    "ask",
    "deal",
    "else",
    "end",
    "for",
    "if",
    "let",
    "move",
    "out",
    "pay",
    "repeat",
    "say",
    "show",
    "split",
    "stop",
    "while",
    "win",
]


def declare(names: Names, settings: Settings[str, object]) -> tuple[dict[str, Option], list[Place]]:
    """The options with `settings` applied, and the zones, pots and state."""
    root = names.document.root
    names.globals |= {name: built_in(name, names.players, root.span) for name in BUILT_IN}
    names.vocabularies += names.deck.traits.values()
    options = _options(names, settings)
    for section in ("values", "rankings", "steps"):
        for key, node in _entries(names, section):
            with names.findings.collecting():
                entry = definition(section[:-1], key, node)
                _enter(names, entry.kind, key, entry)
                names.vocabularies += [entry.ranking.classes] if entry.ranking else []
    places = [names.globals["stock"].data]  # type: ignore[union-attr]
    for section, kind in (("zones", "zone"), ("pots", "pot"), ("state", "state")):
        for key, _ in _entries(names, section):
            with names.findings.collecting():
                places.append(_place(names, kind, key, root.section(section).section(key.text)))
    _needs(names)
    return options, places


def _entries(names: Names, section: str) -> Iterator[tuple[Scalar, Node]]:
    """A section's sound entries. One that fails to be entered gets a stand-in, so its uses go unreported."""
    for name, (key, node) in names.document.root.section(section).entries.items():
        before = len(names.findings)
        if not isinstance(node, Broken):
            yield key, node
        if isinstance(node, Broken) or len(names.findings) > before:
            names.incomplete = True
            _stand_in(names, name, key.span)


def _stand_in(names: Names, name: str, span: Span) -> None:
    names.globals.setdefault(name, unknown(span))
    names.members.setdefault(name, None)


def _enter(names: Names, kind: str, key: Scalar, entry: Term | Definition | Place) -> None:
    name = entry.name if isinstance(entry, Definition) else key.text
    is_member = isinstance(entry, Place)
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise problem(
            "bad-name",
            key.span,
            f"'{name}' cannot be a name",
            "use letters, digits and _, starting with a letter",
        )
    reserved = [*BUILT_IN_MEMBERS, "owner"] if is_member else [*BUILT_IN, *_STARTS_AN_EXPRESSION]
    reserved += _STARTS_A_STEP if kind in ("step", "state") and not is_member else []
    reserved += functions.BUILT_IN if isinstance(entry, Definition) and entry.params else []
    if name in reserved:
        raise problem(
            "bad-name", key.span, f"'{name}' already has a meaning in the language", "choose another name"
        )
    key_name = f".{name}" if is_member else name
    if (
        first := next((span for (_, other), span in names.declared.items() if other == key_name), None)
        if name in (names.members if is_member else names.globals)
        else None
    ):
        raise problem(
            "duplicate", key.span, f"'{name}' is defined twice", "rename one of the two", first_defined=first
        )
    names.declared[kind, key_name] = key.span
    if isinstance(entry, Place):
        names.members[name] = entry
    else:
        names.globals[name] = entry


def _options(names: Names, settings: Settings[str, object]) -> dict[str, Option]:
    options, keys = {}, {}
    for key, node in _entries(names, "options"):
        with names.findings.collecting():
            options[key.text] = read_option(key, node if isinstance(node, Mapping) else Mapping(node.span))
            keys[key.text] = key
    if not names.findings:
        apply_settings(options, settings)
    for name, option in options.items():
        value, type = option.constant()
        names.vocabularies += [type.of] if type.kind == "word" else []
        with names.findings.collecting():
            _enter(names, "option", keys[name], const(value, type, keys[name].span))
    return options


def definition(kind: str, key: Scalar, node: Node) -> Definition:
    try:
        name, params = parse(key, "header")
    except RulesError:
        hint = "use letters, digits and _, with what it takes in brackets: total(cards)"
        raise problem("bad-name", key.span, f"'{key.text}' cannot be a name", hint) from None
    for i, param in enumerate(params):
        if param.text in [other.text for other in params.parts[:i]]:
            raise problem(
                "duplicate", param.span, f"'{param.text}' is written twice", "rename one of the two"
            )
    ranking = None
    if kind == "ranking" and isinstance(node, Mapping):
        classes = list(node.section("classes").entries) or [name.text]
        if len(classes) > limits.CLASSES:
            message = f"this passes the limit of {limits.CLASSES} classes"
            raise problem("too-large", key.span, message, "order hands within a class with 'by'")
        ranking = Ranking(name.text, Words(name.text, ("unranked", *reversed(classes))))
    return Definition(kind, name.text, key, tuple(param.text for param in params), node, ranking)


def _place(names: Names, kind: str, key: Scalar, node: Mapping) -> Place:
    per, house = node.text("per", "table"), node.flag("house")
    seen_by = node.text("seen_by", "everyone" if per == "table" else "owner")
    if per == "table" and seen_by == "owner":
        raise problem(
            "missing-key", key.span, f"'{key.text}' has no owner to be seen by", "add 'per: player'"
        )
    holds = int(node.text("holds", "0")) or None
    place = Place(kind, key.text, key.span, per, house or node.flag("carries_over"), seen_by, holds, house)
    if kind == "state":
        names.starts[place] = _start(names, key, node)
    type = names.starts[place].type if kind == "state" else NONE
    if place.carries_over and (type.item or type) == SPOT:
        raise problem(
            "wrong-type", key.span, "a spot cannot be carried over to the next hand", "keep its owner"
        )
    _enter(names, kind, key, place if per != "table" else place_term(place, type, key.span))
    return place


def _start(names: Names, key: Scalar, node: Mapping) -> Term:
    written, named = node.scalar("start"), node.scalar("type")
    if not written and not named:
        hint = "add 'start:', or 'type:' for one that starts as none"
        raise problem("missing-key", key.span, f"nothing says what '{key.text}' holds", hint)
    start = const(0, NONE, key.span)
    if written and written.text.lower() in FLAGS:
        start = const(FLAGS[written.text.lower()], FLAG, written.span)
    elif written:
        start = kept(plain(expressions.check_scalar(Scope(names), written)))
    if named:
        types = {"player": PLAYER, "players": PLAYERS, "spot": SPOT, "card": CARD, "number": NUMBER}
        types |= {name: trait.type for name, trait in names.deck.traits.items()}
        if named.text not in types:
            raise problem(
                "unknown-name", named.span, f"there is no type '{named.text}'", suggestion(named.text, types)
            )
        start = (
            fit(start, types[named.text]) if written or named.text != "number" else const(0, NUMBER, key.span)
        )
    if start.type.kind == "none":
        raise problem(
            "missing-key",
            key.span,
            f"nothing says what '{key.text}' holds",
            "add 'type:', such as 'type: player'",
        )
    if start.type.kind in ("cards", "text", "rule", "many"):
        raise mismatch(start, "a number, a condition, a player or a word (cards are kept in zones)")
    return start


def _needs(names: Names) -> None:
    for name, (key, about) in names.document.root.section("needs").entries.items():
        if name in names.globals or name in names.members:
            continue
        if not names.document.is_library:
            purpose = about.text if isinstance(about, Scalar) else ""
            message = f"this library needs the game to define '{name}'"
            names.findings.add(
                problem("missing-key", key.span.source.via or key.span, message, purpose, asked_for=key.span)
            )
        _stand_in(names, name, key.span)
