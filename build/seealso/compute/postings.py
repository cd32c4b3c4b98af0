"""Find the rows with the largest dot products, reading only the heaviest part of an inverted index.

Weights are bytes and totals 16 bits, so that a query's totals stay in the processor's cache. The results are
candidates, which the caller scores exactly.
"""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.kernel import kernel
from seealso.compute.memory import scratch
from seealso.compute.prefetch import prefetch
from seealso.compute.selection import keep_best
from seealso.compute.sparse import Parts, parts

Index = tuple[Ints, Ints, Ints, Floats]  # Each column's start, the rows, their weights, each column's largest weight.

_LEVELS = 256
_GROUP_BITS = 5
_GROUP = 1 << _GROUP_BITS  # Totals in one cache line.
_MANY_GROUPS = 8192
_LARGEST_TOTAL = 60_000
_POWER = 10  # A term's claim on the budget is its weight to this power: whole lists of the heaviest serve best.


class Postings:
    """For each column, the target rows that have it, heaviest first."""

    def __init__(self, matrix: csr_matrix, targets: Mask, budget: int) -> None:
        self._groups = matrix.shape[0] // _GROUP + 1
        self._budget = budget
        width, size = matrix.shape[1], np.diff(matrix.indptr)[targets].sum()
        starts, peaks = np.zeros(width + 1, np.int32), np.full(width, 1e-30, np.float32)
        self._index = starts, np.empty(size, np.uint32), np.empty(size, np.uint8), peaks
        _invert(parts(matrix), targets, self._index)

    def search(self, queries: csr_matrix, count: int) -> Ints:
        """The likely best rows for each query, in no order, from about `budget` postings."""
        return _search(parts(queries), self._index, scratch(self._groups * _GROUP, np.uint16), self._budget, count)


@kernel
def _invert(matrix: Parts, targets: Mask, index: Index) -> None:
    starts, columns, values = matrix
    column_starts, rows, weights, peaks = index
    width = len(peaks)
    for row in range(len(targets)):
        for at in range(starts[row], starts[row + 1] if targets[row] else 0):
            column_starts[columns[at] + 1] += 1
            peaks[columns[at]] = max(peaks[columns[at]], values[at])
    for column in range(width):
        column_starts[column + 1] += column_starts[column]
    free = column_starts.copy()
    for row in range(len(targets)):
        for at in range(starts[row], starts[row + 1] if targets[row] else 0):
            column = columns[at]
            rows[free[column]], weights[free[column]] = row, int(values[at] / peaks[column] * (_LEVELS - 1) + 0.5)
            free[column] += 1

    # A counting sort of each column that is long enough to be cut short.
    places, spare_rows, spare_weights = (
        np.empty(_LEVELS + 1, np.int32),
        np.empty_like(rows[: len(targets)]),
        np.empty_like(weights[: len(targets)]),
    )
    for column in range(width):
        start, size = column_starts[column], column_starts[column + 1] - column_starts[column]
        if size < _GROUP:
            continue
        places[:] = 0
        for at in range(size):
            spare_rows[at], spare_weights[at] = rows[start + at], weights[start + at]
            places[_LEVELS - int(spare_weights[at])] += 1
        for level in range(_LEVELS):
            places[level + 1] += places[level]
        for at in range(size):
            level = _LEVELS - 1 - int(spare_weights[at])
            rows[start + places[level]], weights[start + places[level]] = spare_rows[at], spare_weights[at]
            places[level] += 1


@kernel
def _reach(starts: Ints, columns: Ints, claims: Floats, budget: int) -> float:
    """How many postings to read for each unit of a term's claim, so that a query about spends its budget."""
    reach = 0.0
    for _ in range(5):
        spent, open_claims = 0.0, 0.0
        for at in range(len(columns)):
            size = starts[columns[at] + 1] - starts[columns[at]]
            if size <= reach * claims[at]:
                spent += size
            else:
                open_claims += claims[at]
        if open_claims == 0:
            break
        reach = (budget - spent) / open_claims
    return reach


@kernel
def _least_of_the_best(highest: Ints, count: int) -> int:
    """A total that `count` groups reach, or 1: the least of the maxima of that many stretches."""
    least, size = _LARGEST_TOTAL, len(highest) // count
    for stretch in range(count):
        most = np.uint16(1)
        for group in range(np.uint32(stretch * size), np.uint32((stretch + 1) * size)):
            most = max(most, highest[group])
        least = min(least, int(most))
    return least


@kernel
def _search(queries: Parts, index: Index, totals: Ints, budget: int, count: int) -> Ints:
    query_starts, query_columns, query_values = queries
    starts, rows, weights, peaks = index
    best = np.full((len(query_starts) - 1, count), NONE, np.int32)
    groups = len(totals) // _GROUP
    highest = np.zeros(groups, np.uint16)
    items, scores = np.empty(groups + 1, np.int32), np.empty(groups + 1, np.float32)
    found, found_scores = np.empty(count * _GROUP + 1, np.int32), np.empty(count * _GROUP + 1, np.float32)
    for query in range(len(best)):
        columns = query_columns[query_starts[query] : query_starts[query + 1]]
        values = query_values[query_starts[query] : query_starts[query + 1]]
        claims = values.astype(np.float64) ** _POWER
        reach, most = _reach(starts, columns, claims, budget), 1e-30
        for at in range(len(columns)):
            most += values[at] * peaks[columns[at]]
        for column in columns:
            prefetch(rows, starts[column], starts[column] + _GROUP)
            prefetch(weights, starts[column], starts[column] + _GROUP)
        for at in range(len(columns)):
            start, column = starts[columns[at]], columns[at]
            end = start + int(min(starts[column + 1] - start, reach * claims[at] + _GROUP))
            value = np.uint32(values[at] * peaks[column] / most * _LARGEST_TOTAL)
            for posting in range(np.uint32(start), np.uint32(end)):
                row = rows[posting]
                total = np.uint16(totals[row] + (value * weights[posting] >> np.uint32(8)) + np.uint32(1))
                totals[row] = total
                highest[row >> np.uint32(_GROUP_BITS)] = max(highest[row >> np.uint32(_GROUP_BITS)], total)

        # The best rows all lie in the groups with the best highest totals, so only those are searched.
        size, least = np.uint32(0), _least_of_the_best(highest, count) if groups >= _MANY_GROUPS else 1
        for group in range(groups):
            items[size], scores[size] = group, highest[group]
            size += np.uint32(highest[group] >= least)
        touched = int(np.int64(size))
        kept = keep_best(items, scores, touched, count)
        floor = scores[:kept].min() if kept == count else np.float32(1)
        size = np.uint32(0)
        for group in items[:kept]:
            for row in range(np.uint32(group * _GROUP), np.uint32((group + 1) * _GROUP)):
                found[size], found_scores[size] = row, totals[row]
                size += np.uint32(totals[row] >= floor)
        for at in range(keep_best(found, found_scores, int(np.int64(size)), count)):
            best[query, at] = found[at]
        if touched > kept or least > 1:
            totals[:] = 0
        else:
            for group in items[:kept]:
                totals[group * _GROUP : (group + 1) * _GROUP] = 0
        highest[:] = 0
    return best
