"""Decides which calls are inlined, and cuts long routines into pieces, since LLVM takes time in the square of
a function's length.

A piece is a run of instructions from one block. It gets the variables that it shares with the rest of its
routine by reference, and tells its caller when it has met a `Return`, or a `Break` of a loop outside it.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ..program.ir import instructions as ir

_LONG, _PIECE = 2500, 500
"""Sizes in instructions, counting those of the routines that will be inlined."""
_SMALL = 30
"""A routine of this size is inlined however often it is called."""
_COPIES = 1200
"""The most that following the advice to inline a routine may add."""
_BROKE, _RETURNED = ir.Const(1), ir.Const(2)
_OUTCOME, _RESULT = ir.Var(-(10**7)), ir.Var(-(10**7) - 1, mutable=True)


class CutOut(ir.Routine):
    """A piece of a routine, whose parameters are its caller's own variables."""


def in_pieces(routines: tuple[ir.Routine, ...]) -> list[ir.Routine]:
    """Each call that is to be inlined says so."""
    calls = Counter(i.routine for r in routines for i in ir.walk(r.body) if isinstance(i, ir.Call))
    sizes: dict[str, int] = {}
    result: list[ir.Routine] = []
    for routine in routines:
        cutter = _Cutter(routine, sizes, calls)
        body, sizes[routine.name] = cutter.block(routine.body)
        result += [*cutter.pieces, replace(routine, body=body)]
    return result


def _uses(block: ir.Block) -> Counter[int]:
    return Counter(var.number for instruction in ir.walk(block) for var in ir.variables(instruction))


class _Cutter:
    def __init__(self, routine: ir.Routine, sizes: Mapping[str, int], calls: Mapping[str, int]) -> None:
        self.routine, self.sizes, self.calls = routine, sizes, calls
        self.pieces: list[CutOut] = []

    def block(self, block: ir.Block) -> tuple[ir.Block, int]:
        """The block, with calls in place of its instructions if it is long, and its size."""
        sized = list(map(self.instruction, block))
        if (total := sum(size for _, size in sized)) <= _LONG:
            return [instruction for instruction, _ in sized], total
        uses, calls = _uses(self.routine.body), ir.Block()
        uses.update([_RESULT.number, *(param.number for param in self.routine.params)])
        for start, stop in _runs([size for _, size in sized]):
            shared = {n for n, count in _uses(block[start:stop]).items() if count < uses[n]}
            calls += self.piece([instruction for instruction, _ in sized[start:stop]], shared)
        return calls, len(calls)

    def instruction(self, instruction: ir.Instruction) -> tuple[ir.Instruction, int]:
        match instruction:
            case ir.If(test, then, otherwise):
                (then, a), (otherwise, b) = self.block(then), self.block(otherwise)
                return ir.If(test, then, otherwise), 1 + a + b
            case ir.Loop(body):
                body, size = self.block(body)
                return ir.Loop(body), 1 + size
            case ir.Call(routine=name, inline=True | None as advised):
                size, others = self.sizes[name], self.calls[name] - 1
                inline = not others or size <= _SMALL or bool(advised and size * others <= _COPIES)
                return replace(instruction, inline=inline), 1 + size * inline
        return instruction, 1

    def piece(self, block: ir.Block, shared: set[int]) -> ir.Block:
        """Sets a piece aside, and gives what runs it."""
        exits: set[ir.Const] = set()
        body = _with_exits(block, exits, in_loop=False)
        params = tuple(map(ir.Var, sorted({*shared, _RESULT.number})))
        self.pieces.append(CutOut(name := f"{self.routine.name}.{len(self.pieces)}", params, body))
        ways_out: dict[ir.Const, ir.Instruction] = {_BROKE: ir.Break(), _RETURNED: ir.Return(_RESULT)}
        taken = (ir.If(_OUTCOME.eq(outcome), [way]) for outcome, way in ways_out.items() if outcome in exits)
        return [ir.Call(_OUTCOME, name, params), *taken]


def _runs(sizes: list[int]) -> Iterator[tuple[int, int]]:
    start = total = 0
    for stop, size in enumerate(sizes, 1):
        if (total := total + size) >= _PIECE or stop == len(sizes):
            yield start, stop
            start, total = stop, 0


def _with_exits(block: ir.Block, exits: set[ir.Const], in_loop: bool) -> ir.Block:
    """The block as a piece's body. Each outcome that it can have is added to `exits`."""
    result: ir.Block = []
    for instruction in block:
        match instruction:
            case ir.Return(value):
                exits.add(_RETURNED)
                result += [ir.Set(_RESULT, value), ir.Return(_RETURNED)]
            case ir.Break() if not in_loop:
                exits.add(_BROKE)
                result.append(ir.Return(_BROKE))
            case ir.If(test, then, otherwise):
                result.append(ir.If(test, *(_with_exits(part, exits, in_loop) for part in (then, otherwise))))
            case ir.Loop(body):
                result.append(ir.Loop(_with_exits(body, exits, in_loop=True)))
            case _:
                result.append(instruction)
    return result
