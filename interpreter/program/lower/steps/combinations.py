"""Lowers the moves that take several arguments, or a group of cards.

A question writes out every such move that it offers as a *record*: a cell for each single argument, and then
each group's count and its cards, sorted. The word's offer is a count and then the address of each record, and
the argument of a move is that address. So bots choose among these as they do among any other arguments.
All questions write in the same place, and a record lasts only until the next is asked.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations, count

from .... import limits
from ....frozen import Frozen
from ....language.model import expressions as ex
from ....language.model.statements import Answer, Pick
from ....language.model.types import CARDS, GROUPS, ArgumentsType, ListType, PlacedType
from ...ir.instructions import LOWEST, ONE, ZERO, Expr, op
from ...ir.layout import CARD_REGION, FACE_MASK, cell
from ..chance import below
from ..context import Lowering
from ..places import picked
from ..values.loops import each, entries, snapshot
from ..values.subsets import few, strands

_RECORD_CELLS = 5 * limits.COMBINATIONS
_INDEX_CELLS = limits.COMBINATIONS + limits.SET_MEMBERS
_Stretch = tuple[Expr, Expr]
"""Where the addresses of some records start and end."""


def _group(type: ArgumentsType, record: Expr, number: int) -> Expr:
    start = record + type.singles
    for _ in range(number):
        start = start + cell(start) + 1
    return start


def parts(type: ArgumentsType, record: Expr) -> list[Expr]:
    """The value of each argument, in the order declared."""
    singles, groups = count(), count()
    return [
        _group(type, record, next(groups)) if part == CARDS else cell(record + next(singles))
        for part in type.parts
    ]


def record_length(type: ArgumentsType, record: Expr) -> Expr:
    sizes = (cell(_group(type, record, number)) for number in range(type.parts.count(CARDS)))
    return sum(sizes, ZERO) + len(type.parts)


class Records(Frozen):
    """Writes the records of one question."""

    cx: Lowering
    index: Expr
    records: Expr
    listed: Expr
    written: Expr
    """The two cells that say where the next address and the next record go."""

    @staticmethod
    def start(cx: Lowering) -> "Records":
        types = (move.argument for move in cx.rules.moves.values())
        groups = max(type.parts.count(CARDS) for type in types if isinstance(type, ArgumentsType))
        cells = _INDEX_CELLS + _RECORD_CELLS + cx.layout.room * max(1, groups) + limits.LINE_WORDS
        index = cx.once("records", lambda: cx.layout.new(1, cells, CARD_REGION).address())
        return Records(cx, index, index + _INDEX_CELLS, cx.b.var(index), cx.b.var(index + _INDEX_CELLS))

    def offer(self, answer: Answer, type: ArgumentsType) -> Expr:
        cx, b = self.cx, self.cx.b
        offer = b.let(self.listed)
        b.set(cell(offer), 0)
        b.bump(self.listed)
        for stretches in self._every(answer.locals, answer.sources, []):
            self._write(answer, type)
            length = b.let(record_length(type, self.written))
            with b.when(self._is_new(stretches, length) if stretches else ONE):
                is_full = op(
                    "or",
                    self.listed > self.index + limits.COMBINATIONS,
                    self.written > self.records + _RECORD_CELLS,
                )
                message = (
                    f"this question passes the limit of {limits.COMBINATIONS:,} moves to choose from, "
                    f"or of {_RECORD_CELLS:,} cards and other arguments in them"
                )
                cx.fail_when(is_full, answer.span, "too-large", message, "ask for one part at a time")
                b.set(cell(self.listed), self.written)
                b.bump(self.listed)
                b.bump(cell(offer))
                b.bump(self.written, length)
        return offer

    def _write(self, answer: Answer, type: ArgumentsType) -> None:
        cx, b = self.cx, self.cx.b
        for local, source, part in zip(answer.locals, answer.sources, parts(type, self.written), strict=True):
            if local.type == CARDS:
                _sort(cx, b.let(part), cx.locals[local], few(source))
            else:
                b.set(part, cx.locals[local] & (~FACE_MASK if isinstance(local.type, PlacedType) else -1))

    def _is_new(self, stretches: list[_Stretch], length: Expr) -> Expr:
        b = self.cx.b
        is_new = b.var(1)
        for start, end in stretches:
            with b.counting(start, end, self.cx.layout.room) as address:
                other, same = b.let(cell(address)), b.var(0)
                with b.loop(None):
                    b.leave_unless(op("and", same < length, cell(other + same).eq(cell(self.written + same))))
                    b.bump(same)
                b.set(is_new, op("and", is_new, same < length))
        return is_new

    def _every(
        self, locals: Sequence[ex.Local], sources: Sequence[ex.Expression], stretches: list[_Stretch]
    ) -> Iterator[list[_Stretch]]:
        """Yields inside each nest of loops, of which there are several if a source is joined from several.

        It gives the earlier records that may be the same as this one.
        """
        if not locals:
            yield stretches
            return
        cx, b, source = self.cx, self.cx.b, sources[0]
        may_repeat = _may_repeat(cx, source)
        start, sizes = (b.let(self.listed), b.var(0)) if may_repeat else (ZERO, ZERO)
        for strand in strands(cx, source, cx.layout.has_twins) if source.type == GROUPS else [source]:
            end, earlier_sizes = b.let(self.listed if may_repeat else ZERO), b.let(sizes)
            with each(cx, strand) as item:
                cx.locals[locals[0]] = item
                stretch = start, self.listed
                if may_repeat and source.type == GROUPS:
                    size = b.let(1 << op("min", cell(item), limits.SET_MEMBERS))
                    b.set(sizes, sizes | size)
                    if not _may_repeat(cx, strand):  # Only an earlier strand's group of its size can match.
                        stretch = start, b.let(op("select", earlier_sizes & size, end, start))
                yield from self._every(locals[1:], sources[1:], stretches + [stretch] * may_repeat)


def _sort(cx: Lowering, group: Expr, cards: Expr, size: int) -> None:
    """Writes the faces of the cards in order. A few are sorted without a branch."""
    b = cx.b
    if size:
        faces = [b.let(cell(cards + n + 1) & FACE_MASK) for n in range(size)]
        for low, high in combinations(range(size), 2):
            faces[low], faces[high] = (b.let(op(end, faces[low], faces[high])) for end in ("min", "max"))
        for n, face in enumerate(faces):
            b.set(cell(group + n + 1), face)
        b.set(cell(group), size)  # Last, so that the record's length need not be read back from memory.
        return
    b.set(cell(group), 0)
    with entries(cx, cards) as entry:
        b.bump(cell(group))
        face, at = b.let(entry & FACE_MASK), b.var(group + cell(group))
        with b.loop(None):
            b.leave_unless(op("and", at > group + 1, cell(at - 1) > face))
            b.set(cell(at), cell(at - 1))
            b.bump(at, -1)
        b.set(cell(at), face)


def _may_repeat(cx: Lowering, source: ex.Expression) -> bool:
    """Whether it may give one thing twice."""
    match source:
        case ex.Filter() | ex.Best():
            return _may_repeat(cx, source.source)
        case ex.Apply():
            return _may_repeat(cx, source.function.body)
        case ex.Listed(items=(_,)) | ex.Range() | ex.ByPlace():
            return False
        case ex.Subsets():
            return cx.layout.has_twins and not source.distinct
    return cx.layout.has_twins if source.type == CARDS else isinstance(source.type, ListType)


def take_up(cx: Lowering, answer: Answer, type: ArgumentsType, record: Expr) -> None:
    """The answer's names stand for the record's arguments from here on, whatever is asked later."""
    for local, part in zip(answer.locals, parts(type, cx.b.let(record)), strict=True):
        part = picked(cx, local.type, part) if isinstance(local.type, PlacedType) else part
        cx.locals[local] = snapshot(cx, part) if local.type == CARDS else cx.b.let(part)


def pick(cx: Lowering, term: Pick, type: ArgumentsType) -> Expr:
    """Leaves as the argument one of the moves that a strategy likes best, and gives whether there was any."""
    b, layout = cx.b, cx.layout
    best, tied = b.var(LOWEST), b.var(0)
    with entries(cx, layout.offers[term.word][0], term.span) as entry:
        record = b.let(entry)
        cx.locals.update(zip(term.locals, map(b.let, parts(type, record)), strict=False))
        with b.when(cx.value(term.wanted) if term.wanted else ONE):
            key = cx.pinned(term.key) if term.key else ZERO
            b.set(tied, op("select", key > best, 0, tied))
            b.set(best, op("max", best, key))
            with b.when(key.eq(best)):
                b.bump(tied)
                with b.when(below(cx, tied, layout.actor[0]).eq(0)):
                    b.set(layout.argument[0], record)
    return tied
