"""Enters everything that a document declares among the game's names."""

import re
from collections.abc import Iterator
from collections.abc import Mapping as Settings

from .. import limits
from ..errors import RulesError, Span, problem
from ..reading.nodes import FLAGS, Broken, Mapping, Node, Scalar
from ..wording import suggestion
from . import expressions, functions
from .conversions import fit, kept, mismatch, plain
from .names import BUILT_IN, BUILT_IN_MEMBERS, built_in, place_term
from .options import Option, apply_settings, read_option
from .scope import Definition, Names, Scope
from .syntax import Syntax, parse
from .syntax_errors import STEP_FORMS
from .terms import Term, const, unknown
from .types import CARD, FLAG, NONE, NUMBER, PLAYER, PLAYERS, SPOT, Place, Ranking, Words

_STARTS_AN_EXPRESSION = ("all", "any", "no", "not")
_TYPES = {"player": PLAYER, "players": PLAYERS, "spot": SPOT, "card": CARD, "number": NUMBER}
_NAME = re.compile(r"[^\W\d]\w*")


def declare(names: Names, settings: Settings[str, object]) -> tuple[dict[str, Option], list[Place]]:
    """The options with `settings` applied, and the zones, pots and state."""
    root = names.document.root
    built_ins = {name: built_in(name, names.players, root.span) for name in BUILT_IN}
    names.globals |= built_ins
    names.vocabularies += names.deck.traits.values()
    options = _options(names, settings)
    for section in ("values", "rankings", "steps"):
        for key, node in _entries(names, section):
            with names.findings.collecting():
                entry = definition(section[:-1], key, node)
                _enter(names, entry.kind, key, entry)
                names.vocabularies += [entry.ranking.classes] if entry.ranking else []
    places = [built_ins["stock"].data]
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
    if not _NAME.fullmatch(name):
        hint = "use letters, digits and _, starting with a letter"
        raise problem("bad-name", key.span, f"'{name}' cannot be a name", hint)
    if name in _reserved(kind, entry):
        message = f"'{name}' already has a meaning in the language"
        raise problem("bad-name", key.span, message, "choose another name")
    dotted = f".{name}" if isinstance(entry, Place) else name
    if dotted in names.declared:
        both = (names.declared[dotted][1], key.span)
        first, second = sorted(both, key=lambda span: (names.document.age(span), span.start))
        hint, earlier = "rename one", names.declared[dotted][0]
        if earlier == "option" and first.source is not second.source:
            hint = f"to change the option, write 'set: {{{name}: ...}}'; otherwise rename this"
        raise problem("duplicate", second, f"'{name}' is defined twice", hint, first_defined=first)
    names.declared[dotted] = (kind, key.span)
    if isinstance(entry, Place):
        names.members[name] = entry
    else:
        names.globals[name] = entry


def _reserved(kind: str, entry: Term | Definition | Place) -> list[str]:
    if isinstance(entry, Place):
        return [*BUILT_IN_MEMBERS, "owner"]
    reserved = [*BUILT_IN, *_STARTS_AN_EXPRESSION]
    if kind in ("step", "state"):  # These can start a line.
        reserved += STEP_FORMS
    if isinstance(entry, Definition) and entry.params:
        reserved += functions.BUILT_IN
    return reserved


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


def _header(key: Scalar) -> tuple[Syntax, ...]:
    if _NAME.fullmatch(key.text):
        return Syntax("NAME", key.span, text=key.text), Syntax("absent", key.span)
    return parse(key, "header").parts


def definition(kind: str, key: Scalar, node: Node) -> Definition:
    try:
        name, params = _header(key)
    except RulesError:
        hint = "use letters, digits and _, with what it takes in brackets: total(cards)"
        raise problem("bad-name", key.span, f"'{key.text}' cannot be a name", hint) from None
    seen: dict[str, Syntax] = {}
    for param in params:
        if seen.setdefault(param.text, param) is not param:
            raise problem("duplicate", param.span, f"'{param.text}' is written twice", "rename one")
    if kind == "phase" and seen:
        hint = "drop the brackets, or move this under 'steps' and call it from a phase"
        raise problem("wrong-arguments", params.span, "a phase takes nothing", hint)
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
        message = f"'{key.text}' has no owner to be seen by"
        raise problem("missing-key", key.span, message, "add 'per: player'")
    holds = int(node.text("holds", "0")) or None
    place = Place(kind, key.text, key.span, per, house or node.flag("carries_over"), seen_by, holds, house)
    if kind == "state":
        names.starts[place] = _start(names, key, node)
    type = names.starts[place].type if kind == "state" else NONE
    if place.carries_over and (type.item or type) == SPOT:
        message = "a spot cannot be carried over to the next hand"
        raise problem("wrong-type", key.span, message, "keep its owner")
    _enter(names, kind, key, place if per != "table" else place_term(place, type, key.span))
    return place


def _start(names: Names, key: Scalar, node: Mapping) -> Term:
    written, named = node.scalar("start"), node.scalar("type")
    start = const(0, NUMBER if node.text("type") == "number" else NONE, key.span)
    if written and written.text.lower() in FLAGS:
        start = const(FLAGS[written.text.lower()], FLAG, written.span)
    elif written:
        start = kept(plain(expressions.check_scalar(Scope(names), written)))
    if named:
        types = _TYPES | {name: trait.type for name, trait in names.deck.traits.items()}
        if named.text not in types:
            hint = suggestion(named.text, types)
            raise problem("unknown-name", named.span, f"there is no type '{named.text}'", hint)
        start = fit(start, types[named.text])
    if start.type == NONE:
        hint = "add 'start:', or for one that starts as none a 'type:' such as player"
        raise problem("missing-key", key.span, f"nothing says what '{key.text}' holds", hint)
    if start.type.kind in ("cards", "text", "rule", "many"):
        hint = "state holds a number, a condition, a word, one card or players; more cards go in a zone"
        raise mismatch(start, "something that state can hold", hint=hint)
    return start


def _needs(names: Names) -> None:
    for name, (key, about) in names.document.root.section("needs").entries.items():
        if name in names.globals or name in names.members:
            continue
        if not names.document.is_library:
            message = f"this library needs the game to define '{name}'"
            hint = f"add '{name}': {about.text}" if isinstance(about, Scalar) else f"add '{name}'"
            at = key.span  # Blame the `use` in the game, through however many libraries it leads.
            while at.source.via and names.document.files[names.document.age(at)].is_library:
                at = at.source.via
            names.findings.add(problem("missing-key", at, message, hint, asked_for=key.span))
        _stand_in(names, name, key.span)
