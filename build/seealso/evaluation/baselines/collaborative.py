"""Collaborative filtering between readers (Neovius, Launis and Nurmi 2018, section 3.2).

A paper's score is the summed similarity of the like readers who borrowed it. A loan is a one, and no loan a zero.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from seealso.evaluation.baselines.interface import Rank, best, membership

LIKE_READERS = 100

Counts = NDArray[np.float64]
Similarity = Callable[[Counts, Counts, int, int], Counts]


def cosine(shared: Counts, theirs: Counts, mine: int, papers: int) -> Counts:
    """Compute the cosine with each other reader, from the papers that they share and the number that each has."""
    return shared / np.sqrt(np.maximum(theirs * mine, 1))


def pearson(shared: Counts, theirs: Counts, mine: int, papers: int) -> Counts:
    """The cosine after taking away each reader's mean. It is zero for a reader of nothing, or of everything."""
    spread = theirs * (papers - theirs) * mine * (papers - mine)
    return (papers * shared - theirs * mine) / np.sqrt(np.maximum(spread, 1))


def fit_cosine(histories: list[list[int]], papers: int) -> Rank:
    return _fit(histories, papers, cosine)


def fit_pearson(histories: list[list[int]], papers: int) -> Rank:
    return _fit(histories, papers, pearson)


def _fit(histories: list[list[int]], papers: int, similarity: Similarity) -> Rank:
    loans = membership([set(history) for history in histories], papers)
    borrowers = loans.T.tocsr()
    sizes = np.diff(loans.indptr).astype(np.float64)

    def rank(viewed: list[int], count: int) -> list[int]:
        mine = sorted(set(viewed))
        likeness = similarity(np.ones(len(mine)) @ borrowers[mine], sizes, len(mine), papers)
        like = best(likeness, LIKE_READERS)
        return best(likeness[like] @ loans[like], count, without=mine)

    return rank
