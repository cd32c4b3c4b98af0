"""Find the nearest unit vectors, searching only the clusters around each query."""

import numpy as np
from scipy.sparse import csr_matrix

from seealso.compute.arrays import NONE, Floats, Ints, unit_vectors
from seealso.compute.blocks import stacked
from seealso.compute.kernel import kernel
from seealso.compute.selection import keep_best
from seealso.signals.embedding.vectors import Vectors

_SEARCHED = 12_000  # About how many vectors a query meets. A smaller pool is searched whole.
_CLUSTER_SIZE = 250
_ROUNDS = 6


class VectorIndex:
    def __init__(self, vectors: Vectors, members: Ints) -> None:
        clusters = len(members) // int(_CLUSTER_SIZE * max(1, len(members) / 250_000) ** 0.5)
        if len(members) < 1.5 * _SEARCHED:
            self._centres = np.ones((1, vectors.codes.shape[1]), np.float32)
        else:
            self._centres = _k_means(vectors, members, clusters)
        (homes,) = stacked("clusters", _Nearest(vectors, self._centres), members, 4096)
        self._members = members[np.argsort(homes, kind="stable")].astype(np.int32)
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(homes, minlength=len(self._centres)))])
        self._vectors = Vectors(vectors.codes[self._members], vectors.scales[self._members])
        self._probes = min(len(self._centres), _SEARCHED // _CLUSTER_SIZE)

    def search(self, queries: Floats, count: int) -> Ints:
        """The likely nearest members for each query, in no order."""
        closeness = queries @ self._centres.T
        probed = np.argpartition(-closeness, self._probes - 1, axis=1)[:, : self._probes]
        order = np.argsort(probed.ravel(), kind="stable")
        askers = np.split(order // self._probes, np.cumsum(np.bincount(probed.ravel()))[:-1])
        found = np.full((len(queries), 3 * count), NONE, np.int32)
        scores = np.zeros(found.shape, np.float32)
        sizes, floors = np.zeros(len(queries), np.int64), np.zeros(len(queries), np.float32)
        for cluster, rows in enumerate(askers):
            if len(rows):
                span = slice(self._starts[cluster], self._starts[cluster + 1])
                _gather(
                    queries[rows] @ self._vectors[span].T,
                    rows,
                    self._members[span],
                    found,
                    scores,
                    sizes,
                    floors,
                    count,
                )
        _settle(found, scores, sizes, count)
        return found[:, :count].copy()


class _Nearest:
    def __init__(self, vectors: Vectors | Floats, centres: Floats) -> None:
        self._vectors, self._centres = vectors, centres

    def __call__(self, rows: Ints) -> tuple[Ints]:
        return ((self._vectors[rows] @ self._centres.T).argmax(axis=1),)


def _k_means(vectors: Vectors, members: Ints, clusters: int) -> Floats:
    """Spherical k-means on a sample. Rough centres serve as well as settled ones."""
    sample: Floats = vectors[np.random.default_rng(0).permutation(members)[: 50 * clusters]]
    centres, rows = sample[:clusters], np.arange(len(sample))
    for _ in range(_ROUNDS):
        (homes,) = stacked("clusters", _Nearest(sample, centres), rows, 4096)
        sums = csr_matrix((np.ones(len(sample), np.float32), (homes, rows)), (clusters, len(sample))) @ sample
        centres = unit_vectors(sums)
    return centres


@kernel
def _gather(
    products: Floats, rows: Ints, members: Ints, found: Ints, scores: Floats, sizes: Ints, floors: Floats, count: int
) -> None:
    """Add the products above each query's floor, raising the floor whenever its buffer fills."""
    for at in range(len(rows)):
        row = rows[at]
        size, floor = sizes[row], floors[row]
        for place in range(len(members)):
            if products[at, place] > floor:
                found[row, size], scores[row, size] = members[place], products[at, place]
                size += 1
                if size == found.shape[1]:
                    size = keep_best(found[row], scores[row], size, count)
                    floor = scores[row, :size].min()
        sizes[row], floors[row] = size, floor


@kernel
def _settle(found: Ints, scores: Floats, sizes: Ints, count: int) -> None:
    for row in range(len(found)):
        found[row, keep_best(found[row], scores[row], sizes[row], count) :] = NONE
