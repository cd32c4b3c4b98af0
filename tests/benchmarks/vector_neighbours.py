"""Every paper's nearest embeddings, beside an exact faiss search.

uv run --with faiss-cpu python -m tests.benchmarks.vector_neighbours PAPERS...
"""

import sys

import faiss
import numpy as np

from seealso.blend.scorers import BySignal
from seealso.compute.blocks import stacked
from seealso.compute.selection import top
from seealso.settings.ranking import RankingSettings
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.vectors import Vectors
from seealso.signals.embeddings import Embeddings, paper_vectors
from tests.benchmarks.measuring import read_papers, sample_rows, share_of_top_ten, timed

NEIGHBOURS = 50


def ours(vectors):
    signal = Embeddings(Vectors.of(vectors.__getitem__, len(vectors)))
    scorer = BySignal(signal, signal.proposer(signal.known), len(vectors), 0)

    def best(rows):
        scored = scorer(rows)
        return top(scored.candidates, scored.scores, NEIGHBOURS)

    return stacked("neighbours", best, np.arange(len(vectors), dtype=np.int32), 2048)[0]


def main(files):
    vectors = paper_vectors(read_papers(files), Model(RankingSettings().model))
    vectors = vectors[np.flatnonzero(vectors.known)]
    ours(vectors[:2000])  # Loads the compiled kernels.
    found, seconds = timed(lambda: ours(vectors))
    rows = sample_rows(len(vectors), 8192)
    share = share_of_top_ten(lambda some: vectors[some] @ vectors.T, rows[::4], found[rows[::4]])
    index = faiss.IndexFlatIP(vectors.shape[1])
    index.add(vectors)
    peer = timed(lambda: index.search(vectors[rows], NEIGHBOURS))[1] * len(vectors) / len(rows)
    print(f"{len(vectors):,} vectors\nexact faiss {peer:.1f} s (scaled up from {len(rows):,} queries)")
    print(f"seealso     {seconds:.1f} s, {peer / seconds:.1f}x, finding {share:.1%} of the exact top ten")


if __name__ == "__main__":
    main(sys.argv[1:])
