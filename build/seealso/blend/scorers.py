"""The three ways to score a block of papers: by one signal, by content, and by all the features."""

from dataclasses import dataclass

from seealso.blend.content import Content, Nearest
from seealso.blend.features import FeatureExtractor, circle_bonus
from seealso.blend.learning import Learned
from seealso.blend.scored import Scored
from seealso.compute.arrays import Ints, Mask
from seealso.compute.selection import distinct
from seealso.signals.interface import Proposer, Signal

RESCORED = 110


@dataclass(frozen=True)
class BySignal:
    signal: Signal
    propose: Proposer
    papers: int
    strong: float

    def __call__(self, rows: Ints) -> Scored:
        candidates = distinct(self.propose(rows, RESCORED), rows, self.papers)
        scores = self.signal.score(rows, candidates)
        return Scored(candidates, scores, scores >= self.strong)


@dataclass(frozen=True)
class ByContent:
    """Reuses the scores by content, since with no links there are no further candidates."""

    content: Content
    nearest: Nearest

    def __call__(self, rows: Ints) -> Scored:
        near = self.nearest.of(rows)
        return Scored(
            near.candidates, (near.scores + circle_bonus(self.content, rows, near.candidates)) ** 2, near.strong
        )


@dataclass(frozen=True)
class ByFeatures:
    extractor: FeatureExtractor
    nearest: Nearest
    targets: Mask
    learned: Learned | None

    def __call__(self, rows: Ints) -> Scored:
        pairs = self.extractor.pairs(self.nearest, self.targets, rows)
        return Scored(
            pairs.candidates, self.learned.scores(pairs) if self.learned else pairs.features["fixed"], pairs.strong
        )
