"""Lowers what makes one thing of a group: its count, its sum, its highest, whether it has something."""

from contextlib import AbstractContextManager

from msgspec.structs import replace

from ....language.model import expressions as ex
from ....language.model.types import CARDS, ManyType, RankType, SetType, Type, is_member
from ...ir.instructions import HIGHEST, ZERO, Break, Expr, lookup, op
from ...ir.layout import FACE_MASK, cell
from ..context import Lowering
from ..places import possible_faces
from . import card_tables
from .loops import bit, each, entries, rotated_mask, turned_back
from .remembering import by_chance
from .scalars import inlines, numbers_by_face, zone_of
from .subsets import joined_groups, leftovers

_UNROLLED, _FEW, _WORST_TO_USUAL = 16, 3, 32


def has(cx: Lowering, term: ex.Has) -> Expr:
    source, item = term.left, cx.pinned(term.right)
    if isinstance(source.type, ManyType):
        return card_tables.can_be(cx, source, item) or _any_equal(cx, source, item)
    if isinstance(source.type, SetType):
        return (cx.value(source) & bit(cx, item)).ne(0)
    if isinstance(source, ex.CardList):
        return lookup(tuple(int(face in source.faces) for face in range(len(cx.rules.deck.faces))), item)
    return _any_equal(cx, source, item)


def has_all(cx: Lowering, term: ex.HasAll) -> Expr:
    held, wanted = cx.pinned(term.left), cx.pinned(term.right)
    if isinstance(term.left.type, SetType):
        return (held & wanted).eq(wanted)
    has_them = cx.b.var(1)
    with entries(cx, wanted, term.span) as entry:
        face, spare = cx.b.let(entry & FACE_MASK), cx.b.var(0)
        for cards, sign in ((held, 1), (wanted, -1)):
            with entries(cx, cards) as other:
                cx.b.bump(spare, (other & FACE_MASK).eq(face) * sign)
        cx.b.set(has_them, op("and", has_them, spare >= 0))
    return has_them


def _any_equal(cx: Lowering, source: ex.Expression, wanted: Expr) -> Expr:
    found = cx.b.var(0)
    with each(cx, source, may_repeat=True) as item:
        cx.b.set(found, op("or", found, item.eq(wanted)))
    return found


def count(cx: Lowering, term: ex.Count | ex.Exists) -> Expr:
    source = term.of
    if isinstance(source, ex.Apply) and inlines(cx, function := source.function):
        inner = replace(term, of=cx.inline(source))
        args = [cx.locals[param] for param in function.params]
        if not by_chance(cx, function):
            return cx.b.at_most_once(
                (isinstance(term, ex.Count), function), args, lambda: [count(cx, inner)]
            )[0]
        return count(cx, inner)
    if isinstance(source, ex.Filter):
        total = _count_where(cx, source, just_one=isinstance(term, ex.Exists))
    elif isinstance(source, ex.Contents) and zone_of(source.of).is_stock:
        total = cell(cx.layout.stock.address())
    elif isinstance(source, ex.CouldBe):
        total = sum((op("bit_count", faces) for faces in possible_faces(cx, source)), ZERO)
    elif zones := _zones_gathered(source):
        total = cx.b.var(0)
        with each(cx, zones) as cards:
            cx.b.bump(total, cell(cards))
    elif source.type == CARDS:
        total = cell(cx.value(source))
    elif isinstance(source.type, SetType):
        total = op("bit_count", cx.value(source)) if isinstance(term, ex.Count) else cx.value(source)
    elif isinstance(source, ex.Chained):
        total = cx.b.var(0)
        for _ in joined_groups(cx, source, cx.b.var(0)):
            cx.b.bump(total)
    else:
        total = cx.b.var(0)
        with each(cx, source):
            cx.b.bump(total)
    return total if isinstance(term, ex.Count) else total.ne(0)


def _zones_gathered(cards: ex.Expression) -> ex.Each | None:
    """The list in `cards_in(row)`. No zone comes twice in it, so its cards cannot be too many."""
    match cards:
        case ex.Gather(
            of=ex.Each(
                source=zones, local=zone, inside=ex.Contents(of=ex.Somewhere(of=ex.ReadLocal(local=read)))
            ) as listed
        ):
            return listed if read is zone and isinstance(zones.type, SetType) else None
    return None


def offered(cx: Lowering, term: ex.Expression) -> Expr:
    """The group that a move offers. Another move's `when no playable(p)` need not look at the cards again."""
    if not (isinstance(term, ex.Apply) and term.type == CARDS) or by_chance(cx, function := term.function):
        return cx.value(term)
    body = cx.inline(term)
    args, cards = [cx.locals[param] for param in function.params], cx.pinned(body)
    cx.b.at_most_once((False, function), args, lambda: [cell(cards).ne(0)])
    return cards


def _count_where(cx: Lowering, selection: ex.Filter, just_one: bool) -> Expr:
    """A short list is written out, so that a test against it can fold to a constant."""
    source, test = selection.source, selection.inside
    total: Expr = ZERO
    if isinstance(source, ex.Listed) and (cx.folding or len(source.items) <= _UNROLLED):
        for item in source.items:
            cx.locals[selection.local] = cx.pinned(item)
            total = cx.b.let(total + cx.value(test))
        return total
    total = cx.b.var(0)
    with each(cx, source) as cx.locals[selection.local]:
        cx.b.bump(total, cx.value(test))
        if just_one and (source.type == CARDS or isinstance(source.type, SetType)):
            cx.b.leave_unless(total.eq(0))
    return total


def total(cx: Lowering, term: ex.Sum) -> Expr:
    source = term.of
    if isinstance(source, ex.Each) and source.source.type == CARDS and (values := _by_face(cx, source)):
        return _added_up(cx, source.source, values)
    added = cx.b.var(0)
    with each(cx, source) as item:
        cx.b.set(added, cx.checked("+", added, item, term.span))
    return added


def _by_face(cx: Lowering, term: ex.Each) -> tuple[int, ...] | None:
    """What each card counts, if that is its number in a table or a trait, and no sum can overflow."""
    match term.inside:
        case ex.Apply(
            function=ex.Function(body=ex.TableValue(table=table)), args=(ex.ReadLocal(local=card),)
        ):
            if card is term.local and card_tables.sums_safely(cx, table):
                return card_tables.by_face(cx, table)
        case ex.NumberOf(trait=trait, of=ex.TraitOf(of=ex.ReadLocal(local=card))):
            if card is term.local and max(map(abs, trait.numbers or [0])) * cx.layout.room <= HIGHEST:
                return numbers_by_face(cx, trait)
    return None


def _added_up(cx: Lowering, cards: ex.Expression, values: tuple[int, ...]) -> Expr:
    """Cards that are joined are added up where they lie, and a zone of a few without a loop."""
    b = cx.b
    match cards:
        case ex.Apply():
            return _added_up(cx, cx.inline(cards), values)
        case ex.Joined() if max(map(abs, values)) * cx.layout.room * cards.size <= HIGHEST:
            return b.let(_added_up(cx, cards.left, values) + _added_up(cx, cards.right, values))
    added = b.var(0)
    if isinstance(cards, ex.Contents) and 0 < (holds := zone_of(cards.of).holds or 0) <= _FEW:
        zone = cx.pinned(cards)
        for place in range(1, min(holds, cx.layout.deck_size) + 1):
            b.bump(added, lookup(values, cell(zone + place) & FACE_MASK) * (cell(zone) >= place))
    else:
        with each(cx, cards) as face:
            b.bump(added, lookup(values, face))
    return added


def product(cx: Lowering, term: ex.Product) -> Expr:
    result = cx.b.var(1)
    with each(cx, term.of) as item:
        cx.b.set(result, cx.checked("*", result, item, term.span))
    return result


def _nothing(type: Type) -> int:
    """What `first`, `highest` and `lowest` give for an empty group."""
    return -1 if is_member(type) else 0


def extreme(cx: Lowering, term: ex.Extreme) -> Expr:
    source, highest = term.of, term.highest
    if isinstance(source.type, SetType):
        return op("high_bit" if highest else "low_bit", cx.value(source))
    best, found = cx.b.var(_nothing(term.type)), cx.b.var(0)
    is_search = isinstance(term.type, RankType) and [type(t) for t in source.parts] == [ex.Subsets, ex.Apply]
    before = cx.b.let(cx.layout.steps[0]) if is_search else None
    with _left_over(cx, source) or each(cx, source, may_repeat=True) as item:
        cx.b.set(best, op("select", found, op("max" if highest else "min", best, item), item))
        cx.b.set(found, 1)
    if before:  # A ranking counts the steps of its worst case, and here that would soon use up a hand's.
        cx.b.set(cx.layout.steps[0], before + (cx.layout.steps[0] - before) // _WORST_TO_USUAL)
    return best


def _left_over(cx: Lowering, numbers: ex.Expression) -> AbstractContextManager[Expr] | None:
    """A loop for `pips(rest) for rest in leftovers(...)` that does not lay out each `rest`."""
    match numbers:
        case ex.Each(source=ex.Leftovers() as rests, inside=ex.Apply(args=(ex.ReadLocal() as rest,)) as call):
            match call.function.body:
                case ex.Sum(of=ex.Each(source=ex.ReadLocal(type=type)) as counted) if type == CARDS:
                    if rest.local is numbers.local and (values := _by_face(cx, counted)):
                        return leftovers(cx, rests, values)
    return None


def first(cx: Lowering, term: ex.First) -> Expr:
    source = term.of
    if isinstance(source, ex.Rotated):
        mask, start, size = rotated_mask(cx, source)
        mask = cx.b.let(mask)
        return op("select", mask, turned_back(cx, op("low_bit", mask), start, size), -1)
    if isinstance(source.type, SetType):
        return op("low_bit", cx.value(source))
    first = cx.b.var(
        cx.value(ex.CardList(term.span, CARDS, ())) if term.type == CARDS else _nothing(term.type)
    )
    with each(cx, source) as item:
        cx.b.set(first, item)
        cx.b.add(Break())
    return first


def place_in(cx: Lowering, term: ex.PlaceIn) -> Expr:
    wanted = cx.pinned(term.left)
    if isinstance(term.right.type, SetType):
        members = cx.pinned(term.right)
        return op("bit_count", members & ((members & bit(cx, wanted)) - 1)) + 1
    place = cx.b.var(1)
    with each(cx, term.right) as item:
        cx.b.leave_unless(item.ne(wanted))
        cx.b.bump(place)
    return place


def top(cx: Lowering, term: ex.Top) -> Expr:
    cards = cx.pinned(term.of)
    return cell(cards + cell(cards)) & FACE_MASK  # With no cards this reads the count, 0, which is none.
