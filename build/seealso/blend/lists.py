"""Turn a ranker's scores into finished lists."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl

from seealso.blend.reasons import Reasons
from seealso.blend.scored import Scored, Scorer
from seealso.blend.untrusted import reordering
from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.compute.blocks import stacked
from seealso.compute.selection import best_first
from seealso.release.neighbourhood import REASONS
from seealso.signals.interface import Test

LENGTH = 120
FILLED = 101  # A hundred, and the paper itself.
_NO_REASON = REASONS.index("filler")
_FILLER = np.float32(1e-30)  # Below any score, and 0 once it is stored.


@dataclass(frozen=True)
class Lists:
    """One list for each of `rows`: its strong neighbours, then the rest, each best first, then NONE."""

    rows: Ints
    phrases: pl.Series  # By paper, one a line.
    neighbours: Ints
    scores: Floats
    strong: Mask
    reasons: Ints
    shared: Ints  # A bit for each of the row's phrases that the neighbour has.


@dataclass(frozen=True)
class ListMaker:
    scorer: Scorer
    reasons: Reasons
    works: Ints  # By paper: the same for versions of one work.
    strictness: float
    fillers: Ints  # Papers to end a short list with, for those who ask for a full one.
    boosts: Floats  # By paper.
    subjectless: Mask  # By paper.
    untrusted: Test | None  # How many of the service's own readers read both.

    def lists(self, rows: Ints, order: Ints | None) -> Lists:
        return Lists(rows, self.reasons.phrases.spelt, *stacked("lists", self._block, rows, 512, order))

    def _block(self, rows: Ints) -> tuple[Any, ...]:
        """The arrays of `Lists`, in its order."""
        scored = self._filled(self.scorer(rows, self.strictness))
        works = self.works[scored.candidates]
        allowed = (works != self.works[rows, None]) & ~self.subjectless[rows, None]
        scores = scored.scores * self.boosts[scored.candidates] * allowed
        neighbours, columns = best_first(scored.candidates, scores, LENGTH)
        neighbours[_repeats(np.take_along_axis(works, columns, 1))] = NONE
        strong = np.take_along_axis(scored.strong, columns, 1) & (neighbours != NONE)

        order = np.argsort(np.where(neighbours == NONE, 2, ~strong).astype(np.uint8), axis=1, kind="stable")
        neighbours, columns = (np.take_along_axis(array, order, 1) for array in (neighbours, columns))
        scores, strong, coread = np.take_along_axis(scores, columns, 1), np.take_along_axis(strong, order, 1), None
        if self.untrusted:
            readers = self.untrusted(rows, neighbours) * strong
            moved = reordering(scores, strong, readers)
            neighbours, coread = np.take_along_axis(neighbours, moved, 1), np.take_along_axis(readers, moved, 1) > 0
        codes, shared = self.reasons.of(rows, neighbours, coread)
        kept = scores.astype(np.float16)  # Ample for ranking, at half the memory.
        return neighbours, kept, strong, np.where(scores > 2 * _FILLER, codes, _NO_REASON).astype(np.uint8), shared

    def _filled(self, scored: Scored) -> Scored:
        short = np.count_nonzero(scored.scores > 0, axis=1) < len(self.fillers)
        if not short.any():
            return scored
        fillers = np.full((len(short), len(self.fillers)), NONE, np.int32)
        held = np.where(scored.scores > 0, scored.candidates, NONE)[short]
        fillers[short] = np.where((held[:, :, None] == self.fillers).any(axis=1), NONE, self.fillers)
        return Scored(
            np.hstack([scored.candidates, fillers]),
            np.hstack([scored.scores, _FILLER * (fillers != NONE)]),
            np.hstack([scored.strong, np.zeros(fillers.shape, np.bool_)]),
        )


def _repeats(works: Ints) -> Mask:
    """Which cells hold a value that an earlier cell of their row has."""
    width = works.shape[1]
    ordered = np.sort(works.astype(np.int64) * width + np.arange(width), axis=1)
    rows, places = np.nonzero(ordered[:, 1:] // width == ordered[:, :-1] // width)
    repeats = np.zeros(works.shape, np.bool_)
    repeats[rows, ordered[rows, places + 1] % width] = True
    return repeats
