"""Why each neighbour is listed: the most telling thing that is true of the pair."""

from collections.abc import Mapping

import numpy as np

from seealso.blend.shared_phrases import SharedPhrases
from seealso.compute.arrays import Ints, Mask
from seealso.release.neighbourhood import REASONS
from seealso.signals.interface import Test

_QUOTED = 30  # Neighbours further down are seldom shown, and get a reason that costs less to find.
_ORDER = ("translation", "cites", "cited", "coread", "telling phrases", "authors", "cocited", "references", "phrases")


class Reasons:
    def __init__(self, phrases: SharedPhrases, tests: Mapping[str, Test]) -> None:
        self.phrases, self._tests = phrases, tests

    def of(self, rows: Ints, neighbours: Ints, coread: Mask | None) -> tuple[Ints, Ints]:
        """Each neighbour's reason and shared phrases. `coread` marks those that the service saw read together."""
        shared, pairs = self.phrases.of(rows, neighbours[:, :_QUOTED].copy())
        shared = np.pad(shared, ((0, 0), (0, neighbours.shape[1] - shared.shape[1])))
        holds = {name: test(rows, neighbours) > 0 for name, test in self._tests.items()}
        if coread is not None:
            holds["coread"] = coread | holds.get("coread", False)
        holds["phrases"] = shared > 0
        holds["telling phrases"] = (shared & pairs > 0) | (np.bitwise_count(shared) > 1)
        order = [name for name in _ORDER if name in holds]
        codes = [REASONS.index(name.removeprefix("telling ")) for name in order]
        return np.select([holds[name] for name in order], codes, REASONS.index("similar")), shared
