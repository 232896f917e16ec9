"""SIMD values for numba, so that kernels are vectorised by construction.

A `Lanes` value is a few rows of 32 bytes each. Operators work on every lane at once; a scalar, or
a single row, is repeated to fit. LLVM maps the rows to whatever the processor has.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic as numba_intrinsic
from numba.extending import lower_builtin, models, register_model, type_callable

ROW_BYTES = 32
Lanes = Any  # in annotations: these values exist only inside compiled code


class LanesType(types.Type):  # type: ignore[misc]
    def __init__(self, dtype: Any, rows: int) -> None:
        self.dtype, self.rows, self.width = dtype, rows, 8 * ROW_BYTES // dtype.bitwidth
        super().__init__(f"Lanes({dtype}, {rows})")


@register_model(LanesType)
class _Model(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: LanesType) -> None:
        row = ir.VectorType(manager.lookup(kind.dtype).get_value_type(), kind.width)
        super().__init__(manager, kind, ir.ArrayType(row, kind.rows))


def _intrinsic(typer: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = numba_intrinsic(prefer_literal=True)(typer)
    return compiled


def _shuffle(builder: Any, a: Any, b: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(a, b, ir.VectorType(ir.IntType(32), len(order))(order))


def _rows(context: Any, builder: Any, value: Any, kind: Any, like: LanesType) -> list[Any]:
    """The rows of `value`, repeated to the shape of `like`."""
    if isinstance(kind, LanesType):
        return [builder.extract_value(value, i % kind.rows) for i in range(like.rows)]
    empty = context.get_value_type(like).element(ir.Undefined)
    scalar = context.cast(builder, value, kind, like.dtype)
    first = builder.insert_element(empty, scalar, ir.IntType(32)(0))
    return [_shuffle(builder, first, empty, [0] * like.width)] * like.rows


def _pack(builder: Any, rows: list[Any]) -> Any:
    value = ir.ArrayType(rows[0].type, len(rows))(ir.Undefined)
    for i, row in enumerate(rows):
        value = builder.insert_value(value, row, i)
    return value


def _addresses(context: Any, builder: Any, signature: Any, args: Any, kind: LanesType) -> list[Any]:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    if context.enable_boundscheck:
        for end in index, builder.add(index, index.type(kind.rows * kind.width - 1)):
            cgutils.do_boundscheck(context, builder, end, array.nitems)
    row = context.get_value_type(kind).element
    first = builder.bitcast(builder.gep(array.data, [index]), row.as_pointer())
    return [builder.gep(first, [index.type(i)]) for i in range(kind.rows)]


@_intrinsic
def load(_: Any, array: Any, index: Any, rows: Any) -> Any:
    """A constant number of rows from a contiguous array, from element `index` on."""
    kind = LanesType(array.dtype, rows.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = _addresses(context, builder, signature, args, kind)
        return _pack(builder, [builder.load(place, align=1) for place in places])

    return kind(array, index, rows), emit


@_intrinsic
def store(_: Any, array: Any, index: Any, value: Any) -> Any:
    """The reverse of `load`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for i, place in enumerate(_addresses(context, builder, signature, args, value)):
            builder.store(builder.extract_value(args[2], i), place, align=1)

    return types.none(array, index, value), emit


def _as_floats(array: Any) -> LanesType:
    """Eight rows of an array's own floats, or of float32 for an array of integers."""
    return LanesType(array.dtype if array.dtype in types.real_domain else types.float32, 8)


def _float_addresses(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Where the elements lie that fill each row of `_as_floats`."""
    array = signature.args[0]
    data = context.make_array(array)(context, builder, args[0]).data
    index = context.cast(builder, args[1], signature.args[1], types.intp)
    row = ir.VectorType(context.get_value_type(array.dtype), _as_floats(array).width)
    first = builder.bitcast(builder.gep(data, [index]), row.as_pointer())
    return [builder.gep(first, [ir.IntType(64)(i)]) for i in range(8)]


@_intrinsic
def load_floats(_: Any, array: Any, index: Any) -> Any:
    """Eight rows of floats. Unsigned integers are converted. It may start before the array."""
    kind = _as_floats(array)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        places = _float_addresses(context, builder, signature, args)
        rows = [builder.load(place, align=1) for place in places]
        if array.dtype != kind.dtype:
            rows = [builder.uitofp(row, context.get_value_type(kind).element) for row in rows]
        return _pack(builder, rows)

    return kind(array, index), emit


@_intrinsic
def store_floats(_: Any, array: Any, index: Any, value: Any) -> Any:
    """The reverse of `load_floats`. Integers are rounded to the nearest, and ties to even."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        rows = _rows(context, builder, args[2], value, value)
        if array.dtype != value.dtype:
            # Past 2**23 a float32 has no fraction, so its low bits are the rounded number.
            shift = rows[0].type([2.0**23] * value.width)
            bits = ir.VectorType(ir.IntType(32), value.width)
            narrow = ir.VectorType(context.get_value_type(array.dtype), value.width)
            shifted = [builder.bitcast(builder.fadd(row, shift), bits) for row in rows]
            rows = [builder.trunc(row, narrow) for row in shifted]
        places = _float_addresses(context, builder, signature, args)
        for row, place in zip(rows, places, strict=True):
            builder.store(row, place, align=1)

    return types.none(array, index, value), emit


@_intrinsic
def cleared(_: Any, value: Any) -> Any:
    """Zeros in the shape of `value`."""
    return value(value), lambda context, *_: context.get_constant_null(value)


@_intrinsic
def add_product(_: Any, total: Any, value: Any, factor: Any) -> Any:
    """`total + value * factor`, in one instruction where the processor has one."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        parts = [_rows(context, builder, args[i], signature.args[i], total) for i in range(3)]
        fused = ("contract",)
        rows = [
            builder.fadd(a, builder.fmul(b, c, flags=fused), flags=fused)
            for a, b, c in zip(*parts, strict=True)
        ]
        return _pack(builder, rows)

    return total(total, value, factor), emit


@_intrinsic
def array_at(_: Any, address: Any, like: Any) -> Any:
    """An array of the type and shape of `like`, whose elements start at this address."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        array = context.make_array(like)(context, builder, args[1])
        array.data = builder.inttoptr(args[0], array.data.type)
        return array._getvalue()

    return like(address, like), emit


@_intrinsic
def row(_: Any, value: Any, index: Any) -> Any:
    """One row, by a constant index."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return _pack(builder, [builder.extract_value(args[0], index.literal_value)])

    return LanesType(value.dtype, 1)(value, index), emit


@_intrinsic
def any_bit(_: Any, value: Any) -> Any:
    """Whether any bit of a single row is set."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bits = builder.bitcast(builder.extract_value(args[0], 0), ir.IntType(8 * ROW_BYTES))
        return builder.icmp_unsigned("!=", bits, bits.type(0))

    return types.boolean(value), emit


def _narrowing(bits: int, offset: int) -> list[int]:
    """Every other element of two rows, in the order that takes one x86 instruction."""
    half = 128 // bits
    return [base * half + i for base in (0, 2, 1, 3) for i in range(offset, half, 2)]


PACKING = [4 * row + 2 * half + i for half in (0, 1) for row in range(8) for i in (0, 1)]


@_intrinsic
def whole_parts(_: Any, value: Any) -> Any:
    """Bits 32 to 39 of 32 uint64 lanes, as a row of bytes. Byte i comes from lane PACKING[i]."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        rows = _rows(context, builder, args[0], value, value)
        for bits, offset in (32, 1), (16, 0), (8, 0):
            rows = [builder.bitcast(r, ir.VectorType(ir.IntType(bits), 256 // bits)) for r in rows]
            pairs = zip(rows[::2], rows[1::2], strict=True)
            rows = [_shuffle(builder, a, b, _narrowing(bits, offset)) for a, b in pairs]
        return _pack(builder, rows)

    return LanesType(types.int8, 1)(value), emit


@_intrinsic
def signs(_: Any, value: Any) -> Any:
    """The top bits of a row of bytes, as a uint32."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        octets = builder.extract_value(args[0], 0)
        return builder.bitcast(builder.icmp_signed("<", octets, octets.type(None)), ir.IntType(32))

    return types.uint32(value), emit


def _define(functions: list[Any], on_integers: Any, on_floats: Any = None) -> None:
    """Make `function(lanes, lanes or scalar)` work lane by lane."""

    def result(a: Any, b: Any) -> LanesType | None:
        if not isinstance(a, LanesType):
            return None
        return LanesType(a.dtype, max(a.rows, getattr(b, "rows", 1)))

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = signature.return_type
        a, b = (_rows(context, builder, args[i], signature.args[i], kind) for i in (0, 1))
        apply = on_floats if kind.dtype in types.real_domain else on_integers
        return _pack(builder, [apply(builder, x, y) for x, y in zip(a, b, strict=True)])

    for function in functions:
        type_callable(function)(lambda _: result)
        for other in (LanesType, types.Number):
            lower_builtin(function, LanesType, other)(emit)


def larger(a: Lanes, b: Lanes) -> Lanes:
    """The maximum of float or unsigned lanes."""
    raise TypeError("larger() exists only in compiled code")


def _above(builder: Any, a: Any, b: Any) -> Any:
    return builder.sext(builder.icmp_signed(">", a, b), a.type)  # -1 where true, 0 where false


def _larger(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">", a, b), a, b)


def _larger_unsigned(builder: Any, a: Any, b: Any) -> Any:
    return builder.select(builder.icmp_unsigned(">", a, b), a, b)


_define([operator.and_, operator.iand], ir.IRBuilder.and_)
_define([operator.or_], ir.IRBuilder.or_)
_define([operator.xor], ir.IRBuilder.xor)
_define([operator.lshift], ir.IRBuilder.shl)
_define([operator.rshift], ir.IRBuilder.lshr)
_define([operator.add, operator.iadd], ir.IRBuilder.add, ir.IRBuilder.fadd)
_define([operator.sub, operator.isub], ir.IRBuilder.sub)
_define([operator.mul], ir.IRBuilder.mul, ir.IRBuilder.fmul)
_define([operator.gt], _above)
_define([larger], _larger_unsigned, _larger)
