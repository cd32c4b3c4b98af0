"""Every paper's 50 nearest embeddings, index building included, beside faiss's indexes at no lower recall.

uv run --with faiss-cpu python -m tests.benchmarks.vector_neighbours PAPERS...

Each index gets the least effort that matches seealso's share of the exact top ten. Its queries' time is scaled up from
4,096 of them.
"""

import sys
from bisect import bisect_left
from functools import partial

import faiss
import numpy as np

from seealso.compute.blocks import stacked
from seealso.compute.selection import distinct, top
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.embedding.files import ENGLISH
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.vectors import Vectors
from seealso.signals.embeddings import Embeddings, embeddings_signal
from tests.benchmarks.measuring import read_papers, sample_rows, timed

NEIGHBOURS = 50
EFFORTS = np.unique(np.geomspace(16, 512, 48).astype(int))


def ours(vectors):
    signal = Embeddings(Vectors.of(vectors.__getitem__, len(vectors)), Model(ENGLISH), np.zeros(len(vectors), int))
    propose = signal.proposer(signal.known)

    def best(rows):
        candidates = distinct(propose(rows, NEIGHBOURS + 1), rows, len(vectors))
        return top(candidates, signal.score(rows, candidates), NEIGHBOURS)

    return stacked("neighbours", best, np.arange(len(vectors), dtype=np.int32), 2048)[0]


def built(vectors, kind):
    """An index, trained as briefly as seealso's is."""
    index = faiss.index_factory(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
    if kind.startswith("IVF"):
        inverted = faiss.extract_index_ivf(index)
        inverted.cp.niter, inverted.cp.max_points_per_centroid = 6, 50
        if "fs" in kind:
            pq = faiss.downcast_index(inverted).pq
            pq.cp.niter, pq.cp.max_points_per_centroid = 6, 100
            index.k_factor = 1 if pq.dsub == 2 else 4  # Coarser codes need more candidates rescored.
    index.train(vectors)
    index.add(vectors)
    return index


def main(files):
    signal = embeddings_signal(Corpus(read_papers(files)), RankingSettings(model=ENGLISH))
    vectors = signal.vectors[np.flatnonzero(signal.known)]
    rows = sample_rows(len(vectors), 4096)
    checked = rows[::4]
    tenths = np.concatenate(
        [np.partition(vectors[some] @ vectors.T, -11)[:, -11] for some in np.array_split(checked, 20)]
    )

    def recall(found):
        cosines = np.einsum("ij,ikj->ik", vectors[checked], vectors[found])
        hits = (cosines >= tenths[:, None] - 1e-5) & (found >= 0) & (found != checked[:, None])
        return np.minimum(hits.sum(axis=1), 10).mean() / 10

    def recall_at(index, kind, effort):
        faiss.ParameterSpace().set_index_parameter(index, "nprobe" if "IVF" in kind else "efSearch", int(effort))
        return recall(index.search(vectors[checked], NEIGHBOURS + 1)[1])

    ours(vectors[:30_000])  # Loads the compiled kernels.
    found, seconds = timed(lambda: ours(vectors))
    wanted = recall(found[checked])
    print(f"{len(vectors):,} vectors\nseealso {seconds:.1f} s, finding {wanted:.1%} of the exact top ten", flush=True)
    root, half = int(len(vectors) ** 0.5), vectors.shape[1] // 2
    codes = ("Flat", "SQ8", f"PQ{half}x4fs,RFlat", f"PQ{half // 2}x4fs,RFlat")
    for kind in [*(f"IVF{lists},{code}" for lists in (root, 2 * root) for code in codes), "HNSW16", "HNSW32,SQ8"]:
        index, building = timed(lambda kind=kind: built(vectors, kind))
        effort = EFFORTS[bisect_left(EFFORTS, wanted, hi=len(EFFORTS) - 1, key=partial(recall_at, index, kind))]
        share = recall_at(index, kind, effort)
        searching = timed(lambda index=index: index.search(vectors[rows], NEIGHBOURS + 1))[1] * len(vectors) / len(rows)
        ratio = (building + searching) / seconds
        print(f"{kind:24} {effort:4} {share:.1%} {building:5.1f} + {searching:5.1f} s, {ratio:.1f}x", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
