"""Learn the blend from the corpus's own links, and keep it only if it beats the fixed weights on held-out ones."""

import logging
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from seealso.blend.features import FeatureExtractor, Pairs
from seealso.blend.folds import Fold, citation_folds, reading_folds
from seealso.blend.model import Model, table
from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.blocks import in_blocks, split
from seealso.compute.products import cells
from seealso.compute.selection import top
from seealso.signals.links import Links
from seealso.signals.parameters import (
    EPSILON,
    L2_PENALTIES,
    MOST_RECENT_LIFT,
    NEWEST_YEAR_QUANTILE,
    OWN_CITATIONS_WEIGHT,
    OWN_CONTENT_WEIGHT,
    POPULARITY_DISCOUNTS,
    RECENT_EXPOSURE,
    SCORE_POWERS,
)

log = logging.getLogger(__name__)

FEWEST_LINKS = 500  # Hidden links among the candidates. With fewer, neither a model nor its test means much.

_ENOUGH_LINKS = 400_000
_MOST_QUERIES = 24_000
_UNLINKED_PER_PAPER = 60
_TESTED_EVERY = 6  # Every sixth paper is kept from training, to test on.
_DIRECT = "citations: link"
_LIFTS = np.geomspace(1, MOST_RECENT_LIFT, 200, dtype=np.float32)


@dataclass(frozen=True)
class Learned:
    model: Model
    labels_from: str  # "readings" or "citations".
    outside_share: float  # Of the references.
    lift: Floats | None = None  # By paper.

    def scores(self, pairs: Pairs) -> Floats:
        odds = self.model.odds(pairs.features, pairs.candidates != NONE)
        scores: Floats = (odds / (1 + odds)) ** np.float32(SCORE_POWERS[self.labels_from])
        if self.labels_from == "readings":
            # A much-read paper is on every view's list, and the sum would count its popularity each time.
            for name, (scale, power) in POPULARITY_DISCOUNTS.items():
                scores *= (1 + np.expm1(pairs.features[name]) / scale) ** -power
        else:
            # The model finds the links that a paper lacks. If it has some, they and its content have a say too.
            own = pairs.features["citations"]
            weight = OWN_CITATIONS_WEIGHT[0] + OWN_CITATIONS_WEIGHT[1] * self.outside_share
            scores += weight * own + OWN_CONTENT_WEIGHT * pairs.features["content"] * own.any(axis=1, keepdims=True)
        return scores if self.lift is None else scores * self.lift[pairs.candidates]


@dataclass(frozen=True)
class _Examples:
    table: Floats
    linked: Mask
    weights: Floats
    tests: Pairs  # Of the papers kept from training, in half precision.
    labels: Floats


def learn(
    links: Links, given: Collection[str], extractor_for: Callable[[Links], FeatureExtractor], targets: Mask
) -> tuple[Learned | None, str]:
    """The learned blend if it earns its place, and a line that says how it was decided. `given` names the links."""
    outside_share = links.cites_outside.nnz / max(links.cites.nnz + links.cites_outside.nnz, 1)
    outcome = "fixed weights: too few citations and readings to learn from"
    label_sources = (("readings", "coreading", reading_folds), ("citations", "citations", citation_folds))
    for labels_from, source, folds in label_sources:
        size = (
            int((links.histories.lengths**2).sum() - len(links.histories.papers))
            if labels_from == "readings"
            else links.cites.nnz
        )
        if source not in given or size < FEWEST_LINKS:
            continue
        log.info("Learning the blend from %s", labels_from)
        names, examples = _gather(folds(links, np.random.default_rng(0)), extractor_for, targets, labels_from)
        if sum(int(part.linked.sum()) for part in examples) < FEWEST_LINKS:
            continue
        with threadpool_limits(1):  # So that the model does not depend on the number of cores.
            model = Model(
                names,
                np.concatenate([part.table for part in examples]),
                np.concatenate([part.linked for part in examples]),
                np.concatenate([part.weights for part in examples]),
                L2_PENALTIES[labels_from],
            )
        tests = [(part.tests, part.labels) for part in examples]
        del examples  # Before the features of all links are in memory.
        learned = _fair_to_recent_work(Learned(model, labels_from, outside_share), extractor_for(links), targets)
        shipped, fixed = np.mean(np.hstack([_test(learned, *test) for test in tests]), axis=1)
        comparison = f"held-out nDCG@10 {shipped:.3f} learned, {fixed:.3f} fixed"
        if shipped > fixed:
            return learned, f"learned from {labels_from} ({comparison})"
        outcome = f"fixed weights: learning from {labels_from} did no better ({comparison})"
    return None, outcome


def _gather(
    folds: Iterable[Fold], extractor_for: Callable[[Links], FeatureExtractor], targets: Mask, labels_from: str
) -> tuple[list[str], list[_Examples]]:
    names: list[str] = []
    examples: list[_Examples] = []
    asked = 0
    for fold in folds:
        extractor = extractor_for(fold.links)
        names = names or [
            name
            for name in extractor.pairs(extractor.content.everywhere, targets, fold.rows[:1]).features
            if labels_from == "readings" or name not in (_DIRECT, f"{_DIRECT}, relative", "citations", "fixed")
        ]
        examples += in_blocks("folds", partial(_examples, extractor, fold, targets, names), split(fold.rows, 256))
        del extractor  # So that two are never in memory together.
        asked += len(fold.rows)
        if asked >= _MOST_QUERIES or sum(int(part.linked.sum()) for part in examples) >= _ENOUGH_LINKS:
            break
    return names, examples


def _examples(extractor: FeatureExtractor, fold: Fold, targets: Mask, names: list[str], rows: Ints) -> _Examples:
    pairs = extractor.pairs(extractor.content.everywhere, targets, rows)
    usable = pairs.candidates != NONE
    if _DIRECT in pairs.features and _DIRECT not in names:
        usable &= pairs.features[_DIRECT] == 0
    labels = cells(fold.labels[rows], pairs.candidates) * usable
    tested = rows % _TESTED_EVERY == 0
    trained = usable & ~tested[:, None]
    chance = np.minimum(1, _UNLINKED_PER_PAPER / (usable.sum(axis=1, keepdims=True) + EPSILON))
    linked = trained & (labels > 0)
    unlinked = trained & (np.random.default_rng(int(rows[0])).random(usable.shape) < chance)
    unlinked_weights = np.maximum(fold.exposure[rows, None] - labels, 0) / chance
    tested &= labels.any(axis=1)
    return _Examples(
        np.concatenate([table(pairs.features, names, linked), table(pairs.features, names, unlinked)]),
        np.arange(linked.sum() + unlinked.sum()) < linked.sum(),
        np.concatenate([labels[linked], unlinked_weights[unlinked]]),
        Pairs(
            np.where(usable, pairs.candidates, NONE)[tested],
            {name: values[tested].astype(np.float16) for name, values in pairs.features.items()},
            pairs.linked[tested],
        ),
        labels[tested],
    )


def _test(learned: Learned, tests: Pairs, gains: Floats) -> Floats:
    """nDCG@10 among the candidates, for each tested paper: a row for the scores that would ship, one for the fixed."""
    pairs = replace(tests, features={name: values.astype(np.float32) for name, values in tests.features.items()})
    usable = pairs.candidates != NONE

    def gain(scores: Floats) -> Floats:
        best = np.take_along_axis(gains, np.argsort(-scores * usable, axis=1, kind="stable")[:, :10], 1)
        total: Floats = best @ (1 / np.log2(np.arange(best.shape[1]) + 2))
        return total

    return np.array([gain(learned.scores(pairs)), gain(pairs.features["fixed"])]) / gain(gains)


def _fair_to_recent_work(learned: Learned, extractor: FeatureExtractor, targets: Mask) -> Learned:
    """Lift new papers, which have had no time to be cited or read, until they show about as often as by content."""
    years = extractor.content.years
    if np.isnan(years).all():
        return learned
    recent = years >= np.nanquantile(years, NEWEST_YEAR_QUANTILE, method="lower") - 1
    rows = np.flatnonzero(targets).astype(np.int32)
    pairs = extractor.pairs(extractor.content.everywhere, targets, rows[:: len(rows) // 1000 + 1])

    def shown(scores: Floats) -> int:
        best, _ = top(pairs.candidates, scores, 10)
        return int((recent[best] & (best != NONE)).sum())

    wanted, scores = RECENT_EXPOSURE * shown(pairs.features["content"]), learned.scores(pairs)
    enough = bisect_left(
        _LIFTS,
        wanted,
        hi=len(_LIFTS) - 1,
        key=lambda lift: shown(np.where(recent[pairs.candidates], lift * scores, scores)),
    )
    return replace(learned, lift=np.where(recent, _LIFTS[enough], np.float32(1)))
