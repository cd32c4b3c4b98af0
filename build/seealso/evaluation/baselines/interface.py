"""What every loan ranker takes and gives. Papers are row numbers."""

from collections.abc import Callable, Collection, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

Rank = Callable[[list[int], int], list[int]]  # The papers viewed and a count, to other papers, best first.
Fit = Callable[[list[list[int]], int], Rank]  # Each reader's papers in time order, and how many papers exist.


def membership(sets: Sequence[Collection[int]], width: int) -> csr_matrix:
    """A row for each set, with a one for each of its members."""
    starts = np.cumsum([0, *map(len, sets)])
    members = np.fromiter(chain.from_iterable(sets), dtype=np.int64)
    return csr_matrix((np.ones(len(members)), members, starts), shape=(len(sets), width))


def best(scores: NDArray[np.float64], count: int, without: Collection[int] = ()) -> list[int]:
    """The rows with the highest positive scores. The lower row wins a tie."""
    rows = np.setdiff1d(np.flatnonzero(scores > 0), list(without), assume_unique=True)
    return [int(row) for row in rows[np.argsort(-scores[rows], kind="stable")[:count]]]
