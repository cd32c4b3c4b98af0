"""Make named rankers' lists for a corpus, preparing each signal once."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from seealso.blend.content import PROPOSALS, Content
from seealso.blend.evidence import Evidence, Graph
from seealso.blend.learning import Learned, fair_to_recent_work, learn
from seealso.blend.lists import ListMaker, Lists
from seealso.blend.reasons import Reasons
from seealso.blend.scored import STRONG, Scorer
from seealso.blend.scorers import ByContent, ByEvidence, BySignal
from seealso.blend.shared_phrases import SharedPhrases
from seealso.catalogue.screening import screen
from seealso.compute.arrays import Ints, Mask
from seealso.ranking.lists import FIELD_FILTER
from seealso.release.manifest import DEFAULT_RANKER
from seealso.settings.ranking import BM25, RankingSettings, parse_ranker
from seealso.signals.coreading import CoReading
from seealso.signals.corpus import Corpus
from seealso.signals.links import Links
from seealso.signals.registry import Signals

_TYPE_BOOSTS = {"slides": 0.5}


class Rankers:
    """All that needs the papers or their words is done on creation. A large build can then free both."""

    def __init__(self, corpus: Corpus, settings: RankingSettings, names: Collection[str]) -> None:
        self.notes = [f"signals  {', '.join(settings.signals)}"]  # For the build's summary.
        self._subjectless, self._listable, self._works = screen(corpus.papers)
        self._boosts = np.array([_TYPE_BOOSTS.get(paper.type, 1) for paper in corpus.papers], np.float32)
        self._parts = {name: signals_of(name, settings) for name in names}
        self._signals = Signals(corpus, settings, {part for parts in self._parts.values() for part in parts})
        self._phrases = SharedPhrases(corpus)
        untrusted = corpus.untrusted if any("coreading" in parts for parts in self._parts.values()) else None
        self._untrusted = CoReading(untrusted, len(corpus.rows)).reasons["coread"] if untrusted else None
        self._graphs: dict[str, Graph] = {}  # Of the sources with no link hidden.
        if any(len(parts) > 1 for parts in self._parts.values()):
            by_content = {name: self._signals.named(name) for name in PROPOSALS if name in settings.signals}
            self._content = Content(corpus, by_content, self._listable)

    def lists(self, name: str, targets: Mask, rows: Ints) -> Lists:
        """Lists for the given rows, in order, of neighbours among the targets."""
        scorer = self._scorer(self._parts[name], targets & self._listable, rows)
        reasons = Reasons(self._phrases, self._signals.reasons(self._parts[name]))
        boosts = self._boosts if parse_ranker(name).type_boost else np.ones_like(self._boosts)
        order = scorer.nearest.tour(rows, len(targets)) if isinstance(scorer, ByEvidence) else None
        untrusted = self._untrusted if "coreading" in self._parts[name] else None
        return ListMaker(scorer, reasons, self._works, boosts, self._subjectless, untrusted).lists(rows, order)

    def _scorer(self, parts: tuple[str, ...], targets: Mask, rows: Ints) -> Scorer:
        if len(parts) == 1:
            signal = self._signals.named(parts[0])
            return BySignal(signal, signal.proposer(targets), len(targets), STRONG[parse_ranker(parts[0]).method])
        nearest = self._content.nearest(targets, rows)
        self._content.circles  # noqa: B018 - prepared once, before the blocks share it.
        if not self._signals.link_sources(self._signals.links):
            return ByContent(self._content, nearest)
        learned = self._learned  # First, so that its lessons are out of memory before the whole evidence is in.
        return ByEvidence(self._evidence_from(self._signals.links), nearest, targets, learned)

    def _evidence_from(self, links: Links) -> Evidence:
        """A lesson hides links of one kind, so the graph of the other kind is made only once."""
        whole, graphs = self._signals.link_sources(self._signals.links), {}
        for name, source in self._signals.link_sources(links).items():
            if source is whole[name] and name not in self._graphs:
                self._graphs[name] = Graph(self._content, source)
            graphs[name] = self._graphs[name] if source is whole[name] else Graph(self._content, source)
        return Evidence(self._content, graphs)

    @cached_property
    def _learned(self) -> Learned | None:
        links = self._signals.links
        learned, outcome = learn(links, self._signals.link_sources(links), self._evidence_from, self._listable)
        self.notes.append(f"blend    {outcome}")
        return learned and fair_to_recent_work(learned, self._evidence_from(links), self._listable)


def signals_of(name: str, settings: RankingSettings) -> tuple[str, ...]:
    """The signals that a ranker uses."""
    ranker = parse_ranker(name)
    return {DEFAULT_RANKER: settings.signals, FIELD_FILTER: (BM25,)}.get(ranker.method, (ranker.name,))
