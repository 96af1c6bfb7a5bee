"""Checks a whole document, for one number of players and one setting of its options."""

import sys
from collections.abc import Mapping as Settings
from dataclasses import dataclass, replace
from functools import partial

from .. import limits
from ..errors import Finding, Findings, SetupError, Span, problem, suggestion
from ..reading.document import Document
from ..reading.nodes import Broken, Mapping, Node, Scalar
from . import definitions, expressions, literals
from .conversions import numeric
from .deck import read_deck
from .declarations import declare, definition
from .options import Option
from .scope import Definition, Names, Scope
from .strategies import check_advice
from .syntax import parse
from .terms import Function, Local, Term, absent, const, unknown
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER, STEP, UNKNOWN, Place, Type
from .visibility import check_visibility

BUILT_IN_BOTS = ("random", "search")
_STACK_FRAMES = 25 * limits.CALL_NESTING


@dataclass(frozen=True)
class Seats:
    min: int
    default: int
    max: int


@dataclass(frozen=True, eq=False)
class Rules:
    names: Names
    seats: Seats
    chips: int
    goal: str
    options: dict[str, Option]
    places: list[Place]
    """The stock first."""
    copies: Function
    """How many of a card the deck has, if it is not an extra."""
    extras: dict[str, Term]
    dealt_in: Function
    ends_when: Term
    phases: dict[str, Term]
    strategies: dict[str, Function]
    metrics: dict[str, Term]
    """Each has a value and the condition under which it counts."""
    zone_notes: dict[Place, Function]
    move_notes: dict[str, Function]
    secrets: dict[Place, str]
    """State that comes from hidden cards, and who may know it: its `owner`, or `nobody`."""

    @property
    def players(self) -> int:
        return self.names.players

    def query(self, text: Scalar, want: Type | None = None) -> Term:
        """An expression from outside the rules, in which P1, P2, ... are players."""
        names = replace(self.names, findings=Findings())
        term = expressions.check_scalar(Scope(names, seats=self.players), text, want)
        names.findings.raise_errors()
        return term


def check(
    document: Document, players: int | None = None, settings: Settings[str, object] | None = None
) -> Rules:
    rules = check_leniently(document, players, settings)
    rules.names.findings.raise_errors()
    return rules


def check_leniently(
    document: Document, players: int | None = None, settings: Settings[str, object] | None = None
) -> Rules:
    """Rules that may be wrong: `names.findings` tells. Raises only if checking cannot go on."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_FRAMES))
    root, findings = document.root, Findings(document.findings)
    names = None
    with findings.collecting():
        seats = _seats(document)
        spots = int(root.section("players").text("spots", "1"))
        names = Names(document, read_deck(root.section("deck")), _players(seats, players), spots, findings)
    if names is None:
        findings.raise_errors()
    assert names
    options, places = declare(names, settings or {})
    scope, deck, span = Scope(names), root.section("deck"), root.span
    card, player = Local("card", CARD), Local("p", PLAYER)
    in_deck = _optional(scope.having(card), deck.scalar("only"), const(1, FLAG, span))
    copies = _optional(scope.having(card), deck.scalar("copies"), const(1, NUMBER, span))
    dealt_in = _optional(
        scope.having(player), root.section("players").scalar("dealt_in_when"), const(1, FLAG, span)
    )
    rules = Rules(
        names,
        seats,
        int(root.text("chips", "0")),
        root.text("goal", "chips" if root.scalar("chips") else "wins"),
        options,
        places,
        Function(
            "copies", (card,), Term("choose", NUMBER, copies.span, (in_deck, copies, const(0, NUMBER, span)))
        ),
        {
            n: _optional(scope, deck.section("extras").scalar(n), const(1, NUMBER, span))
            for n in deck.section("extras").entries
        },
        Function("dealt_in", (player,), dealt_in),
        _optional(scope, root.scalar("ends_when"), const(0, FLAG, span)),
        _phases(scope),
        _strategies(scope),
        {name: _metric(scope, name) for name in root.section("metrics").entries},
        _zone_notes(scope, places),
        _move_notes(scope),
        {},
    )
    _check_the_uncalled(scope)
    rules.secrets.update(check_visibility(rules))
    if document.is_library:  # Only its values can be worked out without a game.
        return replace(rules, phases={}, strategies={}, metrics={}, zone_notes={}, move_notes={})
    return rules


def _seats(document: Document) -> Seats:
    root = document.root
    node = root.section("players")
    for key, example in (("players", "players: 4"), ("deck", "use: [standard_deck]"), ("phases", "phases:")):
        if not root.section(key).entries and not document.is_library:
            raise problem("missing-key", root.span, f"this game has no '{key}'", f"add '{example}'")
    low = int(node.text("min") or node.text("default") or node.text("max", "2"))
    high = int(node.text("max", str(max(low, int(node.text("default", "0"))))))
    seats = Seats(low, int(node.text("default", str(low))), high)
    if not seats.min <= seats.default <= seats.max:
        at = max(node.entries.values(), key=lambda entry: entry[0].span.source is document.source)[1]
        message = f"the players' min, default and max are {seats.min}, {seats.default} and {seats.max}"
        raise problem("wrong-shape", at.span, message, "put them in rising order")
    if (spots := node.scalar("spots")) and int(spots.text) * seats.max > limits.SET_MEMBERS:
        message = f"with {seats.max} players this passes the limit of {limits.SET_MEMBERS} spots"
        raise problem("too-large", spots.span, message, "allow fewer spots or fewer players")
    return seats


def _players(seats: Seats, players: int | None) -> int:
    if players is None:
        return seats.default
    if type(players) is not int or not seats.min <= players <= seats.max:
        allowed = seats.min if seats.min == seats.max else f"{seats.min} to {seats.max}"
        raise SetupError(f"this game is for {allowed} players, not {players!r}")
    return players


def _optional(scope: Scope, scalar: Scalar | None, default: Term) -> Term:
    return expressions.check_scalar(scope, scalar, default.type) if scalar else default


def _phases(scope: Scope) -> dict[str, Term]:
    phases = {}
    for name, (key, node) in scope.names.document.root.section("phases").entries.items():
        scope.names.incomplete |= isinstance(node, Broken)
        if not isinstance(node, Broken):
            phases[name] = expressions.guarded(scope, key, partial(_phase, scope, key, node))
    return phases


def _phase(scope: Scope, key: Scalar, node: Node) -> Term:
    return definitions.call(scope, definition("phase", key, node), [], key.span)


def _strategies(scope: Scope) -> dict[str, Function]:
    section, me = scope.names.document.root.section("strategies"), Local("me", PLAYER)
    scope, strategies = scope.having(me), {}
    for name, (key, _) in section.entries.items():
        if name in BUILT_IN_BOTS or "," in name:
            scope.report(
                problem("bad-name", key.span, f"a strategy cannot be called '{name}'", "choose another name")
            )
        lines = [
            expressions.guarded(scope, s, partial(check_advice, scope, s)) for s in section.scalars(name)
        ]
        strategies[name] = Function(name, (me,), Term("block", STEP, key.span, tuple(lines)))
    return strategies


def _metric(scope: Scope, name: str) -> Term:
    section = scope.names.document.root.section("metrics")
    scalar = section.scalar(name)

    def work() -> Term:
        assert scalar
        written, when = parse(scalar, "metric")
        value = expressions.check(scope, written)
        value = value if value.type == FLAG else numeric(value)
        condition = expressions.check(scope, when, FLAG) if when else absent(scalar.span)
        return Term("metric", value.type, scalar.span, (value, condition))

    return expressions.guarded(scope, scalar, work) if scalar else unknown(section.span)


def _note(scope: Scope, node: Mapping, *params: Local) -> Function | None:
    if (note := node.scalar("note")) is None:
        return None
    scope = scope.having(*params)
    return Function("note", params, expressions.guarded(scope, note, lambda: literals.template(scope, note)))


def _zone_notes(scope: Scope, places: list[Place]) -> dict[Place, Function]:
    zones, notes = scope.names.document.root.section("zones"), {}
    for place in places:
        owner = [] if place.per == "table" else [Local("owner", Type(place.per))]
        if place.kind == "zone" and (
            note := _note(scope, zones.section(place.name), Local("cards", CARDS), *owner)
        ):
            notes[place] = note
    return notes


def _move_notes(scope: Scope) -> dict[str, Function]:
    names, notes = scope.names, dict[str, Function]()
    for word, key, node in names.document.root.section("moves").sections():
        note = _note(scope, node, Local("me", PLAYER))
        if word in names.moves:
            notes |= {word: note} if note else {}
        elif key.span.source is names.document.source and not (names.incomplete or names.document.is_library):
            message = f"no question offers the move '{word}'"
            scope.report(problem("unknown-name", key.span, message, suggestion(word, names.moves)))
    return notes


def _check_the_uncalled(scope: Scope) -> None:
    """What nothing calls is checked with arguments of unknown type, and adds no moves to the game."""
    names = scope.names
    scope = Scope(replace(names, moves={}, probes={}, functions={}))
    called = {entry for entry, _ in names.functions}
    for entry in names.globals.values():
        if isinstance(entry, Definition) and entry not in called:
            args = [Term("unknown", UNKNOWN, entry.key.span)] * len(entry.params)
            expressions.guarded(
                scope, entry.key, partial(definitions.call, scope, entry, args, entry.key.span)
            )
    names.incomplete |= scope.names.incomplete


def unused(rules: Rules, used: set[str]) -> list[Finding]:
    """Warnings for what the file itself declares and nothing uses."""
    names, warnings = rules.names, []
    if names.incomplete or names.document.is_library:
        return []
    for (kind, name), span in names.declared.items():
        if span.source is names.document.source and name not in used:
            warnings.append(_unused(names, kind, name, span))
    return warnings


def _unused(names: Names, kind: str, name: str, span: Span) -> Finding:
    inherited = [n for (k, n), s in names.declared.items() if k == kind and s.source is not span.source]
    hint = suggestion(name, inherited, "use it or delete it").replace("'.", "'")
    return Finding("unused", span, f"nothing uses the {kind} '{name.lstrip('.')}'", hint, "warning")
