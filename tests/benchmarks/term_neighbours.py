"""Fifty term neighbours for every paper, and a whole terms build, beside scikit-learn with sparse_dot_topn.

uv run --with sparse-dot-topn python -m tests.benchmarks.term_neighbours PAPERS...
"""

import os
import re
import sys
import tempfile

import numpy as np
import Stemmer
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sparse_dot_topn import sp_matmul_topn

from seealso.blend.scorers import BySignal
from seealso.compute.blocks import stacked
from seealso.compute.selection import top
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.terms import terms_signal
from tests.benchmarks.measuring import read_papers, run, sample_rows, share_of_top_ten, timed

NEIGHBOURS = 50


def ours(papers):
    corpus = Corpus(papers)
    signal = terms_signal(corpus, RankingSettings())
    scorer = BySignal(signal, signal.proposer(np.ones(len(papers), bool)), len(papers), 0)

    def best(rows):
        scored = scorer(rows, 1)
        return top(scored.candidates, scored.scores, NEIGHBOURS)

    return corpus.tfidf, stacked("neighbours", best, corpus.rows, 512)[0]


def peer_seconds(papers):
    """Indexing is timed whole, and querying on 5,000 papers, scaled up."""
    texts = [" ".join([paper.title, paper.abstract, *paper.keywords]) for paper in papers]
    stem, word = Stemmer.Stemmer("english").stemWords, re.compile(r"\w{2,}").findall

    def index():
        def analyse(text):
            return stem([token for token in word(text.lower()) if token not in ENGLISH_STOP_WORDS])

        matrix = TfidfVectorizer(analyzer=analyse, min_df=2, sublinear_tf=True, dtype=np.float32).fit_transform(texts)
        return matrix, matrix.T.tocsr()

    (matrix, postings), indexing = timed(index)
    rows = sample_rows(len(texts), 5000)
    _, querying = timed(lambda: sp_matmul_topn(matrix[rows], postings, NEIGHBOURS, n_threads=os.cpu_count()))
    return indexing + querying * len(texts) / len(rows)


def main(files):
    with tempfile.TemporaryDirectory() as out:
        whole, memory, _ = run("build", *files, "--signals", "terms", "--out", out)
    papers = read_papers(files)
    ours(papers[:2000])  # Loads the compiled kernels.
    (matrix, found), seconds = timed(lambda: ours(papers))
    rows, postings = sample_rows(len(papers)), matrix.T.tocsr()
    share = share_of_top_ten(lambda some: (matrix[some] @ postings).toarray(), rows, found[rows])
    peer = peer_seconds(papers)
    print(f"{len(papers):,} papers\npeer's neighbours {peer:.1f} s")
    print(f"our neighbours    {seconds:.1f} s, {peer / seconds:.1f}x, finding {share:.1%} of the exact top ten")
    print(f"our whole build   {whole:.1f} s, {peer / whole:.1f}x, {memory:.1f} GB")


if __name__ == "__main__":
    main(sys.argv[1:])
