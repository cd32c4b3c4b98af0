"""Embed 1,000 papers with no cache, beside sentence-transformers and fastembed with the same model and token limit.

python -m tests.benchmarks.embedding_speed PEER_PYTHON MODEL PAPERS [BACK_END...]

PEER_PYTHON is the interpreter of an environment with `sentence-transformers[onnx,openvino]`, fastembed, datasets and
torch 2.9. Each back end runs at its best batch size, as one process and as one for each core, and the faster counts.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from seealso.compute.cache import cache_folder
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.store import embed
from seealso.signals.embeddings import text_to_embed
from tests.benchmarks import embedding_peers
from tests.benchmarks.measuring import read_papers, sample_rows, timed


def ours(model, texts):
    with tempfile.TemporaryDirectory() as os.environ["SEEALSO_CACHE"]:
        return timed(lambda: embed(model, texts))


def theirs(command, texts, back_end, core_sets):
    """The seconds and vectors of a process on each set of cores, started together once all have loaded."""
    with tempfile.TemporaryDirectory() as work:
        processes = []
        for number, cores in enumerate(core_sets):
            file = Path(work, f"{number}.json")
            file.write_text(json.dumps(sorted(texts, key=len)[number :: len(core_sets)]))
            arguments = [*command, file, back_end, *map(str, cores)]
            processes.append(subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
        for process in processes:
            next(line for line in process.stdout if line == "ready\n")
        for process in processes:
            print(file=process.stdin, flush=True)
        results = [json.loads(process.communicate()[0]) for process in processes]
    vectors = {text: vector for _, some in results for text, vector in some.items()}
    return max(seconds for seconds, _ in results), [vectors[text] for text in texts]


def main(peer_python, name, file, *back_ends):
    papers, model, cores = read_papers([file]), Model(name), sorted(os.sched_getaffinity(0))
    texts = list(dict.fromkeys(text_to_embed(papers[row], "en", None)[0] for row in sample_rows(len(papers), 1000)))
    model.embed(["Load the model."])
    folder, peer = cache_folder("peers") / Path(name).name, [peer_python, embedding_peers.__file__]
    if not (folder / "openvino/openvino_model_int8.xml").exists():
        (sample := folder.with_suffix(".json")).write_text(json.dumps(texts))
        subprocess.run([*peer, "export", name, folder, sample], check=True)
    print("back end, its texts a second, seealso's beside it, their ratio, and the mean cosine of their vectors")
    for back_end in back_ends or embedding_peers.BACK_ENDS:
        runs, own = [], []
        for core_sets in ([cores], [[core] for core in cores]):
            runs.append(theirs([*peer, "time", name, folder], texts, back_end, core_sets))
            own.append(ours(model, texts))
        (peer_seconds, peer_vectors), (vectors, seconds) = min(runs), min(own, key=lambda run: run[1])
        cosine = np.einsum("ij,ij->i", vectors.astype(float), peer_vectors).mean()
        rates = f"{len(texts) / peer_seconds:5.0f} {len(texts) / seconds:5.0f}"
        print(f"{back_end:26} {rates} {peer_seconds / seconds:5.2f}x {cosine:.3f}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
