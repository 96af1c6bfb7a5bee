"""Just enough of a language over llvmlite to write arithmetic on rows of floats as it reads on paper."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from llvmlite import ir

from ....engines import Optimisation
from ....engines.machine_code import MachineCode
from ....frozen import Frozen
from ....program.ir.instructions import WIDTH

WHOLE, SHORT, REAL = ir.IntType(64), ir.IntType(16), ir.FloatType()
SHORTS, REALS = (ir.VectorType(type, WIDTH) for type in (SHORT, REAL))
_HALVES = ir.VectorType(ir.IntType(32), WIDTH)
_FAST = ("reassoc", "contract", "nsz", "arcp")


def _is_real(type: Any) -> bool:
    return type in (REAL, REALS)


def _arithmetic(whole: str, real: str, flipped: bool = False) -> Callable[[Value, Operand], Value]:
    def apply(self: Value, other: Operand) -> Value:
        a, b = self.kernel.alike(*((other, self) if flipped else (self, other)))
        if _is_real(a.type):
            return Value(self.kernel, getattr(self.kernel.code, real)(a, b, flags=_FAST))
        return Value(self.kernel, getattr(self.kernel.code, whole)(a, b))

    return apply


def _comparison(sign: str) -> Callable[[Value, Operand], Value]:
    def apply(self: Value, other: Operand) -> Value:
        (a, b), code = self.kernel.alike(self, other), self.kernel.code
        return Value(self.kernel, (code.fcmp_ordered if _is_real(a.type) else code.icmp_signed)(sign, a, b))

    return apply


class Value(Frozen):
    """A number or a row. Where two kinds meet, a whole number becomes real and a number becomes a row."""

    kernel: Kernel
    ref: Any

    __add__, __sub__, __mul__ = (_arithmetic(name, f"f{name}") for name in ("add", "sub", "mul"))
    __rsub__, __truediv__ = _arithmetic("sub", "fsub", flipped=True), _arithmetic("sdiv", "fdiv")
    __rtruediv__ = _arithmetic("sdiv", "fdiv", flipped=True)
    __and__ = _arithmetic("and_", "")
    __lt__, __gt__, __ge__, eq, ne = map(_comparison, ("<", ">", ">=", "==", "!="))

    def __abs__(self) -> Value:
        return self.kernel.intrinsic("fabs.f32", REAL, self.ref)

    def real(self) -> Value:
        if _is_real(self.ref.type):
            return self
        return Value(
            self.kernel, self.kernel.code.sitofp(self.ref, REALS if self.ref.type == SHORTS else REAL)
        )

    def shorts(self) -> Value:
        """A row, rounded and kept within 16 bits."""
        most, code = 2.0**15 - 1, self.kernel.code
        low = (self < most).pick(self, most)
        rounded = self.kernel.intrinsic(f"rint.v{WIDTH}f32", REALS, (low > -most).pick(low, -most).ref)
        return Value(self.kernel, code.trunc(code.fptosi(rounded.ref, _HALVES), SHORTS))

    def pick(self, yes: Operand, no: Operand) -> Value:
        return Value(self.kernel, self.kernel.code.select(self.ref, *self.kernel.alike(yes, no)))

    def sum(self) -> Value:
        return self.kernel.intrinsic(f"vector.reduce.fadd.v{WIDTH}f32", REAL, REAL(0), self.ref)

    def sqrt(self) -> Value:
        return self.kernel.intrinsic("sqrt.f32", REAL, self.ref)


Operand = Value | int | float


class Memory(Frozen):
    """Items of one type, which lie a `step` apart."""

    kernel: Kernel
    start: Any
    type: Any
    step: Any

    def _address(self, index: Operand) -> Any:
        return self.kernel.code.gep(self.start, [self.kernel.of(index)], source_etype=self.step)

    def __getitem__(self, index: Operand) -> Value:
        return Value(self.kernel, self.kernel.code.load(self._address(index), typ=self.type, align=2))

    def __setitem__(self, index: Operand, value: Operand) -> None:
        self.kernel.code.store(self.kernel.of(value, self.type), self._address(index), align=2)


class Kernel:
    """One function, whose arguments are addresses and whole numbers."""

    def __init__(self, arity: int) -> None:
        self.module = ir.Module()
        self.function = ir.Function(self.module, ir.FunctionType(WHOLE, [WHOLE] * arity), "kernel")
        self.entry, self.code = (ir.IRBuilder(self.function.append_basic_block()) for _ in range(2))
        self.args = [Value(self, arg) for arg in self.function.args]

    def of(self, operand: Operand, type: Any = None) -> Any:
        if not isinstance(operand, Value):
            type = type or (WHOLE if isinstance(operand, int) else REAL)
            return type([operand] * WIDTH if isinstance(type, ir.VectorType) else operand)
        ref = operand.real().ref if _is_real(type) else operand.ref
        if type == REALS and ref.type == REAL:
            one = self.code.insert_element(REALS(ir.Undefined), ref, WHOLE(0))
            return self.code.shuffle_vector(one, one, _HALVES(None))
        return ref

    def alike(self, a: Operand, b: Operand) -> tuple[Any, Any]:
        types = [self.of(each).type for each in (a, b)]
        type = next(type for type in (REALS, REAL, WHOLE) if type in types)
        return self.of(a, type), self.of(b, type)

    def intrinsic(self, name: str, type: Any, *args: Any) -> Value:
        signature = ir.FunctionType(type, [arg.type for arg in args])
        function = self.module.declare_intrinsic(f"llvm.{name}", fnty=signature)
        return Value(self, self.code.call(function, args, fastmath=_FAST if _is_real(type) else ()))

    def call(self, address: Value, *args: Value) -> Value:
        """Of other machine code, which takes and gives whole numbers."""
        signature = ir.FunctionType(WHOLE, [WHOLE] * len(args))
        function = self.code.inttoptr(address.ref, ir.PointerType(signature))
        return Value(self, self.code.call(function, [arg.ref for arg in args]))

    def give(self, result: Operand) -> None:
        self.code.ret(self.of(result))

    def memory(self, address: Value, type: Any, step: Any = None) -> Memory:
        return Memory(self, self.code.inttoptr(address.ref, ir.PointerType()), type, step or type)

    def variable(self, type: Any, first: Operand, count: int = 1) -> Memory:
        slot = self.entry.alloca(ir.ArrayType(type, count))
        slot.type = ir.PointerType()
        memory = Memory(self, slot, type, type)
        for index in range(count):
            memory[index] = first
        return memory

    def when(self, test: Value) -> AbstractContextManager[object]:
        block: AbstractContextManager[object] = self.code.if_then(test.ref)
        return block

    @contextmanager
    def repeating(
        self, first: Operand, going: Callable[[Value], Value], after: Callable[[Value], Value]
    ) -> Iterator[Value]:
        """A loop in the manner of C's `for`."""
        current = self.variable(WHOLE, first)
        self.code.branch(top := self.code.append_basic_block())
        self.code.position_at_end(top)
        with self.when(going(value := current[0])):
            yield value
            current[0] = after(value)
            self.code.branch(top)

    def counting(self, start: Operand, stop: Operand) -> AbstractContextManager[Value]:
        return self.repeating(start, lambda i: i < stop, lambda i: i + 1)

    @contextmanager
    def each_true(self, tests: Value) -> Iterator[Value]:
        """The places in a row of conditions."""
        mask = Value(self, self.code.bitcast(tests.ref, WHOLE))
        with self.repeating(mask, lambda left: left.ne(0), lambda left: left & (left - 1)) as left:
            yield self.intrinsic("cttz.i64", WHOLE, left.ref, ir.IntType(1)(1))

    def compile(self) -> Callable[..., int]:
        self.entry.branch(self.function.blocks[1])
        return MachineCode(str(self.module), str, Optimisation.BASIC).function("kernel", len(self.args))
