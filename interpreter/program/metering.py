"""Adds the step limit to the routines.

Counting every instruction would cost more than playing the hand, so each routine's worst case is
worked out beforehand. Only a loop or a routine that might be long counts steps, in proportion to
what one round of it may do. A loop fails only when it has itself run long, so that the blame goes
to the endless loop and not to a short one inside it.
"""

from dataclasses import replace
from itertools import count

from .. import limits
from .instructions import (
    Block,
    Call,
    Copy,
    Emit,
    Fail,
    If,
    Instruction,
    Loop,
    Only,
    Routine,
    Set,
    Store,
    Var,
    op,
)
from .lowering import Lowering

_LONG = 4000
_INSTRUCTIONS_A_STEP = 32
_COSTS = {Emit: 200, Copy: 20}
_UNKNOWN_ROUTINE = 500
"""The cost of a call that comes ahead of its routine: a question, whose bots are written last."""


class Meter:
    def __init__(self, cx: Lowering) -> None:
        self.cx, self.costs = cx, dict[str, int]()
        self.numbers = count(-1, -1)

    def meter_new_routines(self) -> None:
        for name, routine in self.cx.routines.items():
            if name not in self.costs:
                self.cx.routines[name] = self._routine(routine)

    def _routine(self, routine: Routine) -> Routine:
        body, cost = self._block(routine.body)
        if cost > _LONG and routine.name in self.cx.spans:
            site = self.cx.step_limit(self.cx.spans[routine.name].first_line())
            body, cost = [*self._tick(cost, site, None), *body], 1
        self.costs[routine.name] = cost
        return replace(routine, body=body)

    def _tick(self, cost: int, site: int, began: Var | None) -> Block:
        steps = self.cx.layout.steps[0]
        over = steps > limits.STEPS * 11 // 10  # A routine is blamed only if no loop has been by then.
        if began:
            over = op("and", steps > limits.STEPS, steps - began > limits.STEPS // 100)
        return [Store(steps, steps + 1 + min(cost, _LONG) // _INSTRUCTIONS_A_STEP), If(over, [Fail(site)])]

    def _block(self, block: Block) -> tuple[Block, int]:
        metered: Block = []
        total = 0
        for instruction in block:
            replacement, cost = self._instruction(instruction)
            metered += replacement
            total += cost
        return metered, total

    def _instruction(self, instruction: Instruction) -> tuple[Block, int]:
        match instruction:
            case If(test, then, otherwise):
                (then, a), (otherwise, b) = self._block(then), self._block(otherwise)
                return [If(test, then, otherwise)], 1 + max(a, b)
            case Only(feature, body):
                body, cost = self._block(body)
                return [Only(feature, body)], cost
            case Loop(body, rounds, site):
                body, cost = self._block(body)
                if site is None or (rounds is not None and rounds * cost <= _LONG):
                    return [Loop(body)], (rounds or 1) * cost
                began = Var(next(self.numbers))
                # The count goes after the loop's own test, where an engine can still recognise that.
                body = [*body[:1], *self._tick(cost, site, began), *body[1:]]
                return [Set(began, self.cx.layout.steps[0]), Loop(body)], 2
            case Call(routine=name):
                return [instruction], 1 + self.costs.get(name, _UNKNOWN_ROUTINE)
        return [instruction], _COSTS.get(type(instruction), 1)
