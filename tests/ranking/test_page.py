"""An item page's list. The page is `p`."""

from string import ascii_lowercase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seealso.ranking.page import rank_for_page
from seealso.release.neighbourhood import REASONS
from tests.support.ranking import key, letters, neighbourhoods

PAGE = {"v": 1.0, "w": 0.9, "x": 0.8}
ELSEWHERE = dict.fromkeys("hijkl", 50.0)


def items(history, lists, count=5, *, papers=5000, strong=99, reasons=None, hidden="", **options):
    found = neighbourhoods(lists, strong=strong, reasons=reasons)
    views, hidden = list(map(key, history)), set(map(key, hidden))
    return rank_for_page(key("p"), views, found, count, papers=papers, hidden=hidden, **options)


def ranked(*arguments, **options):
    """With another interest in capitals."""
    found = items(*arguments, **options)
    return "".join(letters([item.key]).upper() if item.other_interest else letters([item.key]) for item in found)


def test_with_no_history_it_is_the_papers_own_list():
    assert ranked("", {"p": PAGE}) == ranked("pp", {"p": PAGE}) == "vwx"
    assert (ranked("", {"p": PAGE}, strong=1), ranked("", {"p": PAGE}, strong=1, fill=True)) == ("v", "vwx")


@pytest.mark.parametrize("fill", [False, True])
def test_another_interest_gets_the_last_place_if_it_is_free(fill):
    lists = {"p": PAGE, "a": ELSEWHERE, "b": ELSEWHERE, "c": ELSEWHERE}
    assert (ranked("abc", lists, 5, fill=fill), ranked("abc", lists, 3, fill=fill)) == ("vwxH", "vwx")
    assert ranked("abc", lists, hidden="hv", fill=fill) == "wxI"


@pytest.mark.parametrize("page", [{}, {"p": {}}, {"p": {"a": 1.0}}], ids=["no list", "empty list", "all viewed"])
def test_history_does_not_fill_an_empty_list(page):
    assert ranked("a", {"a": ELSEWHERE} | page, fill=True) == ""


def test_a_view_with_no_list_is_passed_over():
    assert ranked("ab", {"p": PAGE, "b": {}}) == "vwx"


def test_a_related_view_reorders_the_pages_neighbours_which_keep_the_pages_reason():
    reasons = {"p": REASONS.index("cites"), "a": REASONS.index("authors")}
    found = items("a", {"p": PAGE, "a": {"x": 9.0}}, reasons=reasons)

    assert letters(item.key for item in found) == "xvw"
    assert {(item.source, *item.reason) for item in found} == {(key("p"), "cites")}


def test_a_related_views_neighbours_never_lead_nor_outnumber_the_pages():
    lists = {"p": PAGE, "a": ELSEWHERE | {"p": 1.0}}

    assert ranked("a", lists, 10) == "vhwix"
    assert letters(item.source for item in items("a", lists)) == "papap"


def test_agreement_among_weak_neighbours_alone_is_no_relation():
    lists = {"p": PAGE, "a": {"h": 9.0, "i": 9.0, "x": 9.0}}
    assert ranked("a", lists, strong=2) == "vwH"


def test_in_a_small_corpus_lists_that_hold_the_same_papers_need_not_be_related():
    everything = "defghijklmnoqrstuvwxyz"
    page = {name: 1 / place for place, name in enumerate(everything, 1)}
    opposite = {name: 1 / place for place, name in enumerate(reversed(everything), 1)}

    assert ranked("a", {"p": page, "a": opposite}, papers=24, fill=True) == "defgh"
    assert "z" in ranked("a", {"p": page, "a": opposite}, papers=5000, fill=True)


PAPERS = st.sampled_from(ascii_lowercase)
LISTS = st.dictionaries(st.sampled_from("abcp"), st.dictionaries(PAPERS, st.integers(0, 99).map(float)), min_size=2)


@settings(derandomize=True, deadline=None)
@given(st.text("abcp"), LISTS, st.integers(1, 10), st.integers(0, 9), st.sampled_from([0, 26, 10**6]), st.booleans())
def test_the_page_leads_any_history_at_any_scale_of_scores(history, lists, count, strong, papers, fill):
    options = {"strong": strong, "papers": papers, "fill": fill}
    found = items(history, lists, count, **options)
    main = [item for item in found if not item.other_interest]
    own = [item.source == key("p") for item in main]
    scaled = {name: {other: score * 1024 for other, score in scores.items()} for name, scores in lists.items()}

    assert len({item.key for item in found} - {*map(key, f"{history}p")}) == len(found) <= count
    assert main in (found, found[:-1] or None)
    assert all(2 * sum(own[:places]) >= places for places in range(len(own) + 1))
    assert ranked(history, scaled, count, **options) == ranked(history, lists, count, **options)
