"""Pools: the sets of papers that sites' lists may draw on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from seealso.blend.rankers import Taste
from seealso.catalogue.paper import Paper
from seealso.compute.arrays import Mask
from seealso.release.manifest import Scope
from seealso.settings.project import Settings, SiteSettings
from seealso.signals.corpus import Corpus


@dataclass
class Pool:
    """The papers that a list may draw on. Each has its own neighbours: a small site has few in a consortium's."""

    ranker: str
    taste: Taste
    targets: Mask
    hosts: Mask  # The papers whose pages show its lists.
    users: list[tuple[SiteSettings, Scope]] = field(default_factory=list)


def members(papers: Sequence[Paper], sites: set[str], excluded_sets: frozenset[str] = frozenset()) -> Mask:
    held = (
        any(copy.site in sites and excluded_sets.isdisjoint(copy.sets) for copy in paper.copies) for paper in papers
    )
    return np.fromiter(held, np.bool_, len(papers))


def find_pools(corpus: Corpus, settings: Settings, own: dict[str, Mask]) -> list[Pool]:
    papers = corpus.papers
    pools: dict[tuple[str, Taste, bytes], Pool] = {}
    for site in settings.sites:
        taste = Taste(site.strictness, site.languages)
        for scope in site.scopes:
            names = {site.name} if scope == "own" else set(own) - set(site.exclude_sites)
            if site.exclude_sets:
                targets = members(papers, names, frozenset(site.exclude_sets))
            else:
                targets = np.any([np.zeros(len(papers), np.bool_), *(own[name] for name in names)], axis=0)
            if site.only_languages:
                targets &= np.isin(corpus.languages, site.languages)
            for ranker in site.rankers:
                pool = pools.setdefault(
                    (ranker, taste, targets.tobytes()), Pool(ranker, taste, targets, own[site.name])
                )
                pool.hosts = pool.hosts | own[site.name]
                pool.users.append((site, scope))
    return list(pools.values())
