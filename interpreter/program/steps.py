"""Lowers blocks, loops, calls, assignments and announcements.

A step's routine gives 0, or how far out an `end` inside it reaches.
"""

from .. import limits
from ..language.terms import Function, Term
from .instructions import Break, Expr
from .loops import each, snapshot
from .lowering import COVERAGE, NARRATION, Lowering, lowers
from .values import inlines, place_cell

END = {"step": 0, "phase": 1, "hand": 2}


def _can_end(cx: Lowering, term: Term) -> bool:
    if term.op == "call":
        return term.type.kind == "step" and cx.once((term.data, "ends"), lambda: _can_end(cx, term.data.body))
    return bool(END[term.data]) if term.op == "end" else any(_can_end(cx, arg) for arg in term.args)


def step_routine(cx: Lowering, function: Function) -> str:
    return cx.function(function, write=cx.step)


def announce(cx: Lowering, kind: str, term: Term, *args: Expr | int, data: object = None) -> None:
    with cx.b.only(NARRATION):
        cx.b.emit(cx.site(kind, term.span, data=data), *args)


@lowers("call")
def _call(cx: Lowering, term: Term) -> Expr:
    is_step = term.type.kind == "step"
    if not is_step and inlines(cx, term.data):
        return cx.value(cx.inline(term))
    args = [cx.pinned(arg) for arg in term.args]
    result = cx.b.call(step_routine(cx, term.data) if is_step else cx.function(term.data), *args)
    if _can_end(cx, term):
        with cx.b.when(result):
            cx.b.give(result)
    return result


@lowers("block")
def _block(cx: Lowering, term: Term) -> None:
    for step in term.args:
        cx.step(step)


@lowers("probe")
def _probe(cx: Lowering, term: Term) -> None:
    if (index := cx.layout.probes.get(term.span)) is not None:
        with cx.b.only(COVERAGE):
            cx.b.set(cx.layout.reached[index], 1)
    _block(cx, term)


@lowers("if")
def _if(cx: Lowering, term: Term) -> None:
    test, branches = cx.value(term.args[0]), []
    for arg in term.args[1:]:
        with cx.b.apart() as branch:
            cx.step(arg)
        branches.append(branch)
    cx.b.branch(test, *branches)


@lowers("for")
def _for(cx: Lowering, term: Term) -> None:
    with each(cx, term.args[0], moving=True) as cx.locals[term.data]:
        cx.step(term.args[1])


@lowers("while")
def _while(cx: Lowering, term: Term) -> None:
    with cx.b.loop(None, cx.step_limit(term.span.first_line())):
        cx.b.leave_unless(cx.value(term.args[0]))
        cx.step(term.args[1])


@lowers("stop")
def _stop(cx: Lowering, term: Term) -> None:
    cx.b.add(Break())


@lowers("end")
def _end(cx: Lowering, term: Term) -> None:
    cx.b.give(END[term.data])


def _kept(cx: Lowering, term: Term) -> Expr:
    return snapshot(cx, cx.value(term)) if term.type.kind == "cards" else cx.value(term)


@lowers("let")
def _let(cx: Lowering, term: Term) -> None:
    value = term.args[0]
    cx.locals[term.data] = cx.b.var(_kept(cx, value)) if term.data.assignable else cx.pinned(value)


@lowers("assign")
def _assign(cx: Lowering, term: Term) -> None:
    place, value = term.args[0], _kept(cx, term.args[1])
    target = cx.locals[place.data] if place.op == "local" else place_cell(cx, place)
    if place.op == "score":
        value = cx.b.let(value)
        message, hint = "this score grows too large to hold", "keep it under a million million"
        cx.fail_when((value > limits.CHIPS) | (value < -limits.CHIPS), term.span, "overflow", message, hint)
        announce(cx, "score", term, cx.value(place.args[0]), value - target)
    cx.b.set(target, value)


@lowers("out")
def _out(cx: Lowering, term: Term) -> None:
    active = cx.layout.active[0]
    leaving = cx.b.let(cx.value(term.args[0]) & active)
    cx.b.set(active, active ^ leaving)
    announce(cx, "out", term, leaving)


@lowers("win")
def _win(cx: Lowering, term: Term) -> None:
    cx.names_winners = True
    winners = cx.layout.winners[0]
    joining = cx.b.let(cx.value(term.args[0]) & (winners ^ -1))
    cx.b.set(winners, winners | joining)
    announce(cx, "win", term, joining)


@lowers("say")
def _say(cx: Lowering, term: Term) -> None:
    with cx.b.only(NARRATION):
        announce(cx, "say", term, cx.value(term.args[0]))
