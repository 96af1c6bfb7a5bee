"""Lowers what makes a group.

A chain of `where` and `with highest` is gathered into a set, or into cards in a scratch area of its
own, only when its result has to be kept.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import reduce

from ....errors import Span, problem
from ....language.model import expressions as ex
from ....language.model.declarations import Vocabulary
from ....language.model.types import CARD, CARDS, GROUPS, NUMBER, PotType, SetType, Type, item_of
from ....language.privacy.values import same
from ...ir.instructions import HIGHEST, LOWEST, ONE, ZERO, Const, Expr, Var, lookup, op
from ...ir.layout import FACE_MASK, FACES_A_CELL, KNOWN_SHIFT, Cells, cell
from ..context import Lowering
from ..places import possible_faces
from .loops import bit, each, entries, scratch, snapshot, width
from .scalars import place_cell, trait_table, zone_address, zone_of

_UNROLLED, _USUAL_LEVELS = 16, 5


class _Gathering:
    """A set or some cards, being collected without branches."""

    def __init__(self, cx: Lowering, type: Type) -> None:
        self.cx, self.area = cx, scratch(cx) if type == CARDS else None
        self.held = cx.b.var(0)

    def add(self, item: Expr, wanted: Expr = ONE) -> None:
        if self.area:
            self.cx.b.set(cell(self.area + self.held + 1), item)
            self.cx.b.bump(self.held, wanted)
        else:
            self.cx.b.set(self.held, self.held | op("select", wanted, bit(self.cx, item), 0))

    def check_room(self, span: Span) -> None:
        if self.area:
            message, hint = "this holds more cards than the deck has", "leave out the cards that it repeats"
            self.cx.fail_when(self.held > self.cx.layout.room, span, "zone-full", message, hint)

    def result(self) -> Expr:
        if self.area:
            self.cx.b.set(cell(self.area), self.held)
        return self.area or self.held


def narrow(cx: Lowering, term: ex.Filter | ex.Best) -> Expr:
    b, kept = cx.b, _Gathering(cx, term.type)
    best = b.var(LOWEST) if isinstance(term, ex.Best) else None
    with each(cx, term.source) as item:
        cx.locals[term.local] = item
        test = cx.pinned(term.inside)
        if best:
            b.set(kept.held, op("select", test > best, 0, kept.held))
            b.set(best, op("max", best, test))
        kept.add(item, test.eq(best) if best else test)
    return kept.result()


def contents(cx: Lowering, term: ex.Contents) -> Expr:
    """How the stock happens to lie is an accident of the draws, so the rules get it in the deck's order."""
    if isinstance(term.of.type, PotType):
        return place_cell(cx, term.of)
    cards = zone_address(cx, zone := zone_of(term.of), owner := cx.pinned(term.of))
    if not zone.is_stock:
        cx.b.zones[cards] = zone, owner
        return cards
    by_face, ordered = cx.layout.new(len(cx.rules.deck.faces)), scratch(cx)
    with entries(cx, cards, term.span) as face:
        cx.b.bump(by_face[face])
    lay_out_in_order(cx, by_face, ordered)
    return ordered


def lay_out_in_order(cx: Lowering, by_face: Cells, cards: Expr) -> None:
    """Turn a count for each face into that many cards at an address, and clear the counts."""
    b = cx.b
    b.set(cell(cards), 0)
    with b.counting(1, by_face.count, by_face.count) as face:
        with b.counting(0, by_face[face], None):
            b.bump(cell(cards))
            b.set(cell(cards + cell(cards)), face)
        b.set(by_face[face], 0)


def gather(cx: Lowering, term: ex.Gather) -> Expr:
    source = term.of
    if isinstance(source, ex.Listed) and isinstance(term.type, SetType):
        return reduce(lambda a, b: a | b, (bit(cx, cx.value(item)) for item in source.items))
    kept = _Gathering(cx, term.type)
    with each(cx, source) as item, entries(cx, item) if source.type == GROUPS else nullcontext(item) as part:
        kept.add(part, part.ne(0) if kept.area else ONE)
        kept.check_room(term.span)
    return kept.result()


def end_cards(cx: Lowering, term: ex.EndCards) -> Expr:
    b, cards, few = cx.b, cx.pinned(term.of), scratch(cx)
    count = b.let(op("max", 0, op("min", cx.value(term.count), cell(cards))))
    b.copy(few + 1, cards + 1 + (cell(cards) - count if term.last else 0), count)
    b.set(cell(few), count)
    return few


@contextmanager
def foremost(cx: Lowering, term: ex.Foremost) -> Iterator[Expr]:
    """Nothing is stored: one pass over the list finds each next number, and how often it comes."""
    b, beats, site = cx.b, ">" if term.highest else "<", cx.step_limit(term.span)
    number, copies = b.var(0), b.var(0)
    with b.counting(0, cx.value(term.count), None, site) as index:
        with b.when(copies.eq(0)):
            last = b.let(number)
            with each(cx, term.of) as item, b.when(op("or", index.eq(0), op(beats, last, item))):
                is_ahead = b.let(op("or", copies.eq(0), op(beats, item, number)))
                b.set(copies, op("select", is_ahead, 1, copies + item.eq(number)))
                b.set(number, op("select", is_ahead, item, number))
        b.leave_unless(copies)
        b.bump(copies, -1)
        yield b.let(number)


def card_list(cx: Lowering, term: ex.CardList) -> Expr:
    if len(term.faces) > cx.layout.room:
        raise problem("too-large", term.span, "this lists more cards than the deck has", "shorten it")
    return Const(cx.once(("cards", term.faces), lambda: cx.layout.constant_cards(term.faces)))


def card_kinds(cx: Lowering, term: ex.CardKinds) -> Expr:
    deck = cx.layout.image[cx.layout.full_stock + 1 :][: cx.layout.deck_size]
    return card_list(cx, ex.CardList(term.span, CARDS, tuple(sorted(set(deck)))))


def joined(cx: Lowering, term: ex.Joined) -> Expr:
    if isinstance(term.type, SetType):
        return cx.value(term.left) | cx.value(term.right)
    kept = _Gathering(cx, term.type)
    for part in (term.left, term.right):
        with entries(cx, cx.value(part), part.span) if cx.rules.by_place else each(cx, part) as item:
            kept.add(item)
            kept.check_room(term.span)
    return kept.result()


def _one_card(cards: ex.Expression) -> ex.Expression | None:
    match cards:
        case ex.Gather(of=ex.Listed(items=(card,))) if card.type == CARD:
            return card
    return None


def without(cx: Lowering, term: ex.Without) -> Expr:
    if isinstance(term.type, SetType):
        return cx.value(term.left) & (cx.value(term.right) ^ -1)
    if cx.layout.has_twins and _takes_the_top(cx, term):
        return _without_top(cx, term)
    if cx.layout.has_twins and term.one_copy:
        return _without_one_copy(cx, term)
    one = _one_card(term.right)
    kept, unwanted = _Gathering(cx, term.type), cx.pinned(one or term.right)
    with each(cx, term.left) as item:
        kept.add(item, item.ne(unwanted & FACE_MASK) if one else op("not", _holds(cx, unwanted, item)))
    return kept.result()


def _without_one_copy(cx: Lowering, term: ex.Without) -> Expr:
    """Each unwanted card is struck out once it has met a copy."""
    b, kept, unwanted = cx.b, _Gathering(cx, CARDS), snapshot(cx, cx.value(term.right))
    with each(cx, term.left) as item:
        met = b.var(0)
        with entries(cx, unwanted) as entry, b.when(op("and", op("not", met), (entry & FACE_MASK).eq(item))):
            b.set(entry, 0)
            b.set(met, 1)
        kept.add(item, op("not", met))
    return kept.result()


def _without_top(cx: Lowering, term: ex.Without) -> Expr:
    cards, top, kept = cx.pinned(term.left), cx.pinned(term.right), _Gathering(cx, CARDS)
    with entries(cx, cards, term.span) as entry:
        kept.add(cx.b.let(entry & FACE_MASK), entry.address <= cards + cell(cards) - cell(top))
    return kept.result()


def _takes_the_top(cx: Lowering, term: ex.Without) -> bool:
    """`pile - top(pile)` names cards by where they lie, and so leaves their copies."""
    match term.right:
        case ex.Gather(of=ex.Listed(items=(ex.Top(of=pile),))) | ex.EndCards(of=pile, last=True):
            return (
                isinstance(pile, ex.Contents)
                and same(pile, term.left)
                and not cx.rules.document.bundle.release
            )
    return False


def seen_by_all_of(cx: Lowering, zone: ex.Expression, players: Expr | int) -> Expr:
    kept, players = _Gathering(cx, CARDS), cx.b.let(players)
    cx.asks_who_knows = True
    with entries(cx, cx.layout.places[zone_of(zone)].address(cx.value(zone)), zone.span) as entry:
        kept.add(entry, ((entry >> KNOWN_SHIFT) & players).eq(players))
    return kept.result()


def _holds(cx: Lowering, cards: Expr, face: Expr) -> Expr:
    found = cx.b.var(0)
    with entries(cx, cards) as entry:
        cx.b.set(found, op("or", found, (entry & FACE_MASK).eq(face)))
    return found


def _bits_by_face(cx: Lowering, trait: Vocabulary) -> tuple[int, ...]:
    return tuple(1 << (index + 1) >> 1 for index in trait_table(cx, trait))


def shared(cx: Lowering, term: ex.Shared) -> Expr:
    count = cx.pinned(term.count) if term.count else ONE
    message, hint = "this asks what {0} cards share", "ask for at least 1"
    cx.fail_when(count < 1, term.span, "wrong-arguments", message, hint, (count, NUMBER))
    if isinstance(term.of, ex.CouldBe) and count == ONE:
        return _values_among(cx, possible_faces(cx, term.of), term.trait)
    if not isinstance(count, Const) or not 1 <= count.value <= _UNROLLED:
        return _shared_by_counting(cx, term, _bits_by_face(cx, term.trait), count)
    return shared_levels(cx, cx.pinned(term.of), term.trait, count.value, term.span)[count.value - 1]


def _values_among(cx: Lowering, sets: list[Expr], trait: Vocabulary) -> Expr:
    values, found = trait_table(cx, trait), cx.b.var(0)
    for index, faces in enumerate(sets):
        own = values[index * FACES_A_CELL :][:FACES_A_CELL]
        for value in sorted(set(own) - {-1}):
            having = sum(1 << face for face, its in enumerate(own) if its == value)
            cx.b.set(found, found | ((faces & having).ne(0) << value))
    return found


def shared_levels(cx: Lowering, cards: Expr, trait: Vocabulary, most: int, span: Span) -> Sequence[Expr]:
    """`levels[k]` is the set of values that more than k cards have."""
    table, depth = _bits_by_face(cx, trait), max(most, _USUAL_LEVELS)

    def gather_levels() -> list[Var]:
        levels = [cx.b.var(0) for _ in range(depth)]
        with entries(cx, cards, span) as entry:
            value = cx.b.let(lookup(table, entry & FACE_MASK))
            for k in reversed(range(depth)):
                cx.b.set(levels[k], levels[k] | (levels[k - 1] & value if k else value))
        return levels

    return cx.b.at_most_once((trait, depth), [cards], gather_levels)


def _shared_by_counting(cx: Lowering, term: ex.Shared, table: tuple[int, ...], least: Expr) -> Expr:
    b, cards, found = cx.b, cx.pinned(term.of), cx.b.var(0)
    with b.counting(0, len(term.trait.words), len(term.trait.words), cx.step_limit(term.span)) as value:
        held = b.var(0)
        with entries(cx, cards) as entry:
            b.bump(held, (lookup(table, entry & FACE_MASK) >> value) & 1)
        b.set(found, found | ((held >= least) << value))
    return found


def highest_few(cx: Lowering, term: ex.HighestFew) -> Expr:
    kept, count = cx.b.var(cx.value(term.of)), op("max", cx.value(term.count), 0)
    if (
        isinstance(count, Const) and count.value <= _USUAL_LEVELS
    ):  # Without a loop, whose end cannot be foreseen.
        rest = cx.b.var(kept)
        for _ in range(count.value):
            cx.b.set(rest, rest ^ bit(cx, op("high_bit", rest)))
        return kept ^ rest
    with cx.b.counting(count, op("bit_count", kept), width(cx.rules, item_of(term.type))):
        cx.b.set(kept, kept & (kept - 1))
    return kept


def runs(cx: Lowering, term: ex.Runs) -> Expr:
    """Bit 0 is made free for the value that may also count lowest."""
    values, length = cx.pinned(term.of), op("min", cx.pinned(term.length), 64)
    low = (values & bit(cx, cx.value(term.also_lowest))).ne(0) if term.also_lowest else ZERO
    row = cx.b.let((values << 1) | low)
    tops = cx.b.var(row)
    for _ in range(1, length.value) if isinstance(length, Const) else [None]:
        with nullcontext() if isinstance(length, Const) else cx.b.counting(1, length, 64):
            cx.b.set(tops, row & ((tops & (HIGHEST >> 1)) << 1))
    return tops >> 1
