"""Lanes: 32 signed bytes handled at once, and the bit tricks that go with them.

LLVM maps these on to the processor's vector instructions. `+ - & | ^ >>` work lane by lane, and
a plain integer stands for 32 copies of itself. A comparison gives -1 where it holds, else 0.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from sapper.engine.jit import teach
from sapper.engine.records import item_pointer

Lanes: TypeAlias = Any
LANES = 32

_VECTOR = ir.VectorType(ir.IntType(8), LANES)
_WORD = ir.IntType(64)


class LanesType(types.Type):
    def __init__(self) -> None:
        super().__init__("Lanes")


_LANES = LanesType()


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _LANES:
        return value
    byte = context.cast(builder, value, kind, types.int8)
    first = builder.insert_element(_VECTOR(None), byte, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


def _define(operation: Any, emit: Callable[[Any, Any, Any], Any]) -> None:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return emit(builder, args[0], _as_lanes(context, builder, args[1], signature.args[1]))

    type_callable(operation)(lambda _: lambda left, right: _LANES if left == _LANES else None)
    lower_builtin(operation, LanesType, LanesType)(lower)
    lower_builtin(operation, LanesType, types.Integer)(lower)


def _comparison(symbol: str) -> Callable[[Any, Any, Any], Any]:
    return lambda builder, a, b: builder.sext(builder.icmp_signed(symbol, a, b), _VECTOR)


for _operation, _emit in {
    operator.add: ir.IRBuilder.add,
    operator.sub: ir.IRBuilder.sub,
    operator.and_: ir.IRBuilder.and_,
    operator.or_: ir.IRBuilder.or_,
    operator.xor: ir.IRBuilder.xor,
    operator.rshift: ir.IRBuilder.lshr,
    operator.eq: _comparison("=="),
    operator.ne: _comparison("!="),
    operator.lt: _comparison("<"),
    operator.gt: _comparison(">"),
}.items():
    _define(_operation, _emit)


def _instruction(result: Any) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make a function that emits LLVM code callable from kernels, with this result type."""

    def declare(emit: Callable[..., Any]) -> Callable[..., Any]:
        teach(emit, lambda arguments: result(*arguments), emit)
        return emit

    return declare


@_instruction(_LANES)
def load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`load(span, index)`: the 32 bytes from there on."""
    pointer = item_pointer(context, builder, signature, args, LANES)
    return builder.load(builder.bitcast(pointer, _VECTOR.as_pointer()), align=1)


@_instruction(types.none)
def store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`store(span, index, lanes)`."""
    pointer = item_pointer(context, builder, signature, args, LANES)
    lanes = _as_lanes(context, builder, args[2], signature.args[2])
    builder.store(lanes, builder.bitcast(pointer, _VECTOR.as_pointer()), align=1)
    return context.get_dummy_value()


@_instruction(_LANES)
def splat(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`splat(byte)`: 32 copies of it."""
    return _as_lanes(context, builder, args[0], signature.args[0])


@_instruction(_LANES)
def select(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`select(comparison, yes, no)`, lane by lane."""
    test, yes, no = (
        _as_lanes(context, builder, value, kind)
        for value, kind in zip(args, signature.args, strict=True)
    )
    return builder.select(builder.icmp_signed("<", test, _VECTOR(None)), yes, no)


@_instruction(types.int64)
def bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`bits(comparison)`: an integer with bit k set where lane k holds."""
    holds = builder.icmp_signed("<", args[0], _VECTOR(None))
    return builder.zext(builder.bitcast(holds, ir.IntType(LANES)), _WORD)


@_instruction(types.int64)
def lowest_bit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`lowest_bit(integer)`: the place of its lowest set bit."""
    word = context.cast(builder, args[0], signature.args[0], types.int64)
    return builder.cttz(word, ir.IntType(1)(0))


@_instruction(types.int64)
def count_bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`count_bits(integer)`: how many bits it has set."""
    return builder.ctpop(context.cast(builder, args[0], signature.args[0], types.int64))
