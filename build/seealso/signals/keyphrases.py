"""`keyphrases`: each paper's few best phrases, scored on the features of Ferrara et al. (2011)."""

import numpy as np

from seealso.compute.arrays import Floats, Ints
from seealso.compute.blocks import split
from seealso.compute.selection import top
from seealso.compute.sparse import from_lists, heaviest, refilled, unit_rows
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.interface import SparseSignal
from seealso.signals.parameters import DEPTH, FREQUENCY, HEIGHT, KEYPHRASE_PASSAGE_WEIGHTS, LIFESPAN
from seealso.signals.phrases import find_phrases
from seealso.signals.tfidf import idf


def keyphrases_signal(corpus: Corpus, settings: RankingSettings) -> SparseSignal:
    """Keep each paper's best phrases: those that are frequent, come early, recur late and span the text."""
    tokens, words, count = corpus.tokens, settings.keyphrase_words, settings.keyphrase_count
    found = find_phrases(tokens, 3, KEYPHRASE_PASSAGE_WEIGHTS)
    counts, weights = found.counts, (idf(found) * np.isin(found.lengths, words)).astype(np.float32)
    sizes = np.diff(tokens.passage_starts[tokens.paper_starts]).astype(np.float32)

    def best(rows: Ints) -> tuple[Ints, Floats]:
        block = counts[rows]
        start = counts.indptr[rows[0]] if len(rows) else 0
        size = np.repeat(sizes[rows], np.diff(block.indptr))
        first, last = (places[start : start + block.nnz] / size for places in (found.first, found.last))
        merit = (
            FREQUENCY * block.data / (block.data + 2) + DEPTH * (1 - first) + HEIGHT * last + LIFESPAN * (last - first)
        )
        return top(*heaviest(refilled(block, merit * weights[block.indices]), count), count)

    # In blocks, since the features of every phrase of a million papers would not fit in memory together.
    phrases, merits = map(np.concatenate, zip(*map(best, split(np.arange(len(sizes)), 20_000)), strict=True))
    return SparseSignal(unit_rows(from_lists(phrases, merits, counts.shape[1])), budget=2000)
