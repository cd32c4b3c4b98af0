"""Number a fixed set of hashes, and look many up at once."""

import numpy as np

from seealso.compute.arrays import NONE, Ints
from seealso.compute.kernel import kernel


class Numbering:
    """A hash's number is its place in order. Its top bits say where to look, at less cost than a binary search."""

    def __init__(self, hashes: Ints) -> None:
        ordered = np.sort(hashes.view(np.uint64))
        self.hashes = np.append(ordered[:-1][ordered[:-1] != ordered[1:]], ordered[-1:])
        bits = max(len(self.hashes), 1).bit_length()
        self._shift = np.uint64(64 - bits)
        self._starts = np.searchsorted(self.hashes >> self._shift, np.arange(2**bits + 1, dtype=np.uint64)).astype(
            np.int32
        )

    def of(self, hashes: Ints) -> Ints:
        """Each hash's number, or NONE."""
        wanted = hashes.view(np.uint64)
        buckets = (wanted >> self._shift).view(np.int64)
        return _find(self.hashes, wanted, self._starts[buckets], self._starts[buckets + 1])


@kernel
def _find(known: Ints, wanted: Ints, begins: Ints, ends: Ints) -> Ints:
    numbers = np.full(len(wanted), NONE, np.int32)
    for at in range(len(wanted)):
        for number in range(begins[at], ends[at]):
            if known[number] == wanted[at]:
                numbers[at] = number
    return numbers
