"""Writes the instructions of one routine, with `with` blocks for its structure."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count

from msgspec import field

from ...frozen import Frozen
from ...language.model.declarations import Zone
from . import instructions as ir


class _Reading(Frozen):
    """A stretch of instructions that changes nothing of the hand."""

    first_variable: int
    worked_out: dict[Hashable, list[ir.Var]] = field(default_factory=dict)
    """For each piece of work, whether it has been done and then what it gave."""


class Builder:
    def __init__(self) -> None:
        self.block: ir.Block = []
        self.size = self.loops_open = 0
        self.present: set[ir.Expr] = set()
        """Fixed variables that are known, at this point, not to be none."""
        self.zones: dict[ir.Expr, tuple[Zone, ir.Expr]] = {}
        """Fixed addresses that are known to be a zone's, with its owner."""
        self._reading: _Reading | None = None
        self._numbers = count()

    def add(self, instruction: ir.Instruction) -> None:
        self.size += 1
        self.block.append(instruction)

    def fresh(self, mutable: bool = False) -> ir.Var:
        return ir.Var(next(self._numbers), mutable)

    def var(self, value: ir.Expr | int) -> ir.Var:
        """A variable that will change."""
        self.add(ir.Set(var := self.fresh(mutable=True), ir.expr(value)))
        return var

    def let(self, value: ir.Expr | int) -> ir.Expr:
        """The value as it is now, whatever is stored later."""
        value = ir.expr(value)
        if isinstance(value, ir.Const) or (isinstance(value, ir.Var) and not value.mutable):
            return value
        self.add(ir.Set(var := self.fresh(), value))
        return var

    def set(self, target: ir.Expr, value: ir.Expr | int) -> None:
        assert isinstance(target, ir.Var | ir.Load)
        self.add(
            ir.Set(target, ir.expr(value)) if isinstance(target, ir.Var) else ir.Store(target, ir.expr(value))
        )

    def bump(self, target: ir.Expr, amount: ir.Expr | int = 1) -> None:
        self.set(target, target + amount)

    def checked(self, name: str, a: ir.Expr, b: ir.Expr, site: int) -> ir.Expr:
        if isinstance(a, ir.Const) and isinstance(b, ir.Const):
            if ir.LOWEST <= (result := ir.OPERATIONS[name](a.value, b.value)) <= ir.HIGHEST:
                return ir.Const(result)
        elif b == ir.Const(int(name == "*")):
            return a
        self.add(ir.Checked(var := self.fresh(), name, a, b, site))
        return var

    def copy(self, target: ir.Expr | int, source: ir.Expr | int, cells: ir.Expr | int) -> None:
        self.add(ir.Copy(ir.expr(target), ir.expr(source), ir.expr(cells)))

    def call(
        self, routine: str, *args: ir.Expr | int, catching: bool = False, inline: bool | None = None
    ) -> ir.Var:
        self.add(ir.Call(var := self.fresh(), routine, tuple(map(ir.expr, args)), catching, inline))
        return var

    def emit(self, site: int, *args: ir.Expr | int) -> ir.Var:
        self.add(ir.Emit(var := self.fresh(), site, tuple(map(ir.expr, args))))
        return var

    def give(self, value: ir.Expr | int) -> None:
        self.add(ir.Return(ir.expr(value)))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Encloses instructions that change nothing of the hand, in which `at_most_once` can save work."""
        start, self._reading = len(self.block), _Reading(next(self._numbers))
        yield
        self.block[start:start] = [
            ir.Set(v, ir.ZERO) for each in self._reading.worked_out.values() for v in each
        ]
        self._reading = None

    @property
    def is_reading(self) -> bool:
        return self._reading is not None

    def source(self, value: ir.Expr) -> tuple[Zone | None, ir.Expr]:
        return self.zones.get(value, (None, value))

    def is_steady(self, value: ir.Expr) -> bool:
        """Whether it holds for the whole `reading`. A constant may be the address of a scratch list."""
        zone, value = self.source(value)
        if isinstance(value, ir.Var):
            return bool(self._reading and not value.mutable and value.number < self._reading.first_variable)
        return zone is not None and isinstance(value, ir.Const)

    def notes(self, what: Hashable, count: int) -> list[ir.Var]:
        """Variables that are 0 as the `reading` starts, and the same ones for the same `what`."""
        assert self._reading
        return self._reading.worked_out.setdefault(what, [self.fresh(mutable=True) for _ in range(count)])

    def at_most_once(
        self, what: Hashable, inputs: Sequence[ir.Expr], work: Callable[[], Sequence[ir.Expr]]
    ) -> Sequence[ir.Expr]:
        """What `work` gives. While `reading`, it runs only the first time that these inputs come to it."""
        if not self._reading or not all(map(self.is_steady, inputs)):
            return work()
        with self.apart() as first_time:
            values = (ir.ONE, *work())
            kept = self.notes((what, tuple(map(self.source, inputs))), len(values))
            for var, value in zip(kept, values, strict=True):
                self.set(var, value)
        self.branch(kept[0], [], first_time)
        return kept[1:]

    @contextmanager
    def apart(self) -> Iterator[ir.Block]:
        """Collects instructions in a block of their own, for the caller to place."""
        outer, present = self.block, self.present
        self.block, self.present = [], set(present)
        try:
            yield self.block
        finally:
            self.block, self.present = outer, present

    def branch(self, test: ir.Expr, then: ir.Block, otherwise: ir.Block) -> None:
        if isinstance(test, ir.Const):
            self.block += then if test.value else otherwise
        elif then or otherwise:
            self.add(ir.If(test, then, otherwise))

    @contextmanager
    def when(self, test: ir.Expr) -> Iterator[None]:
        with self.apart() as then:
            yield
        self.branch(test, then, [])

    @contextmanager
    def only(self, feature: str) -> Iterator[None]:
        with self.apart() as body:
            yield
        self.add(ir.Only(feature, body))

    @contextmanager
    def loop(self, most_rounds: int | None, site: int | None = None, *args: ir.Expr) -> Iterator[None]:
        self.loops_open += 1
        with self.apart() as body:
            yield
        self.loops_open -= 1
        self.add(ir.Loop(body, most_rounds, site, args))

    def add_closed(self, block: ir.Block, closing: ir.Block) -> None:
        """Adds a block, with `closing` at its end and before each other way out of it."""
        looped = {id(i) for loop in ir.walk(block) if isinstance(loop, ir.Loop) for i in ir.walk(loop.body)}
        for inner in [block, *(each for instruction in ir.walk(block) for each in ir.blocks(instruction))]:
            last = inner[-1] if inner else None
            if isinstance(last, ir.Return) or (isinstance(last, ir.Break) and id(last) not in looped):
                inner[-1:-1] = closing
        self.block += block + closing

    def leave_unless(self, test: ir.Expr) -> None:
        self.branch(test, [], [ir.Break()])

    @contextmanager
    def counting(
        self, start: ir.Expr | int, stop: ir.Expr | int, most: int | None, site: int | None = None
    ) -> Iterator[ir.Expr]:
        """Loops from `start` up to, but not including, `stop`."""
        stop, index = self.let(stop), self.var(start)
        with self.loop(most, site):
            self.leave_unless(index < stop)
            yield ir.Var(index.number)  # It stands still for the length of the body.
            self.bump(index)

    @contextmanager
    def bits(self, mask: ir.Expr, most: int | None, site: int | None = None) -> Iterator[ir.Expr]:
        """The index of each set bit, lowest first."""
        rest = self.var(mask)
        with self.loop(most, site):
            self.leave_unless(rest)
            index = self.let(ir.op("low_bit", rest))
            self.present.add(index)
            self.set(rest, rest & (rest - 1))
            yield index
