"""Checks a whole document, for one number of players and one setting of its options."""

import re
import sys
from collections.abc import Mapping as Settings
from functools import partial
from numbers import Integral
from typing import TypeVar

from msgspec.structs import replace

from ... import limits
from ...errors import Findings, RulesError, SetupError, problem
from ...reading.document import Document
from ...reading.nodes import Broken, Mapping, Node, Scalar, scalars_in
from ...strings import listing, suggestion
from ..model.aims import HANDS_PER_TABLE
from ..model.declarations import Definition, Per, Place, State, Zone
from ..model.expressions import Choose, Constant, Expression, Function, Local, TableFact, Unknown, within
from ..model.goals import Goal
from ..model.rules import BUILT_IN_BOTS, Names, PlayerCounts, Rules
from ..model.statements import AdviceList, Metric, Statement
from ..model.types import CARD, CARDS, FLAG, NUMBER, PLAYER, PLAYERS
from ..syntax.parser import parse
from .aims import read_aims
from .declared.deck import read_deck
from .declared.declarations import chosen, declare, read_definition
from .declared.settings import with_cards_set
from .declared.teams import read_teams
from .definitions import step_body, value_body
from .entries import entries_of
from .scope import Checker, Scope, sound
from .sort_keys import sort_keys
from .steps.strategies import check_advice
from .values import calls, expressions
from .values.conversions import numeric, whole
from .values.names import OWNERS

_STEP_LINE = re.compile(r"(?m)^[ \t]*[^\s#]")
_P = TypeVar("_P", bound=Place)
_STACK_FRAMES = 25 * limits.CALL_NESTING


def typed_rules(document: Document, players: int | None, settings: Settings[str, object]) -> Rules:
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _STACK_FRAMES))
    root, findings = document.root, Findings(document.findings)
    try:
        _check_length(root)
        as_set, card_settings = with_cards_set(document, settings)
        seats, deck = _seats(document), read_deck(as_set, findings)
        teams = read_teams(root, seats, players := _players(seats, players))
    except RulesError as error:
        raise RulesError(*Findings([*findings, *error.findings]).in_order()) from None
    game = Checker(document, deck, players, teams, findings, value_body, step_body)
    options, places = declare(game, settings)
    scope, player = Scope(game), Local("p", PLAYER)
    copies, extras = _copies(scope, root.section("deck"))
    yes, no = Constant(root.span, FLAG, 1), Constant(root.span, FLAG, 0)
    dealt_in = _optional(scope.having(player), root.section("players").scalar("dealt_in_when"), yes)
    for term in within(dealt_in):
        if isinstance(term, TableFact) and term.name == "dealt_in":
            message = "'dealt_in_when' decides who is in 'dealt_in', so it cannot read that"
            findings.add(problem("circular", term.span, message, "write 'players', which is every seat"))
    goal = chosen(root, "goal", Goal.CHIPS if root.scalar("chips") else Goal.WINS)
    evening = int(root.text("hands_per_table", str(HANDS_PER_TABLE)))
    return Rules(
        document=document,
        read_entries=partial(entries_of, as_set.root),
        seats=seats,
        players=game.players,
        teams=teams,
        spots=int(root.section("players").text("spots", "1")),
        chips=int(root.text("chips", "0")),
        goal=goal,
        options=options,
        card_settings=card_settings,
        deck=deck,
        places=tuple(places),
        starts=game.starts,
        copies=copies,
        own_copies=extras,
        dealt_in=Function("dealt_in", (player,), dealt_in),
        next_dealer=_next_dealer(scope, root.section("players").scalar("next_dealer")),
        ends_when=_optional(scope, root.scalar("ends_when"), no),
        won_by=_won_by(scope),
        phases=_phases(scope),
        strategies=_strategies(scope),
        metrics=(metrics := {name: _metric(scope, name) for name in root.section("metrics").entries}),
        hands_per_table=evening,
        aims={} if document.is_library else read_aims(root, metrics, goal, evening, findings),
        zone_notes=_notes(scope, "zones", [p for p in places if isinstance(p, Zone)], Local("cards", CARDS)),
        state_notes=_notes(scope, "state", [p for p in places if isinstance(p, State)]),
        sort_keys={
            zone: keys for zone in places if isinstance(zone, Zone) and (keys := sort_keys(scope, zone))
        },
        move_notes=_move_notes(scope),
        moves=game.moves,
        probes=game.probes,
        names=_names(game),
        findings=tuple(findings),
    )


def resumed(rules: Rules) -> Checker:
    """A checker that goes on from where that of `rules` ended, and changes nothing of theirs."""
    names = rules.names
    game = Checker(rules.document, rules.deck, rules.players, rules.teams, Findings(), value_body, step_body)
    game.globals, game.members, game.values = dict(names.globals), dict(names.members), dict(names.values)
    game.starts, game.vocabularies = dict(rules.starts), list(names.vocabularies)
    game.incomplete = names.incomplete
    return game


def _check_length(root: Mapping) -> None:
    """Steps that would pass the limit on instructions are refused before they are parsed."""
    lines = 0
    for _, key, step in (*root.section("steps").sections(), *root.section("phases").sections()):
        lines += sum(len(_STEP_LINE.findall(part.text)) for part in scalars_in(step))
        if lines > limits.STEP_LINES:
            message = f"these rules pass the limit of {limits.STEP_LINES:,} lines of steps"
            raise problem("too-large", key.span, message, "put what is repeated into one step or a loop")


def _seats(document: Document) -> PlayerCounts:
    root = document.root
    node = root.section("players")
    examples = {"players": "players: 4", "deck": "use: standard_deck", "phases": "phases:"}
    if not document.is_library and (missing := [key for key in examples if not root.section(key).entries]):
        message = f"this game has no {listing(map(repr, missing), 'or')}"
        hint = f"add {listing(repr(examples[key]) for key in missing)}, or name its base under 'extends'"
        raise problem("missing-key", root.span, message, hint)
    low = int(node.text("min") or node.text("default") or node.text("max", "2"))
    high = int(node.text("max", str(max(low, int(node.text("default", "0"))))))
    seats = PlayerCounts(low, int(node.text("default", str(low))), high)
    if not seats.min <= seats.default <= seats.max:
        at = max(node.entries.values(), key=lambda entry: entry[0].span.source is document.source)[1]
        message = f"the players' min, default and max are {seats.min}, {seats.default} and {seats.max}"
        raise problem("wrong-shape", at.span, message, "put them in rising order")
    if (spots := node.scalar("spots")) and int(spots.text) * seats.max > limits.SET_MEMBERS:
        message = f"with {seats.max} players this passes the limit of {limits.SET_MEMBERS} spots"
        raise problem("too-large", spots.span, message, "allow fewer spots or fewer players")
    return seats


def _players(seats: PlayerCounts, players: int | None) -> int:
    if players is None:
        return seats.default
    if not isinstance(players, Integral) or players not in range(seats.min, seats.max + 1):
        allowed = seats.min if seats.min == seats.max else f"{seats.min} to {seats.max}"
        raise SetupError(f"this game is for {allowed} players, not {players!r}")
    return int(players)


def _optional(scope: Scope, scalar: Scalar | None, default: Expression) -> Expression:
    return expressions.check_scalar(scope, scalar, default.type) if scalar else default


def _next_dealer(scope: Scope, rule: Scalar | None) -> Function[Expression] | None:
    dealt_in = Local("dealt_in", PLAYERS)
    named = rule and expressions.check_scalar(scope.having(dealt_in), rule, PLAYERS)
    return Function("next_dealer", (dealt_in,), named) if named else None


def _won_by(scope: Scope) -> Expression | None:
    """One that tests the condition under which its file's game ends goes when a variant ends by another."""
    document = scope.game.document
    if not (rule := document.root.scalar("won_by")):
        return None
    ending = document.files[document.age(rule.span)].root.text("ends_when").strip()
    if ending in rule.text and ending not in document.root.text("ends_when"):
        return None
    return expressions.check_scalar(scope, rule, PLAYERS)


def _copies(scope: Scope, deck: Mapping) -> tuple[Function[Expression], dict[str, Expression]]:
    """The copies of any card, and of those with a number of their own. `only` strips all but the extras."""
    card, extras, one = Local("card", CARD), deck.section("extras"), whole(deck.span, 1)
    in_deck = _optional(scope.having(card), deck.scalar("only"), Constant(deck.span, FLAG, 1))

    def if_in_deck(written: Scalar | None) -> Expression:
        copies = _optional(scope.having(card), written, one)
        return Choose(copies.span, NUMBER, in_deck, copies, whole(deck.span, 0))

    own = {name: _optional(scope, extras.scalar(name), one) for name in extras.entries}
    own |= {name: if_in_deck(written) for name, written in scope.game.deck.own_copies.items()}
    return Function("copies", (card,), if_in_deck(deck.scalar("copies"))), own


def _phases(scope: Scope) -> dict[str, Statement]:
    phases: dict[str, Statement] = {}
    for name, (key, node) in scope.game.document.root.section("phases").entries.items():
        if isinstance(node, Broken):
            scope.game.incomplete = True
            phases[name] = Unknown(key.span)
        else:
            phases[name] = scope.guarded(key.span, partial(_phase, scope, key, node))
    return phases


def _phase(scope: Scope, key: Scalar, node: Node) -> Statement:
    return calls.run(scope, read_definition("phase", key, node), [], key.span)


def _strategies(scope: Scope) -> dict[str, Function[AdviceList]]:
    section, me = scope.game.document.root.section("strategies"), Local("me", PLAYER)
    scope, strategies = scope.having(me), {}
    for name, (key, _) in section.entries.items():
        if name in BUILT_IN_BOTS or re.search("[,:]", name):
            message = f"a strategy cannot be called '{name}'"
            scope.report(problem("bad-name", key.span, message, "choose another name"))
        texts = section.scalars(name)
        lines = sound(scope.guarded(text.span, partial(check_advice, scope, text)) for text in texts)
        strategies[name] = Function(name, (me,), AdviceList(key.span, lines))
    return strategies


def _metric(scope: Scope, name: str) -> Metric:
    def work(scalar: Scalar) -> Metric:
        written, when = parse(scalar, "metric")
        value = expressions.check(scope, written)
        value = value if value.type == FLAG else numeric(value)
        return Metric(scalar.span, value, expressions.check(scope, when, FLAG) if when else None)

    section = scope.game.document.root.section("metrics")
    scalar = section.scalar(name)
    metric = scope.guarded(scalar.span, partial(work, scalar)) if scalar else Unknown(section.span)
    return metric if isinstance(metric, Metric) else Metric(metric.span, metric)


def _note(scope: Scope, node: Mapping, *params: Local) -> Function[Expression] | None:
    if (note := node.scalar("note")) is None:
        return None
    scope = scope.having(*params)
    return Function("note", params, scope.guarded(note.span, lambda: expressions.template(scope, note)))


def _notes(scope: Scope, section: str, places: list[_P], *params: Local) -> dict[_P, Function[Expression]]:
    entries, notes = scope.game.document.root.section(section), {}
    for place in places:
        owner = [] if place.per == Per.TABLE else [Local("owner", OWNERS[place.per])]
        if note := _note(scope, entries.section(place.name), *params, *owner):
            notes[place] = note
    return notes


def _move_notes(scope: Scope) -> dict[str, Function[Expression]]:
    game, notes = scope.game, dict[str, Function[Expression]]()
    own = None if game.document.is_library else game.document.source  # Others may word unused moves.
    for word, key, node in game.document.root.section("moves").sections():
        note = _note(scope, node, Local("me", PLAYER))
        if word in game.moves:
            notes |= {word: note} if note else {}
            about = " ".join(node.text("about").split())
            game.moves[word] = replace(game.moves[word], says=node.text("says"), about=about)
        elif key.span.source is own and not game.findings.full and not game.may_offer(word, key.span):
            message = f"no question offers the move '{word}'"
            hint = suggestion(word, game.moves) or "offer it in an 'ask'"
            scope.report(problem("unknown-name", key.span, message, hint))
    return notes


def _names(game: Checker) -> Names:
    """What nothing calls is checked last, with arguments of unknown type, and adds no moves to the game."""
    read = frozenset(game.used)
    scope = Scope(replace(game, moves={}, probes={}, values={}, steps={}))
    called = {entry for entry, _ in (*game.values, *game.steps)}
    for entry in game.globals.values():
        if isinstance(entry, Definition) and entry not in called:
            span, call = entry.key.span, calls.run if entry.kind == "step" else calls.apply
            scope.guarded(span, partial(call, scope, entry, [Unknown(span)] * len(entry.params), span))
    used, vocabularies, incomplete = frozenset(game.used), tuple(game.vocabularies), scope.game.incomplete
    return Names(game.globals, game.members, game.declared, used, read, vocabularies, game.values, incomplete)
