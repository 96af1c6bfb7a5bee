"""The syntax of an expression to a typed term. A mistake is reported once, and gives an unknown term."""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec.structs import replace

from .... import limits
from ....errors import Span, problem
from ....reading.nodes import Scalar
from ...model import expressions as ex
from ...model import types as ty
from ...model.deck import names_of
from ...model.declarations import Definition
from ...syntax.parser import parse
from ...syntax.tree import Syntax
from ..scope import Scope, new_local
from . import calls, literals, names
from .built_ins import FUNCTIONS, BuiltIn
from .conversions import (
    alike,
    coerce,
    convert,
    group,
    is_empty,
    is_stock,
    kept,
    mismatch,
    negated,
    numeric,
    ordered,
    plain,
    printable,
    rounded_down,
    settled,
    several,
    somewhere,
    whole,
)
from .group_functions import as_groups


def check(
    scope: Scope, node: Syntax, want: ty.Type | None = None, near: ty.Type | None = None, bare: bool = False
) -> ex.Expression:
    """`want` is the type needed; `near` helps to tell what a word means; `bare` state may lack its key."""

    def work() -> ex.Expression:
        if node.kind in _BY_NEIGHBOUR:
            term = _BY_NEIGHBOUR[node.kind](scope, node, want or near)
        else:
            term = _EXPRESSIONS[node.kind](scope, node)
        if isinstance(term, ex.ReadState) and (words := term.state.for_each) and not (term.key or bare):
            hint = f"say which, as in '{(text := node.span.text)}[{(names_of(words) or ['...'])[0]}]'"
            raise problem("wrong-type", node.span, f"there is one '{text}' for each {words.name}", hint)
        return coerce(term, want) if want else term

    return scope.guarded(node.span, work)


def check_scalar(scope: Scope, scalar: Scalar, want: ty.Type | None = None) -> ex.Expression:
    return scope.guarded(scalar.span, lambda: check(scope, parse(scalar, "expression")[0], want))


def condition(scope: Scope, node: Syntax) -> ex.Expression:
    """A condition that is left out always holds."""
    return check(scope, node, ty.FLAG) if node else ex.Constant(node.span, ty.FLAG, 1)


def loop(scope: Scope, node: Syntax, by_turns: bool = False) -> tuple[ex.Local, ex.Expression]:
    """`x in group starting with ... where ... with highest ...`: its name, and what that runs through.

    A group is picked before it is put in order, unless `where` is to be tested as each one's turn comes.
    """
    name, over, start, test, preference, *_ = *node, Syntax("absent", node.span)
    if over.kind == "range":
        source = _range(scope, over)
    else:
        source = scope.guarded(over.span, lambda: group(check(scope, over)))
    local = new_local(name.text, name.span, ty.item_of(source.type) or ty.UNKNOWN)

    def in_order(members: ex.Expression) -> ex.Expression:
        if not start or members.unknown:
            return members
        members = kept(members) if ty.is_member(local.type) else members
        if not isinstance(members.type, ty.SetType):
            raise mismatch(members, "a group of players")
        return ex.Rotated(node.span, ty.ListType(local.type), members, check(scope, start[0], local.type))

    if by_turns and not preference:
        return local, narrowed(scope, local, in_order(source), test, preference)
    return local, in_order(narrowed(scope, local, source, test, preference))


def _range(scope: Scope, node: Syntax) -> ex.Expression:
    return ex.Range(node.span, ty.ListType(ty.NUMBER), *(check(scope, end, ty.NUMBER) for end in node))


def narrowed(
    scope: Scope, local: ex.Local, source: ex.Expression, test: Syntax, preference: Syntax
) -> ex.Expression:
    inner, span = scope.having(local), source.span
    type = ty.ListType(local.type) if isinstance(source.type, ty.ManyType) else source.type
    if test:
        source = ex.Filter(span, type, source, local, check(inner, test[0], ty.FLAG))
    if preference:
        source = ex.Best(span, type, source, local, sort_key(inner, preference[0], preference[1]))
    return source


def sort_key(scope: Scope, direction: Syntax, node: Syntax) -> ex.Expression:
    """A term that is higher for what is preferred."""
    key = scope.guarded(node.span, lambda: ordered(check(scope, node)))
    return key if direction.text == "highest" else negated(key)


def arguments(scope: Scope, call: Syntax) -> list[ex.Expression]:
    args: list[ex.Expression] = []
    own = scope.game.globals.get(call[0].text)
    is_built_in = call[0].text in FUNCTIONS and not (isinstance(own, Definition) and own.params)
    for argument in call[1]:
        is_count = len(args) == 1 and isinstance(args[0].type, ty.SetType)  # As in `shared(cards.kind, n)`.
        args.append(
            check(scope, argument, near=args[0].type if args and is_built_in and not is_count else None)
        )
    return args


def template(scope: Scope, scalar: Scalar) -> ex.Expression:
    """Text with {expressions} in it."""
    holes = []
    for piece in scalar.pieces(r"\{[^{}]+\}|[{}]"):
        if len(piece.text) == 1:
            hint = "write an expression as {total(cards)}"
            raise problem("syntax", piece.span, "this brace has no partner", hint)
        holes.append(printable(check_scalar(scope, literals.inside(piece))))
    around = re.split(r"\{[^{}]+\}", scalar.text.strip().replace("\n", " "))
    return ex.Template(scalar.span, ty.TEXT, tuple(holes), tuple(around))


def _call(scope: Scope, node: Syntax) -> ex.Expression:
    if die := scope.dice.get(node.span):
        return ex.ReadLocal(node.span, die.type, die)
    args = arguments(scope, node)
    match calls.called(scope, node[0], as_step=False):
        case Definition() as definition:
            return calls.apply(scope, definition, args, node.span)
        case BuiltIn() as function:
            if function is FUNCTIONS["leftovers"]:
                args = [_applied_to_cards(scope, arg) for arg in args]
            return function.apply(node[0].text, args, node.span)
    return ex.Unknown(node.span)


def _applied_to_cards(scope: Scope, term: ex.Expression) -> ex.Expression:
    """A value that is passed by name, as it would be if it were given some cards."""
    if not isinstance(term.type, ty.RuleType) or term.type.definition.kind == "step":
        return term
    some = ex.ReadLocal(term.span, ty.CARDS, ex.Local("", ty.CARDS))
    return calls.apply(scope, term.type.definition, [some], term.span)


def _in_row(scope: Scope, node: Syntax) -> ex.Expression:
    row, inside = check(scope, node[0], bare=True), literals.inside(node[1])
    if isinstance(row, ex.ReadState) and (words := row.state.for_each) and not row.key:
        return replace(row, span=node.span, key=check_scalar(scope, inside, ty.WordType(words)))
    number = check_scalar(scope, inside, ty.NUMBER if ty.item_of(row.type) and not row.unknown else None)
    if row.unknown:
        return row
    if not (isinstance(row.type, ty.SetType) and isinstance(zone := row.type.item, ty.ZoneType)):
        hint = "pick from a group with 'first(...)', 'top(...)' or 'x in group where ...'"
        if isinstance(row, ex.ReadState) and not ty.item_of(row.type):
            hint = "to have one for each suit, give the state 'for_each: suit'"
        raise mismatch(row, "a row of zones", hint=hint)
    return ex.InRow(node.span, zone, row, number)


def _by_place(scope: Scope, node: Syntax) -> ex.Expression:
    zone = check(scope, node[0])
    if zone.unknown:
        return zone
    if is_stock(zone) or not isinstance(zone.type, ty.ZoneType):
        hint = "write 'card in p.hand by place', with any 'where' after it; the stock has no order"
        raise mismatch(zone, "a zone whose cards lie in order", hint=hint)
    return ex.ByPlace(node.span, ty.ListType(ty.PlacedType(zone.type.zone)), somewhere(zone))


def _pair(scope: Scope, left: Syntax, right: Syntax) -> tuple[ex.Expression, ex.Expression]:
    if left.kind == "text" or (left.kind in ("name", "list") and right.kind not in ("name", "list", "text")):
        b = check(scope, right)
        return check(scope, left, near=b.type), b
    a = check(scope, left)
    return a, check(scope, right, near=a.type)


def _compare(scope: Scope, node: Syntax) -> ex.Expression:
    pair = _pair(scope, node[0], node[2])
    a, b = (side if ty.is_in_row(side.type) else plain(side) for side in pair)
    for side in (a, b):
        if isinstance(side.type, ty.ManyType | ty.RuleType):
            raise mismatch(side, "one number")
    if {a.type, b.type} == {ty.CARD, ty.CARDS}:
        a, b = coerce(a, ty.CARD), coerce(b, ty.CARD)
    a, b = alike(a, b)
    if node[1].text not in ("==", "!="):
        a, b = ordered(a), ordered(b)
    elif a.type in (ty.CARDS, ty.TEXT, ty.NONE) or isinstance(a.type, ty.ListType):
        raise mismatch(a, "a single thing to compare")
    return ex.Compare(node.span, ty.FLAG, a, b, node[1].text)


def _has(scope: Scope, node: Syntax) -> ex.Expression:
    (a, b), span = _pair(scope, node[0], node[1]), node.span
    is_one = node.kind == "can_be" and not isinstance(a.type, ty.ManyType | ty.ListType)
    a = group(numeric(a) if is_one else a, b.type)
    item = ty.item_of(a.type) or ty.UNKNOWN
    if a.type == ty.CARDS or isinstance(a.type, ty.SetType):
        if not convert(b, item) and (several := convert(b, a.type)):
            return ex.HasAll(span, ty.FLAG, a, several)
        return ex.Has(span, ty.FLAG, a, coerce(b, item))
    if isinstance(a.type, ty.ManyType) and (wanted := convert(b, item)):
        return ex.Has(span, ty.FLAG, a, wanted)
    if item == ty.CARDS:
        raise mismatch(a, "cards", hint="write 'any some in ... where some has card'")
    local = ex.Local("item", item)
    equal = ex.Compare(span, ty.FLAG, *alike(ex.ReadLocal(span, item, local), b), "==")
    return ex.Exists(span, ty.FLAG, ex.Filter(span, ty.ListType(item), a, local, equal))


def _chain(scope: Scope, node: Syntax) -> ex.Expression:
    """`a + b + c` or `a or b or c`, from the left, so that its length is no depth."""
    links = [node]
    while links[-1][0].kind == node.kind:
        links.append(links[-1][0])

    def work(link: Syntax, left: ex.Expression | None) -> ex.Expression:
        if link.kind != "arithmetic":
            a, b = left or check(scope, link[0], ty.FLAG), check(scope, link[1], ty.FLAG)
            return _shallow(ex.Logic(link.span, ty.FLAG, a, b, "and" if link.kind == "and" else "or"))
        a, b = (left, check(scope, link[2], near=left.type)) if left else _pair(scope, link[0], link[2])
        return _shallow(arithmetic(link[1].text, plain(a), settled(b), link.span))

    term = None
    for link in links[:0:-1]:
        term = scope.guarded(link.span, partial(work, link, term))
    return work(node, term)


def _shallow(term: ex.Expression) -> ex.Expression:
    """Far into a chain, `(a - b) + c` becomes `a - (b - c)`, which keeps the tree shallow."""
    if isinstance(term, ex.Logic | ex.Arithmetic) and isinstance(a := term.left, type(term)):
        signs = {a.op, term.op}
        regroups = a.type == term.type and (signs <= {"+", "-"} or signs in ({"and"}, {"or"}))
        if regroups and a.left.depth > max(limits.NESTING, a.right.depth + 1):
            sign = term.op if a.op != "-" else "+" if term.op == "-" else "-"
            return replace(a, span=term.span, right=replace(term, left=a.right, op=sign))
    return term


def arithmetic(sign: str, a: ex.Expression, b: ex.Expression, span: Span) -> ex.Expression:
    if a.unknown or b.unknown:
        return ex.Unknown(span)
    if sign.endswith("of"):
        return ex.Without(span, ty.CARDS, coerce(a, ty.CARDS), coerce(b, ty.CARDS), one_copy=True)
    if sign in "+-":
        return _add("+" if sign == "+" else "-", a, b, span)
    a, b = numeric(a), numeric(b)
    if sign == "*":
        product = ex.Arithmetic(span, ty.NumberType(ty.places_of(a.type) + ty.places_of(b.type)), a, b, "*")
        return rounded_down(product, limits.PLACES)
    if sign == "^":
        return ex.Arithmetic(span, ty.NUMBER, coerce(a, ty.NUMBER), coerce(b, ty.NUMBER), "^")
    if sign == "/":
        scaled = coerce(a, ty.NumberType(limits.PLACES + ty.places_of(b.type)))
        return ex.Quotient(span, ty.NumberType(limits.PLACES), scaled, b, alike(a, b))
    a, b = alike(a, b)
    return ex.Arithmetic(span, a.type, a, b, "mod")


def _add(sign: Literal["+", "-"], a: ex.Expression, b: ex.Expression, span: Span) -> ex.Expression:
    if ty.GROUPS in (a.type, b.type) and sign == "+":
        return ex.Chained(span, ty.GROUPS, as_groups(a), as_groups(b))
    a = coerce(a, ty.PLAYERS) if a.type == ty.TEAM else a
    if is_empty(a) or (ty.is_member(a.type) and ty.item_of(b.type) == a.type):
        a = convert(a, kept(b).type) or a
    if a.type in (ty.CARD, ty.CARDS) or isinstance(a.type, ty.SetType | ty.ListType):
        a = coerce(a, ty.CARDS) if a.type == ty.CARD else kept(a)
        return (ex.Joined if sign == "+" else ex.Without)(span, a.type, a, coerce(b, a.type))
    if sign == "+" and isinstance(b.type, ty.ManyType):
        a, b = b, a
    if isinstance(a.type, ty.ManyType):
        return ex.Arithmetic(
            span, a.type, a, ex.AsMany(span, a.type, coerce(b, ty.NumberType(a.type.places))), sign
        )
    a, b = alike(numeric(a), numeric(b))
    return ex.Arithmetic(span, a.type, a, b, sign)


def _exists(scope: Scope, node: Syntax) -> ex.Expression:
    source = several(check(scope, node[1]))
    if not ty.item_of(source.type):
        raise mismatch(source, "a group of cards or players")
    found = ex.Exists(node.span, ty.FLAG, source)
    return found if node[0].text == "any" else ex.Not(node.span, ty.FLAG, found)


def _as_many(term: ex.Expression, many: ty.ManyType) -> ex.Expression:
    return convert(term, many) or ex.AsMany(term.span, many, coerce(term, ty.NumberType(many.places)))


def _choose(scope: Scope, node: Syntax, near: ty.Type | None) -> ex.Expression:
    if isinstance(near, ty.WordType):  # Where a rank is wanted, the 2 of `A if high else 2` is one too.
        sides = check(scope, node[0], near=near), check(scope, node[2], near=near)
        a, b = (convert(side, near) or side for side in sides)
    else:
        a, b = _pair(scope, node[0], node[2])
    if ty.GROUPS in (a.type, b.type):
        return ex.Choose(node.span, ty.GROUPS, check(scope, node[1], ty.FLAG), as_groups(a), as_groups(b))
    a, b, test = kept(a), kept(b), check(scope, node[1], ty.FLAG)
    if isinstance(many := a.type if isinstance(a.type, ty.ManyType) else b.type, ty.ManyType):
        a, b = _as_many(a, many), _as_many(b, many)
    a, b = alike(a, b)
    if isinstance(a.type, ty.RuleType):
        raise mismatch(a, "a value")
    return ex.Choose(node.span, a.type, test, a, b)


def _each(scope: Scope, node: Syntax) -> ex.Expression:
    local, source = loop(scope, node[1])
    item = plain(check(scope.having(local), node[0]))
    if item.unknown or source.unknown:
        return ex.Unknown(node.span)
    return ex.Each(node.span, ty.ListType(kept(item).type), source, local, kept(item))


def _text(scope: Scope, node: Syntax, near: ty.Type | None) -> ex.Expression:
    return names.quoted(scope, node, near) or replace(template(scope, literals.inside(node)), span=node.span)


_BY_NEIGHBOUR = {"name": names.name, "text": _text, "list": literals.bracketed, "choose": _choose}
_EXPRESSIONS: dict[str, Callable[[Scope, Syntax], ex.Expression]] = {
    "number": lambda scope, node: literals.digits(node.text, node.span),
    "member": lambda scope, node: names.member(scope, check(scope, node[0]), node[1], node.span),
    "call": _call,
    "in_row": _in_row,
    "by_place": _by_place,
    "span": _range,
    "selection": lambda scope, node: replace(loop(scope, node)[1], span=node.span),
    "each": _each,
    "exists": _exists,
    "or": _chain,
    "and": _chain,
    "negation": lambda scope, node: ex.Not(node.span, ty.FLAG, check(scope, node[0], ty.FLAG)),
    "compare": _compare,
    "has": _has,
    "can_be": _has,
    "arithmetic": _chain,
    "minus": lambda scope, node: arithmetic(
        "-", whole(node.span, 0), plain(check(scope, node[0])), node.span
    ),
    "unread": lambda scope, node: ex.Unknown(node.span),
}
