"""The phrases that a reason can quote: each paper's most telling ones, as the paper writes them."""

import numpy as np
import polars as pl
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Ints
from seealso.compute.blocks import in_blocks, split
from seealso.compute.products import cells, dots
from seealso.compute.selection import top
from seealso.compute.sparse import document_frequency, from_lists, heaviest, refilled
from seealso.release.neighbourhood import MOST_PHRASES
from seealso.signals.corpus import Corpus
from seealso.signals.parameters import BIGRAM_PREFERENCE, COMMONNESS_POWER
from seealso.text.words import STOP

_BITS = 2 ** np.arange(MOST_PHRASES)
_COMMON_ENOUGH = 30  # A phrase in fewer papers is seldom shared, and would waste one of the few places.


class SharedPhrases:
    def __init__(self, corpus: Corpus) -> None:
        self._tfidf = corpus.tfidf
        chosen, pairs, spelt = zip(*in_blocks("phrases", _Chooser(corpus), split(corpus.rows, 2048)), strict=True)
        self._chosen, self._pairs = np.concatenate(chosen), np.concatenate(pairs)
        self.spelt = pl.concat(spelt, rechunk=True)  # By paper: its phrases, one a line.

    def of(self, rows: Ints, neighbours: Ints) -> tuple[Ints, Ints]:
        """A bit for each of the row's phrases that a neighbour has, and which of the row's bits are pairs of words."""
        chosen = self._chosen[rows]
        bits = from_lists(chosen, np.broadcast_to(_BITS.astype(np.float32), chosen.shape), self._tfidf.shape[1])
        return dots(bits, self._tfidf, neighbours, as_ones=True).astype(np.uint16), self._pairs[rows, None]


class _Chooser:
    def __init__(self, corpus: Corpus) -> None:
        self._tokens, self._terms, self._tfidf = corpus.tokens, corpus.terms, corpus.tfidf
        counts = self._terms.counts
        enough = min(_COMMON_ENOUGH, 2 + counts.shape[0] // 2000)
        commonness = np.minimum(document_frequency(counts) / enough, 1)
        self._preference = np.where(self._terms.lengths > 1, BIGRAM_PREFERENCE, 1) * commonness**COMMONNESS_POWER
        self._spellings = pl.Series([*self._tokens.spellings, None], dtype=pl.String)

    def __call__(self, rows: Ints) -> tuple[Ints, Ints, pl.Series]:
        """Each row's best phrases as terms, a bit for each that is a pair of words, and their spelling."""
        block = self._tfidf[rows]
        words = self._words(rows, block)
        plain, joining = self._tokens.plain, self._tokens.joining
        quotable = ~plain[words[:, 0]] & ~plain[words[:, 2]] & ((words[:, 1] == NONE) | joining[words[:, 1]])
        # One word says what a paper is about only if it is in the title or keywords, or comes twice.
        quotable &= (words[:, 3] > 0) | (self._terms.counts[rows].data > 1)
        worth = block.data * self._preference[block.indices] * quotable
        chosen, _ = top(*heaviest(refilled(block, worth), MOST_PHRASES), MOST_PHRASES)
        pairs = (_BITS * ((self._terms.lengths[chosen] > 1) & (chosen != NONE))).sum(axis=1, dtype=np.uint16)
        places = cells(refilled(block, np.arange(block.nnz)), chosen).astype(np.int64)[chosen != NONE]
        return chosen, pairs, self._spelt(words[places], (chosen != NONE).sum(axis=1))

    def _words(self, rows: Ints, block: csr_matrix) -> Ints:
        """For each cell, the phrase's first word, the stop word within it or NONE, and its last word."""
        tokens, sizes = self._tokens, np.diff(block.indptr)
        cell = np.arange(block.nnz) + np.repeat(self._tfidf.indptr[rows] - block.indptr[:-1], sizes)
        end = np.repeat(tokens.passage_starts[tokens.paper_starts[rows]], sizes) + self._terms.first[cell]
        pair = self._terms.lengths[block.indices] > 1
        gap = pair & (tokens.stems[tokens.words[end - pair]] == STOP)
        # With two stop words within, the first word found is a stop word, which is plain and so is never quoted.
        words = [tokens.words[end - pair - gap], np.where(gap, tokens.words[end - gap], NONE), tokens.words[end]]
        return np.stack([*words, pair], axis=1)

    def _spelt(self, words: Ints, counts: Ints) -> pl.Series:
        columns = np.where(words[:, 3] > 0, words[:, 0], NONE), words[:, 1], words[:, 2]
        frame = pl.DataFrame(
            {str(n): self._spellings.gather(column % len(self._spellings)) for n, column in enumerate(columns)}
        )
        phrases = frame.select(pl.concat_str(pl.all(), separator=" ", ignore_nulls=True)).to_series().to_list()
        ends = np.cumsum(counts).tolist()
        lines = ["\n".join(phrases[end - count : end]) for end, count in zip(ends, counts.tolist(), strict=True)]
        return pl.Series(lines, dtype=pl.String)
