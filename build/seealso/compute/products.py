"""Look-ups and products for a block of papers. Their cost follows the cells read, whatever the matrices' width."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Floats, Ints
from seealso.compute.kernel import kernel
from seealso.compute.memory import scratch
from seealso.compute.prefetch import AHEAD, prefetch
from seealso.compute.sparse import Parts, parts

_MARKS = 1 << 15


def cells(block: csr_matrix, candidates: Ints) -> Floats:
    """`block[n, candidates[n]]` for each row n."""
    return _cells(parts(block), candidates, scratch(block.shape[1] + 1, np.float32))


def dots(block: csr_matrix, matrix: csr_matrix, candidates: Ints, *, as_ones: bool = False) -> Floats:
    """The dot product of each row of `block` with the rows of `matrix` that are its candidates.

    `as_ones` takes every cell of `matrix` to be 1, with no copy of it.
    """
    return _dots(parts(block), parts(matrix), candidates, scratch(block.shape[1] + 1, np.float32), as_ones)


def product(block: csr_matrix, matrix: csr_matrix) -> csr_matrix:
    """`block @ matrix`, cell for cell as SciPy gives it, where no cell is negative."""
    found = _product(parts(block), parts(matrix), scratch(matrix.shape[1], np.float32))
    return csr_matrix(found, (block.shape[0], matrix.shape[1]))


@kernel
def _cells(block: Parts, candidates: Ints, dense: Floats) -> Floats:
    starts, columns, values = block
    found = np.zeros(candidates.shape, np.float32)
    for row in range(len(candidates)):
        if starts[row] == starts[row + 1]:
            continue
        for at in range(starts[row], starts[row + 1]):
            dense[columns[at]] = values[at]
        for place in range(candidates.shape[1]):
            found[row, place] = dense[candidates[row, place]]  # NONE reads the last cell, which stays 0.
        for at in range(starts[row], starts[row + 1]):
            dense[columns[at]] = 0
    return found


@kernel
def _dots(block: Parts, matrix: Parts, candidates: Ints, dense: Floats, as_ones: bool) -> Floats:
    block_starts, block_columns, block_values = block
    starts, columns, values = matrix
    products, width = np.zeros(candidates.shape, np.float32), candidates.shape[1]
    begins, ends = np.zeros(width + AHEAD, np.uint32), np.zeros(width + AHEAD, np.uint32)
    # A table small enough to stay in cache rules out most columns. Those read `dense[0]`, which stays 0.
    marks, low, one = np.zeros(_MARKS, np.uint8), np.uint32(_MARKS - 1), np.uint32(1)
    for row in range(len(candidates)):
        if block_starts[row] == block_starts[row + 1]:
            continue
        for at in range(block_starts[row], block_starts[row + 1]):
            dense[block_columns[at] + one], marks[block_columns[at] & low] = block_values[at], 1
        for place in range(width):
            other = candidates[row, place]
            begins[place], ends[place] = (0, 0) if other == NONE else (starts[other], starts[other + 1])
        for place in range(width):
            prefetch(columns, begins[place + AHEAD], ends[place + AHEAD])
            if not as_ones:
                prefetch(values, begins[place + AHEAD], ends[place + AHEAD])
            total = np.float32(0)
            for cell in range(begins[place], ends[place]):
                own = dense[(columns[cell] + one) * marks[columns[cell] & low]]
                total += own * (np.float32(1) if as_ones else values[cell])
            products[row, place] = total
        for at in range(block_starts[row], block_starts[row + 1]):
            dense[block_columns[at] + one], marks[block_columns[at] & low] = 0, 0
    return products


@kernel
def _product(block: Parts, matrix: Parts, sums: Floats) -> tuple[Floats, Ints, Ints]:
    block_starts, block_columns, block_values = block
    starts, columns, values = matrix
    begins, ends = np.zeros(len(block_columns) + AHEAD, np.uint32), np.zeros(len(block_columns) + AHEAD, np.uint32)
    most = 0
    for at in range(len(block_columns)):
        begins[at], ends[at] = starts[block_columns[at]], starts[block_columns[at] + 1]
        most += int(ends[at]) - int(begins[at])
    found_starts = np.zeros(len(block_starts), np.int32)
    found_columns, found_values = np.empty(most, np.uint32), np.empty(most, np.float32)
    for row in range(len(block_starts) - 1):
        first = size = end = found_starts[row]
        for at in range(block_starts[row], block_starts[row + 1]):
            prefetch(columns, begins[at + AHEAD], ends[at + AHEAD])
            prefetch(values, begins[at + AHEAD], ends[at + AHEAD])
            for cell in range(begins[at], ends[at]):
                found_columns[end], found_values[end] = columns[cell], block_values[at] * values[cell]
                end += 1
        for at in range(first, end):
            found_columns[size] = column = found_columns[at]
            size += (sums[column] == 0) & (found_values[at] > 0)
            sums[column] += found_values[at]
        found_columns[first:size] = found_columns[first:size][::-1].copy()
        for at in range(first, size):
            found_values[at], sums[found_columns[at]] = sums[found_columns[at]], 0
        found_starts[row + 1] = size
    return found_values[: found_starts[-1]], found_columns[: found_starts[-1]].view(np.int32), found_starts
