"""Plays a game at random and by its strategies, and reads every candidate at a third of the decisions."""

from collections.abc import Sequence

from msgspec.structs import replace

from ....engines import Optimisation
from ....program.bots.learned.choices import each_choice
from ....program.bots.learned.extractors import Extractor, write_extractor
from ....program.bots.learned.network import Origin
from ....program.ir import instructions as ir
from ....program.lower.chance import below, mixed
from ....program.program import Build
from ..tables import Environment, Tables, spare

MISSING, COUNT_BITS = ir.LOWEST, 11
MOST_WORK = 30_000
"""A candidate that takes more instructions than this at a decision is given up."""
_ALL_WORK, _GRACE = 10**9, 100
_HANDS_A_SAMPLE = 20


class FeatureSampler:
    """`run` takes a memory, an address and a number of samples, writes a row of readings for each, and gives
    how many it wrote. Several readings are summed up as a key, with their count in its lowest bits."""

    def __init__(self, env: Environment, extractors: Sequence[Extractor]) -> None:
        self.cx = cx = env.game.program.lowering.fork()
        self.tables, self.extractors, layout = Tables(cx, env), extractors, cx.layout
        self.decisions, self.differed, self.work = layout.new(), layout.new(), layout.new(len(extractors))
        """How many decisions there were, how often two payoffs differed, and each feature's instructions."""
        self.choices, self.clock = layout.new(len(layout.words)), layout.new()
        """How many choices each word gave at the samples, and the instructions of play itself."""
        self._row, self._taken, self._wanted, self._clock = (layout.new()[0] for _ in range(4))
        self._readers = [self._reader(index, extractor) for index, extractor in enumerate(extractors)]
        self._write_agent()
        with cx.routine(entry := cx.new_name(), 2) as (start, samples):
            b = cx.b
            b.set(self._row, start)
            b.set(self._wanted, samples)
            with b.counting(0, samples * _HANDS_A_SAMPLE, None):
                b.leave_unless((self._taken < samples) & ((self._clock < _ALL_WORK) | self._taken.eq(0)))
                with self.tables.turn():
                    self.tables.play()
                    for seat in range(1, cx.players):
                        b.bump(self.differed[0], self.tables.payoffs[seat].ne(self.tables.payoffs[0]))
            b.bump(self.clock[0], self._clock)
            b.give(self._taken)
        self.run = self.tables.compile(entry, self._clocked, Optimisation.NONE)

    def _clocked(self, build: Build) -> Build:
        """Counts instructions, which unlike seconds are the same on every run."""

        def count(block: ir.Block) -> ir.Block:
            return [ir.Store(self._clock, self._clock + len(block)), *map(inside, block)]

        def inside(each: ir.Instruction) -> ir.Instruction:
            if isinstance(each, ir.If):
                return ir.If(each.test, *(count(part) if part else part for part in ir.blocks(each)))
            return ir.Loop(count(each.body)) if isinstance(each, ir.Loop) else each

        return replace(build, routines=tuple(replace(each, body=count(each.body)) for each in build.routines))

    def _reader(self, index: int, extractor: Extractor) -> str:
        def use(reading: ir.Expr) -> None:
            cell = spare(self._row + index)
            if extractor.labels:
                reading = ir.lookup(tuple(map(extractor.labels.index, extractor.labels)), reading)
            if extractor.several:
                key = mixed(self.cx, reading + 1) >> COUNT_BITS << COUNT_BITS
                counts = reading.ne(0) if extractor.spec.origin == Origin.CARDS_SEEN else 1
                reading = (cell + (key + 1) * counts) & ir.HIGHEST
            self.cx.b.set(cell, reading)

        return write_extractor(self.cx, extractor, use)

    def _read(self, move: str, me: ir.Expr, argument: ir.Expr | int, stands_for: ir.Expr | int) -> None:
        b = self.cx.b
        for index, (extractor, reader) in enumerate(zip(self.extractors, self._readers, strict=True)):
            if extractor.spec.move != move:
                continue
            with b.when(self.work[index] < (self._taken + _GRACE) * MOST_WORK):
                began = b.let(self._clock)
                b.set(self.cx.layout.steps[0], 0)
                b.set(spare(self._row + index), 0 if extractor.several else MISSING)
                b.call(reader, me, argument, catching=True)
                b.bump(self.work[index], (self._clock - began) * stands_for)

    def _write_agent(self) -> None:
        cx, layout = self.cx, self.cx.layout
        with cx.routine("agent", 2) as (_, me):
            b = cx.b
            b.bump(self.decisions[0])
            with b.when((self._taken < self._wanted) & below(cx, 3, me).eq(0)):
                steps, seen, began = b.let(layout.steps[0]), b.var(0), b.let(self._clock)
                with b.counting(0, len(self.extractors), None) as index:
                    b.set(spare(self._row + index), MISSING)
                self._read("", me, 0, 1)

                def sample(move: str, word: ir.Expr, argument: ir.Expr) -> None:
                    """Each choice is as likely as any other to be the last that is read."""
                    b.bump(seen)
                    b.bump(self.choices[word])
                    with b.when(below(cx, seen, me).eq(0) if move else ir.ZERO):
                        self._read(move, me, argument, seen)

                each_choice(cx, sample)
                b.set(layout.steps[0], steps)
                b.bump(self._row, len(self.extractors))
                b.bump(self._taken)
                b.bump(self.clock[0], began - self._clock)
            # A table's players follow one strategy, or play at random. At most tables they sometimes stray.
            table = layout.table_number[0]
            style = table % (len(cx.rules.strategies) + 1) * (below(cx, 8, me) >= table % 5)
            b.give(b.call("bot", style, me, layout.legal[0]))
