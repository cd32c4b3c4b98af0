"""The service's own readings reorder related papers, and can do nothing else."""

from random import Random

import numpy as np
import polars as pl
import pytest

from seealso.blend.rankers import Rankers
from seealso.ranking.personal import rank
from seealso.release.neighbourhood import REASONS, Neighbour, Neighbourhood
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from tests.support.corpora import NO_MODEL, as_papers, filler, paper, readings, topical

RANKERS = ("blend", "blend-noboost", "coreading", "terms", "citations", "field-filter")
FEW = [paper("a", "Tidal flooding of salt marshes"), paper("b", "Salt marshes under tidal stress"), *filler()]


def lists_of(papers, loans=(), forged=(), ranker="blend"):
    frames = [readings(loans).with_columns(trusted=True), readings(forged).with_columns(trusted=False)]
    corpus = Corpus(papers, pl.concat(frames))
    rankers = Rankers(corpus, RankingSettings(signals=NO_MODEL), [ranker])
    return rankers.lists(ranker, np.ones(len(papers), bool), corpus.rows)


def shown(lists, views, **options):
    """By the code that ranks static and personal lists."""

    def neighbourhood(row):
        pairs = zip(lists.neighbours[row].tolist(), lists.scores[row].tolist(), strict=True)
        neighbours = [Neighbour(other.to_bytes(8), score, 0, 0, 0) for other, score in pairs if other >= 0]
        return Neighbourhood(neighbours, int(lists.strong[row].sum()), 0, "", [])

    found = {f"{row:016x}": neighbourhood(row) for row in views}
    return [int(item.key, 16) for item in rank(list(found), found, 10, **options)]


@pytest.mark.parametrize("ranker", RANKERS)
def test_forged_readers_change_only_the_order_of_strong_neighbours(ranker):
    records, random = topical(6, 12), Random(0)
    names = [record["id"] for record in records]
    loans = [random.sample(names[start : start + 12], 5) for start in range(0, 72, 12) for _ in range(15)]
    forged = [random.sample(names, 30) for _ in range(300)] + [["t0-0", "t5-0"]] * 2000
    before, after = (lists_of(as_papers(records), loans, some, ranker) for some in ((), forged))

    assert np.array_equal(before.scores, after.scores)
    assert np.array_equal(before.strong, after.strong)
    assert np.array_equal(before.neighbours[~before.strong], after.neighbours[~after.strong])
    assert np.array_equal(np.sort(before.neighbours), np.sort(after.neighbours))
    assert np.array_equal(before.neighbours, after.neighbours) == (not ranker.startswith(("blend", "coreading")))


@pytest.mark.parametrize("fill", [False, True])
@pytest.mark.parametrize("views", [[0], [1, 0], [5, 0], [2]])
def test_a_short_list_gains_no_stranger(views, fill):
    forged = [["a", "b", "filler0", "filler3"]] * 1000

    assert shown(lists_of(FEW, forged=forged), views, fill=fill) == shown(lists_of(FEW), views, fill=fill)


def test_loans_are_trusted_but_forged_readers_do_not_make_up_their_number():
    pair = ["a", "filler0"]

    assert 2 in shown(lists_of(FEW, loans=[pair] * 3), [0])
    assert shown(lists_of(FEW, loans=[pair] * 2, forged=[pair] * 50), [0]) == [1]


def test_three_readers_move_a_related_paper_up_and_give_its_reason():
    records = topical(3, 12)
    papers = as_papers([record | {"references": []} for record in records])
    before = shown(lists_of(papers), [0])
    pair = [records[0]["id"], records[before[6]]["id"]]
    after = lists_of(papers, forged=[pair] * 3)
    place = shown(after, [0]).index(before[6])

    assert place < 6
    assert REASONS[after.reasons[0, place]] == "coread"
    assert shown(lists_of(papers, forged=[pair] * 2), [0]) == before


def test_readings_of_papers_that_have_gone_are_ignored():
    assert shown(lists_of(FEW, forged=[["gone", "too"]] * 3), [0]) == [1]
