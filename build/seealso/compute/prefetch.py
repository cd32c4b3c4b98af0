"""Ask the processor for memory ahead of its use. On a large corpus, kernels otherwise mostly wait for it."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload
from numpy.typing import NDArray

AHEAD = 4  # Rows between the one asked for and the one in use.

_LINE = 64  # Bytes in a cache line.
_MOST_BYTES = 2048  # Further along a row, the processor sees the pattern itself.


def prefetch(array: NDArray[Any], begin: int, end: int) -> None:
    """Ask for `array[begin:end]`, counting through all dimensions. Uncompiled, it does nothing."""


@overload(prefetch)
def _compiled(array: NDArray[Any], begin: int, end: int) -> Callable[..., None]:
    def ask(array: NDArray[Any], begin: int, end: int) -> None:
        first = array.ctypes.data + types.uint64(begin * array.itemsize)
        for offset in range(0, min((end - begin) * array.itemsize + _LINE - 1, _MOST_BYTES) * (end > begin), _LINE):
            _prefetch_line(first + types.uint64(offset))  # type: ignore[call-arg]  # numba gives the first argument.

    return ask


@intrinsic
def _prefetch_line(_typing: Any, address: Any) -> Any:
    """LLVM's hint to read data into every cache. It is harmless at any address."""

    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        pointer, number = builder.inttoptr(arguments[0], ir.IntType(8).as_pointer()), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer.type, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer.type], kind)
        builder.call(hint, [pointer, number(0), number(3), number(1)])

    return types.void(address), generate
