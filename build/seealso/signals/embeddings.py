"""`embeddings`: the cosine of sentence vectors."""

from collections.abc import Sequence

import numpy as np

from seealso.catalogue.paper import Paper
from seealso.compute.arrays import NONE, Floats, Ints, Mask
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from seealso.signals.embedding.model import Model
from seealso.signals.embedding.search import VectorIndex
from seealso.signals.embedding.store import embed
from seealso.signals.embedding.vectors import Vectors
from seealso.signals.interface import Proposer
from seealso.signals.parameters import EPSILON, VARIANCE_FLOOR, WHITENING
from seealso.signals.tokens import LONGEST_TEXT, prevailing_language

_PRIOR_PAPERS = 300
_SAMPLE = 30_000


class Embeddings:
    def __init__(self, vectors: Vectors) -> None:
        self.vectors = vectors
        self.known = vectors.known

    def proposer(self, targets: Mask) -> Proposer:
        return _VectorProposer(self.vectors, np.flatnonzero(targets & self.known))

    def score(self, rows: Ints, candidates: Ints) -> Floats:
        return np.maximum(self.vectors.cosines(self.vectors[rows], candidates), 0)


class _VectorProposer:
    def __init__(self, vectors: Vectors, members: Ints) -> None:
        self._vectors = vectors
        self._index = VectorIndex(vectors, members) if len(members) else None

    def __call__(self, rows: Ints, count: int) -> Ints:
        if self._index is None:
            return np.full((len(rows), count), NONE, np.int32)
        return self._index.search(self._vectors[rows], count)


def embeddings_signal(corpus: Corpus, settings: RankingSettings) -> Embeddings:
    return Embeddings(paper_vectors(corpus.papers, Model(settings.model)))


def text_to_embed(paper: Paper, usual: str, known: str | None) -> str:
    """A paper's text in the language that the model knows, or nothing: in another, its vectors mislead."""
    if known is None or (paper.language or usual) == known:
        parts = [paper.title, paper.abstract, "; ".join(paper.keywords)]
    else:
        parts = [paper.titles.get(known, ""), paper.abstracts.get(known, "")]
    return ". ".join(part for part in parts if part)[:LONGEST_TEXT]


def paper_vectors(papers: Sequence[Paper], model: Model) -> Vectors:
    """A paper that the model cannot read has none."""
    usual, known = prevailing_language(papers), model.language
    texts = [text_to_embed(paper, usual, known) for paper in papers]
    readable = np.array([bool(text) for text in texts], np.bool_)
    if not readable.any():
        return Vectors(np.zeros((len(papers), 1), np.int8), np.zeros(len(papers), np.float32))
    found = embed(model, [text for text in texts if text])
    names = np.array([known or paper.language or usual for paper in papers])
    languages = np.unique(names[readable], return_inverse=True)[1]
    centres, turn = _spreading(found, languages)
    places = np.cumsum(readable) - 1

    def spread(rows: Ints) -> Floats:
        vectors: Floats = (found[places[rows]] - centres[languages[places[rows]]]) @ turn * readable[rows, None]
        return vectors

    return Vectors.of(spread, len(papers))


def _spreading(vectors: Floats, languages: Ints) -> tuple[Floats, Floats]:
    """Each language's centre, and a partial whitening. Both fade out in a corpus too small to estimate them.

    They play down what the whole corpus, or all of one language, has in common, so that cosines tell papers apart.
    """
    step = len(vectors) // _SAMPLE + 1
    sample, spoken = vectors[::step].astype(np.float32), languages[::step]
    groups = (sample[spoken == language] for language in range(languages.max() + 1))
    centres = np.array([group.sum(axis=0) / (len(group) + _PRIOR_PAPERS) for group in groups])
    sample -= centres[spoken]
    variances, axes = np.linalg.eigh(sample.T @ sample)
    floor = variances.mean() * (VARIANCE_FLOOR + 10 * _PRIOR_PAPERS / len(vectors)) + EPSILON
    return centres, axes * (variances + floor) ** -WHITENING
