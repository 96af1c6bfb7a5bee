"""A build to LLVM's text form, and so to machine code.

Each routine takes the memory, the weights and its arguments, and gives its result with a flag for
failure, which callers pass up. As in the Python engine, the text holds nothing from a rule file.
"""

from array import array
from collections.abc import Callable
from itertools import count
from typing import Any

from ..frozen import Frozen
from ..program.ir import instructions as ir
from ..program.program import Build
from . import Failed, Optimisation
from .layers import LLVM_LAYERS
from .machine_code import MachineCode
from .pieces import CutOut, in_pieces

_RESULT = "{i64, i1}"
_ENTRANCE = ["%result = alloca i64", "%flag = alloca i1", "store i1 false, ptr %flag"]
_EXIT = [
    "unreachable",
    "failed: store i1 true, ptr %flag  br label %exit",
    "exit: %given = load i64, ptr %result  %failing = load i1, ptr %flag",
    f"%half = insertvalue {_RESULT} undef, i64 %given, 0",
    f"%pair = insertvalue {_RESULT} %half, i1 %failing, 1",
    f"ret {_RESULT} %pair }}",
]
"""The pair is made in one place. Several would meet as pairs, which hides from LLVM which was given."""
_BINARY = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "shl",
    ">>": "ashr",
    "and": "and",
    "or": "or",
}
_COMPARE = {"==": "eq", "!=": "ne", "<": "slt", "<=": "sle", ">": "sgt", ">=": "sge"}
_INTRINSIC = {
    "min": "llvm.smin.i64",
    "max": "llvm.smax.i64",
    "bit_count": "llvm.ctpop.i64",
    "//": "floor_div",
    "%": "floor_mod",
}
_CHECKED = {"+": "sadd", "-": "ssub", "*": "smul"}
_PRELUDE = """
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.cttz.i64(i64, i1)
declare i64 @llvm.ctlz.i64(i64, i1)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memmove.p0.p0.i64(ptr, ptr, i64, i1)
define internal i64 @floor_div(i64 %a, i64 %b) alwaysinline {
  %q = sdiv i64 %a, %b  %r = srem i64 %a, %b  %signs = xor i64 %r, %b
  %differ = icmp slt i64 %signs, 0  %inexact = icmp ne i64 %r, 0  %adjust = and i1 %differ, %inexact
  %down = sext i1 %adjust to i64  %floor = add i64 %q, %down
  ret i64 %floor
}
define internal i64 @floor_mod(i64 %a, i64 %b) alwaysinline {
  %q = call i64 @floor_div(i64 %a, i64 %b)  %whole = mul i64 %q, %b  %r = sub i64 %a, %whole
  ret i64 %r
}
define internal i64 @low_bit(i64 %x) alwaysinline {
  %zeros = call i64 @llvm.cttz.i64(i64 %x, i1 true)  %none = icmp eq i64 %x, 0
  %r = select i1 %none, i64 -1, i64 %zeros
  ret i64 %r
}
define internal i64 @high_bit(i64 %x) alwaysinline {
  %zeros = call i64 @llvm.ctlz.i64(i64 %x, i1 false)  %r = sub i64 63, %zeros
  ret i64 %r
}
define internal i64 @scale(i64 %x, i64 %n) alwaysinline {
  %twice = shl i64 %x, 1  %a = zext i64 %twice to i128  %b = zext i64 %n to i128  %wide = mul i128 %a, %b
  %high = lshr i128 %wide, 64  %r = trunc i128 %high to i64
  ret i64 %r
}
!0 = !{!"memory"}
!1 = !{!"branch_weights", i32 1, i32 100000}
"""


class EntryPoint(Frozen):
    function: Callable[..., int]
    address: int
    """For other machine code to call it by. A failure then shows as the result `LOWEST`."""

    def __call__(self, memory: "array[int]", outside: Any, *args: int) -> int:
        weights = 0 if outside is None else outside.ctypes.data
        result = self.function(memory.buffer_info()[0], weights, *args)
        if result == ir.LOWEST:
            raise Failed
        return result


def compile_native(build: Build, level: Optimisation = Optimisation.BASIC) -> dict[str, EntryPoint]:
    """The entry points, which take an `array('q')` for memory and record no events."""
    code = MachineCode(build, _Assembler().module, level)

    def entry(routine: ir.Routine) -> EntryPoint:
        name = f"enter_{routine.name}"
        return EntryPoint(code.function(name, 2 + len(routine.params)), code.address(name))

    return {routine.name: entry(routine) for routine in build.routines if routine.name in build.entries}


class _Assembler:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.tables: dict[tuple[int, ...], str] = {}
        self.regions: dict[str, int] = {}
        self.has_layers = False
        self.exits: list[str] = []
        self.pieces: set[str] = set()
        self.numbers = count()

    def module(self, build: Build) -> str:
        for routine in in_pieces(build.routines):
            self.routine(routine, routine.name in build.entries)
        for table, name in self.tables.items():
            self.lines.append(
                f"{name} = private constant [{len(table)} x i64] [{', '.join(f'i64 {n}' for n in table)}]"
            )
        for tag in self.regions.values():
            self.lines += [
                f'!{tag + 1} = !{{!"{tag}", !0, i64 0}}',
                f"!{tag} = !{{!{tag + 1}, !{tag + 1}, i64 0}}",
            ]
        return _PRELUDE + (LLVM_LAYERS if self.has_layers else "") + "\n".join(self.lines)

    def routine(self, routine: ir.Routine, is_entry: bool) -> None:
        named = {var.number for i in ir.walk(routine.body) for var in ir.variables(i)}
        given = [param.number for param in routine.params]
        if isinstance(routine, CutOut):
            self.pieces.add(routine.name)
            form = "ptr noalias %v{}"
            start = [f"%v{number} = alloca i64" for number in sorted(named - set(given))]
        else:
            form = "i64 %p{}"
            start = [f"%v{number} = alloca i64" for number in sorted({*named, *given})]
            start += [f"store i64 %p{number}, ptr %v{number}" for number in given]
        params = ", ".join(["ptr noalias %s, ptr %w", *map(form.format, given)])
        self.lines += [
            f"define internal {_RESULT} @do_{routine.name}({params}) nounwind {{",
            *_ENTRANCE,
            *start,
        ]
        self.block([*routine.body, ir.Return(ir.ZERO)])
        self.lines += _EXIT
        if is_entry:
            self.lines.append(f"define i64 @enter_{routine.name}({params}) nounwind {{")
            value, failed = self.unpack(f"call {_RESULT} @do_{routine.name}({params})")
            self.lines += [f"ret i64 {self.new(f'select i1 {failed}, i64 {ir.LOWEST}, i64 {value}')}", "}"]

    def new(self, computation: str) -> str:
        self.lines.append(f"{(name := f'%t{next(self.numbers)}')} = {computation}")
        return name

    def unpack(self, computation: str) -> tuple[str, str]:
        pair = self.new(computation)
        return self.new(f"extractvalue {_RESULT} {pair}, 0"), self.new(f"extractvalue {_RESULT} {pair}, 1")

    def label(self) -> str:
        return f"b{next(self.numbers)}"

    def end_block(self, terminator: str, following: str = "") -> None:
        self.lines += [terminator, f"{following or self.label()}:"]

    def pointer(self, address: ir.Expr) -> str:
        return self.new(f"getelementptr inbounds i64, ptr %s, i64 {self.expr(address)}")

    def cell(self, load: ir.Load) -> str:
        tag = self.regions.setdefault(load.region, 2 * len(self.regions) + 2)
        return f"ptr {self.pointer(load.address)}, !tbaa !{tag}"

    def test(self, expr: ir.Expr) -> str:
        if type(expr) is ir.Op and expr.name in _COMPARE:
            a, b = map(self.expr, expr.args)
            return self.new(f"icmp {_COMPARE[expr.name]} i64 {a}, {b}")
        return self.new(f"icmp ne i64 {self.expr(expr)}, 0")

    def arguments(self, args: tuple[ir.Expr, ...], *first: str) -> str:
        return ", ".join([*first, *(f"i64 {self.expr(arg)}" for arg in args)])

    def expr(self, expr: ir.Expr) -> str:
        match expr:
            case ir.Var(number):
                return self.new(f"load i64, ptr %v{number}")
            case ir.Const(value):
                return str((int(value) - ir.LOWEST) % 2**64 + ir.LOWEST)
            case ir.Load():
                return self.new(f"load i64, {self.cell(expr)}")
            case ir.Lookup(table, index):
                name = self.tables.setdefault(table, f"@table{len(self.tables)}")
                entry = self.new(f"getelementptr inbounds i64, ptr {name}, i64 {self.expr(index)}")
                return self.new(f"load i64, ptr {entry}")
            case ir.Op("select", (test, a, b)):
                return self.new(f"select i1 {self.test(test)}, {self.arguments((a, b))}")
            case ir.Op("not", (a,)):
                return self.expr(a.eq(0))
            case ir.Op(name, (a, b)) if name in _BINARY:
                return self.new(f"{_BINARY[name]} i64 {self.expr(a)}, {self.expr(b)}")
            case ir.Op(name) if name in _COMPARE:
                return self.new(f"zext i1 {self.test(expr)} to i64")
            case ir.Op(name, args):
                return self.new(f"call i64 @{_INTRINSIC.get(name, name)}({self.arguments(args)})")
        raise AssertionError(expr)

    def block(self, block: ir.Block) -> None:
        for instruction in block:
            self.instruction(instruction)

    def assign(self, var: ir.Var, value: str) -> None:
        self.lines.append(f"store i64 {value}, ptr %v{var.number}")

    def branch(self, test: str, then: ir.Block, otherwise: ir.Block) -> None:
        yes, no, after = self.label(), self.label(), self.label()
        weights = ", !prof !1" if then and type(then[-1]) is ir.Fail else ""
        self.end_block(f"br i1 {test}, label %{yes}, label %{no if otherwise else after}{weights}", yes)
        self.block(then)
        if otherwise:
            self.end_block(f"br label %{after}", no)
            self.block(otherwise)
        self.end_block(f"br label %{after}", after)

    def rows(self, use: ir.Layer | ir.Dot) -> str:
        """The first row and the source, as arguments."""
        self.has_layers = True
        rows = self.new(f"getelementptr [{ir.WIDTH} x i16], ptr %w, i64 {self.expr(use.first)}")
        return f"ptr {rows}, ptr {self.pointer(use.source)}"

    def instruction(self, instruction: ir.Instruction) -> None:
        match instruction:
            case ir.Set(var, value):
                self.assign(var, self.expr(value))
            case ir.Store(cell, value):
                self.lines.append(f"store i64 {self.expr(value)}, {self.cell(cell)}")
            case ir.Checked(var, op, a, b, site):
                result, overflowed = self.unpack(
                    f"call {_RESULT} @llvm.{_CHECKED[op]}.with.overflow.i64({self.arguments((a, b))})"
                )
                self.branch(overflowed, [ir.Fail(site)], [])
                self.assign(var, result)
            case ir.Copy(to, source, cells):
                ends = f"ptr align 8 {self.pointer(to)}, ptr align 8 {self.pointer(source)}"
                self.lines.append(
                    f"call void @llvm.memmove.p0.p0.i64({ends}, i64 {self.expr(cells * 8)}, i1 false)"
                )
            case ir.Layer(target, count=count):
                given = self.arguments((count,) if count else (), self.rows(instruction))
                name = "picked" if count else "weighted"
                self.lines.append(f"call void @{name}(ptr {self.pointer(target)}, {given})")
            case ir.Dot(var, count=count, factors=factors):
                given = self.arguments((count,), self.rows(instruction))
                self.assign(var, self.new(f"call i64 @dot(ptr {self.pointer(factors)}, {given})"))
            case ir.If(test, then, otherwise):
                self.branch(self.test(test), then, otherwise)
            case ir.Loop(body):
                top = self.label()
                self.exits.append(self.label())
                self.end_block(f"br label %{top}", top)
                self.block(body)
                self.end_block(f"br label %{top}", self.exits.pop())
            case ir.Break():
                self.end_block(f"br label %{self.exits[-1]}")
            case ir.Call(var, routine, args, catching, inline):
                if routine in self.pieces:
                    given = ", ".join(
                        ["ptr %s, ptr %w", *(f"ptr %v{v.number}" for arg in args for v in ir.variables(arg))]
                    )
                else:
                    given = self.arguments(args, "ptr %s, ptr %w")
                attribute = " alwaysinline" if inline else ""
                result, failed = self.unpack(f"call {_RESULT} @do_{routine}({given}){attribute}")
                if not catching:
                    self.end_block(
                        f"br i1 {failed}, label %failed, label %{(fine := self.label())}, !prof !1", fine
                    )
                self.assign(var, self.new(f"zext i1 {failed} to i64") if catching else result)
            case ir.Return(value):
                self.lines.append(f"store i64 {self.expr(value)}, ptr %result")
                self.end_block("br label %exit")
            case ir.Fail(site, args):
                for at, told in enumerate([*map(self.expr, (ir.Const(site), *args))]):
                    self.lines.append(f"store i64 {told}, ptr {self.pointer(ir.Const(at))}")
                self.end_block("br label %failed")
            case _:
                raise AssertionError(instruction)
