"""Calls, and the typing rule of each built-in function."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from ..errors import RulesError, Span, problem
from ..wording import did_you_mean
from . import definitions, expressions
from .conversions import alike, checked_set, fit, group, is_stock, mismatch, numeric, plain, rounded_down
from .scope import Definition, Scope
from .syntax import Syntax
from .syntax_errors import FOREIGN_STEPS, STEP_FORMS
from .terms import Term, absent, const, unknown
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER, PLAYERS, TEXT, Type, number


def call(scope: Scope, node: Syntax, as_step: bool = False) -> Term:
    name, span = node[0].text, node.span
    args: list[Term] = []
    for argument in node[1]:
        near = args[0].type if args and name in BUILT_IN else None
        args.append(expressions.check(scope, argument, near=near))
    local = scope.locals.get(name)
    if local and local.type.kind == "unknown" and name not in BUILT_IN:
        return unknown(span)
    found = local.type.of if local and local.type.kind == "rule" else scope.names.globals.get(name)
    if isinstance(found, Definition) and (found.params or as_step or name not in BUILT_IN):
        scope.names.used.add(found.name)
        if as_step and found.kind != "step":
            raise problem("wrong-type", node[0].span, f"'{name}' is a value, not a step", "use it in a step")
        if found.kind == "step" and not as_step:
            hint = "put it on a line of its own"
            raise problem("wrong-type", node[0].span, f"'{name}' is a step, not a value", hint)
        return definitions.call(scope, found, args, span)
    if name in BUILT_IN and not as_step:
        function = BUILT_IN[name]
        if not function.least <= len(args) <= function.most:
            message = f"'{name}' is not used like this"
            raise problem("wrong-arguments", span, message, f"write {function.usage}")
        return unknown(span) if any(arg.unknown for arg in args) else function.check(name, span, *args)
    if isinstance(found, Term) and found.unknown:
        scope.names.incomplete |= as_step
        return unknown(span)
    raise _not_callable(scope, node[0], as_step)


_FOREIGN = FOREIGN_STEPS | {
    "len": "write 'count'",
    "size": "write 'count'",
    "floor": "write 'round_down'",
    "ceil": "write 'round_up'",
    "round": "write 'round_down' or 'round_up'",
    "last": "write 'top'",
    "random": "luck comes from the cards; a strategy has 'chance(0.5)'",
}


def _not_callable(scope: Scope, name: Syntax, as_step: bool) -> RulesError:
    names, kind = scope.names, "step" if as_step else "value"
    known = [n for n, local in scope.locals.items() if local.type.kind in ("rule", "unknown")]
    defined = [entry for entry in names.globals.values() if isinstance(entry, Definition)]
    known += [entry.name for entry in defined if (entry.kind == "step") == as_step]
    known += [n for n, term in names.globals.items() if isinstance(term, Term) and term.unknown]
    known += STEP_FORMS if as_step else BUILT_IN
    hint = _FOREIGN.get(name.text) or did_you_mean(name.text, known) or f"define it under '{kind}s'"
    if as_step and name.text in names.document.root.section("phases").entries:
        hint = "a phase runs in its turn: move what both need under 'steps'"
    elif not as_step and (name.text in scope.locals or name.text in names.globals):
        hint = f"'{name.text}' takes nothing in brackets; to multiply, write '*'"
    return scope.unknown_name(name.text, name.span, f"there is no {kind} named '{name.text}' to call", hint)


def _count(name: str, span: Span, source: Term) -> Term:
    return Term(name, NUMBER, span, (group(source),))


def _sum(name: str, span: Span, source: Term) -> Term:
    source = group(source)
    item = source.type.item
    if source.op == "map" and item and item.kind == "many":
        if source.args[0].type != CARDS or not _from_table(source.args[1]):
            hint = "write sum(points(card) for card in cards), where points is a card table"
            message = "only a card table's values can be added up in several ways"
            raise problem("wrong-type", span, message, hint)
        return Term(name, item, span, (source,))
    if source.op == "map":
        added = numeric(source.args[1])
        source = Term("map", Type("list", of=added.type), span, (source.args[0], added), source.data)
    elif not item or item.kind != "number":
        raise mismatch(source, "a number for each", hint="write 'sum(points(card) for card in cards)'")
    return Term(name, source.type.item or NUMBER, span, (source,))


def _from_table(term: Term) -> bool:
    return term.op == "call" and (term.data.body.op == "table" or _from_table(term.data.body))


def _extreme(name: str, span: Span, source: Term, count: Term | None = None) -> Term:
    source = group(source)
    item = source.type.item or NUMBER
    if count is not None:
        if name != "highest" or source.type.kind != "set" or item.kind != "word":
            raise mismatch(source, "a trait of some cards", hint="write 'highest(cards.rank, 3)'")
        return Term("highest_few", source.type, span, (source, fit(count, NUMBER)))
    if item.kind not in ("number", "word", "rank"):
        hint = f"say by what: '{name}(card.rank for card in cards)', or 'p in active with {name} p.chips'"
        raise problem("wrong-type", source.span, f"this is {source.type}, with no {name}", hint)
    return Term(name, item, span, (source,))


def _least_or_most(name: str, span: Span, *args: Term) -> Term:
    def pair(a: Term, b: Term) -> Term:
        a, b = alike(numeric(a), numeric(b))
        return Term(name, a.type, span, (a, b))

    return reduce(pair, args)


def _negated(term: Term) -> Term:
    return Term("-", term.type, term.span, (const(0, NUMBER, term.span), term))


def _abs(name: str, span: Span, value: Term) -> Term:
    return Term(name, numeric(value).type, span, (numeric(value),))


def _round(name: str, span: Span, value: Term) -> Term:
    sign = _negated if name == "round_up" else lambda term: term
    if value.op == "//" and value.data:  # Straight from the operands, so that 1 / 3 * 3 loses nothing.
        return sign(Term("//", NUMBER, span, (sign(value.data[0]), value.data[1])))
    return sign(rounded_down(sign(numeric(value))))


def _one(name: str, span: Span, source: Term) -> Term:
    if is_stock(source):
        message = "the stock has no order until it is dealt from"
        raise problem("wrong-type", span, message, "write 'deal 1 to' some zone")
    source = fit(source, CARDS) if name == "top" else group(source)
    item = source.type.item or CARD
    if item.kind not in ("card", "player", "spot", "word", "number"):
        raise mismatch(source, "cards, players or numbers")
    return Term(name, item, span, (source,))


def _place(name: str, span: Span, item: Term, source: Term) -> Term:
    source = group(source)
    return Term(name, NUMBER, span, (fit(item, source.type.item or NUMBER), source))


def _shared(name: str, span: Span, traits: Term, count: Term) -> Term:
    if traits.op != "traits":
        raise mismatch(traits, "a trait of some cards", hint="write 'shared(cards.rank, 2)'")
    return Term(name, traits.type, span, (traits.args[0], fit(count, NUMBER)))


def _runs(name: str, span: Span, values: Term, length: Term, low: Term | None = None) -> Term:
    item = values.type.item
    if not item or item.kind != "word":
        raise mismatch(values, "a trait of some cards", hint="write 'runs(cards.rank, 5)'")
    type = checked_set(item, values)
    also_lowest = fit(low, item) if low else absent(span)
    return Term(name, type, span, (fit(values, type), fit(length, NUMBER), also_lowest))


def _face_up(name: str, span: Span, zone: Term) -> Term:
    if zone.type.kind != "zone":
        raise mismatch(zone, "a zone", hint="write 'face_up(p.hand)'")
    return Term(name, CARDS, span, (zone,))


def _neighbour(name: str, span: Span, player: Term, seats: Term | None = None) -> Term:
    seats = fit(seats, NUMBER) if seats else const(1, NUMBER, span)
    to_the_left = seats if name == "left_of" else _negated(seats)
    return Term("left_of", PLAYER, span, (fit(player, PLAYER), to_the_left))


def _next_after(name: str, span: Span, player: Term, among: Term) -> Term:
    opener = _neighbour("left_of", span, player)
    order = Term("rotate", Type("list", of=PLAYER), span, (fit(among, PLAYERS), opener))
    return Term("first", PLAYER, span, (order,))


def _chance(name: str, span: Span, odds: Term) -> Term:
    return Term(name, FLAG, span, (fit(rounded_down(plain(odds), 6), number(6)),))


def _why(name: str, span: Span, a: Term, b: Term) -> Term:
    """A value that gives a number serves as a ranking too."""
    if a.type.kind == "rank":
        return Term(name, TEXT, span, (a, fit(b, a.type)))
    pair = alike(numeric(a), numeric(b))
    ends = tuple(Term(end, pair[0].type, span, pair) for end in ("max", "min"))
    tie = Term("text", TEXT, span, data=("a tie",))
    beats = Term("text", TEXT, span, ends, ("", " beats ", ""))
    return Term("choose", TEXT, span, (Term("==", FLAG, span, pair), tie, beats))


@dataclass(frozen=True)
class _BuiltIn:
    usage: str
    least: int
    most: int
    check: Callable[..., Term]


BUILT_IN = {
    "count": _BuiltIn("count(cards)", 1, 1, _count),
    "sum": _BuiltIn("sum(points(card) for card in cards)", 1, 1, _sum),
    "highest": _BuiltIn("highest(p.chips for p in active) or highest(cards.rank, 3)", 1, 2, _extreme),
    "lowest": _BuiltIn("lowest(p.chips for p in active)", 1, 1, _extreme),
    "min": _BuiltIn("min(a, b)", 2, 50, _least_or_most),
    "max": _BuiltIn("max(a, b)", 2, 50, _least_or_most),
    "abs": _BuiltIn("abs(number)", 1, 1, _abs),
    "round_down": _BuiltIn("round_down(number)", 1, 1, _round),
    "round_up": _BuiltIn("round_up(number)", 1, 1, _round),
    "first": _BuiltIn("first(active)", 1, 1, _one),
    "top": _BuiltIn("top(pile)", 1, 1, _one),
    "place": _BuiltIn("place(total, [21 20 19])", 2, 2, _place),
    "shared": _BuiltIn("shared(cards.rank, 2)", 2, 2, _shared),
    "runs": _BuiltIn("runs(cards.rank, 5) or runs(cards.rank, 5, A)", 2, 3, _runs),
    "face_up": _BuiltIn("face_up(p.hand)", 1, 1, _face_up),
    "left_of": _BuiltIn("left_of(p) or left_of(p, 2)", 1, 2, _neighbour),
    "right_of": _BuiltIn("right_of(p) or right_of(p, 2)", 1, 2, _neighbour),
    "next_after": _BuiltIn("next_after(p, active)", 2, 2, _next_after),
    "chance": _BuiltIn("chance(0.1)", 1, 1, _chance),
    "why": _BuiltIn("why(ranking(a), ranking(b))", 2, 2, _why),
}
