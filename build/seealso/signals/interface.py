"""What every signal does."""

from collections.abc import Callable
from typing import Protocol

from scipy.sparse import csr_matrix

from seealso.compute.arrays import Floats, Ints, Mask
from seealso.compute.postings import Postings
from seealso.compute.products import dots
from seealso.signals.links import Links

Proposer = Callable[[Ints, int], Ints]  # From rows and a count, that many candidates for each, padded with NONE.
Test = Callable[[Ints, Ints], Floats]  # From rows and their candidates, above 0 where something holds of a pair.


class Signal(Protocol):
    """Papers are row numbers in the corpus."""

    def proposer(self, targets: Mask) -> Proposer:
        """Prepare to search among the target papers."""

    def score(self, rows: Ints, candidates: Ints) -> Floats:
        """How related each row is to each of its candidates, from 0 to about 1."""


class LinkSource(Protocol):
    """Citations or co-reading: beside its signal, each gives the blend a graph to walk and more to learn from."""

    def __init__(self, links: Links) -> None: ...

    @staticmethod
    def count(links: Links) -> int:
        """How many of the links are of its kind."""

    @property
    def signal(self) -> Signal: ...

    @property
    def graph(self) -> csr_matrix: ...

    @property
    def arrows(self) -> dict[str, csr_matrix]:
        """The links in each direction apart."""

    @property
    def counts(self) -> dict[str, Floats]:
        """By paper."""

    @property
    def measures(self) -> dict[str, Test]: ...

    @property
    def reasons(self) -> dict[str, Test]:
        """By their names in the release."""


class SparseSignal:
    """A signal whose score is the dot product of sparse rows."""

    def __init__(self, queries: csr_matrix, papers: csr_matrix | None = None, *, budget: int) -> None:
        self.queries = queries
        self.papers = queries if papers is None else papers
        self._budget = budget

    def proposer(self, targets: Mask) -> Proposer:
        return _SparseProposer(self.queries, Postings(self.papers, targets, self._budget))

    def score(self, rows: Ints, candidates: Ints) -> Floats:
        return dots(self.queries[rows], self.papers, candidates)


class _SparseProposer:
    def __init__(self, queries: csr_matrix, postings: Postings) -> None:
        self._queries, self._postings = queries, postings

    def __call__(self, rows: Ints, count: int) -> Ints:
        return self._postings.search(self._queries[rows], count)
