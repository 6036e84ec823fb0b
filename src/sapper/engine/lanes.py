"""Lanes: 32 signed bytes, or 32 floats, handled at once, and the bit tricks that go with them.

LLVM maps these on to the processor's vector instructions. Operators work lane by lane, and a
plain number on the right stands for 32 copies of itself. A comparison gives bytes: -1 where it
holds, else 0.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import from_dtype, types
from numba.extending import lower_builtin, models, register_model, type_callable

from sapper.engine.jit import teach
from sapper.engine.records import item_pointer

Lanes: TypeAlias = Any
LANES = 32

_WORD = ir.IntType(64)
_PLACES = ir.VectorType(ir.IntType(32), LANES)


class LanesType(types.Type):
    def __init__(self, item: Any) -> None:
        self.item = item
        super().__init__(f"Lanes[{item}]")

    @property
    def vector(self) -> Any:
        return ir.VectorType(ir.IntType(8) if self.item == types.int8 else ir.FloatType(), LANES)


_BYTES, _FLOATS = LanesType(types.int8), LanesType(types.float32)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


def _lanes_for(kind: Any) -> Any:
    if isinstance(kind, LanesType):
        return kind
    return _FLOATS if isinstance(kind, types.Float) else _BYTES


def _lanes_in(span: Any) -> Any:
    return LanesType(from_dtype(span.item))


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any, wanted: Any) -> Any:
    if kind == wanted:
        return value
    item = context.cast(builder, value, kind, wanted.item)
    first = builder.insert_element(wanted.vector(None), item, _WORD(0))
    return builder.shuffle_vector(first, first, _PLACES(None))


def _define(operation: Any, for_bytes: str, for_floats: str) -> None:
    """An operator, from the names of its LLVM instructions or the symbol of its comparison."""
    compares = for_bytes[0] in "=!<>"

    def typer(left: Any, right: Any) -> Any:
        return (_BYTES if compares else left) if isinstance(left, LanesType) else None

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = signature.args[0]
        left, right = args[0], _as_lanes(context, builder, args[1], signature.args[1], kind)
        if not compares:
            return getattr(builder, for_bytes if kind == _BYTES else for_floats)(left, right)
        compare = builder.icmp_signed if kind == _BYTES else builder.fcmp_ordered
        return builder.sext(compare(for_bytes, left, right), _BYTES.vector)

    type_callable(operation)(lambda _: typer)
    lower_builtin(operation, LanesType, types.Any)(lower)


_define(operator.add, "add", "fadd")
_define(operator.sub, "sub", "fsub")
_define(operator.mul, "mul", "fmul")
_define(operator.and_, "and_", "")
_define(operator.or_, "or_", "")
_define(operator.xor, "xor", "")
_define(operator.rshift, "lshr", "")
_define(operator.eq, "==", "")
_define(operator.ne, "!=", "")
_define(operator.lt, "<", "")
_define(operator.gt, ">", "")


def _instruction(result: Callable[..., Any]) -> Callable[[Any], Callable[..., Any]]:
    """Let kernels call a function that emits LLVM code. `result` gives its type."""

    def declare(emit: Callable[..., Any]) -> Callable[..., Any]:
        teach(emit, lambda arguments: result(*arguments)(*arguments), emit)
        return emit

    return declare


@_instruction(lambda span, _index: _lanes_in(span))
def load(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`load(span, index)`: the 32 items from there on."""
    pointer = item_pointer(context, builder, signature, args, LANES)
    vector = signature.return_type.vector
    return builder.load(builder.bitcast(pointer, vector.as_pointer()), align=1)


@_instruction(lambda *_: types.none)
def store(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`store(span, index, lanes)`."""
    pointer = item_pointer(context, builder, signature, args, LANES)
    lanes = _as_lanes(context, builder, args[2], signature.args[2], _lanes_in(signature.args[0]))
    builder.store(lanes, builder.bitcast(pointer, lanes.type.as_pointer()), align=1)
    return context.get_dummy_value()


@_instruction(_lanes_for)
def splat(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`splat(number)`: 32 copies of it."""
    return _as_lanes(context, builder, args[0], signature.args[0], signature.return_type)


@_instruction(lambda _test, yes, _no: _lanes_for(yes))
def select(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`select(comparison, yes, no)`, lane by lane."""
    kind = signature.return_type
    yes, no = (_as_lanes(context, builder, args[k], signature.args[k], kind) for k in (1, 2))
    return builder.select(builder.icmp_signed("<", args[0], _BYTES.vector(None)), yes, no)


@_instruction(lambda _: types.float32)
def add_lanes(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """`add_lanes(floats)`: their sum, taken in the same order on every processor."""
    lanes = args[0]
    for half in (16, 8, 4, 2, 1):
        swapped = builder.shuffle_vector(lanes, lanes, _PLACES([k ^ half for k in range(LANES)]))
        lanes = builder.fadd(lanes, swapped)
    return builder.extract_element(lanes, _WORD(0))


@_instruction(lambda _: types.int64)
def bits(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    """`bits(comparison)`: an integer with bit k set where lane k holds."""
    holds = builder.icmp_signed("<", args[0], _BYTES.vector(None))
    return builder.zext(builder.bitcast(holds, ir.IntType(LANES)), _WORD)


@_instruction(lambda _: types.int64)
def lowest_bit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`lowest_bit(integer)`: the place of its lowest set bit."""
    word = context.cast(builder, args[0], signature.args[0], types.int64)
    return builder.cttz(word, ir.IntType(1)(0))


@_instruction(lambda _: types.int64)
def count_bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """`count_bits(integer)`: how many bits it has set."""
    return builder.ctpop(context.cast(builder, args[0], signature.args[0], types.int64))
