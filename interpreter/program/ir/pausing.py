"""Rewrites routines so that a hand can stop at a `Pause` and later go on, from memory alone.

The places where a routine can stop are numbered. Stopping stores that number and the variables
that are needed later, sets the `paused` cell, and returns; each caller then does likewise. To go on,
the hand is simply called again: each routine finds its number, takes back its variables, and skips
whatever does not lead to that place. Loops and branches stay as they are, so no engine needs jumps.
"""

from collections import Counter
from collections.abc import Callable
from copy import copy
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from . import instructions as ir
from .layout import Layout

_RESUMING = ir.Var(-(10**6), mutable=True)
"""The place being returned to, or 0 once the routine is running as usual."""
_TAKEN = ir.Var(-(10**6) - 1, mutable=True)


def make_pausable(routines: dict[str, ir.Routine], layout: Layout) -> dict[str, Callable[[], ir.Routine]]:
    """What makes a new version of each routine that can pause. The cells that they need are laid out now."""
    walks = {name: ir.walk(routine.body) for name, routine in routines.items()}
    calls = {name: {i.routine for i in walk if type(i) is ir.Call} for name, walk in walks.items()}
    pausing = {name for name, walk in walks.items() if ir.Pause in map(type, walk)}
    while more := {name for name in routines if calls[name] & pausing} - pausing:
        pausing |= more
    return {
        name: partial(_rewritten, _Rewriter(r, pausing, layout))
        for name, r in routines.items()
        if name in pausing
    }


def _rewritten(rewriter: "_Rewriter") -> ir.Routine:
    return copy(rewriter).routine()  # It counts the places, and threads may ask at once.


class _Rewriter:
    def __init__(self, original: ir.Routine, pausing: set[str], layout: Layout) -> None:
        self.original, self.paused = original, layout.paused[0]
        self.places, self.pausing = 0, set[int]()
        """The ids of the instructions that are, or hold, a pause or a call that can pause."""
        for i in reversed(ir.walk(original.body)):
            holds_one = any(not self.pausing.isdisjoint(map(id, inner)) for inner in ir.blocks(i))
            if holds_one or type(i) is ir.Pause or (type(i) is ir.Call and i.routine in pausing):
                self.pausing.add(id(i))
        uses = Counter(param.number for param in original.params)
        self.count_uses(original.body, uses)
        self.kept = [ir.Var(number, mutable=True) for number, count in uses.items() if count > 1]
        self.place, self.saved = layout.new()[0], layout.new(len(self.kept))

    def can_pause(self, instruction: ir.Instruction) -> bool:
        return id(instruction) in self.pausing

    def count_uses(self, block: ir.Block, uses: Counter[int]) -> None:
        """A variable is kept if more than one stretch between possible pauses names it."""
        for pauses, stretch in groupby(block, self.can_pause):
            if not pauses:
                uses.update({var.number for i in ir.walk(list(stretch)) for var in ir.variables(i)})
                continue
            for instruction in stretch:
                uses.update({var.number for var in ir.variables(instruction)})
                for inner in ir.blocks(instruction):
                    self.count_uses(inner, uses)

    def routine(self) -> ir.Routine:
        params = {param.number for param in self.original.params}
        blank: ir.Block = [ir.Set(var, ir.ZERO) for var in self.kept if var.number not in params]
        restore: ir.Block = [ir.Set(var, self.saved[i]) for i, var in enumerate(self.kept)]
        entry: ir.Block = [
            ir.Set(_RESUMING, self.place),
            ir.If(_RESUMING, [ir.Store(self.place, ir.ZERO), *restore], blank),
        ]
        return replace(self.original, body=entry + self.block(self.original.body))

    def block(self, block: ir.Block) -> ir.Block:
        result: ir.Block = []
        ahead = sum(map(self.can_pause, block))
        for pauses, stretch in groupby(block, self.can_pause):
            for steps in [[instruction] for instruction in stretch] if pauses else [list(stretch)]:
                ahead -= pauses
                steps = self.instruction(steps[0]) if pauses else steps
                # Only what comes before a place can need skipping.
                result += _only_if((self.places if pauses else 0) >= _RESUMING, steps) if ahead else steps
        return result

    def stop(self) -> ir.Block:
        self.places += 1
        save: ir.Block = [ir.Store(self.saved[i], var) for i, var in enumerate(self.kept)]
        return [ir.Store(self.place, ir.Const(self.places)), *save, ir.Return(ir.ZERO)]

    def instruction(self, instruction: ir.Instruction) -> ir.Block:
        match instruction:
            case ir.Pause():
                return [
                    ir.If(
                        _RESUMING,
                        [ir.Set(_RESUMING, ir.ZERO)],
                        [ir.Store(self.paused, ir.Const(1)), *self.stop()],
                    )
                ]
            case ir.Call():
                return [ir.Set(_RESUMING, ir.ZERO), instruction, ir.If(self.paused, self.stop())]
            case ir.If(test, then, otherwise):
                first = self.places
                then = self.block(then)
                inside: ir.Expr = self.places >= _RESUMING if self.places > first else ir.ZERO
                return [ir.If(ir.op("select", _RESUMING, inside, test), then, self.block(otherwise))]
            case ir.Loop(body) | ir.Only(_, body):
                return [replace(instruction, body=self.block(body))]
        raise AssertionError(instruction)


def _only_if(test: ir.Expr, steps: ir.Block) -> ir.Block:
    """Branches stand side by side here, since Python allows only so many blocks inside one another."""
    match steps:
        case [ir.If(inner, then, otherwise)]:
            work_out = ir.If(test, [ir.Set(_TAKEN, inner)], [ir.Set(_TAKEN, ir.ZERO)])
            return [work_out, ir.If(_TAKEN, then, [ir.If(test, otherwise)] if otherwise else [])]
    return [ir.If(test, steps)]
