"""Nothing is kept that its reader cannot see and erase."""

import secrets
from datetime import UTC, datetime

import pytest

from seealso.analytics.survey import comments
from seealso.api import history
from seealso.readings.service.collect import collect_usage
from tests.support.faults import intercepted
from tests.support.service import DAY, keys_of

SAID = "My own thesis"


def nightly(world):
    now = datetime.fromtimestamp(world.clock.now, UTC)
    return collect_usage(world.stack.service.store, now).events


def page_of(world):
    return {"id": secrets.token_hex(8), "paper": world.key("heat-01"), "shown": world.static("heat-01", "a")}


def follow_up(browser, page, route="feedback", **fields):
    return browser.post(route, view=page["id"], list=page, **fields).status_code


def follow_in_every_way(browser, page):
    target = page["shown"][0]
    answers = ({"missing": SAID}, {"stars": 2}, {"relevant": False, "target": target})
    return {follow_up(browser, page, "click", target=target), *(follow_up(browser, page, **one) for one in answers)}


def agree(browser, credential):
    browser.takes_cookies = credential == "cookie"
    browser.post("consent")
    if credential == "cookie":
        browser.tokens.clear()
    return browser


def only_marks_are_left(world):
    return all("erased" in item for item in world.rows())


@pytest.mark.parametrize("credential", ["cookie", "token"])
@pytest.mark.parametrize("view", ["lost", "anonymous", "unsampled", "late"])
def test_what_follows_any_view_is_erased_and_late_ones_are_refused(world, credential, view):
    browser, page = world.browser(), page_of(world) | {"sampled": view != "unsampled"}
    if view == "anonymous":
        browser.post("view", **page)
    agree(browser, credential)
    assert follow_in_every_way(browser, page) == {204}
    if view == "late":
        browser.post("view", **page)
    assert nightly(world)["reader"].is_not_null().to_list() == [True] * 5
    assert comments(nightly(world))["text"].to_list() == [SAID]
    cookie = browser.cookie

    assert browser.post("erase").status_code == 204
    for late in (page, page_of(world)):
        browser.cookie = cookie
        assert follow_up(browser, late, missing=SAID) == 401
    assert SAID not in str(world.rows())
    assert nightly(world)["kind"].to_list() == (["view"] if view == "anonymous" else [])


def test_a_view_that_comes_after_its_answer_still_logs_its_personal_list(world):
    reader, page = world.reader(), page_of(world)
    follow_up(reader, page, stars=3)
    target = keys_of(reader.post("view", **page))[0]

    assert follow_up(reader, page, "click", target=target, personal=True) == 204
    assert [event.personal for event in world.stack.events() if event.kind == "click"] == [True]
    assert reader.history() == [page["paper"]]


@pytest.mark.parametrize("header", [{"Sec-GPC": "1"}, {"User-Agent": "Examplebot"}])
def test_an_answer_that_may_not_be_kept_under_its_identifier_is_refused(world, header):
    reader = world.reader()
    reader.headers |= header

    assert follow_in_every_way(reader, page_of(world)) == {403}
    assert world.rows() == []


def test_an_answer_that_is_being_stored_during_an_erasure_is_not_kept(world):
    reader = world.reader()
    reader.view("heat-03")
    identifier = world.stack.events()[0].reader

    def erase_first(operation, parameters, proceed):
        if operation == "PutItem" and "time" in parameters["Item"]:
            world.stack.service.store.erase(identifier, world.clock.now)
        return proceed()

    with intercepted(world.stack.dynamodb, erase_first):
        assert follow_up(reader, page_of(world), missing=SAID) == 404
    assert world.stack.events() == []


@pytest.mark.parametrize("credential", ["cookie", "token"])
@pytest.mark.parametrize("days", [31, 179])
def test_an_expired_identifier_shows_and_erases_but_adds_nothing(world, credential, days):
    reader, page = agree(world.browser(), credential), page_of(world)
    follow_up(reader, page, missing=SAID)
    before = world.rows()

    assert reader.view("heat-03", after=days * DAY).status_code == 401
    assert follow_in_every_way(reader, page) == {401}
    assert world.rows() == before
    kept = reader.post("history").json()
    assert [view["paper"]["key"] for view in kept["views"]] == [page["paper"]]
    assert [event.get("text") for event in kept["events"]] == [SAID, None]
    assert reader.post("erase").status_code == 204
    assert only_marks_are_left(world)


def test_the_nightly_run_deletes_a_reader_once_their_cookie_has_gone(world):
    away, regular = world.reader(), world.reader()
    follow_in_every_way(away, page_of(world))
    regular.view("heat-01", after=0)
    regular.view("heat-03", after=30 * DAY - 1)
    assert nightly(world)["reader"].n_unique() == 2

    world.clock.now += 1
    assert nightly(world)["kind"].to_list() == ["view", "view"]
    assert len({item["pk"]["S"] for item in world.rows()}) == 1


@pytest.mark.parametrize("call", [{"route": "consent"}, {"route": "erase", "lapsed": True}])
def test_a_lapsed_reader_is_erased_before_their_token_is_replaced_or_forgotten(world, call):
    reader = world.reader(cookies=False)
    reader.view("heat-01")
    world.clock.now += 31 * DAY

    assert reader.post(**call).is_success
    assert only_marks_are_left(world)


def test_an_expired_token_is_renewed_while_its_identifier_is_in_use_elsewhere(world):
    reader = world.reader()
    reader.view("heat-01")
    for _ in range(2):
        reader.view("heat-02", "b", after=20 * DAY)
    reader.cookie = None

    assert reader.view("heat-03").status_code == 401
    assert "set-cookie" not in reader.post("erase", lapsed=True).headers
    assert keys_of(reader.view("heat-03"))
    assert len(world.stack.events()) == 4


def test_an_erased_identifier_never_returns_even_after_its_mark_has_gone(world):
    reader = world.reader(cookies=False)
    reader.view("heat-01")
    identifier = world.stack.events()[0].reader
    reader.post("erase")
    world.clock.now += 32 * DAY
    nightly(world)

    assert reader.view("heat-01").status_code == 401
    assert reader.post("erase", lapsed=True).status_code == 204
    reader.post("consent")
    reader.view("heat-01")
    assert [event.reader == identifier for event in world.stack.events()] == [False]


def test_the_history_gives_every_event_a_page_at_a_time(world, monkeypatch):
    monkeypatch.setattr(history, "EVENTS_A_PAGE", 3)
    reader = world.reader()
    follow_in_every_way(reader, page_of(world))
    reader.view("heat-02", "b")
    pages = [reader.send("GET", "/api/history", params={"page": page}).json() for page in (1, 2)]

    assert [(len(page["events"]), page["more"]) for page in pages] == [(3, True), (3, False)]
    assert len({(event["kind"], event["site"]) for page in pages for event in page["events"]}) == 6
