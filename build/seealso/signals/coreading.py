"""`coreading`: papers that the same readers read. A pair counts only if three distinct readers read both."""

from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_matrix, identity, vstack

from seealso.compute.arrays import Floats, Ints
from seealso.compute.blocks import in_blocks, split
from seealso.compute.products import cells
from seealso.compute.sparse import refilled, row_sums, scaled, trimmed
from seealso.readings.threshold import FEWEST_READERS
from seealso.signals.interface import SparseSignal, Test
from seealso.signals.links import Histories, Links
from seealso.signals.parameters import COREAD_COSINE, DEGREE_SMOOTHING, READ_NEXT

SHORT_HISTORY = 5  # Up to this length, histories weigh the same.

_MOST_PAIRS = 400  # For one paper.
_NEXT_STEPS = 3  # How far on in a history still counts as read next.


class CoReading:
    def __init__(self, links: Links) -> None:
        histories, papers = links.histories, links.cites.shape[0]
        read = histories.matrix(papers)
        readers: csr_matrix = read.T.tocsr()
        self._readership = row_sums(readers)
        # A reader of everything says less about any one pair.
        weights = (np.maximum(histories.lengths, SHORT_HISTORY) / SHORT_HISTORY) ** -0.5
        damped = scaled(read, rows=weights)
        self._weighted_readership = readers @ weights
        blocks = list(in_blocks("co-reading", partial(_pairs, readers, read, damped), split(np.arange(papers), 2048)))
        self.together: csr_matrix = vstack([block[0] for block in blocks], "csr")
        self._damped: csr_matrix = vstack([block[1] for block in blocks], "csr")

        damping = (self._readership + 1) ** -0.5
        self._cosine = scaled(self.together, damping, damping)
        self._chance = scaled(self._damped, rows=1 / (self._weighted_readership + 1))
        following = _read_next(histories, papers).multiply(self.together.sign()).tocsr()
        self._next = scaled(following, rows=1 / (self._readership + FEWEST_READERS))

    @staticmethod
    def count(links: Links) -> int:
        return len(links.histories.papers)

    @cached_property
    def signal(self) -> SparseSignal:
        scores = COREAD_COSINE * self._cosine + READ_NEXT * self._next
        return SparseSignal(scores, identity(scores.shape[0], np.float32, "csr"), budget=_MOST_PAIRS)

    @property
    def graph(self) -> csr_matrix:
        damping = (row_sums(self._damped) + DEGREE_SMOOTHING) ** -0.5
        return scaled(self._damped, damping, damping)

    @property
    def arrows(self) -> dict[str, csr_matrix]:
        return {"next": self._next}

    @property
    def counts(self) -> dict[str, Floats]:
        return {
            "readers": self._readership,
            "weighted readers": self._weighted_readership,
            "pairs": np.diff(self.together.indptr).astype(np.float32),
        }

    @property
    def measures(self) -> dict[str, Test]:
        matrices = {"cosine": self._cosine, "chance": self._chance, "next": self._next}
        return {name: partial(_look_up, matrix) for name, matrix in matrices.items()}

    @property
    def reasons(self) -> dict[str, Test]:
        return {"coread": partial(_look_up, self.together)}


def _look_up(matrix: csr_matrix, rows: Ints, candidates: Ints) -> Floats:
    return cells(matrix[rows], candidates)


def _pairs(readers: csr_matrix, read: csr_matrix, damped: csr_matrix, rows: Ints) -> tuple[csr_matrix, csr_matrix]:
    """For the pairs that enough readers share: how many do, and their damped sum."""
    together = readers[rows] @ read
    together.data *= (together.data >= FEWEST_READERS) & (together.indices != np.repeat(rows, np.diff(together.indptr)))
    together.eliminate_zeros()
    together = trimmed(together, _MOST_PAIRS)
    return together, (readers[rows] @ damped).multiply(refilled(together, np.ones(together.nnz))).tocsr()


def _read_next(histories: Histories, papers: int) -> csr_matrix:
    reader = np.repeat(np.arange(len(histories)), histories.lengths)
    following = csr_matrix((papers, papers), dtype=np.float32)
    for step in range(1, _NEXT_STEPS + 1):
        same = reader[:-step] == reader[step:]
        pairs = histories.papers[:-step][same], histories.papers[step:][same]
        following += csr_matrix((np.full(same.sum(), 1 / step, np.float32), pairs), (papers, papers))
    return following
