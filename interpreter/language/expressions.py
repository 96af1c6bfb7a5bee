"""The syntax of an expression to a typed term. A mistake is reported once, and gives an unknown term."""

from collections.abc import Callable

from .. import limits
from ..errors import RulesError, problem
from ..reading.nodes import Scalar
from . import functions, literals, names
from .conversions import alike, convert, fit, group, kept, mismatch, numeric, plain, rounded_down
from .scope import Scope
from .syntax import Syntax, parse
from .terms import Local, Term, const, unknown
from .types import CARDS, FLAG, NUMBER, UNKNOWN, Type, number


def check(scope: Scope, node: Syntax, want: Type | None = None, near: Type | None = None) -> Term:
    """`want` is the type needed; `near` only helps to tell what a bare word means."""

    def work() -> Term:
        if node.kind == "name":
            term = names.name(scope, node, want or near)
        elif node.kind == "list":
            term = literals.bracketed(scope, node, want or near)
        elif node.kind == "choose":
            term = _choose(scope, node, want or near)
        else:
            term = _EXPRESSIONS[node.kind](scope, node)
        return fit(term, want) if want else term

    return guarded(scope, node, work)


def guarded(scope: Scope, node: Syntax | Scalar, work: Callable[[], Term]) -> Term:
    if scope.names.findings.full:
        scope.names.incomplete = True
        return unknown(node.span)
    scope.names.depth += 1
    try:
        term = work() if scope.names.depth <= limits.CALL_NESTING else None
        if term is None or term.depth > limits.CALL_NESTING:
            message = f"with all that it calls, this passes the limit of nesting {limits.CALL_NESTING} deep"
            raise problem("too-deep", node.span, message, "shorten the chain of values or steps")
        return term
    except RulesError as error:
        scope.names.incomplete = True
        scope.report(error)
        return unknown(node.span)
    finally:
        scope.names.depth -= 1


def check_scalar(scope: Scope, scalar: Scalar, want: Type | None = None) -> Term:
    return guarded(scope, scalar, lambda: check(scope, parse(scalar, "expression")[0], want))


def loop(scope: Scope, node: Syntax, by_turns: bool = False) -> tuple[Local, Term]:
    """`x in group starting with ... where ... with highest ...`: its name, and what that runs through.

    A group is picked before it is put in order, unless `where` is to be tested as each one's turn comes.
    """
    name, over, start, condition, preference, *_ = *node, Syntax("absent", node.span)
    if over.kind == "range":
        ends = tuple(check(scope, end, NUMBER) for end in over)
        source = Term("range", Type("list", of=NUMBER), over.span, ends)
    else:
        source = guarded(scope, over, lambda: group(check(scope, over)))
    local = Local(name.text, source.type.item or UNKNOWN)

    def in_order(members: Term) -> Term:
        if not start or members.unknown:
            return members
        if members.type.kind != "set":
            raise mismatch(members, "a group of players")
        opener = check(scope, start[0], local.type)
        return Term("rotate", Type("list", of=local.type), node.span, (members, opener))

    if by_turns and not preference:
        return local, narrowed(scope, local, in_order(source), condition, preference)
    return local, in_order(narrowed(scope, local, source, condition, preference))


def narrowed(scope: Scope, local: Local, source: Term, condition: Syntax, preference: Syntax) -> Term:
    inner, span = scope.having(local), source.span
    type = Type("list", of=local.type) if source.type.kind == "many" else source.type
    if condition:
        source = Term("filter", type, span, (source, check(inner, condition[0], FLAG)), local)
    if preference:
        source = Term("best", type, span, (source, sort_key(inner, preference[0], preference[1])), local)
    return source


def sort_key(scope: Scope, direction: Syntax, node: Syntax) -> Term:
    """A term that is higher for what is preferred."""
    key = guarded(scope, node, lambda: ordered(check(scope, node)))
    if direction.text == "highest":
        return key
    return Term("-", key.type, key.span, (const(0, NUMBER, key.span), key))


def ordered(term: Term) -> Term:
    if term.type.kind in ("rank", "flag") or (term.type.kind == "set" and term.type.of.kind == "word"):
        return term
    return term if term.type.kind == "word" and not term.type.of.numbers else numeric(term)


def _pair(scope: Scope, left: Syntax, right: Syntax) -> tuple[Term, Term]:
    if left.kind in ("name", "list") and right.kind not in ("name", "list"):
        b = check(scope, right)
        return check(scope, left, near=b.type), b
    a = check(scope, left)
    return a, check(scope, right, near=a.type)


def _compare(scope: Scope, node: Syntax) -> Term:
    a, b = map(plain, _pair(scope, node[0], node[2]))
    for side in (a, b):
        if side.type.kind in ("many", "rule"):
            raise mismatch(side, "one number")
    a, b = alike(a, b)
    if node[1].text not in ("==", "!="):
        a, b = ordered(a), ordered(b)
    elif a.type.kind in ("cards", "list", "text", "rule", "none"):
        raise mismatch(a, "a single thing to compare")
    return Term(node[1].text, FLAG, node.span, (a, b))


def _has(scope: Scope, node: Syntax) -> Term:
    a, b = _pair(scope, node[0], node[1])
    a = numeric(a) if node.kind == "can_be" and a.type.kind not in ("many", "list") else a
    a = group(a)
    if a.type.kind in ("set", "cards"):
        return Term("has", FLAG, node.span, (a, fit(b, a.type.item or UNKNOWN)))
    if a.type.kind == "many" and (wanted := convert(b, number(a.type.places))):
        return Term("has", FLAG, node.span, (a, wanted))
    local = Local("item", a.type.item or UNKNOWN)
    equal = Term("==", FLAG, node.span, alike(Term("local", local.type, node.span, data=local), b))
    matches = Term("filter", Type("list", of=local.type), node.span, (a, equal), local)
    return Term("any", FLAG, node.span, (matches,))


def _arithmetic(scope: Scope, node: Syntax) -> Term:
    a, b = map(plain, _pair(scope, node[0], node[2]))
    return arithmetic(node[1].text, a, b, node)


def arithmetic(op: str, a: Term, b: Term, node: Syntax) -> Term:
    span = node.span
    if a.unknown or b.unknown:
        return unknown(span)
    if op in "+-" and a.type.kind in ("set", "cards", "card", "list"):
        a = fit(a, CARDS) if a.type.kind == "card" else kept(a)
        return Term({"+": "union", "-": "without"}[op], a.type, span, (a, fit(b, a.type)))
    if op == "+" and b.type.kind == "many":
        a, b = b, a
    if op in "+-" and a.type.kind == "many":
        shift = Term("as_many", a.type, span, (fit(b, number(a.type.places)),))
        return Term(op, a.type, span, (a, shift))
    a, b = numeric(a), numeric(b)
    if op == "*":
        return rounded_down(Term(op, number(a.type.places + b.type.places), span, (a, b)), limits.PLACES)
    if op == "^":
        return Term(op, NUMBER, span, (fit(a, NUMBER), fit(b, NUMBER)))
    if op == "/":
        quotient = Term("//", number(limits.PLACES), span, (fit(a, number(limits.PLACES + b.type.places)), b))
        quotient.data = alike(a, b)
        return quotient
    a, b = alike(a, b)
    return Term(op, a.type, span, (a, b))


def _minus(scope: Scope, node: Syntax) -> Term:
    return arithmetic("-", const(0, NUMBER, node.span), plain(check(scope, node[0])), node)


def _logic(scope: Scope, node: Syntax) -> Term:
    op = "not" if node.kind == "negation" else node.kind
    return Term(op, FLAG, node.span, tuple(check(scope, part, FLAG) for part in node))


def _exists(scope: Scope, node: Syntax) -> Term:
    source = plain(check(scope, node[1]))
    if not source.type.item:
        raise mismatch(source, "a group of cards or players")
    found = Term("any", FLAG, node.span, (source,))
    return found if node[0].text == "any" else Term("not", FLAG, node.span, (found,))


def _as_many(term: Term, many: Type) -> Term:
    return convert(term, many) or Term("as_many", many, term.span, (fit(term, number(many.places)),))


def _choose(scope: Scope, node: Syntax, near: Type | None) -> Term:
    if near and near.kind == "word":  # Where a rank is wanted, the 2 of `A if high else 2` is one too.
        sides = check(scope, node[0], near=near), check(scope, node[2], near=near)
        a, b = (convert(side, near) or side for side in sides)
    else:
        a, b = _pair(scope, node[0], node[2])
    a, b = (term if term.type.kind != "list" else kept(term) for term in (a, b))
    condition = check(scope, node[1], FLAG)
    if "many" in (a.type.kind, b.type.kind) and a.type != b.type:
        many = a.type if a.type.kind == "many" else b.type
        a, b = _as_many(a, many), _as_many(b, many)
    a, b = alike(a, b)
    if a.type.kind == "rule":
        raise mismatch(a, "a value")
    return Term("choose", a.type, node.span, (condition, a, b))


def _each(scope: Scope, node: Syntax) -> Term:
    local, source = loop(scope, node[1])
    item = plain(check(scope.having(local), node[0]))
    if item.unknown or source.unknown:
        return unknown(node.span)
    return Term("map", Type("list", of=kept(item).type), node.span, (source, kept(item)), local)


def _selection(scope: Scope, node: Syntax) -> Term:
    source = loop(scope, node)[1]
    return Term(source.op, source.type, node.span, source.args, source.data)


_EXPRESSIONS: dict[str, Callable[[Scope, Syntax], Term]] = {
    "number": lambda scope, node: literals.digits(node.text, node.span),
    "text": lambda scope, node: literals.quoted(scope, node),
    "member": lambda scope, node: names.member(scope, check(scope, node[0]), node[1], node.span),
    "call": lambda scope, node: functions.call(scope, node),
    "selection": _selection,
    "each": _each,
    "exists": _exists,
    "or": _logic,
    "and": _logic,
    "negation": _logic,
    "compare": _compare,
    "has": _has,
    "can_be": _has,
    "arithmetic": _arithmetic,
    "minus": _minus,
    "unread": lambda scope, node: unknown(node.span),
}
