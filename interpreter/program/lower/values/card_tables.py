"""Lowers card tables, and the numbers that can count several ways.

Such a number is one integer: its lowest value, and below that a field for each different step by
which the table's cards can go up, holding how many times it can be taken. An ace of `1 or 11` is 1
with one step of 10. Adding two of them adds their fields, so a hand's total is a plain sum, and
exact for any mixture of aces and jokers.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from math import gcd, prod

from ....errors import problem
from ....frozen import Frozen
from ....language.model.expressions import AsMany, CardTable, Expression, TableRow
from ....language.model.types import ManyType
from ....strings import counted
from ...ir.instructions import HIGHEST, Const, Expr, lookup, op
from ..context import Lowering

_MOST_FIELD_BITS = 36
_MOST_WAYS = 100
_Ways = tuple[int, int, int]
"""What a card counts: its lowest value, its step, and how many steps it can take."""


class _Field(Frozen):
    step: int
    shift: int
    bits: int

    def of(self, many: Expr) -> Expr:
        return (many >> self.shift) & ((1 << self.bits) - 1)


class _Packing(Frozen):
    by_face: tuple[int, ...]
    fields: tuple[_Field, ...]
    shift: int


def _row(table: CardTable, face: int) -> TableRow | None:
    return next((row for row in table.rows if face in row.faces), None)


def _ways(cx: Lowering, table: CardTable, face: int) -> _Ways:
    if (row := _row(table, face)) is None:
        return 0, 0, 0
    values = sorted({cx.constant(arg, {table.card: face}) for arg in row.values})
    low, high = values[0], values[-1]
    step = 10**table.places if row.form == "through" else (high - low) // max(1, len(values) - 1)
    if low == high:
        return low, 0, 0
    if (high - low) // step >= _MOST_WAYS:
        message = f"this passes the limit of {_MOST_WAYS} ways for a card to count"
        raise problem("too-large", row.span, message, "narrow it")
    if row.form == "either" and values != list(range(low, high + 1, step)):
        raise problem(
            "not-fixed",
            row.span,
            "the ways in which a card counts must be evenly spaced",
            "as in '1 or 6 or 11'",
        )
    return low, step, (high - low) // step


def _field_bits(cx: Lowering, ways: Iterable[_Ways]) -> dict[int, int]:
    """The bits for each step: enough to hold as many of it as the whole deck could take."""
    by_count = sorted(ways, key=lambda way: way[2])
    return {step: (count * cx.layout.room).bit_length() for _, step, count in by_count if step}


def _check_room(cx: Lowering, table: CardTable, ways: list[_Ways]) -> None:
    """The rows are taken as they were written, a base's first, and the one that does not fit is blamed."""
    by_row: dict[TableRow | None, set[_Ways]] = {}
    for face, way in enumerate(ways):
        by_row.setdefault(_row(table, face), set()).add(way)
    so_far, age = set[_Ways](), cx.rules.document.age
    for row in sorted(filter(None, by_row), key=lambda row: (age(row.span), row.span.start)):
        fitted = len(_field_bits(cx, so_far))
        shift = sum(_field_bits(cx, so_far := so_far | by_row[row]).values())
        if shift > _MOST_FIELD_BITS:
            message = (
                f"with this row, the table passes the limit of {counted(fitted, 'different gap')} "
                f"between the ways that a card counts, for a deck of {cx.layout.room} cards"
            )
            hint = "'1 or 11' and '2 or 12' have the same gap, 10: let rows share a gap, or count one way"
            raise problem("too-large", row.span, message, hint)
        if any(abs(low) >> (62 - shift) for low, _, _ in so_far):
            message = f"with this row, what a card counts passes the table's limit of {1 << (62 - shift):,}"
            raise problem("too-large", row.span, message, "use smaller numbers, or fewer ways to count")


def _packing(cx: Lowering, table: CardTable) -> _Packing:
    def make() -> _Packing:
        ways = [_ways(cx, table, face) for face in range(len(cx.rules.deck.faces))]
        _check_room(cx, table, ways)
        fields, shift = {}, 0
        for step, bits in sorted(_field_bits(cx, ways).items()):
            fields[step] = _Field(step, shift, bits)
            shift += bits
        packed = tuple(
            (low << shift) + (count << fields[step].shift if step else 0) for low, step, count in ways
        )
        return _Packing(packed, tuple(fields.values()), shift)

    return cx.once(table, make)


def _packing_of(cx: Lowering, many: Expression) -> _Packing:
    assert isinstance(many.type, ManyType) and isinstance(many.type.table, CardTable)
    return _packing(cx, many.type.table)


def look_up(cx: Lowering, table: CardTable) -> Expr:
    return lookup(_packing(cx, table).by_face, cx.locals[table.card])


def as_many(cx: Lowering, term: AsMany) -> Expr:
    return cx.checked("*", cx.value(term.of), Const(1 << _packing_of(cx, term).shift), term.span)


def by_face(cx: Lowering, table: CardTable) -> tuple[int, ...]:
    return _packing(cx, table).by_face


def sums_safely(cx: Lowering, table: CardTable) -> bool:
    """Whether no list of cards can add up to more than a number holds."""
    return max(map(abs, by_face(cx, table))) * cx.layout.room <= HIGHEST


@contextmanager
def each_way(cx: Lowering, many: Expression, may_repeat: bool) -> Iterator[Expr]:
    """Each value that the number can have: once, unless it `may_repeat`, which is quicker."""
    table, packed, b = _packing_of(cx, many), cx.pinned(many), cx.b
    value: Expr = b.let(packed >> table.shift)
    counts: list[Expr] = [b.let(field.of(packed) + 1) for field in table.fields]
    ways: Expr = Const(1)
    for count in counts:
        ways = ways * count
    with b.counting(
        0, ways, prod(1 << field.bits for field in table.fields), cx.step_limit(many.span)
    ) as way:
        taken = _steps_taken(cx, way, counts)
        value = b.let(sum((n * field.step for n, field in zip(taken, table.fields, strict=True)), value))
        if may_repeat or len(taken) < 2 or cx.rules.document.bundle.release:
            yield value
        else:
            with b.when(_is_first_way(cx, many, way, taken, counts)):
                yield value


def _steps_taken(cx: Lowering, way: Expr, counts: list[Expr]) -> list[Expr]:
    """How often a way takes each kind of step. Ways are numbered with the smallest step as the last digit."""
    taken = []
    for count in counts[:-1]:
        taken.append(cx.b.let(way % count))
        way = cx.b.let(way // count)
    return [*taken, way][: len(counts)]


def _is_first_way(cx: Lowering, many: Expression, way: Expr, taken: list[Expr], counts: list[Expr]) -> Expr:
    """Whether no earlier way comes to the same, by taking the smallest step in place of others."""
    b, (least, *steps) = cx.b, (field.step for field in _packing_of(cx, many).fields)
    if len(steps) == 1:
        common = gcd(least, steps[0])
        return op("or", taken[1] < least // common, taken[0] + steps[0] // common >= counts[0])
    is_first = b.var(1)
    with b.counting(0, way // counts[0], None, cx.step_limit(many.span)) as earlier:
        others = zip(taken[1:], _steps_taken(cx, earlier, counts[1:]), steps, strict=True)
        gap = b.let(sum(((own - other) * step for own, other, step in others), taken[0] * least))
        is_out_of_reach = op("or", gap < 0, gap >= counts[0] * least)
        b.set(is_first, op("and", is_first, op("or", is_out_of_reach, (gap % least).ne(0))))
    return is_first


def can_be(cx: Lowering, many: Expression, target: Expr) -> Expr | None:
    """The test without a loop, which serves when there is one kind of step."""
    table = _packing_of(cx, many)
    if len(table.fields) != 1:
        return None
    packed, (field,) = cx.pinned(many), table.fields
    low = cx.b.let(packed >> table.shift)
    within = op("and", low <= target, target <= low + field.of(packed) * field.step)
    return op("and", within, (target % field.step).eq(low % field.step))
