"""Lowers everything that loops: over cards, over sets held as bits, and over lists of numbers.

`each` fuses a chain of `where`, `with highest` and `for` into one loop. A chain is gathered into
a set, or into cards in a scratch area of its own, only when its result has to be kept.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import reduce

from ..errors import Span, problem
from ..language.terms import Term
from ..language.types import Type
from . import tables
from .instructions import HIGHEST, LOWEST, ONE, ZERO, Break, Const, Expr, Load, lookup, op
from .layout import FACE_MASK, KNOWN_SHIFT, cell
from .lowering import Lowering, lowers
from .values import inlines, present, trait_table

_UNROLLED_LIST = 16


def width(cx: Lowering, item: Type) -> int:
    """How many members a set can have."""
    if item.kind == "word":
        return len(item.of.words)
    return cx.players * (cx.rules.names.spots if item.kind == "spot" else 1)


def bit(cx: Lowering, member: Expr) -> Expr:
    """The set of just this member, which is empty if the member is none."""
    return 1 << member if member in cx.b.present else (1 << (member + 1)) >> 1


@contextmanager
def entries(cx: Lowering, cards: Expr, span: Span | None = None) -> Iterator[Load]:
    """Each entry of a zone or list, which must not change meanwhile."""
    cards = cx.b.let(cards)
    site = cx.step_limit(span) if span else None
    with cx.b.counting(cards + 1, cards + 1 + cell(cards), cx.layout.room, site) as address:
        yield cell(address)


def scratch(cx: Lowering) -> Expr:
    return cx.layout.new_cards().address()


def snapshot(cx: Lowering, term: Term) -> Expr:
    """The cards as they are now, whatever moves later."""
    cards, copy = cx.pinned(term), scratch(cx)
    cx.b.copy(copy, cards, cell(cards) + 1)
    return copy


@contextmanager
def each(cx: Lowering, term: Term, moving: bool = False) -> Iterator[Expr]:
    """One loop over a group's items. `moving` says that its body may move cards."""
    b, site = cx.b, cx.step_limit(term.span)
    if term.op == "call" and inlines(cx, term.data) and (term.type.kind == "list" or not moving):
        with each(cx, cx.inline(term), moving) as item:
            yield item
    elif term.op in ("filter", "map"):
        with each(cx, term.args[0], moving) as item:
            cx.locals[term.data] = item
            inner = cx.value(term.args[1])
            with b.when(inner if term.op == "filter" else ONE):
                yield item if term.op == "filter" else b.let(inner)
    elif term.type.kind == "cards":
        with entries(cx, snapshot(cx, term) if moving else cx.value(term), term.span) as entry:
            yield b.let(entry & FACE_MASK)
    elif term.type.kind == "set":
        with b.bits(cx.value(term), width(cx, term.type.of), site) as item:
            yield item
    elif term.type.kind == "many":
        with tables.each_way(cx, term) as item:
            yield item
    else:
        with _LISTS[term.op](cx, term) as item:
            yield item


@contextmanager
def _range(cx: Lowering, term: Term) -> Iterator[Expr]:
    low, high = map(cx.pinned, term.args)
    most = max(0, high.value - low.value + 1) if isinstance(low, Const) and isinstance(high, Const) else None
    with cx.b.counting(low, cx.checked("+", high, ONE, term.span), most, cx.step_limit(term.span)) as item:
        yield item


@contextmanager
def _listed(cx: Lowering, term: Term) -> Iterator[Expr]:
    only = cx.pinned(term.args[0]) if len(term.args) == 1 else None
    table = () if only else tuple(map(cx.constant, term.args))
    with cx.b.counting(0, len(term.args), len(term.args), cx.step_limit(term.span)) as index:
        yield only or cx.b.let(lookup(table, index))


def _rotated_mask(cx: Lowering, term: Term) -> tuple[Expr, Expr, int]:
    """The set turned so that its starting member is bit 0, that member, and the set's width."""
    mask, start, size = cx.pinned(term.args[0]), present(cx, term.args[1]), width(cx, term.type.of)
    return (mask >> start) | ((mask & ((1 << start) - 1)) << (size - start)), start, size


def _turned_back(cx: Lowering, index: Expr, start: Expr, size: int) -> Expr:
    beyond = cx.b.let(index + start)
    return cx.b.let(op("select", beyond < size, beyond, beyond - size))


@contextmanager
def _rotate(cx: Lowering, term: Term) -> Iterator[Expr]:
    mask, start, size = _rotated_mask(cx, term)
    with cx.b.bits(mask, size, cx.step_limit(term.span)) as index:
        item = _turned_back(cx, index, start, size)
        cx.b.present.add(item)
        yield item


@contextmanager
def _best_of_list(cx: Lowering, term: Term) -> Iterator[Expr]:
    source, key = term.args
    best = cx.b.var(LOWEST)
    with each(cx, source) as cx.locals[term.data]:
        cx.b.set(best, op("max", best, cx.value(key)))
    with each(cx, source, moving=True) as item:
        cx.locals[term.data] = item
        with cx.b.when(cx.value(key).eq(best)):
            yield item


_LISTS = {"range": _range, "list": _listed, "rotate": _rotate, "best": _best_of_list}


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
        kept.add(item, op("not", holds(cx, unwanted, item)))
    return kept.result()


@lowers("face_up")
def _face_up(cx: Lowering, term: Term) -> Expr:
    zone, kept = term.args[0], _Gathering(cx, term.type)
    with entries(cx, cx.layout.places[zone.type.of].address(cx.value(zone)), term.span) as entry:
        kept.add(entry, (entry >> KNOWN_SHIFT).eq(cx.everyone))
    return kept.result()


def holds(cx: Lowering, cards: Expr, face: Expr) -> Expr:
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
    if (
        source.op == "filter"
        and source.args[0].op == "list"
        and (cx.folding or len(source.args[0].args) <= _UNROLLED_LIST)
    ):
        total: Expr = ZERO
        for item in source.args[0].args:
            cx.locals[source.data] = cx.pinned(item)
            total = cx.b.let(total + cx.value(source.args[1]))
    elif source.op != "filter" and source.type.kind in ("set", "cards"):
        value = cx.value(source)
        total = (
            cell(value)
            if source.type.kind == "cards"
            else op("bit_count", value)
            if term.op == "count"
            else value
        )
    else:
        total = cx.b.var(0)
        with each(cx, source.args[0] if source.op == "filter" else source) as item_value:
            if source.op == "filter":
                cx.locals[source.data] = item_value
            cx.b.bump(total, cx.value(source.args[1]) if source.op == "filter" else 1)
    return total if term.op == "count" else total.ne(0)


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
        mask, start, size = _rotated_mask(cx, source)
        mask = cx.b.let(mask)
        return op("select", mask, _turned_back(cx, op("low_bit", mask), start, size), -1)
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
    if not 1 <= count <= _UNROLLED_LIST:
        raise problem(
            "too-large",
            term.args[1].span,
            f"this must be from 1 to the limit of {_UNROLLED_LIST}",
            "use count(...)",
        )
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
