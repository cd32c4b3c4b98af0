"""The signals of a corpus by name."""

from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

from seealso.settings.ranking import BM25, RankingSettings, parse_ranker
from seealso.signals.authors import authors_signal
from seealso.signals.citations import Citations
from seealso.signals.coreading import CoReading
from seealso.signals.corpus import Corpus
from seealso.signals.embedding.model import Model
from seealso.signals.embeddings import Embeddings, paper_vectors
from seealso.signals.interface import LinkSource, Signal, Test
from seealso.signals.keyphrases import find_keyphrases, keyphrases_signal
from seealso.signals.links import Links
from seealso.signals.terms import bm25_signal, terms_signal
from seealso.signals.tokens import Tokens


class Signals:
    """Those that read the papers are made at once, so that none of them holds on to the corpus."""

    def __init__(self, corpus: Corpus, settings: RankingSettings, names: Collection[str]) -> None:
        self._switched_on = settings.signals
        self._made: dict[str, Signal] = {}
        if "embeddings" in names:
            self._made["embeddings"] = Embeddings(paper_vectors(corpus.papers, Model(settings.model)))
        tokens = corpus.tokens
        # Finding phrases takes one core and no lock, so work in Python goes on beside it.
        with ThreadPoolExecutor(1) as aside:
            links = aside.submit(lambda: corpus.links)
            authors = aside.submit(lambda: corpus.authorship) if "authors" in names else None
            # Before the terms are in memory, since finding keyphrases is the peak of a large build.
            self._made |= _keyphrases(tokens, settings, [name for name in names if name.startswith("keyphrases")])
            if "terms" in names:
                self._made["terms"] = terms_signal(corpus.tfidf)
            if BM25 in names:
                self._made[BM25] = bm25_signal(corpus.terms)
        self.links = links.result()
        if authors:
            self._made["authors"] = authors_signal(authors.result())

    def named(self, name: str) -> Signal:
        if name == "citations":
            return self._citations.signal
        return self._coreading.signal if name == "coreading" else self._made[name]

    def link_sources(self, links: Links) -> dict[str, LinkSource]:
        """Those that are switched on and that the corpus has, made from its own links or from a part of them."""
        whole, names = self.links, self._switched_on
        sources: dict[str, LinkSource] = {}
        if "citations" in names and whole.cites.nnz + whole.cites_outside.nnz:
            sources["citations"] = self._citations if links.cites is whole.cites else Citations(links)
        if "coreading" in names and len(whole.histories):
            same = links.histories is whole.histories
            sources["coreading"] = self._coreading if same else CoReading(links.histories, whole.cites.shape[0])
        return sources

    def reasons(self, names: Collection[str]) -> dict[str, Test]:
        tests: dict[str, Test] = {"authors": self.named("authors").score} if "authors" in names else {}
        for name, source in self.link_sources(self.links).items():
            tests |= source.reasons if name in names else {}
        return tests

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self.links)

    @cached_property
    def _coreading(self) -> CoReading:
        return CoReading(self.links.histories, self.links.cites.shape[0])


def _keyphrases(tokens: Tokens, settings: RankingSettings, names: list[str]) -> dict[str, Signal]:
    """A name may give its own lengths and count, as `keyphrases-words23-top10` does."""
    if not names:
        return {}
    found = find_keyphrases(tokens)
    return {
        ranker.name: keyphrases_signal(
            tokens,
            found,
            ranker.keyphrase_words or settings.keyphrase_words,
            ranker.keyphrase_count or settings.keyphrase_count,
        )
        for ranker in map(parse_ranker, names)
    }
