"""A strategy's lines of advice to typed terms."""

from functools import partial

from ..errors import problem
from ..reading.nodes import Scalar
from ..wording import suggestion
from . import expressions
from .conversions import fit, rounded_down
from .scope import Scope
from .syntax import Syntax, parse
from .terms import Local, Term, absent, const, unknown
from .types import CARD, CARDS, FLAG, NUMBER, STEP, UNKNOWN, set_of


def check_advice(scope: Scope, line: Scalar) -> Term:
    """Its arguments are its condition and its moves, in order of preference."""
    picks, when = parse(line, "advice")
    moves = [expressions.guarded(scope, pick, partial(_pick, scope, pick)) for pick in picks]
    condition = expressions.check(scope, when, FLAG) if when else const(1, FLAG, line.span)
    return Term("advice", STEP, line.span, (condition, *moves))


def _pick(scope: Scope, node: Syntax) -> Term:
    """Its argument is an amount, or the offered arguments that the strategy would be content with."""
    word, argument, condition, preference = node
    names, span = scope.names, node.span
    move = names.moves.get(word.text)
    if move is None:
        if names.may_offer(word.text, word.span):
            return unknown(span)
        hint = suggestion(word.text, names.moves) or "offer it in an 'ask'"
        raise problem("unknown-name", word.span, f"no question offers the move '{word.text}'", hint)
    narrows = condition or preference
    if not argument and not narrows:
        return Term("pick", STEP, span, (absent(span),), word.text)
    if move.argument is None or (narrows and (move.argument == NUMBER or argument.kind != "name")):
        hint = f"write just '{word.text}'" + (" and an amount" if move.argument == NUMBER else "")
        if move.argument not in (None, NUMBER):
            hint = f"name its argument first, as in '{word.text} x where ...'"
        raise problem("wrong-arguments", span, f"the move '{word.text}' is not chosen like this", hint)
    if move.argument == NUMBER:
        return Term("pick", STEP, span, (rounded_down(expressions.check(scope, argument)),), word.text)
    if move.argument == UNKNOWN:
        return unknown(span)
    offered = Term("offered", CARDS if move.argument == CARD else set_of(move.argument), span, data=word.text)
    local = Local(argument.text, move.argument)
    if narrows:
        chosen = expressions.narrowed(scope, local, offered, condition, preference)
    else:
        wanted = fit(expressions.check(scope, argument, near=move.argument), offered.type)
        test = Term("has", FLAG, span, (wanted, Term("local", local.type, span, data=local)))
        chosen = Term("filter", offered.type, span, (offered, test), local)
    return Term("pick", STEP, span, (chosen,), word.text)
