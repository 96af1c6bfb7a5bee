"""Keeps what a value came to for some cards, since a strategy asks again and again about the same ones.

This is for a value that reads nothing but its arguments. Its results lie in a table outside the hand, under
a key made from the arguments, so none is ever stale. The key is one of two kinds:

- A value that knows its cards only by their sum in one card table has a hash of that sum for a key. The hash
  adds up as the sum does, so the zones that it is asked about keep it as cards come and go.
- A costly value, such as a large ranking or a search for melds, has a 63-bit hash of its arguments.

Only a build with the feature `REMEMBERING` has that table. Its entry must call `set_up`, and `add_up`
whenever zones have changed by other means than the steps of the rules.
"""

from collections.abc import Callable, Iterator

from ....frozen import Frozen
from ....language.model import expressions as ex
from ....language.model.declarations import Zone
from ....language.model.types import CARD, CARDS, TEXT, ListType, ZoneType
from ...ir.instructions import HIGHEST, Expr, Load, lookup, op
from ...ir.layout import FACE_MASK, Cells, cell
from ..context import REMEMBERING, Lowering
from . import card_tables

_SHELVES, _SLOT_BITS, _SLOT = 8, 9, 4
"""Each value has a shelf of slots, which it shares if there are many. A slot holds a key, the result, and
the steps that it took, so that a hand's count of steps does not depend on what is remembered."""
_CARD_SLOTS = 63
_MIX = 0x4F1BBCDCBFA53E0B
_COSTLY, _MOST_INLINED = 150, 60
"""Sizes of terms."""
_PURE = (
    ex.Constant, ex.ReadLocal, ex.Apply, ex.Arithmetic, ex.Quotient, ex.Absolute, ex.Compare, ex.Logic,
    ex.Not, ex.Choose, ex.TraitOf, ex.NumberOf, ex.CardList, ex.Listed, ex.Range, ex.OverItems, ex.Gather,
    ex.Single, ex.Joined, ex.Without, ex.Shared, ex.HighestFew, ex.Runs, ex.Has, ex.HasAll, ex.Count,
    ex.Exists, ex.Sum, ex.Product, ex.Extreme, ex.First, ex.Top, ex.PlaceIn, ex.EndCards, ex.Foremost,
    ex.Subsets, ex.Leftovers, ex.Chained, ex.TableValue, ex.CardTable, ex.TableRow, ex.AsMany, ex.Ranked,
    ex.RankClass, ex.Let, ex.ClassOf,
)  # fmt: skip

Value = ex.Function[ex.Expression]


class _Reading(Frozen):
    """What a term depends on, through all that it calls."""

    is_pure: bool
    searches: bool
    tables: frozenset[ex.CardTable]
    """The card tables in which the value adds cards up."""


def _inner(term: ex.Term) -> Iterator[ex.Term]:
    return iter((term.condition, *term.keys)) if isinstance(term, ex.RankClass) else term.inner()


def _summed(term: ex.Term) -> tuple[ex.Expression, ex.CardTable] | None:
    """The cards and the table of `sum(points(card) for card in cards)`."""
    match term:
        case ex.Sum(of=ex.Each(source=cards, local=card, inside=ex.Apply(function=value, args=(arg,)))):
            if isinstance(value.body, ex.TableValue) and isinstance(arg, ex.ReadLocal) and arg.local is card:
                return cards, value.body.table
    return None


def _reading(cx: Lowering, term: ex.Term) -> _Reading:
    def read() -> _Reading:
        inner, summed = [_reading(cx, part) for part in _inner(term)], _summed(term)
        return _Reading(
            isinstance(term, _PURE) and all(part.is_pure for part in inner),
            isinstance(term, ex.Leftovers)
            or (isinstance(term, ex.Subsets) and not term.trait)
            or any(part.searches for part in inner),
            frozenset(summed[1:] if summed else ()).union(*(part.tables for part in inner)),
        )

    return cx.once((term, _reading), read)


def _only_sums(cx: Lowering, term: ex.Term, cards: ex.Local) -> bool:
    """Whether the term does nothing with these cards but add them up."""

    def is_them(part: ex.Term) -> bool:
        return isinstance(part, ex.ReadLocal) and part.local is cards

    def test() -> bool:
        if (summed := _summed(term)) and is_them(summed[0]):
            return True
        if isinstance(term, ex.Apply):
            given = zip(term.args, term.function.params, strict=True)
            body = term.function.body
            return all(_only_sums(cx, *((body, as_) if is_them(arg) else (arg, cards))) for arg, as_ in given)
        return not is_them(term) and all(_only_sums(cx, part, cards) for part in _inner(term))

    return cx.once((term, cards, _only_sums), test)


def _can_be_kept(cx: Lowering, value: Value) -> bool:
    type = value.body.type
    return type not in (CARDS, TEXT) and not isinstance(type, ListType) and _reading(cx, value.body).is_pure


def _table_of(cx: Lowering, value: Value) -> ex.CardTable | None:
    """The table in which the sum of its cards is all that a value knows."""
    if [param.type for param in value.params] == [CARDS] and _can_be_kept(cx, value):
        tables = _reading(cx, value.body).tables
        if len(tables) == 1 and _only_sums(cx, value.body, value.params[0]):
            return next(iter(tables))
    return None


def _zone_read(term: ex.Expression) -> Zone | None:
    while isinstance(term, ex.Apply):
        term = term.function.body
    return term.of.type.zone if isinstance(term, ex.Contents) and isinstance(term.of.type, ZoneType) else None


def plan_sums(cx: Lowering) -> None:
    """Gives a running sum to each zone that is handed to a value which adds cards up."""
    rules = cx.rules
    for term in ex.within(*rules.phases.values(), *(strategy.body for strategy in rules.strategies.values())):
        if isinstance(term, ex.Apply):
            for zone in (zone for zone in map(_zone_read, term.args) if zone and not zone.is_stock):
                for table in sorted(
                    _reading(cx, term.function.body).tables, key=lambda table: str(table.span)
                ):
                    sums = cx.layout.sums.setdefault(zone, {})
                    if table not in sums and card_tables.sums_safely(cx, table):
                        sums[table] = cx.layout.new(cx.layout.places[zone].count)


def _sums(cx: Lowering, zone: Zone) -> Iterator[tuple[tuple[int, ...], Cells]]:
    for table, cells in cx.layout.sums.get(zone, {}).items():
        yield tuple(value * _MIX & HIGHEST for value in card_tables.by_face(cx, table)), cells


def note_card(cx: Lowering, zone: Zone, owner: Expr, entry: Expr, sign: int) -> None:
    """A card has come into a zone, or with a sign of -1 has left it."""
    for values, sums in _sums(cx, zone):
        with cx.b.only(REMEMBERING):
            cx.b.set(sums[owner], (sums[owner] + lookup(values, entry & FACE_MASK) * sign) & HIGHEST)


def note_empty(cx: Lowering, zone: Zone, owner: Expr) -> None:
    for _, sums in _sums(cx, zone):
        with cx.b.only(REMEMBERING):
            cx.b.set(sums[owner], 0)


def add_up(cx: Lowering, cleared: bool = False) -> None:
    """Works every running sum out afresh. Once the table is `cleared`, only what carries over has cards."""
    b = cx.b
    for zone in cx.layout.sums:
        zones = cx.layout.places[zone]
        with b.only(REMEMBERING), b.counting(0, zones.count, zones.count) as owner:
            note_empty(cx, zone, owner)
            cards = b.let(zones.address(owner))
            with b.counting(
                0, 0 if cleared and not zone.carries_over else cell(cards), cx.layout.room
            ) as index:
                note_card(cx, zone, owner, cell(cards + index + 1), 1)


def set_up(cx: Lowering) -> None:
    shelves = cx.once(set_up, lambda: cx.layout.new(_SHELVES << _SLOT_BITS, _SLOT))
    cx.b.set(cx.layout.remembered[0], shelves.base)


def _is_costly(cx: Lowering, value: Value) -> bool:
    is_large = isinstance(value.body, ex.Ranked) and value.body.size > _COSTLY
    takes_cards = any(param.type == CARDS for param in value.params)
    return takes_cards and _can_be_kept(cx, value) and (is_large or _reading(cx, value.body).searches)


def _size(cx: Lowering, term: ex.Term) -> int:
    """A term's size with all that it calls, but for the values that are remembered."""
    recalls = isinstance(term, ex.Apply) and (_table_of(cx, term.function) or _is_costly(cx, term.function))
    parts = term.parts if recalls else term.inner()
    return cx.once((term, _size), lambda: 1 + sum(_size(cx, part) for part in parts))


def passes_a_zone_on(cx: Lowering, value: Value, args: list[Expr]) -> bool:
    """Whether to write a value out where it is called, so that those which it recalls know the zone."""
    if isinstance(value.body, ex.Ranked) or not any(arg in cx.b.zones for arg in args):
        return False
    return _size(cx, value.body) < min(_MOST_INLINED, value.body.size)


def recalling(cx: Lowering, value: Value, args: list[Expr]) -> Callable[[], Expr] | None:
    """What writes a call of the value by way of the table, if it is one to remember."""
    if args and args[0] in cx.b.zones and (table := _table_of(cx, value)):
        zone, owner = cx.b.zones[args[0]]
        if sums := cx.layout.sums.get(zone, {}).get(table):
            return lambda: cx.b.call(_write_recall(cx, value, by_sum=True), *args, sums[owner])
    if not cx.folding and _is_costly(cx, value):
        return lambda: cx.b.call(_write_recall(cx, value, by_sum=False), *args)
    return None


def _has(cx: Lowering, value: Value, kind: type[ex.Term]) -> bool:
    return cx.once((value, kind), lambda: any(isinstance(term, kind) for term in ex.within(value.body)))


def by_chance(cx: Lowering, value: Value) -> bool:
    return _has(cx, value, ex.Chance)


def once_a_card(cx: Lowering, value: Value, args: list[Expr], work: Callable[[], Expr]) -> Expr:
    """While `reading`, a loop within a loop may meet a card many times. A value that itself loops is then
    worked out once for each card, if its other arguments stay. This holds in every build."""
    b = cx.b
    if not b.is_reading or b.loops_open < 2 or value.body.type in (CARDS, TEXT):
        return work()
    changing = [n for n, arg in enumerate(args) if not b.is_steady(arg)]
    if (
        [value.params[n].type for n in changing] != [CARD]
        or by_chance(cx, value)
        or not _has(cx, value, ex.OverItems)
    ):
        return work()
    card, others = args[changing[0]], (None if n in changing else b.source(arg) for n, arg in enumerate(args))
    (filled,) = b.notes((value, *others), 1)
    slots = cx.once((b, filled), lambda: cx.layout.new(_CARD_SLOTS, 2))
    slot_of = tuple(face % _CARD_SLOTS for face in range(len(cx.rules.deck.faces)))
    slot = b.let(lookup(slot_of, card & FACE_MASK))
    kept, result = (Load(slots.region, slots.address(slot) + field) for field in range(2))
    with b.when(op("not", op("and", (filled >> slot) & 1, kept.eq(card)))):
        b.set(result, work())
        b.set(kept, card)
        b.set(filled, filled | (1 << slot))
    return b.let(result)


def _write_recall(cx: Lowering, value: Value, by_sum: bool) -> str:
    def write() -> str:
        work, count = cx.value_routine(value), len(value.params)
        with cx.routine(name := cx.new_name(), count + by_sum) as params:
            b, steps, number = cx.b, cx.layout.steps[0], cx.values_remembered
            cx.values_remembered += 1
            with b.only(REMEMBERING):
                hashed = params[-1] if by_sum else _hash(cx, value, params)
                key = b.let(hashed ^ (number << 1) | 1)
                slot = (hashed >> (63 - _SLOT_BITS)) + (number % _SHELVES << _SLOT_BITS)
                slot = b.let(cx.layout.remembered[0] + slot * _SLOT)
                kept, result, took = (Load(REMEMBERING, slot + field) for field in range(3))
                with b.when(kept.eq(key)):
                    b.bump(steps, took)
                    b.give(result)
                before = b.let(steps)
                b.set(result, b.call(work, *params[:count], inline=False))
                b.set(took, steps - before)
                b.set(kept, key)
                b.give(result)
            b.give(b.call(work, *params[:count]))
        return name

    return cx.once((value, by_sum, _write_recall), write)


def _hash(cx: Lowering, value: Value, args: tuple[Expr, ...]) -> Expr:
    """Each place among some cards has a factor of its own, so that no card has to wait for the last."""
    b, hashed = cx.b, cx.b.var(1)
    factors = cx.once(_hash, lambda: tuple(pow(_MIX, n + 1, HIGHEST + 1) for n in range(cx.layout.room + 1)))
    for param, arg in zip(value.params, args, strict=True):
        if param.type == CARDS:
            b.set(hashed, (hashed * lookup(factors, cell(arg))) & HIGHEST)
            with b.counting(0, cell(arg), cx.layout.room) as place:
                b.set(
                    hashed, (hashed + lookup(factors, place) * (cell(arg + place + 1) & FACE_MASK)) & HIGHEST
                )
        b.set(hashed, ((hashed + (cell(arg) if param.type == CARDS else arg)) * _MIX) & HIGHEST)
    return hashed
