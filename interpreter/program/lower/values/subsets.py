"""Lowers lists of groups of cards: subsets, sets, sequences, and what is left when melds are taken out.

Each is one loop, mostly a depth-first walk over bit masks in which a bit is a place among the cards. Its
stack is a few cells of memory, and the group that it gives is rewritten in place, so nothing is allocated.
Only where a move offers sets or sequences, and a card's value tells which card it is, is a bit a value.
"""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import pairwise
from math import comb

from msgspec.structs import replace

from .... import limits
from ....errors import Span, problem
from ....language.model import expressions as ex
from ....language.model.declarations import Vocabulary
from ....language.model.types import CARDS, GROUPS, ZoneType
from ...ir.instructions import ONE, ZERO, Const, Expr, lookup, op
from ...ir.layout import CARD_REGION, FACE_MASK, Cells, cell
from ..context import Lowering
from .groups import shared_levels
from .loops import clear, each, scratch, unmoved
from .scalars import trait_table

_USUAL_POOL = 12
"""The rounds that an inner loop counts as toward the step limit. Its worst case would stop long hands."""
_FEW_COPIES, _FEW_CARDS = 8, 4
_TOO_MANY = f"this passes the limit of {limits.GROUPS:,} groups of cards"
_FEWER = "take them from fewer cards, give a size as in 'subsets(cards, 3)', or use 'sets' or 'sequences'"


def _pool(cx: Lowering, cards: ex.Expression) -> Expr:
    pool = unmoved(cx, cx.value(cards))
    message = f"groups cannot be taken from more than the limit of {limits.SET_MEMBERS} cards"
    cx.fail_when(
        cell(pool) > limits.SET_MEMBERS, cards.span, "too-large", message, "narrow them with 'where'"
    )
    return pool


def _stack(cx: Lowering) -> Cells:
    return cx.layout.new(min(cx.layout.room, limits.SET_MEMBERS) + 2)


def _face(pool: Expr, place: Expr) -> Expr:
    return cell(pool + place + 1) & FACE_MASK


@contextmanager
def _places(cx: Lowering, pool: Expr) -> Iterator[tuple[Expr, Expr]]:
    with cx.b.counting(0, cell(pool), _USUAL_POOL) as place:
        yield place, cx.b.let(_face(pool, place))


def _count(cx: Lowering, given: Expr, span: Span) -> None:
    cx.b.bump(given)
    cx.fail_when(given > limits.GROUPS, span, "too-large", _TOO_MANY, _FEWER)


def subsets(cx: Lowering, term: ex.Subsets) -> AbstractContextManager[Expr]:
    """Sets of no cards are taken for sets of too many, so that there are none."""
    source = term.of
    while source.type == GROUPS and isinstance(source, ex.Apply):
        source = cx.inline(source)
    width = None
    if isinstance(source, ex.Subsets):
        size, term = cx.pinned(source.least), replace(term, of=source.of, trait=source.trait)
        width = cx.b.let(op("select", size > 0, size, limits.CARDS + 1))
    if term.distinct and term.trait and not term.alike and len(term.trait.words) <= limits.SET_MEMBERS:
        values = [value for value in trait_table(cx, term.trait) if value >= 0]
        if len(set(values)) == len(values) and cx.layout.most_copies <= _FEW_COPIES:
            return _by_value(cx, term, term.trait, width)
    is_plain = not (term.trait or term.distinct or width)
    return _few_at_a_time(cx, term) if is_plain and few(term) else _by_place(cx, term, width)


def few(groups: ex.Expression) -> int:
    """How many cards each group has, if that is fixed and small, and else 0."""
    match groups:
        case ex.Filter():
            return few(groups.source)
        case ex.Subsets(least=ex.Constant(value=least), most=ex.Constant(value=most)):
            return least if 0 < least == most <= _FEW_CARDS and groups.of.type == CARDS else 0
    return 0


@contextmanager
def _few_at_a_time(cx: Lowering, term: ex.Subsets) -> Iterator[Expr]:
    """The same groups in the same order as `_by_place`, with a variable for the place of each card."""
    b, pool, group, size = cx.b, _pool(cx, term.of), scratch(cx), few(term)
    _refuse_if_too_many(cx, term, Const(size), Const(size))
    places, end, given = [b.var(place) for place in range(size)], b.let(cell(pool)), b.var(0)
    with b.loop(None, cx.step_limit(term.span)):
        b.leave_unless(places[-1] < end)
        _count(cx, given, term.span)
        for at, held in enumerate([Const(size), *(b.let(_face(pool, place)) for place in places)]):
            b.set(cell(group + at), held)
        yield group
        b.bump(places[-1])
        for at in reversed(range(size - 1)):
            with b.when(places[-1] >= end):
                b.bump(places[at])
                for before, place in pairwise(places[at:]):
                    b.set(place, before + 1)


@contextmanager
def _by_place(cx: Lowering, term: ex.Subsets, width: Expr | None) -> Iterator[Expr]:
    """`waiting[n]` holds the cards that have yet to be tried after the first n of the group.

    With a `width`, sizes count sets of so many cards. If it is `distinct`, a card's twins are tried with it.
    """
    b, pool = cx.b, _pool(cx, term.of)
    least, most = cx.pinned(term.least), cx.pinned(term.most)
    _refuse_if_too_many(cx, term, least, most)
    group, waiting = scratch(cx), _stack(cx)
    twins = _places_by_face(cx, pool) if term.distinct else None
    kinds = _kinds(cx, term) if term.trait else ()
    having, first = _link(cx, term, pool, ONE if twins or width else least, most) if kinds else (None, None)
    first = first or (1 << cell(pool)) - 1
    size, untried, given = b.var(0), b.var(op("select", most > 0, first, 0)), b.var(0)
    with b.loop(None, cx.step_limit(term.span)):
        b.leave_unless(most >= 0)
        with b.when(op("and", (size % width).eq(0), size // width >= least) if width else size >= least):
            _count(cx, given, term.span)
            b.set(cell(group), least if least == most and not width else size)
            yield group
        with b.loop(1):  # It goes back no more often than it has gone on.
            is_spent = untried.eq(0) if kinds else op("bit_count", untried) < op("max", least - size, 1)
            b.leave_unless(op("and", is_spent, size > 0))
            b.bump(size, -1)
            b.set(untried, waiting[size])
        b.leave_unless(op("not", is_spent))
        place, rest = b.let(op("low_bit", untried)), b.let(untried & (untried - 1))
        face, after = b.let(_face(pool, place)), rest
        b.set(waiting[size], rest & (twins[face] ^ -1) if twins else rest)
        b.set(cell(group + size + 1), face)
        if having:
            kind = b.let(lookup(kinds, face))
            after = having[kind + 1] if term.rising else having[kind] & (rest if twins else -2 << place)
            if width:  # The next set is one higher, or else is any that could have stood in this one's place.
                after = after if term.rising else waiting[size - size % width] & (having[kind] ^ -1)
                after = op("select", (size + 1) % width, having[kind] & rest, after)
        b.set(untried, op("select", (size + 1) // (width or 1) < most, after, 0))
        b.bump(size)


def _places_by_face(cx: Lowering, pool: Expr) -> Cells:
    clear(cx, having := cx.layout.new(len(cx.rules.deck.faces)))
    with _places(cx, pool) as (place, face):
        cx.b.set(having[face], having[face] | (1 << place))
    return having


@contextmanager
def _by_value(cx: Lowering, term: ex.Subsets, trait: Vocabulary, width: Expr | None) -> Iterator[Expr]:
    """For a deck without suits. A bit is a value of the trait, and stands for `width` copies of its card."""
    b, copies, values = cx.b, cx.layout.most_copies, trait_table(cx, trait)
    faces = tuple(values.index(value) if value in values else 0 for value in range(len(trait.words)))
    levels = shared_levels(cx, cx.pinned(term.of), trait, copies, term.span)
    group, site = (
        cx.layout.new(1, cx.layout.room + copies + 1, CARD_REGION).address(),
        cx.step_limit(term.span),
    )
    least, most, starts = cx.pinned(term.least), cx.pinned(term.most), b.var(-1)
    is_run = term.rising or not width  # A single set is a run of one.
    with b.counting(0 if term.rising else op("max", least, 0), most + 1, _USUAL_POOL) as size:
        width, length = (width or ONE, size) if width or term.rising else (size, b.let(size.ne(0)))
        held = b.let(sum((op("select", width.eq(n + 1), levels[n], 0) for n in range(copies)), ZERO))
        b.leave_unless(op("or", length.eq(0), (starts & held).ne(0) & (op("bit_count", held) >= length)))
        lows = op("select", length, starts & held, 1)
        with (
            b.when(size >= least),
            b.bits(lows, None, site) if is_run else _picks(cx, held, length, site) as at,
        ):
            end = b.var(group)
            with b.counting(at, at + length, None) if is_run else b.bits(at, None) as value:
                for n in range(copies):  # It is quicker to write every copy than to count them.
                    b.set(cell(end + (n + 1)), lookup(faces, value))
                b.bump(end, width)
            b.set(cell(group), end - group)
            yield group
        if term.rising:
            b.set(starts, starts & (held >> size))


@contextmanager
def _picks(cx: Lowering, members: Expr, size: Expr, site: int) -> Iterator[Expr]:
    """Each set of so many of the members, by Gosper's method: carry the lowest upward, and top it up."""
    b, picked = cx.b, cx.b.var(0)
    with b.loop(None, site):
        with b.counting(op("bit_count", picked), size, None):
            b.set(picked, picked | (1 << op("low_bit", members ^ picked)))
        yield b.let(picked)
        b.set(picked, ((picked | (members ^ -1)) + (picked & (0 - picked))) & members)
        b.leave_unless(picked)


def _link(cx: Lowering, term: ex.Subsets, pool: Expr, least: Expr, most: Expr) -> tuple[Cells, Expr]:
    """The places of each kind of card, and those at which a set or a sequence of so many may start.

    A quick pass rules most kinds out. It has a ring of bits for them, in which a large deck's kinds share.
    """
    b, kinds, ring = cx.b, _kinds(cx, term), limits.SET_MEMBERS
    least = b.let(op("max", 1, op("min", least, ring + 1)))
    having, bits = cx.layout.new(max(kinds) + 2), tuple(bool(kind) << kind % ring for kind in kinds)
    once, twice, thrice, first = (b.var(0) for _ in range(4))
    with b.when(least <= most), _places(cx, pool) as (_, face):
        for level, below in [] if term.rising else [(thrice, twice), (twice, once)]:
            b.set(level, level | (below & lookup(bits, face)))
        b.set(once, once | lookup(bits, face))
    heads = b.var(
        once if term.rising else op("select", least > 2, thrice, op("select", least > 1, twice, once))
    )
    for ahead in [least > 1, least - 1] * term.rising:
        b.set(heads, heads & ((once >> ahead) | (once << (ring - ahead))))
    has_enough = term.rising or op("bit_count", once) + least <= cell(pool) + 1
    with b.when(op("and", heads.ne(0), has_enough)):
        clear(cx, having)
        with b.counting(1 - cell(pool), 1, _USUAL_POOL) as back:  # So a set's later cards are known.
            face = b.let(_face(pool, place := 0 - back))
            alike = having[b.let(lookup(kinds, face))]
            b.set(alike, alike | (1 << place))
            may_start = op(
                "and", (heads & lookup(bits, face)).ne(0), term.rising or op("bit_count", alike) >= least
            )
            b.set(first, first | (may_start << place))
    return having, first


def _kinds(cx: Lowering, term: ex.Subsets) -> tuple[int, ...]:
    """A number for each face, the same for those that are alike, and one more for those that may follow.

    A card without the traits is 0.
    """
    assert term.trait
    values = trait_table(cx, term.trait)
    keys = list(zip(trait_table(cx, term.alike) if term.alike else [0] * len(values), values, strict=True))
    used = {(other, value + step) for other, value in keys if min(other, value) >= 0 for step in (0, 1)}
    numbers = {key: n for n, key in enumerate(sorted(used), 1)}
    return tuple(numbers.get(key, 0) for key in keys)


def _refuse_if_too_many(cx: Lowering, term: ex.Subsets, least: Expr, most: Expr) -> None:
    """Refuses now if the file says how many cards there can be. Otherwise too many are refused in play."""
    if term.trait or term.distinct or not (isinstance(least, Const) and isinstance(most, Const)):
        return
    cards = _most_cards(cx, term.of)
    sizes = range(max(least.value, 0), min(most.value, cards) + 1)
    if sum(comb(cards, size) for size in sizes) > limits.GROUPS:
        raise problem("too-large", term.span, f"with {cards} cards, {_TOO_MANY}", _FEWER)


def _most_cards(cx: Lowering, cards: ex.Expression) -> int:
    match cards:
        case ex.Contents(of=ex.Typed(type=ZoneType(zone))):
            return cx.layout.deck_size if zone.is_stock else min(zone.holds or 0, cx.layout.deck_size)
        case ex.CardList():
            return len(cards.faces)
        case ex.Joined():
            return _most_cards(cx, cards.left) + _most_cards(cx, cards.right)
    return 0


def strands(cx: Lowering, groups: ex.Expression, distinct: bool = False) -> Iterator[ex.Expression]:
    """The lists that `+` and `if` have joined, for a caller that goes through each in a loop of its own."""
    given = dict(cx.locals)  # The caller may call the same value again, with other arguments.
    match groups:
        case ex.Chained() | ex.Choose():
            for is_taken, part in (
                [(ONE, groups.left), (ONE, groups.right)]
                if isinstance(groups, ex.Chained)
                else [(test := cx.pinned(groups.test), groups.then), (op("not", test), groups.otherwise)]
            ):
                cx.locals.update(given)
                with cx.b.when(is_taken):
                    yield from strands(cx, part, distinct)
        case ex.Filter():
            yield from (replace(groups, source=strand) for strand in strands(cx, groups.source, distinct))
        case ex.Apply():
            yield from strands(cx, cx.inline(groups), distinct)
        case ex.Subsets():
            yield replace(groups, distinct=distinct)
        case _ if groups.parts or not isinstance(groups, ex.Listed):
            yield groups


def _melds(
    cx: Lowering, term: ex.Leftovers, places: Cells, values: tuple[int, ...]
) -> tuple[Cells, Cells, Expr]:
    """The places and the sum of each group within the pool, and their number. Of twins it has the first."""
    b, found = cx.b, cx.b.var(0)
    melds, sums = cx.layout.new(limits.MELDS), cx.layout.new(limits.MELDS * bool(values))
    for strand in strands(cx, term.right):
        with each(cx, strand) as group:
            meld, total = b.var(0), b.var(0)
            with _places(cx, group) as (_, face):
                free = b.let(places[face] & (meld ^ -1))
                b.set(meld, meld | (free & (0 - free)))
                b.bump(total, lookup(values, face) if values else 0)
            with b.when(op("and", meld.ne(0), op("bit_count", meld).eq(cell(group)))):
                message = f"this passes the limit of {limits.MELDS:,} groups to take out"
                cx.fail_when(found >= limits.MELDS, term.right.span, "too-large", message, "allow fewer")
                b.set(melds[found], meld)
                if values:
                    b.set(sums[found], total)
                b.bump(found)
    return melds, sums, found


def _taken_out(cx: Lowering, pool: Expr, places: Cells, left: Expr, meld: Expr) -> Expr:
    """Of twins the last go, so that a meld still fits exactly when its own places are left."""
    if not cx.layout.has_twins:
        return left ^ meld
    rest = cx.b.var(left)
    with cx.b.bits(meld, _USUAL_POOL) as place:
        cx.b.set(rest, rest ^ (1 << op("high_bit", rest & places[_face(pool, place)])))
    return rest


@contextmanager
def leftovers(cx: Lowering, term: ex.Leftovers, values: tuple[int, ...] = ()) -> Iterator[Expr]:
    """`left[n]` is what n melds leave, and `trying[n]` the next meld to take out of that.

    With `values`, which are by face, it gives only what the cards add up to.
    """
    b, pool, total = cx.b, _pool(cx, term.left), cx.b.var(0)
    melds, sums, found = _melds(cx, term, places := _places_by_face(cx, pool), values)
    rest, left, trying, totals = scratch(cx), _stack(cx), _stack(cx), _stack(cx)
    b.set(left[0], (1 << cell(pool)) - 1)
    b.set(trying[0], 0)
    if values:
        with _places(cx, pool) as (_, face):
            b.bump(total, lookup(values, face))
    taken, is_new, given = b.var(0), b.var(1), b.var(0)
    with b.loop(None, cx.step_limit(term.span)):
        b.leave_unless(taken >= 0)
        with b.when(is_new):
            _count(cx, given, term.span)
            if values:
                b.set(totals[taken], total)
            else:
                size = b.var(0)
                with b.bits(left[taken], _USUAL_POOL) as place:
                    b.bump(size)
                    b.set(cell(rest + size), _face(pool, place))
                b.set(cell(rest), size)
            yield b.let(total) if values else rest
        index, here = b.var(trying[taken]), b.let(left[taken])
        with b.loop(_USUAL_POOL):
            b.leave_unless(index < found)
            b.leave_unless(melds[index] & (here ^ -1))
            b.bump(index)
        b.set(is_new, index < found)
        with b.when(is_new):
            b.set(trying[taken], index + 1)
            b.set(trying[taken + 1], index)
            b.set(left[taken + 1], _taken_out(cx, pool, places, here, b.let(melds[index])))
            if values:
                b.set(total, totals[taken] - sums[index])
        b.bump(taken, is_new * 2 - 1)


def joined_groups(cx: Lowering, term: ex.Chained | ex.Choose, cells: Expr) -> Iterator[Expr]:
    """Yields inside a loop for each strand. `cells` counts the room that the groups so far would take."""
    for strand in strands(cx, term):
        with each(cx, strand) as group:
            size = cx.b.let(cell(group) + 1)
            message = (
                f"the groups that are joined here pass the limit of {limits.JOINED_CARDS:,} cards in all"
            )
            is_full = cells + size > limits.JOINED_CARDS
            cx.fail_when(is_full, term.span, "too-large", message, "go through each list by itself")
            yield group
            cx.b.bump(cells, size)


@contextmanager
def chained(cx: Lowering, term: ex.Chained | ex.Choose) -> Iterator[Expr]:
    """The groups are laid end to end first, so that one loop can go through them."""
    b, start = cx.b, cx.layout.new(1, limits.JOINED_CARDS, CARD_REGION).address()
    for group in joined_groups(cx, term, cells := b.var(0)):
        b.copy(start + cells, group, cell(group) + 1)
    at, end = b.var(start), b.let(start + cells)
    with b.loop(None, cx.step_limit(term.span)):
        b.leave_unless(at < end)
        group = b.let(at)
        b.bump(at, cell(group) + 1)
        yield group
