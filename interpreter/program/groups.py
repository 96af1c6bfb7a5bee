"""Lowers what makes a group, or makes something of one.

A chain of `where` and `with highest` is gathered into a set, or into cards in a scratch area of its
own, only when its result has to be kept.
"""

from functools import reduce

from ..errors import Span, problem
from ..language.conversions import is_stock
from ..language.terms import Term
from ..language.types import Type
from . import tables
from .instructions import HIGHEST, LOWEST, ONE, ZERO, Break, Const, Expr, lookup, op
from .layout import FACE_MASK, KNOWN_SHIFT, Cells, cell
from .loops import bit, each, entries, rotated_mask, scratch, turned_back, width
from .lowering import Lowering, lowers
from .values import inlines, trait_table, zone_address

_UNROLLED = 16


class _Gathering:
    """A set or some cards, being collected without branches."""

    def __init__(self, cx: Lowering, type: Type) -> None:
        self.cx, self.area = cx, scratch(cx) if type.kind == "cards" else None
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


@lowers("filter", "best")
def _narrow(cx: Lowering, term: Term) -> Expr:
    b, kept = cx.b, _Gathering(cx, term.type)
    best = b.var(LOWEST) if term.op == "best" else None
    with each(cx, term.args[0]) as item:
        cx.locals[term.data] = item
        test = cx.pinned(term.args[1])
        if best:
            b.set(kept.held, op("select", test > best, 0, kept.held))
            b.set(best, op("max", best, test))
        kept.add(item, test.eq(best) if best else test)
    return kept.result()


@lowers("contents")
def _contents(cx: Lowering, term: Term) -> Expr:
    """How the stock happens to lie is an accident of the draws, so the rules get it in the deck's order."""
    zone = term.args[0]
    cards = zone_address(cx, zone.type.of, cx.value(zone))
    if not is_stock(zone):
        return cards
    by_face, ordered = cx.layout.new(len(cx.rules.names.deck.faces)), scratch(cx)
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


@lowers("gather")
def _gather(cx: Lowering, term: Term) -> Expr:
    source = term.args[0]
    if source.op == "list" and term.type.kind == "set":
        return reduce(lambda a, b: a | b, (bit(cx, cx.value(item)) for item in source.args))
    kept = _Gathering(cx, term.type)
    with each(cx, source) as item:
        kept.add(item, item.ne(0) if kept.area else ONE)
        kept.check_room(term.span)
    return kept.result()


@lowers("single")
def _single(cx: Lowering, term: Term) -> Expr:
    return bit(cx, cx.value(term.args[0]))


@lowers("cards")
def _cards(cx: Lowering, term: Term) -> Expr:
    if len(term.data) > cx.layout.room:
        raise problem("too-large", term.span, "this lists more cards than the deck has", "shorten it")
    return Const(cx.once(("cards", term.data), lambda: cx.layout.constant_cards(term.data)))


@lowers("union")
def _union(cx: Lowering, term: Term) -> Expr:
    if term.type.kind == "set":
        return cx.value(term.args[0]) | cx.value(term.args[1])
    kept = _Gathering(cx, term.type)
    for part in term.args:
        with each(cx, part) as item:
            kept.add(item)
            kept.check_room(term.span)
    return kept.result()


@lowers("without")
def _without(cx: Lowering, term: Term) -> Expr:
    if term.type.kind == "set":
        return cx.value(term.args[0]) & (cx.value(term.args[1]) ^ -1)
    kept, unwanted = _Gathering(cx, term.type), cx.pinned(term.args[1])
    with each(cx, term.args[0]) as item:
        kept.add(item, op("not", _holds(cx, unwanted, item)))
    return kept.result()


@lowers("face_up")
def _face_up(cx: Lowering, term: Term) -> Expr:
    zone, kept = term.args[0], _Gathering(cx, term.type)
    with entries(cx, cx.layout.places[zone.type.of].address(cx.value(zone)), term.span) as entry:
        kept.add(entry, (entry >> KNOWN_SHIFT).eq(cx.everyone))
    return kept.result()


def _holds(cx: Lowering, cards: Expr, face: Expr) -> Expr:
    found = cx.b.var(0)
    with entries(cx, cards) as entry:
        cx.b.set(found, op("or", found, (entry & FACE_MASK).eq(face)))
    return found


@lowers("has")
def _has(cx: Lowering, term: Term) -> Expr:
    source, item = term.args[0], cx.pinned(term.args[1])
    if source.type.kind == "many":
        return tables.can_be(cx, source, item) or _any_equal(cx, source, item)
    if source.type.kind == "set":
        return (cx.value(source) & bit(cx, item)).ne(0)
    if source.op == "cards":
        return lookup(tuple(int(face in source.data) for face in range(len(cx.rules.names.deck.faces))), item)
    return _any_equal(cx, source, item)


def _any_equal(cx: Lowering, source: Term, wanted: Expr) -> Expr:
    found = cx.b.var(0)
    with each(cx, source) as item:
        cx.b.set(found, op("or", found, item.eq(wanted)))
    return found


@lowers("count", "any")
def _count(cx: Lowering, term: Term) -> Expr:
    source = term.args[0]
    while source.op == "call" and inlines(cx, source.data):
        source = cx.inline(source)
    if source.op == "filter":
        total = _count_where(cx, source)
    elif source.op == "contents" and is_stock(source.args[0]):
        total = cell(cx.layout.stock.address())
    elif source.type.kind == "cards":
        total = cell(cx.value(source))
    elif source.type.kind == "set":
        total = op("bit_count", cx.value(source)) if term.op == "count" else cx.value(source)
    else:
        total = cx.b.var(0)
        with each(cx, source):
            cx.b.bump(total)
    return total if term.op == "count" else total.ne(0)


def _count_where(cx: Lowering, selection: Term) -> Expr:
    """A short list is written out, so that a test against it can fold to a constant."""
    source, test = selection.args
    total: Expr = ZERO
    if source.op == "list" and (cx.folding or len(source.args) <= _UNROLLED):
        for item in source.args:
            cx.locals[selection.data] = cx.pinned(item)
            total = cx.b.let(total + cx.value(test))
        return total
    total = cx.b.var(0)
    with each(cx, source) as cx.locals[selection.data]:
        cx.b.bump(total, cx.value(test))
    return total


@lowers("sum")
def _sum(cx: Lowering, term: Term) -> Expr:
    source, total = term.args[0], cx.b.var(0)
    added = source.args[1] if source.op == "map" and source.args[0].type.kind == "cards" else source
    from_table = added.op == "call" and added.data.body.op == "table"
    safe = from_table and tables.largest_value(cx, added.data.body) * cx.layout.room <= HIGHEST
    with each(cx, source) as item:
        cx.b.set(total, total + item if safe else cx.checked("+", total, item, term.span))
    return total


def _nothing(type: Type) -> int:
    """What `first`, `highest` and `lowest` give for an empty group."""
    return -1 if type.kind in ("player", "spot", "word") else 0


@lowers("highest", "lowest")
def _extreme(cx: Lowering, term: Term) -> Expr:
    source, highest = term.args[0], term.op == "highest"
    if source.type.kind == "set":
        return op("high_bit" if highest else "low_bit", cx.value(source))
    best, found = cx.b.var(_nothing(term.type)), cx.b.var(0)
    with each(cx, source) as item:
        cx.b.set(best, op("select", found, op("max" if highest else "min", best, item), item))
        cx.b.set(found, 1)
    return best


@lowers("first")
def _first(cx: Lowering, term: Term) -> Expr:
    source = term.args[0]
    if source.op == "rotate":
        mask, start, size = rotated_mask(cx, source)
        mask = cx.b.let(mask)
        return op("select", mask, turned_back(cx, op("low_bit", mask), start, size), -1)
    if source.type.kind == "set":
        return op("low_bit", cx.value(source))
    first = cx.b.var(_nothing(term.type))
    with each(cx, source) as item:
        cx.b.set(first, item)
        cx.b.add(Break())
    return first


@lowers("place")
def _place(cx: Lowering, term: Term) -> Expr:
    wanted, place = cx.pinned(term.args[0]), cx.b.var(1)
    with each(cx, term.args[1]) as item:
        cx.b.leave_unless(item.ne(wanted))
        cx.b.bump(place)
    return place


@lowers("traits", "shared")
def _shared(cx: Lowering, term: Term) -> Expr:
    """`levels[k]` is the set of values that more than k cards have so far."""
    table = tuple(1 << (index + 1) >> 1 for index in trait_table(cx, term.type.of.of))
    count = cx.constant(term.args[1]) if term.op == "shared" else 1
    if not 1 <= count <= _UNROLLED:
        message = f"this must be from 1 to the limit of {_UNROLLED}"
        raise problem("too-large", term.args[1].span, message, "use count(...)")
    levels = [cx.b.var(0) for _ in range(count)]
    with each(cx, term.args[0]) as face:
        value = cx.b.let(lookup(table, face))
        for k in reversed(range(count)):
            cx.b.set(levels[k], levels[k] | (levels[k - 1] & value if k else value))
    return levels[-1]


@lowers("highest_few")
def _highest_few(cx: Lowering, term: Term) -> Expr:
    kept, count = cx.b.var(cx.value(term.args[0])), op("max", cx.value(term.args[1]), 0)
    with cx.b.counting(count, op("bit_count", kept), width(cx, term.type.of)):
        cx.b.set(kept, kept & (kept - 1))
    return kept


@lowers("runs")
def _runs(cx: Lowering, term: Term) -> Expr:
    """Bit 0 is made free for the value that may also count lowest."""
    values, length = cx.pinned(term.args[0]), cx.constant(term.args[1])
    low = (values & bit(cx, cx.value(term.args[2]))).ne(0) if term.args[2] else ZERO
    tops = row = cx.b.let((values << 1) | low)
    for _ in range(1, min(length, 64)):
        tops = cx.b.let(row & ((tops & (HIGHEST >> 1)) << 1))
    return tops >> 1
