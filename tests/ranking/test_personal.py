"""The shelf."""

from seealso.ranking.personal import RECENT_VIEWS, rank
from tests.support.ranking import key, letters, neighbourhoods


def ranked(views, lists, fields=None, strong=99, hidden="", **options):
    found = neighbourhoods(lists, fields, strong)
    items = rank([key(view) for view in views], found, 10, hidden=set(map(key, hidden)), **options)
    return letters(item.key for item in items)


def test_one_view_gives_the_papers_own_list():
    assert ranked("a", {"a": {"x": 1.0, "y": 0.99}}, {"a": 1, "y": 1}) == "xy"


def test_lists_add_up_and_recent_views_weigh_more():
    lists = {"a": {"x": 1.0, "z": 0.6}, "b": {"y": 1.0, "z": 0.6}}
    assert (ranked("ab", lists), ranked("ba", lists)) == ("zyx", "zxy")


def test_it_leans_to_the_readers_field_or_keeps_to_it():
    lists, fields = {"a": {}, "b": {"x": 1.0, "y": 0.97}}, {"a": 1, "b": 1, "x": 2, "y": 1}
    assert ranked("ab", lists, fields) == "yx"
    assert ranked("ab", lists, fields, only_field=True) == "y"


def test_what_was_seen_or_hidden_is_left_out_even_if_seen_long_ago():
    views = "x" + "bcdefgh"[:RECENT_VIEWS] + "a"
    assert ranked(views, {"x": {"w": 9.0}, "a": {"x": 1.0, "y": 0.9, "z": 0.8}}, hidden="y") == "z"


def test_weak_neighbours_only_fill():
    lists = {"a": {"x": 1.0, "y": 0.5}}
    assert (ranked("a", lists, strong=1), ranked("a", lists, strong=1, fill=True)) == ("x", "xy")


def test_a_reloaded_page_counts_once():
    assert ranked("aaab", {"a": {"x": 1.0}, "b": {"y": 1.0}}) == "yx"


def test_the_latest_view_is_not_treated_as_a_page():
    history = dict.fromkeys("stu", 1.0)
    assert ranked("abc", {"a": history, "b": history, "c": {"x": 0.5, "y": 0.4}}) == "stuxy"
