"""One known-answer suite that every ranker passes."""

import numpy as np
import pytest
from msgspec.structs import replace

from seealso.compute.sparse import from_pairs
from seealso.settings.signals import SIGNAL_TABLE, SignalRow
from seealso.signals.interface import SparseSignal
from tests.support.corpora import NO_MODEL, Shown, as_papers, filler, topical
from tests.support.models import write_model

RANKERS = [
    "blend",
    "terms",
    "bm25",
    "keyphrases",
    "keyphrases-words1-top5",
    "embeddings",
    "authors",
    "citations",
    "coreading",
]


@pytest.fixture(scope="module", params=RANKERS)
def shown(request, tmp_path_factory):
    records = topical(6, 12)
    meanings = [{word for r in records[12 * n : 12 * n + 12] for word in r["title"].split()[:5]} for n in range(6)]
    model = write_model(tmp_path_factory.mktemp("model"), [sorted(words) for words in meanings])
    histories = [[f"t{topic}-{n}" for n in range(12)] for topic in range(6) for _ in range(3)]
    return request.param, Shown(as_papers(records), histories, request.param, (*NO_MODEL, "embeddings"), model=model)


def test_the_best_neighbour_is_of_the_same_topic(shown):
    _, lists = shown
    assert all(lists[name][0].split("-")[0] == name.split("-")[0] for name in lists.names)


def test_no_list_has_its_own_paper_or_a_repeat(shown):
    _, lists = shown
    for name in lists.names:
        listed = [name, *lists.everything(name)]
        assert len(set(listed)) == len(listed)


def test_shown_neighbours_come_best_first(shown):
    _, lists = shown
    for scores, strong in zip(lists.lists.scores, lists.lists.strong, strict=True):
        assert (np.diff(scores[strong]) <= 0).all()


def test_a_small_pool_is_searched_on_its_own(shown):
    ranker, lists = shown
    targets = np.arange(72) % 2 == 0
    found = lists.rankers.lists(ranker, targets, np.flatnonzero(targets).astype(np.int32)).neighbours
    assert targets[found[found >= 0]].all()
    assert (found[:, 0] >= 0).all()


def test_a_row_of_the_table_is_all_that_the_blend_knows_of_a_signal(monkeypatch):
    def same_year(corpus, _):
        years = corpus.years.astype(int)
        return SparseSignal(from_pairs(corpus.rows, years, (len(years), 3000)), budget=100)

    monkeypatch.setattr("seealso.signals.terms.same_year", same_year, raising=False)
    monkeypatch.setitem(SIGNAL_TABLE, "keyphrases", SignalRow("terms:same_year", "words", 5, 0.5, 1))
    papers = [replace(one, year=2000 + n // 2) for n, one in enumerate(filler(8))]
    assert Shown(papers, signals=("terms", "keyphrases"))["filler2"] == ["filler3"]
