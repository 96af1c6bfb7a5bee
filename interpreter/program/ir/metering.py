"""Adds the step limit to the routines.

Counting every instruction would cost more than playing the hand, so each routine's worst case is
worked out beforehand. Only a loop or a routine that might be long counts steps, in proportion to
what one round of it may do; a long branch in such a loop is counted only when it is taken. A loop fails
only when it has itself run long, so that the blame goes to the endless loop and not to a short one inside it.
Near the limit, each count is also a Boyer-Moore vote for the place that takes most of the steps.
"""

from collections.abc import Callable, Iterator, Mapping
from itertools import count

from msgspec import Struct, field
from msgspec.structs import replace

from . import instructions as ir
from .layout import Layout

BOOKKEEPING = "bookkeeping"
"""The feature of a build that keeps notes for the people at a table. They count toward no step limit."""
BARRING = "barring"
"""The feature of restricted play, whose routines a fork must have written. They do not count either."""
_LONG, _LONG_BRANCH = 4000, 128
_INSTRUCTIONS_A_STEP = 32
_COSTS = {ir.Emit: 200, ir.Copy: 20}
_UNKNOWN_ROUTINE = 500
"""The cost of a call that comes ahead of its routine: a question, whose bots are written last."""


def _steps_of(cost: int) -> int:
    return 1 + min(cost, _LONG) // _INSTRUCTIONS_A_STEP


class Meter(Struct):
    layout: Layout
    site_of: Callable[[str], int | None]
    """Where a routine is blamed for running long; nowhere, if it is none of the rules' own."""
    costs: dict[str, int]
    """The cost of each routine that has been metered."""
    numbers: Iterator[int] = field(default_factory=lambda: count(-1, -1))
    branches: dict[int, tuple[ir.If, int, int]] = field(default_factory=dict)
    """Each metered `If` by its id, with the costs of its two sides."""

    def meter(self, routines: Mapping[str, ir.Routine]) -> dict[str, ir.Routine]:
        return {name: r if name in self.costs else self._routine(r) for name, r in routines.items()}

    def _routine(self, routine: ir.Routine) -> ir.Routine:
        body, cost = self._block(routine.body)
        if cost > _LONG and (site := self.site_of(routine.name)) is not None:
            body, cost = [*self._tick(cost, ir.Fail(site), None), *body], 1
        self.costs[routine.name] = cost
        return replace(routine, body=body)

    def _tick(self, cost: int, fail: ir.Fail, began: ir.Var | None) -> ir.Block:
        steps, most = self.layout.steps[0], self.layout.most_steps
        place, lead = self.layout.costliest[0], self.layout.costliest[1]
        over = steps > most * 12 // 10  # A routine is blamed only if no loop has been by then.
        if began:
            long = ir.op("select", steps > most * 11 // 10, most // 100, most // 2)
            over = ir.op("and", steps > most, steps - began > long)
        vote: ir.Block = [
            ir.Store(place, ir.op("select", lead > 0, place, fail.site)),
            ir.Store(lead, lead + ir.op("select", place.eq(fail.site), 1, -1) * _steps_of(cost)),
        ]
        return [self._count(cost), ir.If(steps > most * 9 // 10, [*vote, ir.If(over, [fail])])]

    def _count(self, cost: int) -> ir.Store:
        return ir.Store(self.layout.steps[0], self.layout.steps[0] + _steps_of(cost))

    def _by_branch(self, block: ir.Block, cost: int) -> tuple[ir.Block, int]:
        """The block with its long branches counting their own steps, and the cost of the rest."""
        block = block[:]
        for at, instruction in enumerate(block):
            branch, a, b = self.branches.get(id(instruction), (None, 0, 0))
            if branch and max(a, b) > _LONG_BRANCH:
                sides = map(self._by_branch, (branch.then, branch.otherwise), (a, b))
                block[at] = ir.If(
                    branch.test, *([self._count(own), *side] if side else [] for side, own in sides)
                )
                cost -= max(a, b)
        return block, cost

    def _block(self, block: ir.Block) -> tuple[ir.Block, int]:
        metered: ir.Block = []
        total = 0
        for instruction in block:
            if type(instruction) in (ir.If, ir.Only, ir.Loop, ir.Call):
                replacement, cost = self._instruction(instruction)
            else:
                replacement, cost = [instruction], _COSTS.get(type(instruction), 1)
            metered += replacement
            total += cost
        return metered, total

    def _instruction(self, instruction: ir.Instruction) -> tuple[ir.Block, int]:
        match instruction:
            case ir.If(test, then, otherwise):
                (then, a), (otherwise, b) = self._block(then), self._block(otherwise)
                branch = ir.If(test, then, otherwise)
                self.branches[id(branch)] = branch, a, b
                return [branch], 1 + max(a, b)
            case ir.Only(feature, body):
                body, cost = self._block(body)
                return [ir.Only(feature, body)], 0 if feature in (BOOKKEEPING, BARRING) else cost
            case ir.Loop(body, rounds, site, args):
                body, cost = self._block(body)
                if site is None or (rounds is not None and rounds * cost <= _LONG):
                    return [ir.Loop(body)], (rounds or 1) * cost
                began, (body, cost) = ir.Var(next(self.numbers)), self._by_branch(body, cost)
                # The count goes after the loop's own test, where an engine can still recognise that.
                body = [*body[:1], *self._tick(cost, ir.Fail(site, args), began), *body[1:]]
                return [ir.Set(began, self.layout.steps[0]), ir.Loop(body)], 2
            case ir.Call(inline=False):  # It stands for a call beside it, which is counted.
                return [instruction], 1
            case ir.Call(routine=name):
                return [instruction], 1 + self.costs.get(name, _UNKNOWN_ROUTINE)
        raise AssertionError(instruction)
