"""Clicks and feedback."""

import secrets

import pytest

from seealso.events.dynamodb import profiles
from tests.support.consortium import RECORDS
from tests.support.service import DAY, keys_of


def of_kind(world, kind):
    return [event for event in world.stack.events() if event.kind == kind]


def test_a_click_repeats_its_list_and_a_replay_counts_once(world):
    browser = world.browser()
    browser.view("heat-01")
    shown = world.static("heat-01", "a")
    target = next(key for key in shown if "b" in world.release.cards([key])[key]["links"])
    first_time = world.clock.now
    for _ in range(3):
        assert browser.post("click", view=browser.last_view, target=target).status_code == 204
        world.clock.now += DAY

    [click] = of_kind(world, "click")
    assert (click.view, click.target, click.target_site, click.time) == (browser.last_view, target, "b", first_time)
    assert (list(click.shown), click.ranker, click.reader) == (shown, "blend", None)


def test_a_click_needs_a_list_that_exists(world):
    browser = world.browser()
    shown = world.static("heat-01", "a")
    stranger = world.release.resolve(RECORDS[100]["id"])
    browser.view("heat-01", shown=[*shown[:3], "0" * 16])
    view = browser.last_view

    assert browser.post("click", view=secrets.token_hex(8), target=shown[0]).status_code == 404
    assert browser.post("click", "b", view=view, target=shown[0]).status_code == 404
    assert browser.post("click", view=view, target=shown[4]).status_code == 404
    assert browser.post("click", view=view, target="0" * 16).status_code == 404
    browser.view("heat-01", paper="1" * 16, shown=[stranger])
    assert browser.post("click", view=browser.last_view, target=stranger).status_code == 404
    world.clock.now += 15 * DAY
    assert browser.post("click", view=view, target=shown[0]).status_code == 404
    assert of_kind(world, "click") == []


@pytest.mark.parametrize("sampled", [False, True])
def test_a_click_can_bring_its_own_view(world, sampled):
    browser = world.browser()
    shown = world.static("heat-01", "a")
    view = {"id": secrets.token_hex(8), "paper": world.key("heat-01"), "shown": shown, "sampled": sampled}

    assert browser.post("click", view=view["id"], target=shown[0], list=view).status_code == 204
    browser.post("view", **view)

    assert [event.kind for event in world.stack.events()] == (["view", "click"] if sampled else ["click"])
    assert of_kind(world, "click")[0].weight == 1


def test_a_click_says_which_list_the_page_really_showed(world):
    reader = world.reader()
    reader.view(RECORDS[70]["id"].removeprefix("fictional-"))
    reader.view("heat-03")
    personal = keys_of(reader.view("heat-01"))
    static = world.static("heat-01", "a")
    assert personal != static

    assert reader.post("click", view=reader.last_view, target=static[0], personal=False).status_code == 204

    latest = [event for event in world.stack.events() if reader.last_view in (event.id, event.view)]
    assert [(event.personal, list(event.shown)) for event in latest] == [(False, static)] * 2
    assert all(event.reader for event in latest)


def test_answers_are_stored_and_a_later_one_replaces_an_earlier(world):
    browser = world.browser()
    browser.view("heat-01")
    target = world.static("heat-01", "a")[1]
    answers = [{"stars": 2}, {"stars": 4}, {"relevant": True, "target": target}, {"missing": " <b>Yeşil</b> \ud83d "}]
    for answer in answers:
        assert browser.post("feedback", view=browser.last_view, **answer).status_code == 204

    assert [event.stars for event in of_kind(world, "rating")] == [4]
    assert [(event.target, event.relevant) for event in of_kind(world, "relevance")] == [(target, True)]
    assert [event.text for event in of_kind(world, "missing")] == ["<b>Yeşil</b> ?"]


def test_a_site_takes_only_the_answers_it_asks_for(world):
    browser = world.browser()
    browser.view("heat-02", "b")

    assert browser.post("feedback", "b", view=browser.last_view, stars=5).status_code == 403


def test_an_irrelevant_paper_stays_out_of_that_readers_lists(world):
    reader = world.reader()
    target = keys_of(reader.view("heat-01"))[0]
    about = {"view": reader.last_view, "target": target, "personal": True}
    reader.post("feedback", relevant=False, **about)

    assert target not in keys_of(reader.view("heat-01"))
    assert target not in keys_of(reader.post("shelf", "b", id=secrets.token_hex(8)))
    link = next(iter(world.release.cards([target])[target]["links"].values()))
    assert reader.post("reorder", results=[link, "10.5555/other"]).json()["order"] == [1, 0]
    assert target in keys_of(world.reader().view("heat-01"))

    reader.post("feedback", relevant=True, **about)
    assert target in keys_of(reader.view("heat-01"))


def test_a_reader_can_hide_only_so_many_papers(world, monkeypatch):
    monkeypatch.setattr(profiles, "MAX_HIDDEN", 2)
    reader = world.reader()
    first, second, third, *_ = keys_of(reader.view("heat-01"))

    statuses = [
        reader.post("feedback", view=reader.last_view, target=target, personal=True, relevant=False).status_code
        for target in (first, second, third, first)
    ]
    assert statuses == [204, 204, 429, 204]
