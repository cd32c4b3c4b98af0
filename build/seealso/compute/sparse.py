"""Sparse matrices with a row for each paper: look-ups, dot products and trimming."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.kernel import kernel
from seealso.compute.selection import keep_best

Parts = tuple[Ints, Ints, Floats]


def parts(matrix: csr_matrix) -> Parts:
    """One set of types, so that each kernel is compiled once. Unsigned indices spare numba a test on each use."""
    indices = matrix.indices.astype(np.int32, copy=False).view(np.uint32)
    return matrix.indptr.astype(np.int32, copy=False), indices, matrix.data.astype(np.float32, copy=False)


def from_lists(neighbours: Ints, scores: Floats, papers: int) -> csr_matrix:
    kept = neighbours != NONE
    starts = np.concatenate([[0], np.cumsum(kept.sum(axis=1))])
    return csr_matrix((scores[kept], neighbours[kept], starts), (len(neighbours), papers), dtype=np.float32)


def from_pairs(rows: Ints, columns: Ints, shape: tuple[int, int]) -> csr_matrix:
    """A matrix of ones at the given cells, however often each is named."""
    matrix = csr_matrix((np.ones(len(rows), np.float32), (rows, columns)), shape)
    matrix.data[:] = 1
    return matrix


def refilled(matrix: csr_matrix, data: Floats | Ints) -> csr_matrix:
    """The same cells with other values. The two share their indices, so neither may be sorted in place."""
    return csr_matrix((data.astype(np.float32, copy=False), matrix.indices, matrix.indptr), matrix.shape)


def scaled(matrix: csr_matrix, rows: Floats | None = None, columns: Floats | None = None) -> csr_matrix:
    data = matrix.data.astype(np.float32)
    if rows is not None:
        data *= np.repeat(rows.astype(np.float32), np.diff(matrix.indptr))
    if columns is not None:
        data *= columns.astype(np.float32)[matrix.indices]
    return refilled(matrix, data)


def row_sums(matrix: csr_matrix) -> Floats:
    sums: Floats = matrix @ np.ones(matrix.shape[1], np.float32)
    return sums


def holders(matrix: csr_matrix) -> Ints:
    """How many rows have each column. `bincount` would first copy the indices at twice their size."""
    counts = np.zeros(matrix.shape[1], np.int64)
    np.add.at(counts, matrix.indices, 1)
    return counts


def row_lengths(matrix: csr_matrix) -> Floats:
    """Never nought, so that they can divide."""
    lengths: Floats = np.sqrt(row_sums(refilled(matrix, matrix.data**2)) + 1e-12)
    return lengths


def unit_rows(matrix: csr_matrix) -> csr_matrix:
    return scaled(matrix, rows=1 / row_lengths(matrix))


def shares(matrix: csr_matrix) -> csr_matrix:
    """Rows that add up to 1, or are empty."""
    return scaled(matrix, rows=1 / (row_sums(matrix) + 1e-12))


def heaviest(matrix: csr_matrix, count: int, columns: Mask | None = None) -> tuple[Ints, Floats]:
    """Each row's `count` largest cells among the given columns, in no order."""
    return _heaviest(parts(matrix), np.ones(matrix.shape[1], np.bool_) if columns is None else columns, count)


def trimmed(matrix: csr_matrix, count: int) -> csr_matrix:
    """Keep each row's largest cells, so that a product with the matrix has a bounded cost."""
    sizes = np.diff(matrix.indptr)
    if sizes.max(initial=0) <= count:
        return matrix
    starts = np.concatenate([[0], np.cumsum(np.minimum(sizes, count))])
    return csr_matrix((*_trimmed(parts(matrix), starts, int(sizes.max())), starts), matrix.shape)


def cells(block: csr_matrix, candidates: Ints) -> Floats:
    """`block[n, candidates[n]]` for each row n."""
    return _cells(parts(block), candidates, block.shape[1])


def dots(block: csr_matrix, matrix: csr_matrix, candidates: Ints, *, as_ones: bool = False) -> Floats:
    """The dot product of each row of `block` with the rows of `matrix` that are its candidates.

    `as_ones` takes every cell of `matrix` to be 1, with no copy of it.
    """
    return _dots(parts(block), parts(matrix), candidates, block.shape[1], as_ones)


@kernel
def _heaviest(matrix: Parts, allowed: Mask, count: int) -> tuple[Ints, Floats]:
    starts, columns, values = matrix
    best = np.full((len(starts) - 1, count), NONE, np.int32)
    weights = np.zeros((len(starts) - 1, count), np.float32)
    items, scores = np.empty(len(allowed), np.int32), np.empty(len(allowed), np.float32)
    for row in range(len(starts) - 1):
        size = 0
        for at in range(starts[row], starts[row + 1]):
            if allowed[columns[at]]:
                items[size], scores[size] = columns[at], values[at]
                size += 1
        for at in range(keep_best(items, scores, size, count)):
            best[row, at], weights[row, at] = items[at], scores[at]
    return best, weights


@kernel
def _trimmed(matrix: Parts, kept_starts: Ints, longest: int) -> tuple[Floats, Ints]:
    starts, columns, values = matrix
    kept_values, kept_columns = np.empty(kept_starts[-1], np.float32), np.empty(kept_starts[-1], np.int32)
    items, scores = np.empty(longest, np.int32), np.empty(longest, np.float32)
    for row in range(len(starts) - 1):
        start, size = starts[row], starts[row + 1] - starts[row]
        for at in range(size):
            items[at], scores[at] = columns[start + at], values[start + at]
        for at in range(keep_best(items, scores, int(size), int(kept_starts[row + 1] - kept_starts[row]))):
            kept_columns[kept_starts[row] + at], kept_values[kept_starts[row] + at] = items[at], scores[at]
    return kept_values, kept_columns


@kernel
def _cells(block: Parts, candidates: Ints, width: int) -> Floats:
    starts, columns, values = block
    found = np.zeros(candidates.shape, np.float32)
    dense = np.zeros(width + 1, np.float32)  # NONE reads the last cell, which stays nought.
    for row in range(len(candidates)):
        for at in range(starts[row], starts[row + 1]):
            dense[columns[at]] = values[at]
        for place in range(candidates.shape[1]):
            found[row, place] = dense[candidates[row, place]]
        for at in range(starts[row], starts[row + 1]):
            dense[columns[at]] = 0
    return found


@kernel
def _dots(block: Parts, matrix: Parts, candidates: Ints, width: int, as_ones: bool) -> Floats:
    block_starts, block_columns, block_values = block
    starts, columns, values = matrix
    products = np.zeros(candidates.shape, np.float32)
    dense = np.zeros(width, np.float32)
    for row in range(len(candidates)):
        if block_starts[row] == block_starts[row + 1]:
            continue
        for at in range(block_starts[row], block_starts[row + 1]):
            dense[block_columns[at]] = block_values[at]
        for place in range(candidates.shape[1]):
            other = candidates[row, place]
            if other != NONE:
                total = np.float32(0)
                for cell in range(np.uint32(starts[other]), np.uint32(starts[other + 1])):
                    total += dense[columns[cell]] * (np.float32(1) if as_ones else values[cell])
                products[row, place] = total
        for at in range(block_starts[row], block_starts[row + 1]):
            dense[block_columns[at]] = 0
    return products
