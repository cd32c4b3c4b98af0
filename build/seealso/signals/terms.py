"""`terms`: stems and pairs of stems, weighted by TF-IDF or BM25."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import Floats
from seealso.compute.sparse import holders, refilled, row_lengths, row_sums, scaled
from seealso.signals.interface import SparseSignal
from seealso.signals.phrases import Occurrences, find_phrases
from seealso.signals.tokens import Tokens

_PASSAGE_WEIGHTS = (1.5, 1.5, 1.0)  # Title, keywords, abstract.
_PAIR_WEIGHT = 0.65
_RARITY_POWER = 0.8  # Rarity enters a product twice, which at full strength lets one odd word decide.
_SATURATION, _LENGTH_SHARE = 1.2, 0.75  # BM25's k1 and b.
_PIVOT_SLOPE = 0.7
# A query reads this many postings for each paper in the corpus, within bounds.
_BUDGET, _LEAST_BUDGET, _MOST_BUDGET = 0.25, 23_000, 125_000


def find_terms(tokens: Tokens) -> Occurrences:
    found = find_phrases(tokens, 2, _PASSAGE_WEIGHTS)
    found.counts.indices = found.counts.indices.copy()  # Onto NumPy's huge pages, since rows are read at random.
    return replace(found, last=found.last[:0].copy())  # Only keyphrases use it, and it is large.


def rarity(found: Occurrences) -> Floats:
    """Inverse document frequency, discounted for phrases of little substance."""
    papers = found.counts.shape[0]
    rarities: Floats = np.log((papers + 1) / (holders(found.counts) + 0.5))
    return rarities * found.substance


def tfidf(terms: Occurrences) -> csr_matrix:
    """Saturating counts times rarity, with pivoted lengths (Singhal et al. 1996): rows are about of unit length."""
    counts = terms.counts
    weights = rarity(terms) ** _RARITY_POWER * np.where(terms.lengths > 1, _PAIR_WEIGHT, 1)
    matrix = scaled(refilled(counts, counts.data / (counts.data + np.float32(_SATURATION))), columns=weights)
    lengths = row_lengths(matrix)
    return scaled(matrix, rows=1 / (lengths**_PIVOT_SLOPE * _mean(lengths) ** (1 - _PIVOT_SLOPE)))


def terms_signal(weights: csr_matrix) -> SparseSignal:
    return SparseSignal(weights, budget=_budget(weights))


def bm25_signal(terms: Occurrences) -> SparseSignal:
    """BM25 (Robertson and Zaragoza 2009) with the paper as the query, as a share of the paper's score for itself."""
    counts = terms.counts
    lengths = row_sums(counts)
    damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * lengths / _mean(lengths))
    papers = refilled(counts, counts.data / (counts.data + np.repeat(damping, np.diff(counts.indptr))))
    queries = scaled(
        refilled(counts, np.sqrt(counts.data)), columns=rarity(terms) * np.where(terms.lengths > 1, _PAIR_WEIGHT, 1)
    )
    own = row_sums(refilled(counts, queries.data * papers.data))
    return SparseSignal(scaled(queries, rows=1 / (own + 1e-9)), papers, budget=_budget(papers))


def _budget(papers: csr_matrix) -> int:
    return int(np.clip(_BUDGET * papers.shape[0], _LEAST_BUDGET, _MOST_BUDGET))


def _mean(lengths: Floats) -> float:
    return float(lengths.sum()) / max(len(lengths), 1) + 1e-9
