"""What a ranker gives for a block of papers, before lists are made of it."""

from collections.abc import Callable
from dataclasses import dataclass

from seealso.compute.arrays import Floats, Ints, Mask


@dataclass(frozen=True)
class Scored:
    candidates: Ints
    scores: Floats
    strong: Mask  # Whether there is ground enough to show a candidate, whatever its rank.


Scorer = Callable[[Ints, float], Scored]  # From rows, and a strictness that is 1 by default.
