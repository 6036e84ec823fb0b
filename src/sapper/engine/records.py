"""Records: the kernels' workspaces, as C structs that Python allocates once.

A record holds scalars, fixed-size arrays and other records, and is passed as one pointer. The
system maps its pages only when they are touched, so capacity that a board does not use costs
nothing. In a kernel, `record.field` is a scalar, a record or a *span*: a bare array that takes
only indexes from 0, with no slices and no reference count. That is why kernels compile and run
much faster than on NumPy arrays. In Python, `record["field"]` is a NumPy view.
"""

import operator
import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir
from numba import from_dtype, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    NativeValue,
    infer_getattr,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
    type_callable,
    unbox,
)

Record: TypeAlias = Any  # a `Workspace` in Python, and a pointer to its data in a kernel
Span: TypeAlias = Any  # an array field of a record
Word: TypeAlias = Any  # a uint64, which Numba turns into a float if mixed with a signed integer

_BYTES = ir.IntType(8).as_pointer()
_INDEX = ir.IntType(64)


def structure(**fields: Any) -> np.dtype[np.void]:
    """A record's layout. Each field is a dtype, or a pair of a dtype and a shape."""
    return np.dtype(list(fields.items()), align=True)


def pool(item: Any, share: int = 1) -> np.dtype[np.void]:
    """A field for an array whose length is `share` times the capacity given to `allocate`."""
    header = [("address", np.int64), ("length", np.int64)]
    return np.dtype(header, align=True, metadata={"item": np.dtype(item), "share": share})


class Workspace:
    """A record as Python holds it."""

    __slots__ = ("_numba_type_", "address", "data", "pools")

    def __init__(self, layout: np.dtype[np.void], capacity: int) -> None:
        self.data = np.zeros((), layout)
        self.address = self.data.ctypes.data
        self._numba_type_ = _type_of(layout)
        self.pools = list(_allocate_pools(self.data, capacity))

    def __getitem__(self, name: str) -> Any:
        field = self.data[name]
        return field[()] if field.ndim == 0 else field

    def __setitem__(self, name: str, value: Any) -> None:
        self.data[name] = value


def _allocate_pools(data: Any, capacity: int) -> Iterator[Any]:
    if kind := data.dtype.metadata:
        array = np.zeros(kind["share"] * capacity, kind["item"])
        data[()] = array.ctypes.data, len(array)
        yield array
    elif data.ndim == 0:
        for name in data.dtype.names or ():
            yield from _allocate_pools(data[name], capacity)


def allocate(layout: np.dtype[np.void], capacity: int = 0) -> Record:
    """A zeroed record."""
    return Workspace(layout, capacity)


class RecordType(types.Type):
    def __init__(self, layout: Any) -> None:
        self.layout = layout
        super().__init__(f"Record{zlib.crc32(repr(layout.descr).encode()):08x}")


_record_type = cache(RecordType)


class SpanType(types.Type):
    """An array whose items are scalars, records or, in two dimensions, rows."""

    def __init__(self, item: np.dtype[Any]) -> None:
        self.item = item
        super().__init__(f"Span[{_type_of(item)}, {item.itemsize}]")


def _type_of(field: Any) -> Any:
    if field.metadata:
        return SpanType(field.metadata["item"])
    if field.shape:
        return SpanType(np.dtype((field.base, field.shape[1:])))
    return _record_type(field) if field.names else from_dtype(field)


@register_model(RecordType)
class _RecordModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _BYTES)


@register_model(SpanType)
class _SpanModel(models.StructModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("data", types.voidptr), ("length", types.int64)])


@unbox(RecordType)
def _unbox(_kind: Any, workspace: Any, c: Any) -> Any:
    address = c.pyapi.object_getattr_string(workspace, "address")
    pointer = c.pyapi.long_as_voidptr(address)
    c.pyapi.decref(address)
    return NativeValue(pointer)


def _tagged(builder: Any, access: Any, family: str) -> Any:
    """Tell LLVM that memory of different families never overlaps, so it can keep registers."""
    module = builder.module
    node = module.add_metadata([family, module.add_metadata(["sapper"]), _INDEX(0)])
    access.set_metadata("tbaa", module.add_metadata([node, node, _INDEX(0)]))
    return access


def _read(context: Any, builder: Any, pointer: Any, field: Any, family: str) -> Any:
    kind = _type_of(field)
    if field.metadata:
        header = builder.bitcast(pointer, context.get_value_type(kind).as_pointer())
        return _tagged(builder, builder.load(header), "pool")
    if field.shape:
        return cgutils.make_anonymous_struct(builder, [pointer, _INDEX(field.shape[0])])
    if field.names:
        return pointer
    typed = builder.bitcast(pointer, context.get_data_type(kind).as_pointer())
    value = _tagged(builder, builder.load(typed), family)
    return context.data_model_manager[kind].from_data(builder, value)


def _write(context: Any, builder: Any, pointer: Any, kind: Any, value: Any, family: str) -> None:
    data = context.data_model_manager[kind].as_data(builder, value)
    _tagged(builder, builder.store(data, builder.bitcast(pointer, data.type.as_pointer())), family)


@infer_getattr
class _Fields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, name: str) -> Any:
        return _type_of(record.layout[name]) if name in record.layout.names else None


@lower_getattr_generic(RecordType)
def _get_field(context: Any, builder: Any, record: Any, pointer: Any, name: str) -> Any:
    field, offset = record.layout.fields[name]
    return _read(context, builder, builder.gep(pointer, [_INDEX(offset)], True), field, name)


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    field, offset = signature.args[0].layout.fields[name]
    kind = _type_of(field)
    value = context.cast(builder, args[1], signature.args[1], kind)
    _write(context, builder, builder.gep(args[0], [_INDEX(offset)], True), kind, value, name)


def item_pointer(context: Any, builder: Any, signature: Any, args: Any, reach: int = 1) -> Any:
    """The address of `span[index]`. With bounds checks on, `reach` items must lie within."""
    index = context.cast(builder, args[1], signature.args[1], types.int64)
    if context.enable_boundscheck:
        last = builder.sub(builder.extract_value(args[0], 1), _INDEX(reach))
        with cgutils.if_unlikely(builder, builder.icmp_unsigned(">", index, last)):
            context.call_conv.return_user_exc(builder, IndexError, ("outside a span",))
    items = ir.ArrayType(ir.IntType(8), signature.args[0].item.itemsize).as_pointer()
    start = builder.bitcast(builder.extract_value(args[0], 0), items)
    return builder.bitcast(builder.gep(start, [index], True), _BYTES)


@type_callable(len)
def _type_length(_context: Any) -> Any:
    return lambda span: types.int64 if isinstance(span, SpanType) else None


@lower_builtin(len, SpanType)
def _length(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
    return builder.extract_value(args[0], 1)


@type_callable(operator.getitem)
def _type_get_item(_context: Any) -> Any:
    return lambda span, index: _type_of(span.item) if isinstance(span, SpanType) else None


@type_callable(operator.setitem)
def _type_set_item(_context: Any) -> Any:
    return lambda span, index, value: types.none if isinstance(span, SpanType) else None


@lower_builtin(operator.getitem, SpanType, types.Integer)
def _get_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    item = signature.args[0].item
    return _read(context, builder, item_pointer(context, builder, signature, args), item, item.str)


@lower_builtin(operator.setitem, SpanType, types.Integer, types.Any)
def _set_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    item = signature.args[0].item
    kind = _type_of(item)
    value = context.cast(builder, args[2], signature.args[2], kind)
    _write(context, builder, item_pointer(context, builder, signature, args), kind, value, item.str)
