"""`terms` and `bm25`: the stems and pairs of stems that two papers share."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.sparse import refilled, row_sums, scaled
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.interface import SparseSignal
from seealso.signals.parameters import BIGRAM_WEIGHT, EPSILON, K1, POSTINGS_PER_PAPER, B
from seealso.signals.tfidf import idf, mean_length

_LEAST_BUDGET, _MOST_BUDGET = 23_000, 125_000  # Postings.


def terms_signal(corpus: Corpus, _: RankingSettings) -> SparseSignal:
    return SparseSignal(corpus.tfidf, budget=postings_budget(corpus.tfidf))


def bm25_signal(corpus: Corpus, _: RankingSettings) -> SparseSignal:
    """BM25 (Robertson and Zaragoza 2009) with the paper as the query, as a share of the paper's score for itself."""
    terms = corpus.terms
    counts = terms.counts
    lengths = row_sums(counts)
    length_norm = K1 * (1 - B + B * lengths / mean_length(lengths))
    papers = refilled(counts, counts.data / (counts.data + np.repeat(length_norm, np.diff(counts.indptr))))
    queries = scaled(
        refilled(counts, np.sqrt(counts.data)), columns=idf(terms) * np.where(terms.lengths > 1, BIGRAM_WEIGHT, 1)
    )
    own = row_sums(refilled(counts, queries.data * papers.data))
    return SparseSignal(scaled(queries, rows=1 / (own + EPSILON)), papers, budget=postings_budget(papers))


def postings_budget(papers: csr_matrix) -> int:
    return int(np.clip(POSTINGS_PER_PAPER * papers.shape[0], _LEAST_BUDGET, _MOST_BUDGET))
