"""`terms` and `bm25`: the stems and pairs of stems that two papers share."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Ints, Mask
from seealso.compute.products import dots
from seealso.compute.sparse import refilled, row_sums, scaled
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.interface import Signal, SparseSignal
from seealso.signals.parameters import BIGRAM_WEIGHT, EPSILON, K1, POSTINGS_PER_PAPER, B
from seealso.signals.tfidf import idf, mean_length

FULL_TEXT = 50  # Terms. With fewer, as in a bare title, overlap is largely luck.
_LEAST_BUDGET, _MOST_BUDGET = 23_000, 125_000  # Postings.


class Terms(SparseSignal):
    """A signal whose columns are stems and pairs of stems."""


def one_word_only(signal: Signal | None, rows: Ints, candidates: Ints, asked: Mask) -> Mask:
    """Which of the asked pairs owe a score by terms to a single word. Between full texts, one word is too slight."""
    if not isinstance(signal, Terms):
        return np.zeros(candidates.shape, np.bool_)
    starts, own = signal.papers.indptr, signal.papers[rows]
    asked = asked & (np.minimum(np.diff(own.indptr)[:, None], starts[candidates + 1] - starts[candidates]) < FULL_TEXT)
    shared = dots(refilled(own, np.ones_like(own.data)), signal.papers, np.where(asked, candidates, NONE), as_ones=True)
    single: Mask = shared == 1
    return single


def terms_signal(corpus: Corpus, _: RankingSettings) -> Terms:
    return Terms(corpus.tfidf, budget=postings_budget(corpus.tfidf))


def bm25_signal(corpus: Corpus, _: RankingSettings) -> Terms:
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
    return Terms(scaled(queries, rows=1 / (own + EPSILON)), papers, budget=postings_budget(papers))


def postings_budget(papers: csr_matrix) -> int:
    return int(np.clip(POSTINGS_PER_PAPER * papers.shape[0], _LEAST_BUDGET, _MOST_BUDGET))
