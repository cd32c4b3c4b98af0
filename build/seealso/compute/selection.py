"""Kernels that pick and join rows of candidates."""

import numpy as np

from seealso.compute.arrays import NONE, Floats, Ints
from seealso.compute.kernel import kernel

_BINS = 256


@kernel
def keep_best(items: Ints, scores: Floats, size: int, count: int) -> int:
    """Move the `count` best of the first `size` entries to the front, in no order, and say how many there are.

    Each pass bins the undecided scores and settles all but one bin, which is far quicker than a heap.
    """
    settled = 0
    bins = np.empty(_BINS, np.int32)
    spare_items, spare_scores = np.empty(size, np.int32), np.empty(size, np.float32)
    while size > count > settled:
        low = high = scores[settled]
        for at in range(settled, size):
            low, high = min(low, scores[at]), max(high, scores[at])
        if not high - low > 1e-12:
            break
        scale = np.float32((_BINS - 1) / (high - low))
        bins[:] = 0
        for at in range(settled, size):
            bins[int((scores[at] - low) * scale)] += 1
        edge, above = _BINS - 1, settled
        while above + bins[edge] < count:
            above += bins[edge]
            edge -= 1
        undecided = 0
        for at in range(settled, size):
            place = int((scores[at] - low) * scale)
            if place > edge:
                items[settled], scores[settled] = items[at], scores[at]
                settled += 1
            elif place == edge:
                spare_items[undecided], spare_scores[undecided] = items[at], scores[at]
                undecided += 1
        for at in range(undecided):
            items[settled + at], scores[settled + at] = spare_items[at], spare_scores[at]
        size = settled + undecided
    return min(size, count)


@kernel
def distinct(candidates: Ints, rows: Ints, papers: int) -> Ints:
    """Each row's candidates once, without the row's own paper, and padded at the end."""
    seen_in = np.full(papers, NONE, np.int32)
    result = np.full(candidates.shape, NONE, np.int32)
    widest = 1
    for at in range(len(rows)):
        seen_in[rows[at]] = at
        size = 0
        for candidate in candidates[at]:
            if candidate != NONE and seen_in[candidate] != at:
                seen_in[candidate] = at
                result[at, size] = candidate
                size += 1
        widest = max(widest, size)
    return result[:, :widest].copy()


@kernel
def tour(neighbours: Ints, rows: Ints, papers: int) -> Ints:
    """Every place in `rows` once, going on from each to its first neighbour not yet met, while there is one."""
    place_of = np.full(papers + 1, NONE, np.int32)  # NONE reads the last cell.
    for place in range(len(rows)):
        place_of[rows[place]] = place
    met, order, size = np.zeros(len(rows), np.bool_), np.empty(len(rows), np.int32), 0
    for start in range(len(rows)):
        place = start
        while not met[place]:
            met[place], order[size] = True, place
            size += 1
            for neighbour in neighbours[place]:
                if place_of[neighbour] != NONE and not met[place_of[neighbour]]:
                    place = place_of[neighbour]
                    break
    return order


def best_first(candidates: Ints, scores: Floats, count: int) -> tuple[Ints, Ints]:
    """The `count` best candidates of each row that score above 0, and the columns they came from."""
    columns = np.argsort(-np.where(candidates == NONE, 0, scores), axis=1, kind="stable")[:, :count]
    best = np.where(np.take_along_axis(scores, columns, 1) > 0, np.take_along_axis(candidates, columns, 1), NONE)
    padding = ((0, 0), (0, count - columns.shape[1]))
    return np.pad(best, padding, constant_values=NONE), np.pad(columns, padding)


def top(candidates: Ints, scores: Floats, count: int) -> tuple[Ints, Floats]:
    """The `count` best candidates of each row and their scores, best first."""
    best, columns = best_first(candidates, scores, count)
    return best, np.where(best == NONE, 0, np.take_along_axis(scores, columns, 1))
