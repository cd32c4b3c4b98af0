"""Consent, the cookie and token, history and erasure."""

import secrets

import pytest

from tests.support.faults import failing, intercepted
from tests.support.service import CHROME, DAY, keys_of


def test_consent_sets_a_sliding_cookie_and_stores_nothing(world):
    browser = world.browser()
    reply = browser.post("consent")

    attributes = set(reply.headers["set-cookie"].split("; ")[1:])
    assert attributes == {"Max-Age=2592000", "Path=/api", "Secure", "HttpOnly", "SameSite=None"}
    assert reply.headers["access-control-allow-origin"] == "https://a.example"
    assert reply.headers["access-control-allow-credentials"] == "true"
    assert reply.headers["cache-control"] == "no-store"
    assert world.rows() == []


@pytest.mark.parametrize("cookies", [True, False])
def test_an_identifier_lasts_thirty_days_from_the_last_view(world, cookies):
    reader = world.reader(cookies=cookies)
    if cookies:
        reader.tokens.clear()
    for _ in range(3):
        assert "cards" in reader.view("heat-01", after=29 * DAY).json()
        if cookies:
            reader.tokens.clear()

    assert reader.view("heat-01", after=30 * DAY).status_code == 401


def test_the_cookie_tells_another_site_of_the_consent(world):
    reader = world.reader("a")
    reader.view("heat-01")
    reply = reader.view("heat-02", "b")

    assert keys_of(reply)
    assert reader.history() == [world.key("heat-02"), world.key("heat-01")]
    assert [view["site"] for view in reader.post("history", "b").json()["views"]] == ["b"]


def test_a_browser_that_refuses_the_cookie_keeps_one_profile_on_that_site(world):
    reader = world.reader(cookies=False)
    for name in ("heat-01", "heat-03", "heat-05"):
        assert "set-cookie" not in reader.view(name).headers

    assert reader.view("heat-02", "b").json() == {"stored": True}
    assert sum("visits" in item for item in world.rows()) == 1
    assert len(reader.post("history").json()["views"]) == 3


def test_a_hosts_token_opens_nothing_of_another_site(world):
    reader = world.reader("a")
    reader.view("heat-01")
    reader.post("consent", "b")
    host = world.browser()
    host.tokens["b"] = reader.tokens["b"]

    assert host.post("shelf", "b", id=secrets.token_hex(8)).json()["cards"] == []
    kept = host.send("GET", "/api/history", headers={"X-Seealso-Token": reader.tokens["b"]}).json()
    assert (kept["views"], [event["site"] for event in kept["events"]]) == ([], ["b"])
    assert "set-cookie" not in host.post("consent", "b").headers
    assert host.post("history", "a", token=reader.tokens["b"]).status_code == 401
    assert host.post("history", "a", token="a" + reader.tokens["b"][1:]).status_code == 401
    host.cookie = "seealso=" + reader.tokens["b"][2:]
    assert host.send("GET", "/api/history").status_code == 401


def test_no_host_page_may_read_the_full_history(world):
    reader = world.reader()
    reader.view("heat-01")
    reply = reader.send("GET", "/api/history", headers={"Origin": "https://b.example"})

    assert not [name for name in reply.headers if name.startswith("access-control")]
    preflight = world.http.options("/api/history", headers={"Origin": "https://b.example"})
    assert preflight.status_code == 404


def test_consenting_again_keeps_the_history(world):
    reader = world.reader()
    reader.view("heat-01")
    reader.post("consent", "b")
    reader.post("consent", "a")

    assert reader.history() == [world.key("heat-01")]


def test_global_privacy_control_is_a_no_but_still_allows_erasure(world):
    reader = world.reader()
    reader.view("heat-01")
    reader.headers["Sec-GPC"] = "1"

    assert reader.post("consent").status_code == 403
    reply = reader.view("heat-03")
    assert reply.json() == {"stored": True}
    assert "set-cookie" not in reply.headers
    assert reader.history() == [world.key("heat-01")]
    assert reader.post("erase").status_code == 204
    assert [event.reader for event in world.stack.events()] == [None]


def test_a_site_can_turn_personal_lists_off(world):
    reader = world.reader("a")
    world.change_manifest(lambda manifest: manifest["sites"]["b"]["widget"].update(personalise=False))

    assert reader.post("consent", "b").status_code == 403
    assert reader.view("heat-02", "b").json() == {"stored": True}
    assert reader.history() == []


@pytest.mark.parametrize("from_history_page", [False, True])
def test_erasing_deletes_everything_and_refuses_late_events(world, from_history_page):
    other, reader = world.reader(), world.reader()
    other.view("heat-05")
    before = world.rows()
    for _ in range(30):
        reader.view("heat-02", "b", personal=False)
    target = keys_of(reader.view("heat-01"))[0]
    about = {"view": reader.last_view, "personal": True, "target": target}
    reader.post("click", **about)
    reader.post("feedback", relevant=False, **about)
    cookie = reader.cookie

    reply = reader.send("DELETE", "/api/history") if from_history_page else reader.post("erase")

    assert (reply.status_code, reader.cookie) == (204, None)
    [mark] = [item for item in world.rows() if item not in before]
    assert set(mark) == {"pk", "sk", "format", "expires", "erased"}
    assert int(mark["expires"]["N"]) > world.clock.now + 30 * DAY
    for late in (lambda: reader.view("heat-01"), lambda: reader.post("click", **about), lambda: reader.post("history")):
        reader.cookie = cookie
        assert (late().status_code, reader.cookie) == (401, None)
    assert len(world.rows()) == len(before) + 1

    reader.post("consent")
    reader.view("heat-03")
    assert reader.history() == [world.key("heat-03")]


def test_a_view_that_is_being_served_during_an_erasure_is_not_stored(world):
    reader = world.reader()
    reader.view("heat-01")
    identifier = world.stack.events()[0].reader

    def erase_before_the_view_is_logged(operation, parameters, proceed):
        if operation == "PutItem" and "time" in parameters["Item"]:
            world.stack.service.store.erase(identifier, world.clock.now)
        return proceed()

    with intercepted(world.stack.dynamodb, erase_before_the_view_is_logged):
        reader.view("heat-03")

    assert world.stack.events() == []


def test_an_interrupted_erasure_is_finished_by_the_next_build(world):
    reader = world.reader()
    reader.view("heat-01")
    with failing(world.stack.dynamodb, "BatchWriteItem"):
        assert reader.post("erase").status_code == 503

    assert len(world.stack.events()) == 1
    assert world.stack.usage().is_empty()
    assert world.stack.events() == []


def test_erasure_repeats_what_dynamodb_hands_back(world):
    reader = world.reader()
    reader.view("heat-01")
    refusals = [2]

    def hand_back(operation, parameters, proceed):
        if operation == "BatchWriteItem" and refusals[0]:
            refusals[0] -= 1
            return {"UnprocessedItems": parameters["RequestItems"]}
        return proceed()

    with intercepted(world.stack.dynamodb, hand_back):
        assert reader.post("erase").status_code == 204
    assert world.stack.events() == []


def test_erasing_takes_both_identifiers_that_a_browser_holds(world):
    reader = world.reader("a", cookies=False)
    reader.view("heat-01")
    reader.takes_cookies = True
    reader.post("consent", "b")
    reader.view("heat-02", "b")
    assert len({event.reader for event in world.stack.events()}) == 2

    reader.post("erase", "a")
    assert world.stack.events() == []


def test_no_address_or_user_agent_is_stored_or_logged(world, capsys, caplog):
    reader = world.reader(headers={"X-Forwarded-For": "203.0.113.9"})
    reader.view("heat-01")
    world.browser().view("heat-01")
    with failing(world.stack.dynamodb, "UpdateItem"):
        reader.view("heat-03")

    logged = capsys.readouterr().out + "".join(str(vars(record)) for record in caplog.records)
    assert "ThrottlingException" in logged
    for secret in ("203.0.113.9", CHROME, reader.tokens["a"]):
        assert secret not in logged + str(world.rows())
    assert max(event.reader or "" for event in world.stack.events()) not in logged
