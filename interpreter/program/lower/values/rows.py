"""Lowers rows of zones. A zone's number counts through all owners' rows, and a row is a set of those."""

from ....language.model import expressions as ex
from ....language.model.types import NUMBER
from ...ir.instructions import ZERO, Const, Expr, op
from ..context import Lowering
from .loops import nth_member
from .scalars import present


def row(cx: Lowering, term: ex.Row) -> Expr:
    return ((1 << term.zone.row) - 1) << (present(cx, term.owner) * term.zone.row if term.owner else ZERO)


def in_row(cx: Lowering, term: ex.InRow) -> Expr:
    zones, number = cx.pinned(term.of), cx.pinned(term.number)
    count = cx.b.let(op("bit_count", zones))
    message, hint = "there is no zone {0} in this row of {1}", "a row's zones are numbered from 1"
    is_outside = op("or", number < 1, number > count)
    cx.fail_when(is_outside, term.span, "nobody", message, hint, (number, NUMBER), (count, NUMBER))
    if isinstance(term.of, ex.Row):
        inside = op("max", 1, op("min", number, count)) if isinstance(number, Const) else number
        return cx.b.let(op("low_bit", zones) + inside - 1)  # What follows a certain failure must still lower.
    return cx.b.let(nth_member(cx, term.type, zones, number - 1))
