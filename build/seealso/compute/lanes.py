"""SIMD for kernels: a numba type that holds `LANES` 32-bit numbers in vector registers.

Arithmetic, `min` and `max` take the lanes as floats, and `<<`, `|`, `^` and `&` take them as integers. A plain number
on the right of an operator stands for itself in every lane. numba has no such type, and never emits the instructions
that multiply bytes, which do four times the work of those for floats.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, lower_builtin, models, register_jitable, register_model, type_callable

from seealso.compute.arrays import Floats

Lanes = Any

_BYTE_DOT_PRODUCT = """
declare i32 @llvm.vector.reduce.add.v16i32(<16 x i32>)
define i32 @dot(<16 x i8> %a, <16 x i8> %b) {
  %wide_a = sext <16 x i8> %a to <16 x i32>
  %wide_b = sext <16 x i8> %b to <16 x i32>
  %products = mul <16 x i32> %wide_a, %wide_b
  %sum = call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %products)
  ret i32 %sum
}"""


def has_sdot(triple: str, processor: str, features: str) -> bool:
    """Whether this is an ARM processor that multiplies bytes. LLVM does not list that feature, so see if it uses it."""
    if not triple.startswith(("aarch64", "arm64")):
        return False
    machine = binding.Target.from_triple(triple).create_target_machine(processor, features)
    return "sdot" in machine.emit_assembly(binding.parse_assembly(_BYTE_DOT_PRODUCT))


_TARGET = cpu_target.target_context.codegen().magic_tuple()
_FEATURES = set(_TARGET[2].split(","))
_AVX512, _ARM = "+avx512bw" in _FEATURES, has_sdot(*_TARGET)
_REGISTER = 16 if _AVX512 else 8 if "+avx2" in _FEATURES else 4  # Lanes in one.

# A tile of ROWS by LANES sums takes half of the processor's vector registers.
LANES = 32 if _AVX512 else 16
ROWS = 8 if _AVX512 else 4
LOWEST_CODE = -128 if _ARM else 0  # ARM multiplies signed bytes by signed ones, and x86 unsigned by signed.
LARGEST_WEIGHT = 63  # AVX2 adds pairs of products in 16 bits, which larger weights would overflow.

_INT = ir.IntType(32)
_FLOATS, _INTS = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(_INT, LANES)


class _LanesType(types.Type):
    pass


_LANES = _LanesType("Lanes")
_TILE = types.UniTuple(_LANES, ROWS)
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _FLOATS))


def _intrinsic(function: Callable[..., Any]) -> Callable[..., Any]:
    compiled: Callable[..., Any] = intrinsic(function)
    return compiled


def _call(builder: Any, name: str, result: Any, *values: Any) -> Any:
    kind = ir.FunctionType(result, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}"), values)


def _picked(builder: Any, first: Any, second: Any, places: Any) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(places))(list(places)))


def _spread(builder: Any, number: Any) -> Any:
    vector = builder.insert_element(ir.VectorType(number.type, LANES)(None), number, _INT(0))
    return builder.bitcast(_picked(builder, vector, vector, [0] * LANES), _FLOATS)


def _as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _LANES:
        return value
    narrow = types.int32 if isinstance(kind, types.Integer) else types.float32
    return _spread(builder, context.cast(builder, value, kind, narrow))


def _address(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    """Of the cell that a call's first two arguments name: an array and a tuple. Indices left out are 0."""
    kind = signature.args[0]
    index = [*cgutils.unpack_tuple(builder, values[1]), *[context.get_constant(types.intp, 0)] * kind.ndim]
    array = context.make_array(kind)(context, builder, values[0])
    return cgutils.get_item_pointer(context, builder, kind, array, index[: kind.ndim])


def _define(operation: Any, emit: Callable[[Any, Any, Any], Any], view: Any = _FLOATS) -> None:
    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        right = _as_lanes(context, builder, values[1], signature.args[1])
        return builder.bitcast(emit(builder, builder.bitcast(values[0], view), builder.bitcast(right, view)), _FLOATS)

    type_callable(operation)(lambda _: lambda left, right: _LANES if left == _LANES else None)
    for right in (_LanesType, types.Number):
        lower_builtin(operation, _LanesType, right)(lower)


# Kernels may reorder arithmetic that has no flags. These must not be, or a token's result would depend on its place.
_define(operator.add, lambda builder, a, b: builder.fadd(a, b, flags=["contract"]))
_define(operator.sub, lambda builder, a, b: builder.fsub(a, b, flags=["contract"]))
_define(operator.mul, lambda builder, a, b: builder.fmul(a, b, flags=["contract"]))
_define(operator.truediv, lambda builder, a, b: builder.fdiv(a, b, flags=["contract"]))
_define(max, lambda builder, a, b: builder.select(builder.fcmp_ordered(">", a, b), a, b))
_define(min, lambda builder, a, b: builder.select(builder.fcmp_ordered("<", a, b), a, b))
_define(operator.lshift, ir.IRBuilder.shl, _INTS)
_define(operator.or_, ir.IRBuilder.or_, _INTS)
_define(operator.xor, ir.IRBuilder.xor, _INTS)
_define(operator.and_, ir.IRBuilder.and_, _INTS)


@_intrinsic
def load(_typing: Any, array: Any, index: Any) -> Any:
    """The lanes that begin at `array[index]`, where `index` is a tuple. Bounds are not checked."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = _address(context, builder, signature, values)
        return builder.load(builder.bitcast(address, _FLOATS.as_pointer()), align=4)

    return _LANES(array, types.UniTuple(types.intp, len(index))), generate


@_intrinsic
def store(_typing: Any, array: Any, index: Any, lanes: Any) -> Any:
    """The reverse of `load`. An array of bytes takes the lowest of each lane."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values)
        cells = ir.VectorType(ir.IntType(array.dtype.bitwidth), LANES)
        narrowed = builder.trunc(builder.bitcast(values[2], _INTS), cells)
        builder.store(narrowed, builder.bitcast(address, cells.as_pointer()), align=1)

    return types.void(array, types.UniTuple(types.intp, len(index)), lanes), generate


@_intrinsic
def full(_typing: Any, number: Any) -> Any:
    """One number in every lane."""
    return _LANES(number), lambda context, builder, _, values: _as_lanes(context, builder, values[0], number)


@_intrinsic
def sqrt(_typing: Any, lanes: Any) -> Any:
    return _LANES(lanes), lambda _, builder, __, values: _call(builder, f"sqrt.v{LANES}f32", _FLOATS, values[0])


@_intrinsic
def to_floats(_typing: Any, lanes: Any) -> Any:
    return _LANES(lanes), lambda _, builder, __, values: builder.sitofp(builder.bitcast(values[0], _INTS), _FLOATS)


@_intrinsic
def above(_typing: Any, lanes: Any, floor: Any) -> Any:
    """An integer with a bit set for each lane that is greater than `floor`."""

    def generate(context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        greater = builder.fcmp_ordered(">", values[0], _as_lanes(context, builder, values[1], floor))
        return builder.zext(builder.bitcast(greater, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(lanes, floor), generate


@_intrinsic
def lowest_bit(_typing: Any, bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return bits(bits), lambda _, builder, __, values: builder.cttz(values[0], cgutils.true_bit)


@_intrinsic
def zero_tile(_typing: Any) -> Any:
    """A tuple of `ROWS` lanes of zeros."""
    return _TILE(), lambda context, *_: context.get_constant_null(_TILE)


@_intrinsic
def multiply_add(_typing: Any, array: Any, index: Any, stride: Any, lanes: Any, tile: Any) -> Any:
    """One step of a matrix product in bytes, where a lane holds four codes and an int32 cell four weights.

    To row r of the tile it adds each lane's dot product with the cell that lies r strides past `array[index]`.
    """

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        first, sums = _address(context, builder, signature, values), []
        for row, total in enumerate(cgutils.unpack_tuple(builder, values[4])):
            cell = builder.load(builder.gep(first, [builder.mul(values[2], values[2].type(row))]))
            sums.append(_add_byte_products(builder, total, values[3], _spread(builder, cell)))
        return context.make_tuple(builder, _TILE, sums)

    return _TILE(array, types.UniTuple(types.intp, len(index)), types.intp, lanes, tile), generate


@register_jitable
def store_tile(rows: Floats, tile: Lanes) -> None:
    """Copy a tile into an array, so that a loop can read its rows and the tile can stay in registers until then."""
    for row in range(ROWS):
        store(rows, (row,), tile[row])


@register_jitable
def aligned(rows: int) -> Floats:
    """Uninitialised rows of lanes that begin on a cache line. Across two lines, a load takes twice as long."""
    spare = np.empty((rows + 1) * LANES, np.float32)
    start = -np.int64(spare.ctypes.data) % 64 // 4
    return spare[start : start + rows * LANES].reshape(rows, LANES)


def _add_byte_products(builder: Any, *operands: Any) -> Any:
    """The processor's instructions take one register at a time, so split the lanes and join the results."""
    whole = [builder.bitcast(operand, _INTS) for operand in operands]
    parts = [
        _dot_product(builder, *(_picked(builder, lanes, lanes, range(start, start + _REGISTER)) for lanes in whole))
        for start in range(0, LANES, _REGISTER)
    ]
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [_picked(builder, low, high, range(2 * low.type.count)) for low, high in pairs]
    return builder.bitcast(parts[0], _FLOATS)


def _dot_product(builder: Any, total: Any, codes: Any, weights: Any) -> Any:
    as_bytes = [builder.bitcast(words, ir.VectorType(ir.IntType(8), 4 * _REGISTER)) for words in (codes, weights)]
    if _ARM:
        return _call(builder, "aarch64.neon.sdot.v4i32.v16i8", total.type, total, *as_bytes)
    if ("+avx512vnni" if _AVX512 else "+avxvnni") in _FEATURES:
        # LLVM 22 declares the operands as bytes, and upgrades this older form.
        return _call(builder, f"x86.avx512.vpdpbusd.{32 * _REGISTER}", total.type, total, codes, weights)
    if "+avx2" in _FEATURES:
        name, halves = "x86.avx512.{}.512" if _AVX512 else "x86.avx2.{}", ir.VectorType(ir.IntType(16), 2 * _REGISTER)
        pairs = _call(builder, name.format("pmaddubs.w" if _AVX512 else "pmadd.ub.sw"), halves, *as_bytes)
        fours = _call(builder, name.format("pmaddw.d" if _AVX512 else "pmadd.wd"), total.type, pairs, halves(1))
        return builder.add(total, fours)
    for shift in (24, 16, 8, 0):
        code, weight = (builder.shl(words, total.type(shift)) for words in (codes, weights))
        product = builder.mul(builder.lshr(code, total.type(24)), builder.ashr(weight, total.type(24)))
        total = builder.add(total, product)
    return total
