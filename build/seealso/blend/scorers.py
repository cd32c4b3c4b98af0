"""The three ways to score a block of papers: by one signal, by content, and by all the features."""

from dataclasses import dataclass

from seealso.blend.content import Content, Nearest
from seealso.blend.cut_off import CutOff
from seealso.blend.features import FeatureExtractor
from seealso.blend.learning import Learned
from seealso.blend.scored import Scored
from seealso.compute.arrays import Ints, Mask
from seealso.compute.selection import distinct
from seealso.signals.interface import Proposer, Signal
from seealso.signals.terms import one_word_only

RESCORED = 110


@dataclass(frozen=True)
class BySignal:
    signal: Signal
    propose: Proposer
    papers: int
    threshold: float

    def __call__(self, rows: Ints, strictness: float) -> Scored:
        candidates = distinct(self.propose(rows, RESCORED), rows, self.papers)
        scores = self.signal.score(rows, candidates)
        strong = scores >= self.threshold * strictness**2
        return Scored(candidates, scores, strong & ~one_word_only(self.signal, rows, candidates, strong))


@dataclass(frozen=True)
class ByContent:
    """Reuses the scores by content, since with no links there are no further candidates."""

    content: Content
    cut_off: CutOff
    nearest: Nearest

    def __call__(self, rows: Ints, strictness: float) -> Scored:
        candidates, scores, support = self.nearest.of(rows)
        around = self.content.surroundings(rows, candidates)
        strong = self.cut_off.passes(rows, candidates, support, around["topic"], strictness)
        return Scored(candidates, (scores + around["surroundings"]) ** 2, strong)


@dataclass(frozen=True)
class ByFeatures:
    extractor: FeatureExtractor
    cut_off: CutOff
    nearest: Nearest
    targets: Mask
    learned: Learned | None

    def __call__(self, rows: Ints, strictness: float) -> Scored:
        pairs = self.extractor.pairs(self.nearest, self.targets, rows)
        candidates, features = pairs.candidates, pairs.features
        support = self.extractor.content.support(rows, candidates, features)
        strong = pairs.linked | self.cut_off.passes(rows, candidates, support, features["topic"], strictness)
        return Scored(candidates, self.learned.scores(pairs) if self.learned else features["fixed"], strong)
