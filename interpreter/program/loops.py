"""Loops over any group: cards, a set held as bits, or a list of numbers.

`each` fuses a chain of `where`, `with highest` and `for` into one loop.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import Span
from ..language.terms import Term
from ..language.types import Type
from . import tables
from .instructions import LOWEST, ONE, Const, Expr, Load, Var, lookup, op
from .layout import FACE_MASK, cell
from .lowering import Lowering
from .values import inlines, present


def width(cx: Lowering, item: Type) -> int:
    """How many members a set can have."""
    if item.kind == "word":
        return len(item.of.words)
    return cx.players * (cx.rules.names.spots if item.kind == "spot" else 1)


def bit(cx: Lowering, member: Expr) -> Expr:
    """The set of just this member, which is empty if the member is none."""
    return 1 << member if isinstance(member, Var) and member in cx.b.present else (1 << (member + 1)) >> 1


@contextmanager
def entries(cx: Lowering, cards: Expr, span: Span | None = None) -> Iterator[Load]:
    """Each entry of a zone or list, which must not change meanwhile."""
    cards = cx.b.let(cards)
    site = cx.step_limit(span) if span else None
    with cx.b.counting(cards + 1, cards + 1 + cell(cards), cx.layout.room, site) as address:
        yield cell(address)


def scratch(cx: Lowering) -> Expr:
    return cx.layout.new_cards().address()


def snapshot(cx: Lowering, cards: Expr) -> Expr:
    """The cards as they are now, whatever moves later."""
    cards, copy = cx.b.let(cards), scratch(cx)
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
        cards = cx.value(term)
        with entries(cx, snapshot(cx, cards) if moving else cards, term.span) as entry:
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


def rotated_mask(cx: Lowering, term: Term) -> tuple[Expr, Expr, int]:
    """The set turned so that its starting member is bit 0, that member, and the set's width."""
    mask, start, size = cx.pinned(term.args[0]), present(cx, term.args[1]), width(cx, term.type.of)
    return (mask >> start) | ((mask & ((1 << start) - 1)) << (size - start)), start, size


def turned_back(cx: Lowering, index: Expr, start: Expr, size: int) -> Expr:
    beyond = cx.b.let(index + start)
    return cx.b.let(op("select", beyond < size, beyond, beyond - size))


@contextmanager
def _rotate(cx: Lowering, term: Term) -> Iterator[Expr]:
    mask, start, size = rotated_mask(cx, term)
    with cx.b.bits(mask, size, cx.step_limit(term.span)) as index:
        item = turned_back(cx, index, start, size)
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
