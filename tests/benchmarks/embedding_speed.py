"""Embed 2,000 papers with no cache, beside sentence-transformers with the same model.

python -m tests.benchmarks.embedding_speed PEER_PYTHON PAPERS...

PEER_PYTHON is the interpreter of an environment with sentence-transformers, which needs an older `tokenizers`.
"""

import json
import os
import subprocess
import sys
import tempfile

import numpy as np

from seealso.settings.ranking import RankingSettings
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.store import embed
from seealso.signals.embeddings import text_to_embed
from tests.benchmarks.measuring import read_papers, sample_rows, timed

PEER = """
import json, sys, time
from sentence_transformers import SentenceTransformer
texts, model = json.load(sys.stdin), SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2", device="cpu")
model.encode(["Load the model."])
start = time.perf_counter()
vectors = model.encode(texts, normalize_embeddings=True)
json.dump([time.perf_counter() - start, vectors.tolist()], sys.stdout)
"""


def main(peer_python, *files):
    papers = read_papers(files)
    texts = list(dict.fromkeys(text_to_embed(papers[row], "en", None) for row in sample_rows(len(papers))))
    model = Model(RankingSettings().model)
    model.embed(["Load the model."])
    with tempfile.TemporaryDirectory() as os.environ["SEEALSO_CACHE"]:
        vectors, seconds = timed(lambda: embed(model, texts))
    peer_seconds, theirs = json.loads(
        subprocess.check_output([peer_python, "-c", PEER], input=json.dumps(texts).encode())
    )
    print(f"sentence-transformers {len(texts) / peer_seconds:.0f} texts a second")
    print(f"seealso               {len(texts) / seconds:.0f}, {peer_seconds / seconds:.1f}x")
    print(f"mean cosine between the two {np.einsum('ij,ij->i', vectors, theirs).mean():.3f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
