"""Three vector instructions for the solver, which numba does not produce from plain loops.

Weights are laid out feature by class, `LANES` classes to a row, so that a feature's weights fill
one cache line and one instruction adds them all. LLVM splits the vectors on processors with
shorter registers.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

LANES = 16
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_NUMBERS = ir.VectorType(ir.IntType(32), LANES)
_intrinsic: Any = intrinsic  # Callers leave out the first argument, numba's typing context.


def aligned_zeros(rows: int) -> NDArray[np.float32]:
    """Zeros, `LANES` to a row, with each row on a cache line of its own."""
    spare = np.zeros((rows + 1) * LANES, np.float32)
    skip = -spare.ctypes.data // spare.itemsize % LANES
    return spare[skip : skip + rows * LANES].reshape(rows, LANES)


def _arrays(context: Any, builder: Any, signature: Any, values: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value)
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, values, strict=True)
    ]


def _vector_at(builder: Any, array: Any, row: Any) -> Any:
    return builder.gep(builder.bitcast(array.data, _VECTOR.as_pointer()), [row])


def _item(builder: Any, array: Any, position: Any) -> Any:
    return builder.load(builder.gep(array.data, [position]))


def _spread(builder: Any, value: Any) -> Any:
    """A vector with the value in every lane."""
    first = builder.insert_element(
        ir.VectorType(value.type, LANES)(None), value, cgutils.int32_t(0)
    )
    return builder.shuffle_vector(first, first, _NUMBERS(None))


@_intrinsic
def shortfalls(
    _: Any, w: Any, indices: Any, data: Any, start: Any, stop: Any, own: Any, used: Any, out: Any
) -> Any:
    """``out[:] = 1 − y * (data[start:stop] @ w[indices[start:stop]])``; returns the largest.

    ``y`` is 1 in lane ``own`` and −1 in the others. Lanes from ``used`` on get −1. ``data`` is None
    for all ones.
    """
    ones = data == types.none

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        w, indices, data, start, stop, own, used, out = _arrays(context, builder, signature, values)
        total = cgutils.alloca_once_value(builder, _VECTOR(None))
        with cgutils.for_range(builder, stop, start) as loop:
            row = builder.load(_vector_at(builder, w, _item(builder, indices, loop.index)), align=4)
            if not ones:
                row = builder.fmul(row, _spread(builder, _item(builder, data, loop.index)))
            builder.store(builder.fadd(builder.load(total), row, flags=["fast"]), total)
        scores, lanes = builder.load(total), _NUMBERS(list(range(LANES)))
        is_own = builder.icmp_signed("==", lanes, _spread(builder, own))
        is_used = builder.icmp_signed("<", lanes, _spread(builder, used))
        short = builder.fadd(_VECTOR(1.0), builder.select(is_own, builder.fneg(scores), scores))
        short = builder.select(is_used, short, _VECTOR(-1.0))
        builder.store(short, _vector_at(builder, out, stop.type(0)), align=4)
        kind, name = ir.FunctionType(ir.FloatType(), [_VECTOR]), "llvm.vector.reduce.fmax.v16f32"
        largest = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(largest, [short], fastmath=["fast"])

    place, lane = types.intp, types.int32
    return types.float32(w, indices, data, place, place, lane, lane, out), generate


@_intrinsic
def add_to_rows(
    _: Any, w: Any, indices: Any, data: Any, start: Any, stop: Any, step: Any, scale: Any
) -> Any:
    """``for j, x in zip(indices[start:stop], data[start:stop]): w[j] += scale[j] * x * step``"""
    ones = data == types.none

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        w, indices, data, start, stop, step, scale = _arrays(context, builder, signature, values)
        vector = builder.load(_vector_at(builder, step, stop.type(0)), align=4)
        with cgutils.for_range(builder, stop, start) as loop:
            index = _item(builder, indices, loop.index)
            factor, row = _item(builder, scale, index), _vector_at(builder, w, index)
            if not ones:
                factor = builder.fmul(factor, _item(builder, data, loop.index))
            change = builder.fmul(_spread(builder, factor), vector)
            builder.store(builder.fadd(builder.load(row, align=4), change), row, align=4)

    return types.void(w, indices, data, types.intp, types.intp, step, scale), generate


@_intrinsic
def prefetch(_: Any, array: Any, position: Any) -> Any:
    """Start loading ``array.flat[position]`` into the cache. Any position is safe."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        array, position = _arrays(context, builder, signature, values)
        address = builder.bitcast(builder.gep(array.data, [position]), cgutils.voidptr_t)
        flags = [cgutils.int32_t(flag) for flag in (0, 3, 1)]  # To read, to keep, data.
        kind = ir.FunctionType(ir.VoidType(), [address.type, *(flag.type for flag in flags)])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *flags])

    return types.void(array, types.intp), generate
