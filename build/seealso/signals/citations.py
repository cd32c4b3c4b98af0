"""`citations`: direct links, co-citation (Small 1973) and shared references (Kessler 1963)."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_matrix, hstack, identity

from seealso.compute.arrays import Floats, Ints
from seealso.compute.products import cells, dots
from seealso.compute.sparse import document_frequency, row_sums, scaled, trimmed, unit_rows
from seealso.signals.interface import SparseSignal, Test
from seealso.signals.links import Links
from seealso.signals.parameters import COCITATION, COUPLING, DIRECT_CITATION

_MOST_COMPARED = 500  # Of a paper's citers or references: enough for a cosine, and a bound on its cost.


class Citations:
    def __init__(self, links: Links) -> None:
        self.cites = links.cites
        self.cited_by: csr_matrix = links.cites.T.tocsr()
        self.linked: csr_matrix = self.cites.maximum(self.cited_by)
        self._citers = unit_rows(trimmed(self.cited_by, _MOST_COMPARED))
        # Most references lead outside a repository. A paper counts as citing itself, and a rare work for more.
        itself = identity(self.cites.shape[0], np.float32, "csr")
        references = hstack([self.cites + itself, links.cites_outside], "csr")
        idf = np.log1p(self.cites.shape[0] / (document_frequency(references) + 1))
        self._references = unit_rows(trimmed(scaled(references, columns=idf), _MOST_COMPARED))

    @staticmethod
    def count(links: Links) -> int:
        return int(links.cites.nnz + links.cites_outside.nnz)

    @cached_property
    def signal(self) -> SparseSignal:
        """The three measures as one dot product."""
        itself = identity(self.cites.shape[0], np.float32, "csr")
        queries = hstack([DIRECT_CITATION * self.linked, COCITATION * self._citers, COUPLING * self._references], "csr")
        return SparseSignal(queries, hstack([itself, self._citers, self._references], "csr"), budget=5000)

    @property
    def graph(self) -> csr_matrix:
        """Links, each weighing less the more that its ends have."""
        damping = (row_sums(self.linked) + 1) ** -0.5
        return scaled(self.linked, damping, damping)

    @property
    def arrows(self) -> dict[str, csr_matrix]:
        return {"cited": self.cites, "citing": self.cited_by}

    @property
    def counts(self) -> dict[str, Floats]:
        return {"citations": row_sums(self.cited_by), "references": row_sums(self.cites)}

    @property
    def measures(self) -> dict[str, Test]:
        return {"cocited": self._cocited, "references": self._share_references}

    @property
    def reasons(self) -> dict[str, Test]:
        return {"cites": self._cites_it, "cited": self._cited_by_it, **self.measures}

    def _cites_it(self, rows: Ints, candidates: Ints) -> Floats:
        return cells(self.cited_by[rows], candidates)

    def _cited_by_it(self, rows: Ints, candidates: Ints) -> Floats:
        return cells(self.cites[rows], candidates)

    def _cocited(self, rows: Ints, candidates: Ints) -> Floats:
        return dots(self._citers[rows], self._citers, candidates)

    def _share_references(self, rows: Ints, candidates: Ints) -> Floats:
        return dots(self._references[rows], self._references, candidates)
