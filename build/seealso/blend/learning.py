"""Learn the blend from the corpus's own links, and keep it only if it beats the fixed weights on held-out ones."""

import logging
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from seealso.blend.evidence import Evidence, Pairs
from seealso.blend.lessons import Lesson, citation_lessons, reading_lessons
from seealso.blend.model import Model, table
from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.blocks import in_blocks, split
from seealso.compute.products import cells
from seealso.compute.selection import top
from seealso.signals.links import Links

log = logging.getLogger(__name__)

FEWEST_LINKS = 500  # Hidden links among the candidates. With fewer, neither a model nor its test means much.

_ENOUGH_LINKS = 400_000
_MOST_ASKED = 24_000
_UNLINKED_PER_PAPER = 60
_TESTED_EVERY = 6  # Every sixth paper is kept from training, to test on.
_DIRECT = "citations: link"
_DIRECT_BONUS = 0.12
_POPULARITY_DISCOUNTS = {
    "coreading: pairs of the candidate": (10, 0.08),
    "coreading: readers of the candidate": (5, 0.07),
}
_PENALTIES = {"readings": 0.3, "citations": 0.003}  # One reader gives many pairs, which a network would memorise.
# Scores are added across a reader's views. A power below 1 favours what several views agree on.
_POWERS = {"readings": 0.7, "citations": 0.35}
_RECENT_EXPOSURE = 0.9
_LIFTS = np.geomspace(1, 10_000, 500, dtype=np.float32)


@dataclass(frozen=True)
class Learned:
    model: Model
    teacher: str  # "readings" or "citations".
    lift: Floats | None = None  # By paper.

    def scores(self, pairs: Pairs) -> Floats:
        odds = self.model.odds(pairs.features, pairs.candidates != NONE)
        scores: Floats = (odds / (1 + odds)) ** np.float32(_POWERS[self.teacher])
        if self.teacher == "readings":
            # A much-read paper is on every view's list, and the sum would count its popularity each time.
            for name, (scale, power) in _POPULARITY_DISCOUNTS.items():
                scores *= (1 + np.expm1(pairs.features[name]) / scale) ** -power
        else:
            # A visible link was never an answer, so the model cannot know its worth.
            scores += np.float32(_DIRECT_BONUS) * (pairs.features[_DIRECT] > 0)
        return scores if self.lift is None else scores * self.lift[pairs.candidates]


@dataclass(frozen=True)
class _Examples:
    table: Floats
    linked: Mask
    weights: Floats
    tests: Floats  # For each tested paper and candidate, its features.
    fixed: Floats
    answers: Floats  # Below nought where there is no candidate.


def learn(
    links: Links, given: Collection[str], evidence_from: Callable[[Links], Evidence], targets: Mask
) -> tuple[Learned | None, str]:
    """The learned blend if it earns its place, and a line that says how it was decided. `given` names the links."""
    outcome = "fixed weights: too few citations and readings to learn from"
    teachers = (("readings", "coreading", reading_lessons), ("citations", "citations", citation_lessons))
    for teacher, source, lessons in teachers:
        size = (
            int((links.histories.lengths**2).sum() - len(links.histories.papers))
            if teacher == "readings"
            else links.cites.nnz
        )
        if source not in given or size < FEWEST_LINKS:
            continue
        log.info("Learning the blend from %s", teacher)
        names, examples = _gather(lessons(links, np.random.default_rng(0)), evidence_from, targets, teacher)
        if sum(int(part.linked.sum()) for part in examples) < FEWEST_LINKS:
            continue
        with threadpool_limits(1):  # So that the model does not depend on the number of cores.
            model = Model(
                names,
                np.concatenate([part.table for part in examples]),
                np.concatenate([part.linked for part in examples]),
                np.concatenate([part.weights for part in examples]),
                _PENALTIES[teacher],
            )
        learned, fixed = np.mean(np.hstack([_test(model, part) for part in examples]), axis=1)
        comparison = f"held-out nDCG@10 {learned:.3f} learned, {fixed:.3f} fixed"
        if learned > fixed:
            return Learned(model, teacher), f"learned from {teacher} ({comparison})"
        outcome = f"fixed weights: learning from {teacher} did no better ({comparison})"
    return None, outcome


def _gather(
    lessons: Iterable[Lesson], evidence_from: Callable[[Links], Evidence], targets: Mask, teacher: str
) -> tuple[list[str], list[_Examples]]:
    names: list[str] = []
    examples: list[_Examples] = []
    asked = 0
    for lesson in lessons:
        evidence = evidence_from(lesson.links)
        names = names or [
            name
            for name in evidence.pairs(evidence.content.everywhere, targets, lesson.rows[:1]).features
            if teacher == "readings" or name not in (_DIRECT, f"{_DIRECT}, relative", "fixed")
        ]
        examples += in_blocks("lessons", partial(_examples, evidence, lesson, targets, names), split(lesson.rows, 256))
        del evidence  # So that two are never in memory together.
        asked += len(lesson.rows)
        if asked >= _MOST_ASKED or sum(int(part.linked.sum()) for part in examples) >= _ENOUGH_LINKS:
            break
    return names, examples


def _examples(evidence: Evidence, lesson: Lesson, targets: Mask, names: list[str], rows: Ints) -> _Examples:
    pairs = evidence.pairs(evidence.content.everywhere, targets, rows)
    usable = pairs.candidates != NONE
    if _DIRECT in pairs.features and _DIRECT not in names:
        usable &= pairs.features[_DIRECT] == 0
    answers = cells(lesson.answers[rows], pairs.candidates) * usable
    tested = rows % _TESTED_EVERY == 0
    trained = usable & ~tested[:, None]
    chance = np.minimum(1, _UNLINKED_PER_PAPER / (usable.sum(axis=1, keepdims=True) + 1e-9))
    linked = trained & (answers > 0)
    unlinked = trained & (np.random.default_rng(int(rows[0])).random(usable.shape) < chance)
    unlinked_weights = np.maximum(lesson.exposure[rows, None] - answers, 0) / chance
    tested &= answers.any(axis=1)
    return _Examples(
        np.concatenate([table(pairs.features, names, linked), table(pairs.features, names, unlinked)]),
        np.arange(linked.sum() + unlinked.sum()) < linked.sum(),
        np.concatenate([answers[linked], unlinked_weights[unlinked]]),
        table(pairs.features, names, usable & tested[:, None]).astype(np.float16),
        pairs.features["fixed"][tested],
        np.where(usable, answers, -1)[tested],
    )


def _test(model: Model, examples: _Examples) -> Floats:
    """nDCG@10 among the candidates, for each tested paper: a row for the model, and one for the fixed weights."""
    usable, gains = examples.answers >= 0, np.maximum(examples.answers, 0)
    learned = np.zeros(usable.shape, np.float32)
    learned[usable] = model.odds_of(examples.tests.astype(np.float32))

    def gain(scores: Floats) -> Floats:
        best = np.take_along_axis(gains, np.argsort(-scores * usable, axis=1, kind="stable")[:, :10], 1)
        total: Floats = best @ (1 / np.log2(np.arange(best.shape[1]) + 2))
        return total

    return np.array([gain(learned), gain(examples.fixed)]) / gain(gains)


def fair_to_recent_work(learned: Learned, evidence: Evidence, targets: Mask) -> Learned:
    """New papers have had no time to be cited or read. Lift them until they are shown about as often as by content."""
    years = evidence.content.years
    if np.isnan(years).all():
        return learned
    recent = years >= np.nanquantile(years, 0.999, method="lower") - 1
    rows = np.flatnonzero(targets).astype(np.int32)
    pairs = evidence.pairs(evidence.content.everywhere, targets, rows[:: len(rows) // 1000 + 1])

    def shown(scores: Floats) -> int:
        best, _ = top(pairs.candidates, scores, 10)
        return int((recent[best] & (best != NONE)).sum())

    wanted, scores = _RECENT_EXPOSURE * shown(pairs.features["content"]), learned.scores(pairs)
    enough = bisect_left(
        _LIFTS,
        wanted,
        hi=len(_LIFTS) - 1,
        key=lambda lift: shown(np.where(recent[pairs.candidates], lift * scores, scores)),
    )
    return replace(learned, lift=np.where(recent, _LIFTS[enough], np.float32(1)))
