"""A build with all signals and cached embeddings, and how much of the exact top ten its searches find.

python -m tests.benchmarks.large_build PAPERS FOLDER [OPTIONS OF seealso build, such as --readings FILE]

Embedding a million texts takes 40 minutes, so a stand-in model fills the cache: the mean of the default model's own
word vectors, of the same width. The release is left in FOLDER/out.
"""

import os
import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import onnx
from huggingface_hub import hf_hub_download

from seealso.blend.scorers import BySignal
from seealso.compute.cache import cache_folder
from seealso.compute.selection import top
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.embeddings import embeddings_signal
from seealso.signals.interface import SparseSignal
from seealso.signals.terms import postings_budget
from tests.benchmarks.measuring import read_papers, run, sample_rows, share_of_top_ten
from tests.support.models import write_weights


def write_stand_in(folder):
    name = "Xenova/all-MiniLM-L6-v2"
    weights = onnx.load(hf_hub_download(name, "onnx/model.onnx")).graph.initializer
    folder.mkdir(exist_ok=True)
    write_weights(folder, next(onnx.numpy_helper.to_array(one) for one in weights if "word_embeddings" in one.name))
    shutil.copyfile(hf_hub_download(name, "tokenizer.json"), folder / "tokenizer.json")


def share_found(signal, exact_scores, papers, rows):
    scored = BySignal(signal, signal.proposer(np.ones(papers, bool)), papers, 0)(rows, 1)
    return share_of_top_ten(exact_scores, rows, top(scored.candidates, scored.scores, 10)[0])


def fill_cache_and_measure(file, model):
    papers = read_papers([file])
    signal = embeddings_signal(Corpus(papers), RankingSettings(model=model))
    vectors = signal.vectors
    rows, dense = sample_rows(len(papers), 300), vectors[:]
    by_vectors = share_found(signal, lambda some: dense[some] @ dense.T, len(papers), rows[vectors.known[rows]])
    matrix = Corpus(papers).tfidf
    postings = matrix.T.tocsr()
    by_terms = share_found(
        SparseSignal(matrix, budget=postings_budget(matrix)),
        lambda some: (matrix[some] @ postings).toarray(),
        len(papers),
        rows,
    )
    print(f"of the exact top ten, terms find {by_terms:.1%} and embeddings {by_vectors:.1%}", flush=True)


def main(file, name, *options):
    folder = Path(name)
    shutil.copytree(cache_folder("kernels"), folder / "cache" / "kernels", dirs_exist_ok=True)
    os.environ["SEEALSO_CACHE"] = str(folder / "cache")
    write_stand_in(folder / "model")
    # In a process of its own, since a child's peak memory starts from its parent's.
    with ProcessPoolExecutor(1, get_context("spawn")) as apart:
        apart.submit(fill_cache_and_measure, file, str(folder / "model")).result()
    seconds, memory, messages = run("build", file, "--model", folder / "model", "--out", folder / "out", *options)
    print(*messages.splitlines()[-5:], f"{seconds / 60:.1f} minutes, {memory:.1f} GB", sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
