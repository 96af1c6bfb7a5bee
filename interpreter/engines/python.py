"""A build to Python functions, by way of source text.

Each routine becomes `name(s, outside, *args)`, where `s` is the memory as a list and `outside` is the
event recorder or the weights. The text is made of numbers and of names chosen by the lowering, never of a
rule file's.
"""

from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any, NoReturn

from ..program.ir import instructions as ir
from ..program.program import Build
from . import Failed, Routines
from .layers import python_dot, python_layer

_FORMS = {
    "not": "(not {0})",
    "select": "({1} if {0} else {2})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "bit_count": "({0}).bit_count()",
    "low_bit": "(((a := {0}) & -a).bit_length() - 1)",
    "high_bit": "(({0}).bit_length() - 1)",
    "scale": "({0} * {1} >> 63)",
}


def _fail(s: list[int], *cells: int) -> NoReturn:
    s[: len(cells)] = cells
    raise Failed


def _fails(routine: Callable[..., int], *args: Any) -> bool:
    try:
        routine(*args)
    except Failed:
        return True
    return False


def compile_python(build: Build) -> Routines:
    writer = _SourceWriter()
    namespace: dict[str, Any] = {"fail": _fail, "fails": _fails, "layer": python_layer, "dot": python_dot}
    for routine in build.routines:
        writer.lines = [f"def {routine.name}({writer.arguments('s', 'outside', args=routine.params)}):"]
        writer.block([*routine.body, ir.Return(ir.ZERO)], 1)
        exec(_compiled("\n".join(writer.lines)), namespace)
    namespace |= {name: table for table, name in writer.tables.items()}
    return {name: namespace[name] for name in build.entries}


@lru_cache(maxsize=1024)
def _compiled(source: str) -> CodeType:
    """Most routines are the same in another build, and for other options."""
    return compile(source, "<rules>", "exec")


class _SourceWriter:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.tables: dict[tuple[int, ...], str] = {}

    def line(self, depth: int, text: str) -> None:
        self.lines.append(" " * depth + text)

    def named(self, table: tuple[int, ...]) -> str:
        return self.tables.setdefault(table, f"t{len(self.tables)}")

    def expr(self, expr: ir.Expr) -> str:
        if type(expr) is ir.Var:
            return f"v{expr.number}" if expr.number >= 0 else f"v_{-expr.number}"
        if type(expr) is ir.Const:
            return str(int(expr.value))
        if type(expr) is ir.Op:
            if form := _FORMS.get(expr.name):
                return form.format(*map(self.expr, expr.args))
            return f"({self.expr(expr.args[0])} {expr.name} {self.expr(expr.args[1])})"
        if type(expr) is ir.Load:
            return f"s[{self.expr(expr.address)}]"
        if type(expr) is ir.Lookup:
            return f"{self.named(expr.table)}[{self.expr(expr.index)}]"
        raise AssertionError(expr)

    def arguments(self, *first: object, args: tuple[ir.Expr, ...]) -> str:
        return ", ".join([*map(str, first), *map(self.expr, args)])

    def block(self, block: ir.Block, depth: int) -> None:
        for instruction in block:
            if type(instruction) is ir.Set:
                self.line(depth, f"{self.expr(instruction.var)} = {self.expr(instruction.value)}")
            else:
                self.instruction(instruction, depth)
        if not block:
            self.line(depth, "pass")

    def instruction(self, instruction: ir.Instruction, depth: int) -> None:
        e = self.expr
        match instruction:
            case ir.Store(target, value):
                self.line(depth, f"{e(target)} = {e(value)}")
            case ir.If(test, then, otherwise):
                self.line(depth, f"if {e(test)}:")
                self.block(then, depth + 1)
                if otherwise:
                    self.line(depth, "else:")
                    self.block(otherwise, depth + 1)
            case ir.Checked(var, op, a, b, site):
                self.line(depth, f"{e(var)} = {e(a)} {op} {e(b)}")
                self.line(depth, f"if {e(var)} > {ir.HIGHEST} or {e(var)} < {ir.LOWEST}: fail(s, {site})")
            case ir.Copy(to, source, count):
                self.line(depth, f"s[{e(to)}:{e(to + count)}] = s[{e(source)}:{e(source + count)}]")
            case ir.Layer(target, first, source, count):
                args = (target, first, source, count) if count else (target, first, source)
                self.line(depth, f"layer({self.arguments('s', 'outside', args=args)})")
            case ir.Dot(var, first, source, count, factors):
                args = (first, source, count, factors)
                self.line(depth, f"{e(var)} = dot({self.arguments('s', 'outside', args=args)})")
            case ir.Loop([ir.If(test, [], [ir.Break()]), *body]):
                self.line(depth, f"while {e(test)}:")
                self.block(body, depth + 1)
            case ir.Loop(body):
                self.line(depth, "while True:")
                self.block(body, depth + 1)
            case ir.Break():
                self.line(depth, "break")
            case ir.Call(var, routine, args, catching):
                callee = f"fails({routine}, " if catching else f"{routine}("
                self.line(depth, f"{e(var)} = {callee}{self.arguments('s', 'outside', args=args)})")
            case ir.Return(value):
                self.line(depth, f"return {e(value)}")
            case ir.Fail(site, args):
                self.line(depth, f"fail({self.arguments('s', site, args=args)})")
            case ir.Emit(var, site, args):
                self.line(depth, f"{e(var)} = outside({self.arguments(site, args=args)})")
            case _:
                raise AssertionError(instruction)
