"""Loops over any group: cards, a set held as bits, or a list of numbers.

`each` fuses a chain of `where`, `with highest` and `for` into one loop.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace

from ....errors import Span
from ....language.model import expressions as ex
from ....language.model import types as ty
from ....language.model.declarations import Per
from ....language.model.rules import Rules
from ...ir.instructions import LOWEST, ONE, Const, Expr, Load, Var, lookup, op
from ...ir.layout import FACE_MASK, Cells, cell
from ..context import Lowering
from . import card_tables
from .scalars import inlines, present


def width(rules: Rules, item: ty.Type | None) -> int:
    """How many members a set can have."""
    if isinstance(item, ty.WordType):
        return len(item.vocabulary.words)
    if isinstance(item, ty.ZoneType):
        return item.zone.row * (rules.players if item.zone.per == Per.PLAYER else 1)
    return len(rules.teams) if item == ty.TEAM else rules.players * (rules.spots if item == ty.SPOT else 1)


def bit(cx: Lowering, member: Expr) -> Expr:
    """The set of just this member, which is empty if the member is none."""
    return 1 << member if isinstance(member, Var) and member in cx.b.present else (1 << (member + 1)) >> 1


def nth_member(cx: Lowering, item: ty.Type, members: Expr, index: Expr) -> Expr:
    rest = cx.b.var(members)
    with cx.b.counting(0, index, width(cx.rules, item)):
        cx.b.set(rest, rest & (rest - 1))
    return op("low_bit", rest)


@contextmanager
def entries(cx: Lowering, cards: Expr, span: Span | None = None) -> Iterator[Load]:
    """Each entry of a zone or list, which must not change meanwhile."""
    cards = cx.b.let(cards)
    site = cx.step_limit(span) if span else None
    with cx.b.counting(cards + 1, cards + 1 + cell(cards), cx.layout.room, site) as address:
        yield cell(address)


def scratch(cx: Lowering) -> Expr:
    return cx.layout.new_cards().address()


def clear(cx: Lowering, cells: Cells) -> None:
    zeros = cx.once((cells.count, clear), lambda: cx.layout.new(cells.count))
    cx.b.copy(cells.base, zeros.base, cells.count)


def snapshot(cx: Lowering, cards: Expr) -> Expr:
    """The cards as they are now, whatever moves later."""
    cards, copy = cx.b.let(cards), scratch(cx)
    cx.b.copy(copy, cards, cell(cards) + 1)
    return copy


def unmoved(cx: Lowering, cards: Expr) -> Expr:
    """The cards for a loop that might move them, and so is given a copy unless it only reads."""
    return cx.b.let(cards) if cx.b.is_reading else snapshot(cx, cards)


@contextmanager
def each(cx: Lowering, term: ex.Expression, moving: bool = False, may_repeat: bool = False) -> Iterator[Expr]:
    """One loop over a group's items. `moving` says that its body may move cards.

    `may_repeat` says that it comes to the same if an item is met again.
    """
    site, is_list = cx.step_limit(term.span), isinstance(term.type, ty.ListType)
    loop: AbstractContextManager[Expr]
    match term:
        case ex.Apply() if inlines(cx, term.function) and (is_list or not moving):
            loop = each(cx, cx.inline(term), moving, may_repeat)
        case ex.Filter() | ex.Each():
            loop = _passed_through(cx, term, moving, may_repeat)
        case ex.CouldBe() if len(cx.layout.every_face) == 1:
            loop = cx.lower_list(term)
        case _ if term.type == ty.CARDS:
            loop = _faces(cx, term, moving)
        case ex.Typed(type=ty.SetType(member)):
            loop = cx.b.bits(cx.value(term), width(cx.rules, member), site)
        case ex.Typed(type=ty.ManyType()):
            loop = card_tables.each_way(cx, term, may_repeat)
        case ex.Range():
            loop = _range(cx, term)
        case ex.Listed():
            loop = _listed(cx, term)
        case ex.Rotated():
            loop = _rotate(cx, term)
        case ex.Best():
            loop = _best_of_list(cx, term)
        case _:
            loop = cx.lower_list(term)
    with loop as item:
        yield item


@contextmanager
def _passed_through(
    cx: Lowering, term: ex.Filter | ex.Each, moving: bool, may_repeat: bool
) -> Iterator[Expr]:
    with _in_use(cx, term) or each(cx, term.source, moving, may_repeat) as item:
        cx.locals[term.local] = item
        inner = cx.value(term.inside)
        with cx.b.when(inner if isinstance(term, ex.Filter) else ONE):
            yield item if isinstance(term, ex.Filter) else cx.b.let(inner)


def _in_use(cx: Lowering, term: ex.Filter | ex.Each) -> AbstractContextManager[Expr] | None:
    """A loop for `one in row where any one and ...` that leaves out the empty zones, which are found once."""
    match term:
        case ex.Filter(
            source=ex.Row(owner=None, zone=zone),
            inside=ex.Logic(
                op="and",
                left=ex.Exists(of=ex.Contents(of=ex.Somewhere(of=ex.ReadLocal(local=one)))) as is_used,
            ),
        ) if one is term.local and cx.b.is_reading:
            (used,) = cx.b.at_most_once(
                (zone, _in_use), [], lambda: [cx.value(replace(term, inside=is_used))]
            )
            return cx.b.bits(used, zone.row, cx.step_limit(term.source.span))
    return None


@contextmanager
def _faces(cx: Lowering, term: ex.Expression, moving: bool) -> Iterator[Expr]:
    cards = cx.value(term)
    with entries(cx, snapshot(cx, cards) if moving else cards, term.span) as entry:
        yield cx.b.let(entry & FACE_MASK)


@contextmanager
def _range(cx: Lowering, term: ex.Range) -> Iterator[Expr]:
    low, high = cx.pinned(term.left), cx.pinned(term.right)
    most = max(0, high.value - low.value + 1) if isinstance(low, Const) and isinstance(high, Const) else None
    with cx.b.counting(low, cx.checked("+", high, ONE, term.span), most, cx.step_limit(term.span)) as item:
        yield item


@contextmanager
def _listed(cx: Lowering, term: ex.Listed) -> Iterator[Expr]:
    only = cx.pinned(term.items[0]) if len(term.items) == 1 else None
    table = () if only else tuple(map(cx.constant, term.items))
    with cx.b.counting(0, len(term.items), len(term.items), cx.step_limit(term.span)) as index:
        yield only or cx.b.let(lookup(table, index))


def rotated_mask(cx: Lowering, term: ex.Rotated) -> tuple[Expr, Expr, int]:
    """The set turned so that its starting member is bit 0, that member, and the set's width."""
    mask, start, size = cx.pinned(term.of), present(cx, term.start), width(cx.rules, ty.item_of(term.type))
    return (mask >> start) | ((mask & ((1 << start) - 1)) << (size - start)), start, size


def turned_back(cx: Lowering, index: Expr, start: Expr, size: int) -> Expr:
    beyond = cx.b.let(index + start)
    return cx.b.let(op("select", beyond < size, beyond, beyond - size))


@contextmanager
def _rotate(cx: Lowering, term: ex.Rotated) -> Iterator[Expr]:
    mask, start, size = rotated_mask(cx, term)
    with cx.b.bits(mask, size, cx.step_limit(term.span)) as index:
        item = turned_back(cx, index, start, size)
        cx.b.present.add(item)
        yield item


@contextmanager
def _best_of_list(cx: Lowering, term: ex.Best) -> Iterator[Expr]:
    source, key = term.source, term.inside
    best = cx.b.var(LOWEST)
    with each(cx, source) as cx.locals[term.local]:
        cx.b.set(best, op("max", best, cx.value(key)))
    with each(cx, source, moving=True) as item:
        cx.locals[term.local] = item
        with cx.b.when(cx.value(key).eq(best)):
            yield item
