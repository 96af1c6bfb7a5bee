"""The instruction set: all that an engine has to know.

Every value is a signed 64-bit integer, and all memory is one array of them. Expressions cannot fail
and change nothing. Routines do not recurse.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from msgspec import field
from msgspec.structs import astuple

from ...frozen import Frozen

LOWEST, HIGHEST = -(2**63), 2**63 - 1
WIDTH, UNIT_BITS, MOST_ACTIVE = 64, 10, 2**15 - 1
"""A row of weights has so many numbers, each with so many binary places. No `Layer` gives a larger.

The weights lie outside the array, where all tables share them. They are given when a routine is called.
"""
LAYER_CELLS = WIDTH // 4
"""A `Layer` gives `WIDTH` units of 16 bits each, packed into so many cells."""

OPERATIONS: dict[str, Callable[..., int]] = {
    # These three may wrap, so they are used only where they cannot, or just before a mask.
    "+": operator.add, "-": operator.sub, "*": operator.mul,
    # Rounded down; the divisor is not 0.
    "//": operator.floordiv, "%": operator.mod,
    # A shift is by 0 to 63.
    "&": operator.and_, "|": operator.or_, "^": operator.xor, "<<": operator.lshift, ">>": operator.rshift,
    # These give 0 or 1; the last three take only 0 or 1.
    "==": operator.eq, "!=": operator.ne,
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "and": operator.and_, "or": operator.or_, "not": operator.not_,
    "select": lambda test, a, b: a if test else b, "min": min, "max": max,
    # These take nothing negative. The lowest or highest bit of 0 is -1.
    "bit_count": int.bit_count,
    "low_bit": lambda x: (x & -x).bit_length() - 1,
    "high_bit": lambda x: x.bit_length() - 1,
    "scale": lambda x, n: x * n >> 63,
}  # fmt: skip


def _infix(name: str, flipped: bool = False) -> Callable[[Expr, Expr | int], Expr]:
    return lambda a, b: op(name, b, a) if flipped else op(name, a, b)


class Expr(Frozen):
    depth = 0
    __add__, __sub__, __mul__, __floordiv__, __mod__ = map(_infix, ("+", "-", "*", "//", "%"))
    __and__, __or__, __xor__, __lshift__, __rshift__ = map(_infix, ("&", "|", "^", "<<", ">>"))
    eq, ne, __lt__, __le__, __gt__, __ge__ = map(_infix, ("==", "!=", "<", "<=", ">", ">="))
    __rsub__, __rlshift__, __rrshift__ = _infix("-", True), _infix("<<", True), _infix(">>", True)


class Const(Expr):
    value: int


class Var(Expr):
    number: int
    mutable: bool = False


class Load(Expr):
    region: str
    """Cells of different regions never coincide, which lets an optimiser keep them in registers."""
    address: Expr


class Lookup(Expr):
    table: tuple[int, ...]
    index: Expr


class Op(Expr):
    name: str
    args: tuple[Expr, ...]
    depth: int


class Set(Frozen):
    var: Var
    value: Expr


class Checked(Frozen):
    """`var = a op b` for + - or *, failing at `site` on overflow."""

    var: Var
    op: str
    a: Expr
    b: Expr
    site: int


class Store(Frozen):
    cell: Load
    value: Expr


class Copy(Frozen):
    target: Expr
    source: Expr
    count: Expr


class Layer(Frozen):
    """Sets the units at `target` to a sum of rows, which are counted from the row `first`.
    What is below 0 becomes 0.

    With a `count` of 1 or more, so many cells at `source` hold the numbers of the rows to add. Without, the
    units there are the factor of each row in turn, and the row after those is added as it is.
    """

    target: Expr
    first: Expr
    source: Expr
    count: Expr | None = None


class Dot(Frozen):
    """Adds up rows as a `Layer` with a `count` does, and multiplies them by the units at `factors`."""

    var: Var
    first: Expr
    source: Expr
    count: Expr
    factors: Expr


class If(Frozen):
    test: Expr
    then: Block
    otherwise: Block = field(default_factory=list)


class Loop(Frozen):
    """Runs until a `Break`. The other fields are for metering.py."""

    body: Block
    most_rounds: int | None = None
    site: int | None = None
    args: tuple[Expr, ...] = ()


class Break(Frozen):
    pass


class Call(Frozen):
    var: Var
    routine: str
    args: tuple[Expr, ...]
    catching: bool = False
    """If set, `var` is 1 when the routine fails and 0 when it does not, and the failure goes no further."""
    inline: bool | None = None
    """Advice to an optimiser: whether the routine is worth a copy here, or is best kept apart."""


class Return(Frozen):
    value: Expr


class Fail(Frozen):
    """Ends the run, with the site and its arguments in the first cells of memory."""

    site: int
    args: tuple[Expr, ...] = ()


class Emit(Frozen):
    """Tells the event recorder, whose answer goes in `var`. Only the Python engine records."""

    var: Var
    site: int
    args: tuple[Expr, ...]


class Only(Frozen):
    """Steps that are kept in a build with this feature, and dropped from others. No engine sees it."""

    feature: str
    body: Block


class Pause(Frozen):
    """Returns to the caller of the hand, to be resumed here. pausing.py rewrites it; no engine sees it."""


Instruction = (
    Set | Checked | Store | Copy | Layer | Dot | If | Loop | Break | Call | Return | Fail | Emit
    | Only | Pause
)  # fmt: skip
Block = list[Instruction]


class Routine(Frozen):
    name: str
    params: tuple[Var, ...]
    body: Block


# ---------------------------------------------------------------- making and walking them
# Every command runs these very often, and `type(x) is` takes a fraction of the time of a `match`.

ZERO, ONE = Const(0), Const(1)
_RIGHT_IDENTITY = {"+": 0, "-": 0, "*": 1, "//": 1, "|": 0, "^": 0, "<<": 0, ">>": 0, "and": 1, "or": 0}
_ABSORBING = {"*": 0, "&": 0, "and": 0, "or": 1}


def expr(value: Expr | int) -> Expr:
    return value if isinstance(value, Expr) else Const(int(value))


def op(name: str, *operands: Expr | int) -> Expr:
    """An operation, folded as far as its constant operands allow."""
    args = tuple([each if isinstance(each, Expr) else Const(int(each)) for each in operands])
    first, last = args[0], args[-1]
    if type(first) is Const:
        if len(known := [arg.value for arg in args if type(arg) is Const]) == len(args):
            return Const(int(OPERATIONS[name](*known)))
        if name == "select":
            return args[1] if first.value else args[2]
        if name in ("+", "*", "&", "|", "and", "or"):
            return op(name, last, first)
    if type(last) is Const:
        if last.value == _RIGHT_IDENTITY.get(name):
            return first
        if last.value == _ABSORBING.get(name):
            return last
        if name == "+" and type(first) is Op and first.name == "+" and type(first.args[1]) is Const:
            return first.args[0] + (first.args[1].value + last.value)
    return Op(name, args, 1 + max([arg.depth for arg in args]))


def lookup(table: tuple[int, ...], index: Expr) -> Expr:
    return Const(table[index.value]) if isinstance(index, Const) else Lookup(table, index)


def blocks(instruction: Instruction) -> tuple[Block, ...]:
    if type(instruction) is If:
        return instruction.then, instruction.otherwise
    return (instruction.body,) if type(instruction) is Loop or type(instruction) is Only else ()


def walk(block: Block) -> Block:
    """The instructions of a block and of all that are inside it, the outer ones first."""
    found = block[:]
    for instruction in found:
        for inner in blocks(instruction):
            found += inner
    return found


def variables(item: Instruction | Expr) -> list[Var]:
    """The variables that an instruction or expression names itself, not those of its blocks."""
    found: list[Var] = []
    parts: list[Any] = [item] if isinstance(item, Expr) else [*astuple(item)]
    for part in parts:
        if (kind := type(part)) is Var:
            found.append(part)
        elif kind is Op:
            parts += part.args
        elif kind is Load:
            parts.append(part.address)
        elif kind is Lookup:
            parts.append(part.index)
        elif kind is tuple:
            parts += part
    return found
