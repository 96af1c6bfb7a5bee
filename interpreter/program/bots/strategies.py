"""The routines that answer a question on the spot: at random, or by one of the file's strategies."""

from functools import reduce

from ...language.model.expressions import Function
from ...language.model.statements import LET_IT_PASS, Advice, AdviceList, Pick
from ...language.model.types import NUMBER, ArgumentsType
from ..ir.instructions import HIGHEST, LOWEST, ONE, Const, Expr, Pause, lookup, op
from ..ir.sites import QuestionSite
from ..lower.chance import below
from ..lower.context import AGENTS, PAUSES, Lowering, bot_feature
from ..lower.steps import combinations
from ..lower.steps.questions import AMOUNTS, argument_count, nth_argument, offer_type, offers
from ..lower.values.loops import entries

_FEW_WORDS = 8


def write_bots(cx: Lowering) -> None:
    """`advise` is a bot's answer to the waiting question, for callers outside the hand."""
    layout = cx.layout
    _write_random(cx)
    strategies = {name: _strategy(cx, function) for name, function in cx.rules.strategies.items()}
    with cx.routine("bot", 3) as (bot, player, legal):
        for number, (name, routine) in enumerate(strategies.items(), 1):
            with cx.b.only(bot_feature(name)), cx.b.when(bot.eq(number)):
                cx.b.set(layout.actor[0], player)
                cx.b.set(layout.legal[0], legal)
                if_any = cx.b.call(routine, player)
                with cx.b.when(if_any):
                    cx.b.give(if_any - 1)
                if any(isinstance(site, QuestionSite) and site.is_reaction for site in cx.sites):
                    with cx.b.when((legal >> (passing := layout.words.index(LET_IT_PASS))) & 1):
                        cx.b.give(passing)
        cx.b.give(cx.b.call("at_random", player, legal))
    with cx.routine("choose", 2) as (player, legal):
        with cx.b.only(PAUSES), cx.b.when(layout.bots[player] < 0):
            cx.b.set(layout.actor[0], player)
            cx.b.set(layout.legal[0], legal)
            cx.b.add(Pause())
            cx.b.give(layout.answer[0])
        with cx.b.only(AGENTS), cx.b.when(layout.bots[player] > len(strategies)):
            cx.b.set(layout.actor[0], player)
            cx.b.set(layout.legal[0], legal)
            cx.b.give(cx.b.call("agent", layout.bots[player], player))
        cx.b.give(cx.b.call("bot", layout.bots[player], player, legal))
    with cx.routine("advise", 1) as (bot,):
        cx.b.set(layout.answer[0], cx.b.call("bot", bot, layout.actor[0], layout.legal[0]))


def _write_random(cx: Lowering) -> None:
    with cx.routine("at_random", 2) as (player, legal):
        b, skip = cx.b, cx.b.var(0)
        with b.when(legal & (legal - 1)):
            b.set(skip, below(cx, op("bit_count", legal), player))
        word = b.let(_nth_word(cx, legal, skip))
        for number, type, first, last in offers(cx):
            with b.when(word.eq(number)):
                index = below(cx, argument_count(type, first, last), player)
                b.set(cx.layout.argument[0], nth_argument(cx, type, first, index))
        b.give(word)


def _nth_word(cx: Lowering, legal: Expr, index: Expr) -> Expr:
    """With few words, a table has the members of each set of them, in three bits apiece."""
    if (words := len(cx.layout.words)) <= _FEW_WORDS:
        sets = ([word for word in range(words) if each >> word & 1] for each in range(1 << words))
        table = tuple(sum(word << 3 * n for n, word in enumerate(each)) for each in sets)
        return (lookup(table, legal) >> (index * 3)) & 7
    for k in range(cx.most_answers - 1):
        legal = cx.b.let(legal & (legal - (index > k)))
    return op("low_bit", legal)


def _strategy(cx: Lowering, function: Function[AdviceList]) -> str:
    """A routine that gives one more than the word it picks, or 0 if no line applies."""

    def write(body: AdviceList) -> None:
        cx.b.present.update(cx.locals.values())
        with cx.b.reading():
            for line in body.lines:
                _advice(cx, line)

    return cx.function(function, write)


def _advice(cx: Lowering, term: Advice) -> None:
    words = reduce(int.__or__, (1 << cx.layout.words.index(pick.word) for pick in term.picks), 0)
    with cx.b.when(cx.layout.legal[0] & words), cx.b.when(cx.value(term.condition)):
        for pick in term.picks:
            _pick(cx, pick)


def _pick(cx: Lowering, term: Pick) -> None:
    """An amount is brought within the range offered; among other arguments that would do, chance decides."""
    b, layout, wanted = cx.b, cx.layout, term.wanted
    number, type = layout.words.index(term.word), offer_type(cx.rules.moves[term.word])
    with b.when(layout.legal[0] & (1 << number)):
        found: Expr = ONE
        if type == NUMBER:
            low, high = layout.offers[term.word][0], layout.offers[term.word][1]
            b.set(layout.argument[0], op("max", low, op("min", high, cx.value(wanted))) if wanted else low)
        elif type == AMOUNTS:
            b.set(
                layout.argument[0],
                _at_most(cx, layout.offers[term.word][0], cx.pinned(wanted) if wanted else Const(LOWEST)),
            )
        elif isinstance(type, ArgumentsType) and term.locals:
            found = combinations.pick(cx, term, type)
        elif type:
            among = cx.pinned(wanted) if wanted else b.let(layout.offers[term.word][0])
            found = b.let(argument_count(type, among))
            with b.when(found):
                b.set(layout.argument[0], nth_argument(cx, type, among, below(cx, found, layout.actor[0])))
        with b.when(found):
            b.give(number + 1)


def _at_most(cx: Lowering, amounts: Expr, wanted: Expr) -> Expr:
    """The greatest of the amounts that is no more than `wanted`, or else the least."""
    least, fitting = cx.b.var(HIGHEST), cx.b.var(LOWEST)
    with entries(cx, amounts) as amount:
        cx.b.set(least, op("min", least, amount))
        cx.b.set(fitting, op("select", amount <= wanted, op("max", fitting, amount), fitting))
    return op("max", least, fitting)
