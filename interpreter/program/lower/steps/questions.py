"""Lowers `ask`.

A question works out the set of legal words, and for each word with an argument what it offers.
Unless just one answer is possible, the routine `choose` gives a word and leaves its argument in a
cell, by pausing for a person or by running a bot on the spot.
"""

from collections.abc import Iterator
from functools import partial

from .... import limits
from ....language.model.expressions import Expression, Range
from ....language.model.rules import MoveWord
from ....language.model.statements import Ask, AskAny
from ....language.model.types import CARD, NUMBER, PLAYER, ArgumentsType, ListType, Type
from ...ir.instructions import ONE, ZERO, Block, Expr, op
from ...ir.layout import CARD_REGION, FACE_MASK, cell
from ...ir.metering import BARRING, BOOKKEEPING
from ...ir.sites import MoveOverSite, MoveSite, QuestionSite
from ..context import NARRATION, PAUSES, TALLIES, Lowering
from ..history import note_move
from ..values.loops import each, entries, nth_member, scratch
from ..values.scalars import present
from ..values.summaries import offered
from .combinations import Records, take_up
from .flow import either
from .showing import cover_up

AMOUNTS = ListType(NUMBER)
"""How an offer of amounts is kept when they are not a plain range: like cards, a count and then each."""


def offer_type(move: MoveWord) -> Type | None:
    return AMOUNTS if move.listed else move.argument


def _offer(cx: Lowering, word: str, source: Expression) -> None:
    offer, b, type = cx.layout.offers[word], cx.b, offer_type(cx.rules.moves[word])
    if type == NUMBER and isinstance(source, Range):
        low, high = cx.pinned(source.left), cx.pinned(source.right)
        cx.checked("+", cx.checked("-", high, low, source.span), ONE, source.span)
        b.set(offer[0], low)
        b.set(offer[1], high)
    elif type == AMOUNTS:
        b.set(offer[0], _distinct(cx, source, limits.LISTED_AMOUNTS))
    elif type == CARD and cx.layout.has_twins:
        b.set(offer[0], _distinct_cards(cx, source))
    else:
        b.set(offer[0], offered(cx, source))


def _distinct_cards(cx: Lowering, source: Expression) -> Expr:
    """The address of a count and then each face once. One pass does it, however large a supply is."""
    b, kept = cx.b, scratch(cx)
    seen = cx.once("faces offered", lambda: cx.layout.new(len(cx.rules.deck.faces)))
    b.set(cell(kept), 0)
    with each(cx, source) as face:
        b.set(cell(kept + cell(kept) + 1), face)
        b.bump(cell(kept), 1 - seen[face])
        b.set(seen[face], 1)
    with entries(cx, kept) as face:
        b.set(seen[face], 0)
    return kept


def _distinct(cx: Lowering, source: Expression, most: int) -> Expr:
    """The address of a count and then the group's items, each once."""
    b, kept = cx.b, cx.layout.new(1, most + 1, CARD_REGION).address()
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


def _is_listed(type: Type) -> bool:
    return type in (CARD, AMOUNTS) or isinstance(type, ArgumentsType)


def argument_count(type: Type, first: Expr, last: Expr = ZERO) -> Expr:
    """How many arguments an offer holds."""
    if type == NUMBER:
        return op("max", last - first + 1, 0)
    return cell(first) if _is_listed(type) else op("bit_count", first)


def nth_argument(cx: Lowering, type: Type, first: Expr, index: Expr) -> Expr:
    if type == NUMBER:
        return first + index
    if _is_listed(type):
        return cell(first + index + 1) & (FACE_MASK if type == CARD else -1)
    return nth_member(cx, type, first, index)


def offers(cx: Lowering) -> Iterator[tuple[int, Type, Expr, Expr]]:
    """Each word that takes an argument: its number, that argument's type, and its offer's two cells."""
    for word, offer in cx.layout.offers.items():
        type = offer_type(cx.rules.moves[word])
        assert type
        yield cx.layout.words.index(word), type, offer[0], offer[1]


def ask(cx: Lowering, term: Ask) -> None:
    player, argument = present(cx, term.player), cx.layout.argument[0]
    chosen, decides = decide(cx, term, player)
    cx.announce(MoveSite(term.span, term.private), player, chosen, argument, decides)
    carry_out(cx, term, player, chosen, argument)


def decide(cx: Lowering, term: Ask, player: Expr) -> tuple[Expr, Expr]:
    """The word that the player answers with, and whether there was any choice."""
    b, layout, answers = cx.b, cx.layout, term.answers
    cx.most_answers = max(cx.most_answers, len(answers))
    legal, several = b.var(0), b.var(0)
    numbers = [layout.words.index(answer.word) for answer in answers]
    types = [cx.rules.moves[answer.word].argument for answer in answers]
    records = Records.start(cx) if any(isinstance(type, ArgumentsType) for type in types) else None
    with b.reading():
        for number, answer in zip(numbers, answers, strict=True):
            word = answer.word
            allowed, type = cx.value(answer.condition), offer_type(cx.rules.moves[word])
            if not type:
                b.set(legal, legal | (allowed << number))
                continue
            with b.when(allowed):
                offer = layout.offers[word]
                if records and isinstance(type, ArgumentsType):
                    b.set(offer[0], records.offer(answer, type))
                else:
                    _offer(cx, word, *answer.sources)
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
    asks, is_reaction = b.var(decides), isinstance(term, AskAny)
    with b.only(NARRATION):
        b.set(asks, ONE if is_reaction else decides | layout.stop_when_forced[0])
        b.set(layout.is_forced[0], decides.eq(0))
    with b.when(asks):
        with b.only(PAUSES):
            words, hidden = tuple(each.word for each in answers), term.span in cx.rules.privacy.hidden_offers
            b.set(layout.site[0], cx.site(QuestionSite(span, words, hidden, is_reaction)))
        with b.only(BARRING):
            b.set(legal, b.call("restrict", player, legal))
        b.set(chosen, b.call("choose", player, legal, inline=True))
        with b.only(BARRING):
            b.set(chosen, b.call("review", player, chosen))
        with b.only(TALLIES):
            b.bump(layout.move_counts[chosen])
    return chosen, decides


def carry_out(cx: Lowering, term: Ask, player: Expr, chosen: Expr, argument: Expr) -> None:
    b, answers = cx.b, term.answers
    if term.private:
        cover_up(cx, term, player)
    # Steps that were not chosen must not look at the argument, which may be of another type.
    branch = b.branch if any(answer.locals for answer in answers) else partial(either, cx)
    rest: Block = []
    for answer in reversed(answers):
        number = cx.layout.words.index(answer.word)
        with b.apart() as chain:
            with b.apart() as steps:
                if not (isinstance(term, AskAny) and answer is answers[-1]):
                    note_move(cx, player, answer.word, argument, term.private)
                if isinstance(type := cx.rules.moves[answer.word].argument, ArgumentsType):
                    take_up(cx, answer, type, argument)
                elif answer.locals:
                    cx.locals[answer.locals[0]] = b.let(argument)
                cx.step(answer.steps)
            branch(chosen.eq(number) if answer is not answers[-1] else ONE, steps, rest)
        rest = chain
    with b.apart() as over, b.only(BOOKKEEPING):
        b.emit(cx.site(MoveOverSite(term.span)))
    b.add_closed(rest, over)
