"""Sparse matrices with a row for each paper: making, scaling and trimming."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.kernel import kernel
from seealso.compute.selection import keep_best

Parts = tuple[Ints, Ints, Floats]


def parts(matrix: csr_matrix) -> Parts:
    """Return a matrix's arrays in fixed types, so each kernel compiles once. Unsigned indices spare numba a test."""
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


def document_frequency(matrix: csr_matrix) -> Ints:
    """Count the rows that have each column. `bincount` would first copy the indices at twice their size."""
    counts = np.zeros(matrix.shape[1], np.int64)
    np.add.at(counts, matrix.indices, 1)
    return counts


def row_lengths(matrix: csr_matrix) -> Floats:
    """Return each row's Euclidean length, never 0, so that it can divide."""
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
