import pickle
import weakref

import numpy as np
import pytest

from seealso.blend.rankers import Rankers
from seealso.settings.ranking import RankingSettings
from seealso.signals.corpus import Corpus
from tests.support.corpora import NO_MODEL, Shown, as_papers, filler, paper, topical

TIDES = "Tidal flooding of salt marshes"
LONG = "Salt marshes flood twice a day, and this study follows what that does to their plants. " * 3


def shown_with(*others, **options):
    return Shown([paper("a", TIDES, authors=("Ann Lee",)), *others, *filler()], **options)


def test_a_paper_with_nothing_related_gets_no_filler():
    faint = paper("faint", "Notes", abstract=" ".join(one.title for one in filler()) + " salt")
    shown = shown_with(paper("b", "Salt marshes under tidal stress"), faint)
    assert (shown["a"], shown.everything("a")) == (["b"], ["b", "faint"])


def test_a_reason_quotes_phrases_that_both_papers_have():
    shown = shown_with(paper("b", "Tidal floods and a salt marsh in Wales"))
    name, *phrases = shown.reason("a", "b")
    assert (name, {phrase.lower() for phrase in phrases}) == ("phrases", {"tidal flooding", "salt marshes"})


def test_a_shared_author_is_a_reason_but_not_enough_alone():
    shown = shown_with(paper("b", "Marshes", authors=("Lee, A.",)), paper("c", "Baroque opera", authors=("Ann Lee",)))
    assert (shown["a"], shown.reason("a", "b")) == (["b"], ["authors"])


@pytest.mark.parametrize(
    "title", [TIDES.upper() + ".", f"{TIDES} (Extended Abstract)", f"{TIDES} [preprint]", f"{TIDES}, 2nd ed."]
)
def test_versions_of_one_paper_never_list_each_other_and_appear_once(title):
    shown = shown_with(paper("again", title, authors=("Lee, Ann",)), paper("b", "Salt marshes under tidal stress"))
    assert shown.everything("a") == shown.everything("again") == ["b"]
    assert len(shown.everything("b")) == 1


def test_a_retitled_version_is_known_by_its_abstract():
    papers = [
        paper(name, title, abstract=LONG, authors=("Ann Lee",)) for name, title in (("a", TIDES), ("b", "Marsh plants"))
    ]
    assert Shown(papers + filler()).everything("a") == []


def test_other_authors_work_of_the_same_title_is_listed():
    assert shown_with(paper("b", TIDES, authors=("Bo Chen",)))["a"] == ["b"]


@pytest.mark.parametrize(
    "title", [f"Erratum: {TIDES}", f"Correction to: {TIDES}", f"Düzeltme: {TIDES}", f"{TIDES} – CORRIGENDUM"]
)
def test_a_notice_leads_to_its_paper_and_is_on_no_list(title):
    shown = shown_with(paper("notice", title))
    assert (shown["a"], shown["notice"]) == ([], ["a"])


def test_research_on_correction_is_not_a_notice():
    assert shown_with(paper("b", "Correction of tidal flooding records"))["a"] == ["b"]


@pytest.mark.parametrize(
    "title", ["Front Matter", "Author Index: Volume 12", "Editorial Board", "İçindekiler", "Table des matières"]
)
def test_front_matter_has_no_list_and_is_on_none(title):
    shown = Shown([paper("a", title), paper("b", title), paper("c", f"A study of the {title} in novels"), *filler()])
    assert shown.everything("a") == shown.everything("c") == []


def test_slides_are_demoted_unless_the_ranker_says_not():
    others = (
        paper("slides", "Tidal flooding of salt marshes today", type="slides"),
        paper("b", "Flooding of salt marshes"),
    )
    assert shown_with(*others)["a"] == ["b", "slides"]
    assert shown_with(*others, ranker="blend-noboost")["a"] == ["slides", "b"]


def test_rankers_hold_neither_the_papers_nor_their_words():
    corpus = Corpus(as_papers(topical(4, 8)))
    rankers = Rankers(corpus, RankingSettings(signals=NO_MODEL), ["blend", "bm25", "keyphrases-top5"])
    held = [weakref.ref(part) for part in (corpus, corpus.tokens, corpus.terms)]
    abstract, rows = corpus.papers[0].abstract, corpus.rows
    del corpus

    assert [part() for part in held] == [None] * 3
    assert abstract.encode() not in pickle.dumps(rankers)
    assert (rankers.lists("blend", np.ones(len(rows), bool), rows).neighbours[:, 0] >= 0).all()
