"""Lowers branches, loops, calls and assignments.

A step's routine gives 0, or how far out an `end` inside it reaches.
"""

from .... import limits
from ....language.model import statements as st
from ....language.model.expressions import Expression, Let, OwnFact, ReadLocal, ReadState, Term, Typed
from ....language.model.types import CARDS
from ...ir.instructions import ONE, Block, Const, Expr, If, Load, Only, Set, Store, op
from ...ir.sites import PlayersSite, QuietSite, ScoreSite, StateSite
from ..context import NARRATION, Lowering
from ..values.loops import each, snapshot
from ..values.scalars import place_cell, present, store
from ..values.teams import sharing_a_score, with_partners
from .endings import ends
from .showing import hide

_FEW = 4


def _can_end(cx: Lowering, term: Term) -> bool:
    """Whether an `end` in it reaches beyond its own step."""
    if isinstance(term, st.Run):
        return cx.once((term.function, "ends"), lambda: _can_end(cx, term.function.body))
    if isinstance(term, st.Leave):
        return term.extent > st.Extent.STEP
    return any(_can_end(cx, part) for part in term.parts if not isinstance(part, Typed))


def run(cx: Lowering, term: st.Run) -> None:
    args = [cx.pinned(arg) for arg in term.args]
    result = cx.b.call(cx.function(term.function, cx.step), *args)
    if _can_end(cx, term):
        with cx.b.when(result):
            cx.b.give(result)


def quietly(cx: Lowering, term: st.Quietly) -> None:
    """The quiet is over however the step ends, so it is lifted before each way out too."""
    cx.announce(QuietSite(term.span), 1)
    with cx.b.apart() as step:
        cx.step(term.body)
    with cx.b.apart() as lift:
        cx.announce(QuietSite(term.span), -1)
    cx.b.add_closed(step, lift)


def refuse_reentry(cx: Lowering, term: st.Reentry) -> None:
    message = f"this card's effect is '{term.name}', which is running already"
    cx.fail_when(ONE, term.span, "circular", message, "leave out the cards that have it, with 'where'")


def branch(cx: Lowering, term: st.Branch) -> None:
    test = cx.value(term.test)
    with cx.b.apart() as then:
        cx.step(term.then)
    with cx.b.apart() as otherwise:
        cx.step(term.otherwise)
    either(cx, test, then, otherwise)


def either(cx: Lowering, test: Expr, then: Block, otherwise: Block) -> None:
    """Steps that cannot fail, and store only a few things, do without a branch that may be guessed wrong."""
    b, kept = cx.b, [i for i in then + otherwise if not isinstance(i, Only)]
    is_plain = all(isinstance(i, Store) or (isinstance(i, Set) and not i.var.mutable) for i in kept)
    if isinstance(test, Const) or not is_plain or not 0 < sum(isinstance(i, Store) for i in kept) <= _FEW:
        b.branch(test, then, otherwise)
        return
    test = b.let(test)
    for is_taken, side in ((test, then), (test.eq(0), otherwise)):
        for i in side:
            match i:
                case Store(cell, value):
                    b.set(cell, op("select", is_taken, value, cell))
                case Only(feature, body):
                    b.add(Only(feature, [If(is_taken, body)]))
                case _:
                    b.add(i)


def for_each(cx: Lowering, term: st.ForEach) -> None:
    """Each round of a loop tells more of what the loop goes by, so each is a disclosure if the loop is."""
    with each(cx, term.source, moving=True) as cx.locals[term.local]:
        cx.step(term.body)
        cx.note_disclosure(term)


def repeat_while(cx: Lowering, term: st.While) -> None:
    rounds = cx.b.var(0)
    with cx.b.loop(None, cx.step_limit(term.span.first_line(), ends(term)), rounds):
        cx.b.leave_unless(cx.value(term.test))
        cx.b.bump(rounds)
        cx.step(term.body)
        cx.note_disclosure(term)


def _kept(cx: Lowering, term: Expression) -> Expr:
    return snapshot(cx, cx.value(term)) if term.type == CARDS else cx.value(term)


def let(cx: Lowering, term: Let) -> None:
    value = term.value
    cx.locals[term.local] = cx.b.var(_kept(cx, value)) if term.local.assignable else cx.pinned(value)


def assign(cx: Lowering, term: st.Assign) -> None:
    place, value = term.place, _kept(cx, term.value)
    if isinstance(place, OwnFact):
        _score(cx, term, present(cx, place.of), cx.b.let(value))
        return
    target = cx.locals[place.local] if isinstance(place, ReadLocal) else place_cell(cx, place)
    if isinstance(place, ReadState) and isinstance(target, Load):
        if not place.state.quiet:
            cx.announce(StateSite(term.span), target.address)
        if place.state in cx.layout.shown:
            cells = cx.layout.places[place.state]
            hide(cx, place.state, (target.address - cells.base) // (cells.stride * place.state.width))
    if isinstance(place, ReadLocal):
        cx.b.set(target, value)
    else:
        store(cx, place, value)


def _score(cx: Lowering, term: st.Assign, scorer: Expr, score: Expr) -> None:
    message, hint = f"this score grows too large: it passes the limit of {limits.CHIPS:,}", "score less"
    cx.fail_when((score > limits.CHIPS) | (score < -limits.CHIPS), term.span, "overflow", message, hint)
    with sharing_a_score(cx, scorer) as player:
        with cx.b.only(NARRATION):
            reason = cx.value(term.reason) if term.reason else -1
            cx.announce(ScoreSite(term.span), player, score - cx.layout.score[player], reason)
        cx.b.set(cx.layout.score[player], score)


def out(cx: Lowering, term: st.Out) -> None:
    active = cx.layout.active[0]
    leaving = cx.b.let(cx.value(term.players) & active)
    cx.b.set(active, active ^ leaving)
    cx.announce(PlayersSite(term.span, "out"), leaving)


def win(cx: Lowering, term: st.Win) -> None:
    cx.names_winners = True
    winners = cx.layout.winners[0]
    joining = cx.b.let(with_partners(cx, cx.value(term.players)) & (winners ^ -1))
    cx.b.set(winners, winners | joining)
    cx.announce(PlayersSite(term.span, "win"), joining)


def lose(cx: Lowering, term: st.Lose) -> None:
    cx.names_losers = True
    winners, losers = cx.layout.winners[0], cx.layout.losers[0]
    losing = cx.b.let(with_partners(cx, cx.value(term.players)))
    cx.announce(PlayersSite(term.span, "lose"), losing & (winners | (losers ^ -1)))
    cx.b.set(winners, winners & (losing ^ -1))
    cx.b.set(losers, losers | losing)
