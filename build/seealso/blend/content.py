"""The fixed blend of what records themselves say: words, meaning, authors, venue and year."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy.sparse import csr_matrix

from seealso.blend.scored import STRONG, Scored
from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.blocks import split, stacked
from seealso.compute.selection import best_first, distinct, top, tour
from seealso.compute.sparse import from_lists, shares, trimmed, unit_rows
from seealso.signals.corpus import Corpus
from seealso.signals.embeddings import Embeddings
from seealso.signals.interface import Proposer, Signal

Features = dict[str, Floats]  # By name, a value for each row and candidate.

PROPOSALS = {"terms": 90, "embeddings": 90, "authors": 30, "keyphrases": 15}
_KEPT = 120
_STEPS = 40  # The neighbours that a walk steps to.
_CIRCLE = 20
_FULL_TEXT = 50  # Terms. With fewer, as in a bare title, overlap is largely luck and meaning counts for more.
# The text score from which a pair is shown, and what is added to that for bare titles.
_STRONG_WITH_MEANING, _STRONG_BY_WORDS, _TITLE_DOUBT = 0.38, 0.16, 0.18
_SHARED_AUTHOR_BAR = 0.6
_YEARS_COUNTED = 8  # Past this the gap stops growing, so an old paper can still lead to new work.


class Content:
    def __init__(self, corpus: Corpus, signals: Mapping[str, Signal], listable: Mask) -> None:
        self.signals = signals
        self._rows, self._listable = corpus.rows, listable
        self.years, self._fields = corpus.years, corpus.fields
        self.fullness = np.sqrt(np.minimum(np.diff(corpus.tfidf.indptr) / _FULL_TEXT, 1)).astype(np.float32)
        venues = {"": 0}
        self._venues = np.array([venues.setdefault(paper.venue, len(venues)) for paper in corpus.papers], np.int32)
        embeddings = signals.get("embeddings")
        self.embeddings = embeddings if isinstance(embeddings, Embeddings) else None

    def features(self, rows: Ints, candidates: Ints) -> Features:
        features = {name: signal.score(rows, candidates) for name, signal in self.signals.items()}
        features["fullness"] = self.fullness[rows, None] * self.fullness[candidates]
        for name, values in (("venue", self._venues), ("field", self._fields)):
            features[name] = ((values[candidates] == values[rows, None]) & (values[rows, None] > 0)).astype(np.float32)
        gap = self.years[candidates] - self.years[rows, None]
        features["later"] = np.nan_to_num(np.clip(gap, -_YEARS_COUNTED, _YEARS_COUNTED))
        features["gap"] = np.log1p(np.abs(features["later"]))
        features["embedded"] = self._embedded(rows, candidates).astype(np.float32)

        fullness, nought = features["fullness"], np.float32(0)
        words = features.get("terms", nought) + 0.05 * features.get("keyphrases", nought)
        both = words * (0.3 + 1.3 * fullness) + features.get("embeddings", nought) * (1.35 - 0.6 * fullness)
        features["text"] = np.where(features["embedded"], both, 2 * words)
        # The less text there is to go by, the more that authors and venue count.
        setting = np.exp((0.24 - 0.12 * fullness) * features["venue"] - 0.14 * features["gap"])
        features["content"] = (features["text"] + (0.7 - 0.3 * fullness) * features.get("authors", nought)) * setting
        return features

    def _embedded(self, rows: Ints, candidates: Ints) -> Mask:
        known = self.embeddings.known if self.embeddings else np.zeros(len(self._rows), np.bool_)
        return known[rows, None] & known[candidates]

    def strong(self, features: Features) -> Mask:
        """A shared author lowers the bar but is not enough, since people change subjects."""
        if not {"terms", "embeddings"} & set(self.signals):
            strong = np.zeros(features["text"].shape, np.bool_)
            for name in self.signals:
                strong |= features[name] >= STRONG[name]
            return strong
        bar = np.where(features["embedded"], _STRONG_WITH_MEANING, _STRONG_BY_WORDS)
        bar += _TITLE_DOUBT * (1 - features["fullness"])
        if "authors" in features:
            bar[features["authors"] > 0] *= _SHARED_AUTHOR_BAR
        return np.asarray(features["text"] >= bar)

    def nearest(self, targets: Mask, rows: Ints) -> "Nearest":
        if np.array_equal(targets, self._listable):
            return self.everywhere
        return self._search(targets, rows)

    @cached_property
    def everywhere(self) -> "Nearest":
        return self._search(self._listable, self._rows)

    @cached_property
    def steps(self) -> csr_matrix:
        """From each paper to its nearest, with weights that add up to 1."""
        return shares(self._nearest_weights(_STEPS))

    @cached_property
    def by_authors(self) -> csr_matrix:
        """From each paper to those of its nearest that share an author, likewise."""
        if "authors" not in self.signals:
            return csr_matrix((len(self._rows), len(self._rows)), dtype=np.float32)

        def best(rows: Ints) -> tuple[Ints, Floats]:
            near = self.everywhere.of(rows)
            return top(near.candidates, self.signals["authors"].score(rows, near.candidates) * near.scores**2, _CIRCLE)

        papers, weights = map(np.concatenate, zip(*map(best, split(self._rows, 20_000)), strict=True))
        return shares(from_lists(papers, weights, len(self._rows)))

    @cached_property
    def circles(self) -> tuple[csr_matrix, csr_matrix]:
        """Two factors whose product is the cosine of papers' circles of neighbours."""
        weights = self._nearest_weights(_CIRCLE)
        circles = unit_rows(trimmed(weights + weights.T.tocsr(), 5 * _CIRCLE))
        return circles, circles.T.tocsr()

    def _nearest_weights(self, count: int) -> csr_matrix:
        near = self.everywhere.scored
        return from_lists(near.candidates[:, :count], near.scores[:, :count].astype(np.float32) ** 3, len(self._rows))

    def _search(self, targets: Mask, rows: Ints) -> "Nearest":
        proposers = {name: signal.proposer(targets) for name, signal in self.signals.items()}
        size = 2048 if len(rows) < 400_000 else 4096  # Each block decodes every cluster of vectors that it visits.
        return Nearest(rows, Scored(*stacked("neighbours", partial(self._block, proposers), rows, size)))

    def _block(self, proposers: dict[str, Proposer], rows: Ints) -> tuple[Ints, Floats, Mask]:
        proposed = [propose(rows, PROPOSALS[name]) for name, propose in proposers.items()]
        candidates = distinct(np.hstack([*proposed, np.full((len(rows), 1), NONE, np.int32)]), rows, len(self._rows))
        features = self.features(rows, candidates)
        best, columns = best_first(candidates, features["content"], _KEPT)
        scores = np.take_along_axis(features["content"], columns, 1).astype(np.float16)  # To save memory.
        return best, scores, np.take_along_axis(self.strong(features), columns, 1)


@dataclass(frozen=True)
class Nearest:
    """The best candidates by content for some rows, best first."""

    rows: Ints
    scored: Scored

    def tour(self, rows: Ints, papers: int) -> Ints:
        """An order in which each row has much the same candidates as the last, and so finds them in cache."""
        return tour(self.scored.candidates[np.searchsorted(self.rows, rows), :_STEPS], rows, papers)

    def of(self, rows: Ints) -> Scored:
        places = np.searchsorted(self.rows, rows)
        return Scored(
            self.scored.candidates[places], self.scored.scores[places].astype(np.float32), self.scored.strong[places]
        )
