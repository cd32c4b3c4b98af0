"""The field classifier beside TF-IDF + LinearSVC, on papers whose subjects are hidden.

    python -m tests.benchmarks.fields PAPERS_FILE...

The truth is the field that a paper's subjects name. An answer of "unknown" counts as wrong.
"""

import sys
import time
from collections import defaultdict

import numpy as np
from msgspec.structs import replace
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.svm import LinearSVC

from seealso.catalogue.classifiers.field import classify_fields
from seealso.catalogue.classifiers.labels import subject_fields
from seealso.signals.corpus import Corpus
from tests.benchmarks.measuring import read_papers

FOLDS = 5


def compare(papers):
    """The truth, and by method the predictions and the CPU seconds of one fold, tokenising aside."""
    truth = subject_fields(papers)
    labelled = np.flatnonzero(truth)
    features = Corpus(papers).tfidf
    texts = [" ".join([paper.title, *paper.keywords, paper.abstract]) for paper in papers]
    words = TfidfVectorizer(sublinear_tf=True, min_df=2).fit_transform(texts)
    pairs = TfidfVectorizer(sublinear_tf=True, min_df=2, ngram_range=(1, 2), stop_words="english").fit_transform(texts)
    predicted, seconds = defaultdict(lambda: np.zeros_like(truth)), {}

    def run(method, rows, classify, *arguments):
        start = time.process_time()
        predicted[method][rows] = classify(*arguments)[rows]
        seconds[method] = time.process_time() - start

    def peer(matrix, known):
        return LinearSVC(random_state=0).fit(matrix[known], truth[known]).predict(matrix)

    for known, hidden in KFold(FOLDS, shuffle=True, random_state=0).split(labelled):
        known, hidden = labelled[known], labelled[hidden]
        shown = list(papers)
        for row in hidden:
            shown[row] = replace(papers[row], subjects=())
        run("LinearSVC, words", hidden, peer, words, known)
        run("LinearSVC, words and pairs", hidden, peer, pairs, known)
        run("seealso", hidden, classify_fields, shown, features)
        run("seealso, venues hidden", hidden, classify_fields, [replace(paper, venue="") for paper in shown], features)
    bare = [replace(paper, subjects=(), venue="", keywords=()) for paper in papers]
    run("seealso, no labels at all", labelled, classify_fields, bare, features)
    return truth[labelled], {method: (found[labelled], seconds[method]) for method, found in predicted.items()}


if __name__ == "__main__":
    for file in sys.argv[1:]:
        truth, results = compare(read_papers([file]))
        print(f"{file}: {len(truth)} labelled papers in {len(set(truth))} fields")
        print(f"{'':28} accuracy  macro F1  answered  right when answered  CPU s")
        for method, (found, seconds) in results.items():
            right, answered = found == truth, found > 0
            macro = f1_score(truth, found, labels=np.unique(truth), average="macro")
            figures = f"{right.mean():8.4f} {macro:9.3f} {answered.mean():9.3f} {right[answered].mean():20.3f}"
            print(f"{method:28} {figures} {seconds:6.2f}", flush=True)
