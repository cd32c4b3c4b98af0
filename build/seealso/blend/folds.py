"""Training folds for the blend: links are hidden from the features, and become the labels.

A blend that could see its labels among its features would learn only to copy them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import Floats, Ints, Mask
from seealso.compute.sparse import from_pairs, row_sums
from seealso.signals.coreading import SHORT_HISTORY
from seealso.signals.links import Histories, Links
from seealso.signals.parameters import EARLIER_READING_WEIGHT, HIDDEN_CITATION_SHARES

_READER_FOLDS = 8
_MOST_HIDDEN_PAIRS = 3_000_000
_CITATION_ROUNDS = 5
_QUERY_SHARE = 1 / 8
_MOST_QUERIES = 4000  # Papers in one fold.


@dataclass(frozen=True)
class Fold:
    links: Links  # What may be seen.
    rows: Ints  # The papers asked about.
    labels: csr_matrix  # Papers by papers: the weight of each hidden link.
    exposure: Floats  # By paper: the weight of each candidate that was not linked.


def reading_folds(links: Links, random: np.random.Generator) -> Iterator[Fold]:
    """Hold out each fold of readers in turn. Every reader weighs about the same, however much they read."""
    papers, histories = links.cites.shape[0], links.histories
    folds = random.integers(_READER_FOLDS, size=len(histories))
    for fold in range(_READER_FOLDS):
        hidden = (folds == fold) & (histories.lengths > 1)
        hidden &= np.cumsum(hidden * histories.lengths**2) <= _MOST_HIDDEN_PAIRS
        labels, exposure = _read_with(histories.among(hidden), papers)
        rows = random.permutation(np.flatnonzero(exposure))[:_MOST_QUERIES].astype(np.int32)
        if len(rows):
            yield Fold(replace(links, histories=histories.among(~hidden)), rows, labels, exposure)


def _read_with(histories: Histories, papers: int) -> tuple[csr_matrix, Floats]:
    lengths = histories.lengths
    weights = np.repeat(1 / np.maximum(lengths, SHORT_HISTORY), lengths)
    after = np.repeat(histories.starts[1:], lengths) - np.arange(len(histories.papers)) - 1
    first = np.repeat(np.arange(len(after)), after)
    second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(after) - after, after)
    later = csr_matrix((weights[first], (histories.papers[first], histories.papers[second])), (papers, papers))
    return (later + EARLIER_READING_WEIGHT * later.T).tocsr(), np.bincount(histories.papers, weights, papers).astype(
        np.float64
    )


def citation_folds(links: Links, random: np.random.Generator) -> Iterator[Fold]:
    """Hide all the links of some papers, as for a new deposit, and some of the links of others."""
    papers = links.cites.shape[0]
    linked = np.flatnonzero(row_sums(links.cites) + row_sums(links.cites.T.tocsr()))
    citing, cited = links.cites.nonzero()
    # Papers that cite each other draw one lot, or the link left would give the hidden one away.
    pairs, pair_of = np.unique(
        np.minimum(citing, cited).astype(np.int64) * papers + np.maximum(citing, cited), return_inverse=True
    )
    size = min(_MOST_QUERIES, int(len(linked) * _QUERY_SHARE))
    order = random.permutation(linked).astype(np.int32)
    for rows in (order[start * size : (start + 1) * size] for start in range(_CITATION_ROUNDS if size else 0)):
        share = np.zeros(papers)
        share[rows] = random.choice(HIDDEN_CITATION_SHARES, len(rows))
        hidden = random.random(len(pairs))[pair_of] < np.maximum(share[citing], share[cited])
        yield Fold(
            _keeping(links, citing[~hidden], cited[~hidden], share == 1),
            rows,
            _both_ways(citing[hidden], cited[hidden], papers),
            np.ones(papers),
        )


def _both_ways(citing: Ints, cited: Ints, papers: int) -> csr_matrix:
    return from_pairs(np.concatenate([citing, cited]), np.concatenate([cited, citing]), (papers, papers))


def _keeping(links: Links, citing: Ints, cited: Ints, blank: Mask) -> Links:
    """Only the given citations, and no outside references for the blank papers."""
    outside = links.cites_outside.multiply(~blank[:, None]).tocsr()
    outside.eliminate_zeros()
    return replace(links, cites=from_pairs(citing, cited, links.cites.shape), cites_outside=outside)
