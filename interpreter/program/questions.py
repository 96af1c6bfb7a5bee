"""Lowers `ask`, and the bots that answer it.

A question works out the set of legal words, and for each word with an argument what it offers.
Unless just one answer is possible, the routine `choose` gives a word and leaves its argument in a
cell, by pausing for a person or by running a bot on the spot.
"""

from collections.abc import Iterator
from functools import reduce

from .. import limits
from ..language.scope import Move
from ..language.terms import Function, Term
from ..language.types import CARD, NUMBER, PLAYER, Type
from .chance import below
from .instructions import HIGHEST, LOWEST, ONE, ZERO, Block, Const, Expr, Pause, op
from .layout import CARDS, FACE_MASK, cell
from .loops import each, entries, width
from .lowering import PAUSES, TALLIES, Lowering, bot_feature, lowers
from .steps import announce
from .values import present

AMOUNTS = Type("list", of=NUMBER)
"""How an offer of amounts is kept when they are not a plain range: like cards, a count and then each."""


def offer_type(move: Move) -> Type | None:
    return AMOUNTS if move.listed else move.argument


def _offer(cx: Lowering, word: str, source: Term) -> None:
    offer, b, type = cx.layout.offers[word], cx.b, offer_type(cx.rules.names.moves[word])
    if type == NUMBER:
        low, high = map(cx.pinned, source.args)
        cx.checked("+", cx.checked("-", high, low, source.span), ONE, source.span)
        b.set(offer[0], low)
        b.set(offer[1], high)
    elif type == AMOUNTS or (type == CARD and cx.layout.has_twins):
        b.set(offer[0], _distinct(cx, source, limits.LISTED_AMOUNTS if type == AMOUNTS else cx.layout.room))
    else:
        b.set(offer[0], cx.value(source))


def _distinct(cx: Lowering, source: Term, most: int) -> Expr:
    """The address of a count and then the group's items, each once."""
    b, kept = cx.b, cx.layout.new(1, most + 1, CARDS).address()
    b.set(cell(kept), 0)
    with each(cx, source) as item:
        is_new = b.var(1)
        with entries(cx, kept) as entry:
            b.set(is_new, op("and", is_new, entry.ne(item)))
        with b.when(is_new):
            message = f"this offers more than the limit of {most} amounts"
            hint = "offer a plain range, as in 'bet amount from 1 to 1000'"
            cx.fail_when(cell(kept) >= most, source.span, "too-large", message, hint)
            b.bump(cell(kept))
            b.set(cell(kept + cell(kept)), item)
    return kept


def argument_count(type: Type, first: Expr, last: Expr = ZERO) -> Expr:
    """How many arguments an offer holds."""
    if type == NUMBER:
        return op("max", last - first + 1, 0)
    return cell(first) if type in (CARD, AMOUNTS) else op("bit_count", first)


def nth_argument(cx: Lowering, type: Type, first: Expr, index: Expr) -> Expr:
    if type == NUMBER:
        return first + index
    if type in (CARD, AMOUNTS):
        return cell(first + index + 1) & (FACE_MASK if type == CARD else -1)
    rest = cx.b.var(first)
    with cx.b.counting(0, index, width(cx, type)):
        cx.b.set(rest, rest & (rest - 1))
    return op("low_bit", rest)


def offers(cx: Lowering) -> Iterator[tuple[int, Type, Expr, Expr]]:
    """Each word that takes an argument: its number, that argument's type, and its offer's two cells."""
    for word, offer in cx.layout.offers.items():
        type = offer_type(cx.rules.names.moves[word])
        assert type
        yield cx.layout.words.index(word), type, offer[0], offer[1]


@lowers("ask")
def _ask(cx: Lowering, term: Term) -> None:
    b, layout, answers = cx.b, cx.layout, term.args[1:]
    cx.most_answers = max(cx.most_answers, len(answers))
    player, legal, several = present(cx, term.args[0]), b.var(0), b.var(0)
    numbers = [layout.words.index(answer.data[0]) for answer in answers]
    for number, answer in zip(numbers, answers, strict=True):
        (condition, source, _), word = answer.args, answer.data[0]
        allowed, type = cx.value(condition), offer_type(cx.rules.names.moves[word])
        if not type:
            b.set(legal, legal | (allowed << number))
            continue
        with b.when(allowed):
            _offer(cx, word, source)
            offer = layout.offers[word]
            count = b.let(argument_count(type, offer[0], offer[1]))
            b.set(legal, legal | ((count > 0) << number))
            b.set(several, several | (count > 1))
            with b.when(count.eq(1)):
                b.set(layout.argument[0], nth_argument(cx, type, offer[0], ZERO))
    span, hint = term.span.first_line(), "add a move with no condition, or skip this player"
    cx.fail_when(
        legal.eq(0), span, "no-legal-move", "{0} is asked, but has no legal move", hint, (player, PLAYER)
    )
    decides = b.let((several | (legal & (legal - 1))).ne(0))
    chosen = b.var(op("low_bit", legal))
    with b.when(decides):
        with b.only(PAUSES):
            b.set(layout.site[0], cx.site("question", span, data=tuple(answer.data[0] for answer in answers)))
        b.set(chosen, b.call("choose", player, legal))
        with b.only(TALLIES):
            b.bump(layout.move_counts[chosen])
    announce(cx, "move", term, player, chosen, layout.argument[0], decides, data=term.data)
    rest: Block = []
    for number, answer in reversed(list(zip(numbers, answers, strict=True))):
        with b.apart() as chain:
            with b.apart() as steps:
                if local := answer.data[1]:
                    cx.locals[local] = b.let(layout.argument[0])
                cx.step(answer.args[2])
            b.branch(chosen.eq(number) if answer is not answers[-1] else ONE, steps, rest)
        rest = chain
    b.block += rest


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
        cx.b.give(cx.b.call("at_random", player, legal))
    with cx.routine("choose", 2) as (player, legal):
        with cx.b.only(PAUSES), cx.b.when(layout.bots[player] < 0):
            cx.b.set(layout.actor[0], player)
            cx.b.set(layout.legal[0], legal)
            cx.b.add(Pause())
            cx.b.give(layout.answer[0])
        cx.b.give(cx.b.call("bot", layout.bots[player], player, legal))
    with cx.routine("advise", 1) as (bot,):
        cx.b.set(layout.answer[0], cx.b.call("bot", bot, layout.actor[0], layout.legal[0]))


def _write_random(cx: Lowering) -> None:
    with cx.routine("at_random", 2) as (player, legal):
        b, rest = cx.b, cx.b.var(legal)
        with b.when(legal & (legal - 1)):
            skip = below(cx, op("bit_count", legal), player)
            for k in range(cx.most_answers - 1):
                b.set(rest, rest & (rest - (skip > k)))
        word = b.let(op("low_bit", rest))
        for number, type, first, last in offers(cx):
            with b.when(word.eq(number)):
                index = below(cx, argument_count(type, first, last), player)
                b.set(cx.layout.argument[0], nth_argument(cx, type, first, index))
        b.give(word)


def _strategy(cx: Lowering, function: Function) -> str:
    """A routine that gives one more than the word it picks, or 0 if no line applies."""

    def write(body: Term) -> None:
        cx.b.present.update(cx.locals.values())
        cx.step(body)

    return cx.function(function, write=write)


@lowers("advice")
def _advice(cx: Lowering, term: Term) -> None:
    condition, *picks = term.args
    words = reduce(int.__or__, (1 << cx.layout.words.index(pick.data) for pick in picks))
    with cx.b.when(cx.layout.legal[0] & words), cx.b.when(cx.value(condition)):
        for pick in picks:
            cx.step(pick)


@lowers("pick")
def _pick(cx: Lowering, term: Term) -> None:
    """An amount is brought within the range offered; among other arguments that would do, chance decides."""
    b, layout, wanted = cx.b, cx.layout, term.args[0]
    number, type = layout.words.index(term.data), offer_type(cx.rules.names.moves[term.data])
    with b.when(layout.legal[0] & (1 << number)):
        found: Expr = ONE
        if type == NUMBER:
            low, high = layout.offers[term.data][0], layout.offers[term.data][1]
            b.set(layout.argument[0], op("max", low, op("min", high, cx.value(wanted))) if wanted else low)
        elif type == AMOUNTS:
            b.set(
                layout.argument[0],
                _at_most(cx, layout.offers[term.data][0], cx.pinned(wanted) if wanted else Const(LOWEST)),
            )
        elif type:
            among = cx.pinned(wanted) if wanted else b.let(layout.offers[term.data][0])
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


@lowers("offered")
def _offered(cx: Lowering, term: Term) -> Expr:
    return cx.layout.offers[term.data][0]
