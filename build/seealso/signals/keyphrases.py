"""`keyphrases`: each paper's few best phrases, scored on the features of Ferrara et al. (2011)."""

import numpy as np

from seealso.compute.arrays import Floats, Ints
from seealso.compute.blocks import split
from seealso.compute.selection import top
from seealso.compute.sparse import from_lists, heaviest, refilled, unit_rows
from seealso.signals.interface import SparseSignal
from seealso.signals.phrases import Occurrences, find_phrases
from seealso.signals.terms import rarity
from seealso.signals.tokens import Tokens

_FREQUENCY, _DEPTH, _HEIGHT, _LIFESPAN = 0.4, 0.3, 0.1, 0.2


def find_keyphrases(tokens: Tokens) -> Occurrences:
    return find_phrases(tokens, 3, (2.0, 2.0, 1.0))


def keyphrases_signal(tokens: Tokens, found: Occurrences, words: tuple[int, ...], count: int) -> SparseSignal:
    """A phrase gains by being frequent, coming early, recurring late and spanning the text."""
    counts, weights = found.counts, (rarity(found) * np.isin(found.lengths, words)).astype(np.float32)
    sizes = np.diff(tokens.passage_starts[tokens.paper_starts]).astype(np.float32)

    def best(rows: Ints) -> tuple[Ints, Floats]:
        block = counts[rows]
        start = counts.indptr[rows[0]] if len(rows) else 0
        size = np.repeat(sizes[rows], np.diff(block.indptr))
        first, last = (places[start : start + block.nnz] / size for places in (found.first, found.last))
        merit = (
            _FREQUENCY * block.data / (block.data + 2)
            + _DEPTH * (1 - first)
            + _HEIGHT * last
            + _LIFESPAN * (last - first)
        )
        return top(*heaviest(refilled(block, merit * weights[block.indices]), count), count)

    # In blocks, since the features of every phrase of a million papers would not fit in memory together.
    phrases, merits = map(np.concatenate, zip(*map(best, split(np.arange(len(sizes)), 20_000)), strict=True))
    return SparseSignal(unit_rows(from_lists(phrases, merits, counts.shape[1])), budget=2000)
