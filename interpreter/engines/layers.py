"""`Layer` and `Dot`, in each engine's own way. Both work in integers of 32 bits, and so agree."""

from array import array
from collections.abc import MutableSequence
from typing import Any

from ..program.ir.instructions import LAYER_CELLS, MOST_ACTIVE, UNIT_BITS, WIDTH

_ROW, _SUM = (f"<{WIDTH} x i{bits}>" for bits in (16, 32))

LLVM_LAYERS = f"""
define internal {_SUM} @row(ptr %rows, i64 %number) alwaysinline {{
  %at = getelementptr [{WIDTH} x i16], ptr %rows, i64 %number  %row = load {_ROW}, ptr %at, align 2
  %wide = sext {_ROW} %row to {_SUM}
  ret {_SUM} %wide
}}
define internal void @put(ptr %target, {_SUM} %sum) alwaysinline {{
  %raised = call {_SUM} @llvm.smax.v{WIDTH}i32({_SUM} %sum, {_SUM} zeroinitializer)
  %kept = call {_SUM} @llvm.smin.v{WIDTH}i32({_SUM} %raised, {_SUM} splat (i32 {MOST_ACTIVE}))
  %units = trunc {_SUM} %kept to {_ROW}  store {_ROW} %units, ptr %target, align 8
  ret void
}}
define internal {_SUM} @added(ptr %rows, ptr %source, i64 %count) alwaysinline {{
start:
  br label %test
test:
  %i = phi i64 [0, %start], [%next, %add]  %sum = phi {_SUM} [zeroinitializer, %start], [%more, %add]
  %going = icmp slt i64 %i, %count  br i1 %going, label %add, label %done
add:
  %next = add i64 %i, 1  %at = getelementptr i64, ptr %source, i64 %i  %number = load i64, ptr %at
  %row = call {_SUM} @row(ptr %rows, i64 %number)  %more = add {_SUM} %sum, %row
  br label %test
done:
  ret {_SUM} %sum
}}
define internal void @picked(ptr %target, ptr %rows, ptr %source, i64 %count) noinline {{
  %sum = call {_SUM} @added(ptr %rows, ptr %source, i64 %count)
  call void @put(ptr %target, {_SUM} %sum)
  ret void
}}
define internal i64 @dot(ptr %factors, ptr %rows, ptr %source, i64 %count) noinline {{
  %sum = call {_SUM} @added(ptr %rows, ptr %source, i64 %count)
  %units = call {_SUM} @row(ptr %factors, i64 0)
  %products = mul {_SUM} %sum, %units  %total = call i32 @llvm.vector.reduce.add.v{WIDTH}i32({_SUM} %products)
  %scaled = ashr i32 %total, {UNIT_BITS}  %wide = sext i32 %scaled to i64
  ret i64 %wide
}}
define internal void @weighted(ptr %target, ptr %rows, ptr %source) noinline {{
start:
  %units = load {_ROW}, ptr %source, align 8  %active = icmp ne {_ROW} %units, zeroinitializer
  %all = bitcast <{WIDTH} x i1> %active to i{WIDTH}
  %last = call {_SUM} @row(ptr %rows, i64 {WIDTH})  %bias = shl {_SUM} %last, splat (i32 {UNIT_BITS})
  br label %test
test:
  %left = phi i64 [%all, %start], [%rest, %add]  %sum = phi {_SUM} [%bias, %start], [%more, %add]
  %going = icmp ne i64 %left, 0  br i1 %going, label %add, label %done
add:
  %i = call i64 @llvm.cttz.i64(i64 %left, i1 true)  %below = sub i64 %left, 1  %rest = and i64 %left, %below
  %at = getelementptr i16, ptr %source, i64 %i  %unit = load i16, ptr %at  %whole = zext i16 %unit to i32
  %factor = and i32 %whole, {MOST_ACTIVE}  ; This changes nothing, but lets LLVM multiply in 16 bits.
  %one = insertelement {_SUM} poison, i32 %factor, i64 0
  %factors = shufflevector {_SUM} %one, {_SUM} poison, {_SUM} zeroinitializer
  %row = call {_SUM} @row(ptr %rows, i64 %i)  %term = mul {_SUM} %row, %factors
  %more = add {_SUM} %sum, %term
  br label %test
done:
  %scaled = ashr {_SUM} %sum, splat (i32 {UNIT_BITS})
  call void @put(ptr %target, {_SUM} %scaled)
  ret void
}}
"""


def _units(s: MutableSequence[int], at: int) -> list[int]:
    return array("h", array("q", s[at : at + LAYER_CELLS]).tobytes()).tolist()


def python_layer(
    s: MutableSequence[int], weights: Any, target: int, first: int, source: int, count: int | None = None
) -> None:
    rows = weights[first:]
    if count is None:
        exact = _units(s, source) @ rows[:WIDTH] + (rows[WIDTH].astype("i8") << UNIT_BITS)
        sums = exact.astype("i4") >> UNIT_BITS
    else:
        sums = rows.take(s[source : source + count], axis=0).sum(axis=0, dtype="i4")
    s[target : target + LAYER_CELLS] = sums.clip(0, MOST_ACTIVE).astype("i2").view("i8").tolist()


def python_dot(
    s: MutableSequence[int], weights: Any, first: int, source: int, count: int, factors: int
) -> int:
    exact = (weights[first:].take(s[source : source + count], axis=0) @ _units(s, factors)).sum()
    return int(exact.astype("i4")) >> UNIT_BITS
