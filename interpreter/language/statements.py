"""The syntax of steps to typed terms."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .. import limits
from ..errors import problem
from ..reading.nodes import Scalar
from . import expressions, functions, literals
from .conversions import fit, is_stock, kept, mismatch, plain, rounded_down
from .scope import Move, Scope
from .syntax import Syntax, parse_steps
from .terms import Local, Term, absent, const, unknown
from .types import CARD, CARDS, FLAG, NUMBER, PLAYER, PLAYERS, STEP, TEXT, Type


def check_scalar(scope: Scope, scalar: Scalar) -> Term:
    def work() -> Term:
        steps, findings = parse_steps(scalar)
        scope.names.findings += findings
        scope.names.incomplete |= bool(findings)
        return _block(scope, steps)

    return expressions.guarded(scope, scalar, work)


def _step(op: str, node: Syntax, *args: Term, data: object = None) -> Term:
    return Term(op, STEP, node.span, args, data)


def _statement(scope: Scope, node: Syntax) -> Term:
    return expressions.guarded(scope, node, lambda: _STATEMENTS[node.kind](scope, node))


def _block(scope: Scope, node: Syntax) -> Term:
    steps = []
    for line in node:
        if line.kind == "let":
            value = expressions.guarded(scope, line, partial(_let_value, scope, line[1]))
            steps.append(_step("let", line, value, data=Local(line[0].text, value.type, assignable=True)))
            scope = scope.having(steps[-1].data)
        else:
            steps.append(_statement(scope, line))
    return _step("block", node, *steps)


def _let_value(scope: Scope, node: Syntax) -> Term:
    value = kept(plain(expressions.check(scope, node)))
    if value.type.kind == "none":
        message = "'none' alone does not say what this will hold"
        raise problem("wrong-type", node.span, message, "start it with a real value")
    return value


def _branch(scope: Scope, at: Syntax, what: str, body: Term) -> Term:
    """`body`, noted as something that coverage is about."""
    span = at.span.first_line()
    scope.names.probes[span] = what
    return Term("probe", STEP, span, (body,))


def _if(scope: Scope, node: Syntax) -> Term:
    condition, then, otherwise = node
    test = expressions.check(scope, condition, FLAG)
    taken = _branch(scope, condition, "this branch", _block(scope, then))
    if otherwise.kind != "else":
        rest = _step("block", node)
    elif otherwise[0].kind == "if":
        rest = _statement(scope, otherwise[0])
    else:
        rest = _branch(scope, otherwise, "this 'else'", _block(scope, otherwise[0]))
    return _step("if", node, test, taken, rest)


def _guarded(scope: Scope, node: Syntax) -> Term:
    if node[0].kind == "let":
        hint = "write 'let x = a if condition else b'"
        raise problem("syntax", node[1].span, "a 'let' cannot depend on a 'when'", hint)
    taken = _branch(scope, node, "this step", _statement(scope, node[0]))
    return _step("if", node, expressions.check(scope, node[1], FLAG), taken, _step("block", node))


def _for(scope: Scope, node: Syntax) -> Term:
    local, source = expressions.loop(scope, node[0], by_turns=True)
    return _step("for", node, source, _block(replace(scope.having(local), in_loop=True), node[1]), data=local)


def _repeat(scope: Scope, node: Syntax) -> Term:
    body = _block(replace(scope, in_loop=True), node[1])
    if node.kind == "repeat" and node[0]:
        ends = (const(1, NUMBER, node.span), expressions.check(scope, node[0], NUMBER))
        rounds = Term("range", Type("list", of=NUMBER), node.span, ends)
        return _step("for", node, rounds, body, data=Local("", NUMBER))
    condition = expressions.check(scope, node[0], FLAG) if node[0] else const(1, FLAG, node.span)
    return _step("while", node, condition, body)


def _stop(scope: Scope, node: Syntax) -> Term:
    if not scope.in_loop:
        raise problem("syntax", node.span, "there is no loop here to stop", "write 'end step' or 'end phase'")
    return _step("stop", node)


def _ask(scope: Scope, node: Syntax) -> Term:
    player, privately, *moves = node
    answers: dict[str, Term] = {}
    for move in (move for move in moves if move.kind != "unread"):
        word = move[0]
        if (first := answers.get(word.text)) is not None:
            message = f"this question offers '{word.text}' twice"
            hint = "join the two, with an 'if' inside"
            scope.report(problem("duplicate", word.span, message, hint, first_offered=first.span))
        answers[word.text] = expressions.guarded(scope, move, partial(_answer, scope, move))
    asked = expressions.check(scope, player, PLAYER)
    return _step("ask", node, asked, *answers.values(), data=bool(privately))


def _answer(scope: Scope, node: Syntax) -> Term:
    """Its arguments are its condition, what it chooses from, and its steps."""
    word, over, when, *body = node
    condition = expressions.check(scope, when, FLAG) if when else const(1, FLAG, node.span)
    local, source = expressions.loop(scope, over) if over else (None, absent(node.span))
    if local and local.type.places:
        raise mismatch(source, "a group of whole numbers", hint="write 'bet amount from 1 to 10'")
    if local and local.type != NUMBER:
        source = kept(source)
    moves = scope.names.moves
    move = Move(word.text, local.type if local else None, word.span)
    known = moves.get(word.text)
    if known is None or (known.argument and known.argument.kind == "unknown"):
        moves[word.text] = move
    elif known.argument != move.argument and not source.unknown:
        here, elsewhere = (m.argument or "nothing" for m in (move, known))
        message = f"'{word.text}' takes {here} here, but {elsewhere} elsewhere"
        hint = "give one of the two another word"
        raise problem("wrong-type", word.span, message, hint, also_offered=known.span)
    if move.argument == NUMBER and source.op != "range":
        moves[word.text] = replace(moves[word.text], listed=True)
    if len(moves) > limits.SET_MEMBERS:
        message = f"this passes the limit of {limits.SET_MEMBERS} different moves"
        raise problem("too-large", word.span, message, "give one move an argument in place of several")
    inner = scope.having(local) if local else scope
    steps = _block(inner, body[0]) if body else _step("block", node)
    taken = _branch(scope, word, f"the move '{word.text}'", steps)
    return _step("answer", word, condition, source, taken, data=(word.text, local))


def _assign(scope: Scope, node: Syntax) -> Term:
    place, op = expressions.check(replace(scope, assigning=True), node[0]), node[1].text[0]
    value = expressions.check(scope, node[2], near=place.type)
    if place.unknown:
        return unknown(node.span)
    if place.op not in ("state", "score") and not (place.op == "local" and place.data.assignable):
        hint = {
            "chips": "chips only move: write 'pay 5 from p to pot'",
            "pot": "chips only move: write 'pay 5 from p to pot'",
            "zone": "cards only move: write 'deal' or 'move'",
            "active": "write 'out p' to take a player out of the hand",
        }.get(place.op, "only state, a score or a name made by 'let' can change")
        raise problem("read-only", place.span, f"'{place.span.text}' cannot be changed like this", hint)
    if op != "=":
        value = expressions.arithmetic(op, place, plain(value), node)
    return _step("assign", node, place, fit(value, place.type))


def _of_kind(scope: Scope, node: Syntax, wanted: str, example: str, *kinds: str) -> Term:
    def work() -> Term:
        term = expressions.check(scope, node)
        if term.type.kind not in (*kinds, "unknown"):
            hint = f"write something like {example}"
            if term.type == PLAYERS:
                hint = f"go through them with 'for p in {node.span.text}:', and {hint}"
            raise mismatch(term, wanted, hint=hint)
        return term

    return expressions.guarded(scope, node, work)


def _zone(scope: Scope, node: Syntax, stock: bool = True, example: str = "'p.hand'") -> Term:
    zone = _of_kind(scope, node, "a zone", example, "zone")
    if not stock and is_stock(zone):
        hint = "the stock has no order and no faces until it is dealt from: write 'deal 1 to' some zone"
        raise problem("wrong-type", zone.span, "the stock does not fit here", hint)
    return zone


def _deal(scope: Scope, node: Syntax) -> Term:
    """Its arguments are a count, or some cards, or nothing for all; and the zones dealt from and to."""
    count = absent(node.span) if node[0].kind == "all" else expressions.check(scope, node[0], NUMBER)
    source = _zone(scope, node[1]) if node[1] else scope.names.globals["stock"]
    assert isinstance(source, Term)
    return _step("deal", node, count, source, _zone(scope, node[2], stock=False), data=bool(node[3]))


def _move_cards(scope: Scope, node: Syntax) -> Term:
    cards = absent(node.span) if node[0].kind == "all" else expressions.check(scope, node[0])
    if cards and cards.type != CARD:
        cards = fit(cards, CARDS)
    source, target = _zone(scope, node[1]), _zone(scope, node[2])
    op = "deal" if is_stock(source) else "move"  # The stock has no order, so cards leave it by chance.
    return _step(op, node, cards, source, target, data=bool(node[3]))


def _show(scope: Scope, node: Syntax) -> Term:
    example = "'show p.hand', or for one card 'move card from p.hand to p.hand face up'"
    zone = _zone(scope, node[0], stock=False, example=example)
    viewers = expressions.check(scope, node[1], PLAYERS) if node[1] else absent(node.span)
    label = expressions.check(scope, node[2]) if node[2] else absent(node.span)
    if label and label.type.kind != "rank":
        label = Term("text", TEXT, label.span, (literals.printable(label),), ("", ""))
    return _step("show", node, zone, viewers, label)


def _amount(scope: Scope, node: Syntax) -> Term:
    """Chips are whole, so a fraction of one is not paid. Absent means all."""
    return rounded_down(expressions.check(scope, node)) if node and node.kind != "all" else absent(node.span)


def _pay(scope: Scope, node: Syntax) -> Term:
    example = "'pay 5 from p to pot'"
    ends = (_of_kind(scope, end, "a player or a pot", example, "player", "pot") for end in node.parts[1:])
    return _step("pay", node, _amount(scope, node[0]), *ends)


def _split(scope: Scope, node: Syntax) -> Term:
    pot = _of_kind(scope, node[1], "a pot", "'split pot among winners'", "pot")
    return _step("split", node, _amount(scope, node[0]), pot, expressions.check(scope, node[2], PLAYERS))


def _of_players(scope: Scope, node: Syntax) -> Term:
    return _step(node.kind, node, expressions.check(scope, node[0], PLAYERS))


def _say(scope: Scope, node: Syntax) -> Term:
    return _step("say", node, expressions.check(scope, node[0], TEXT))


_STATEMENTS: dict[str, Callable[[Scope, Syntax], Term]] = {
    "if": _if,
    "guarded": _guarded,
    "for": _for,
    "while": _repeat,
    "repeat": _repeat,
    "stop": _stop,
    "end": lambda scope, node: _step("end", node, data=node.text),
    "ask": _ask,
    "assign": _assign,
    "run": lambda scope, node: functions.call(scope, node, as_step=True),
    "deal": _deal,
    "move_cards": _move_cards,
    "show": _show,
    "pay": _pay,
    "split": _split,
    "out": _of_players,
    "win": _of_players,
    "say": _say,
    "unread": lambda scope, node: unknown(node.span),
}
