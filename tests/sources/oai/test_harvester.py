import json
import subprocess
import sys
import threading
from itertools import count

import pytest

from seealso.catalogue.store import load_catalogue
from seealso.errors import UserError
from tests.support.catalogues import by_id, site, update
from tests.support.oai_server import Repository, envelope, now, oai_error


@pytest.fixture
def repository():
    with Repository() as server:
        server.fill(45)
        yield server


@pytest.fixture
def harvest(tmp_path, repository):
    return lambda **settings: update(tmp_path, site("a", repository.url), **settings)


def ids(catalogue):
    return sorted(by_id(catalogue))


def offset(query):
    return json.loads(query.get("resumptionToken", "{}")).get("offset", 0)


def every(period, reply):
    calls = count(1)
    return lambda query: reply(query) if next(calls) % period == 0 else None


def test_harvests_every_page_and_says_who_it_is(repository, harvest):
    assert ids(harvest(contact="librarian@example.org")) == repository.live_ids()
    assert len(repository.asked("ListRecords")) == 5
    assert all("seealso" in agent and "librarian@example.org" in agent for agent in repository.agents)


@pytest.mark.parametrize("endpoint", ["/server/oai/request", "/cgi/oai2", "/do/oai/", "/oai", "/oai2d"])
def test_the_home_page_address_is_enough(tmp_path, endpoint):
    with Repository(endpoint=endpoint, pages={"/": "<html>Welcome</html>"}) as server:
        server.fill(3)
        assert ids(update(tmp_path, site("a", server.home + "/"))) == server.live_ids()


def test_an_address_without_an_endpoint_says_so(tmp_path):
    with Repository(endpoint="/hidden") as server, pytest.raises(UserError, match="no OAI-PMH endpoint answers"):
        update(tmp_path, site("a", server.home))


def test_sets_come_from_the_settings_or_the_address(tmp_path, repository):
    repository.add(50, sets=("x",))
    repository.add(51, sets=("x", "y"))
    repository.add(52, sets=("y",))
    both = update(tmp_path, site("a", {"location": repository.url, "sets": ["x", "y", "empty"]}))
    assert ids(both) == ["oai:test:50", "oai:test:51", "oai:test:52"]
    assert by_id(both)["oai:test:51"].copies[0].sets == ("x", "y")
    assert len(update(tmp_path, site("a", f"{repository.url}?verb=ListRecords&set=y")).papers) == 2


def test_takes_the_richest_format_that_works(tmp_path, repository, harvest):
    repository.prefixes = ("oai_dc", "marc", "xoai", "dim")
    for deposit in repository.deposits.values():
        deposit.metadata["dim"] = '<dim><field mdschema="dc" element="title">From dim</field></dim>'
    assert {paper.title for paper in harvest().papers} == {"From dim"}
    repository.fault = lambda query: query.get("metadataPrefix") in ("dim", "xoai") and (500, {}, "Crash")
    assert by_id(update(tmp_path, site("b", repository.url)))["oai:test:1"].title == "Study number 1"


@pytest.mark.parametrize("seconds", [True, False])
def test_later_harvests_ask_only_for_changes(repository, harvest, seconds):
    repository.seconds = seconds
    before = by_id(harvest())
    repository.requests.clear()
    repository.add(3, stamp=now(), title="A corrected title")
    repository.add(99, stamp=now())
    repository.deposits[5].deleted, repository.deposits[5].stamp = True, now()
    after = harvest()
    assert ids(after) == repository.live_ids()
    assert (by_id(after)["oai:test:3"].title, by_id(after)["oai:test:3"].key) == (
        "A corrected title",
        before["oai:test:3"].key,
    )
    assert after.withdrawn == [before["oai:test:5"].key]
    assert len(repository.requests) == 1


def test_an_error_or_retry_after_under_any_status_is_understood(repository, harvest):
    repository.fault = lambda query: (
        query["verb"] == "ListRecords" and (200, {"Retry-After": "600"}, repository.answer(query))
    )
    harvest()
    repository.fault = None
    for repository.error_status in (422, 404, 500):
        catalogue = harvest()
        assert (ids(catalogue), catalogue.health.errors) == (repository.live_ids(), {})


FAULTS = {
    "429": lambda server: every(2, lambda query: (429, {"Retry-After": "0"}, "Slow down")),
    "503": lambda server: every(2, lambda query: (503, {"Retry-After": "Thu, 01 Jan 2015 00:00:00 GMT"}, "")),
    "502": lambda server: every(3, lambda query: (502, {}, "<html>Bad gateway</html>")),
    "maintenance page": lambda server: every(4, lambda query: (200, {}, "<html><p>Back soon</html>")),
    "page cut short": lambda server: every(3, lambda query: (200, {}, server.answer(query)[:-90])),
    "connection cut": lambda server: every(3, lambda query: (200, {"Content-Length": "99999"}, "<OAI")),
    "token expires once": lambda server: every(6, lambda q: offset(q) and (422, {}, oai_error("badResumptionToken"))),
    "tokens always expire": lambda server: lambda q: offset(q) >= 20 and (200, {}, oai_error("badResumptionToken")),
    "token gives a bare 400": lambda server: lambda q: offset(q) >= 20 and (400, {}, "Bad request"),
    "loop in the middle": lambda server: lambda query: offset(query) == 20 and (200, {}, server.answer(back(query))),
    "illegal characters": lambda server: lambda query: (200, {}, spoilt(server.answer(query))),
}


def back(query):
    return {**query, "resumptionToken": json.dumps({**json.loads(query["resumptionToken"]), "offset": 10})}


def spoilt(text):
    return b"\n" + text.encode().replace(b"Study ", b"Study\x0b&#x1;\xff & &nbsp;\xef\xbf\xbe")


@pytest.mark.parametrize("seconds", [True, False])
@pytest.mark.parametrize("fault", FAULTS)
def test_ends_with_exactly_the_right_records(repository, harvest, fault, seconds):
    repository.deposits[7].deleted, repository.seconds = True, seconds
    repository.fault = FAULTS[fault](repository)
    catalogue = harvest()
    assert (ids(catalogue), catalogue.health.errors) == (repository.live_ids(), {})
    del repository.deposits[8]
    catalogue = harvest(sweep_days=0)
    assert (ids(catalogue), catalogue.health.errors) == (repository.live_ids(), {})


@pytest.mark.parametrize("total", [4, 40, 45])
@pytest.mark.parametrize("sizes", [True, False])
@pytest.mark.parametrize("ending", [lambda at: at, lambda at: {**at, "offset": 0}, lambda at: {**at, "offset": 999}])
def test_a_last_page_may_repeat_start_over_or_lead_nowhere(tmp_path, ending, sizes, total):
    with Repository(last_token=ending, sizes=sizes) as server:
        server.fill(total)
        catalogue = update(tmp_path, site("a", server.url))
        assert (ids(catalogue), catalogue.health.errors) == (server.live_ids(), {})
        assert len(server.requests) < 30


def test_an_empty_page_may_come_in_the_middle_or_last(repository, harvest):
    def fault(query):
        place = json.loads(query.get("resumptionToken", "{}"))
        if place.get("offset") == 20 and "again" not in place:
            token = json.dumps({**place, "again": 1})
            return 200, {}, envelope(f"<ListRecords><resumptionToken>{token}</resumptionToken></ListRecords>")
        return place.get("offset") == 999 and (200, {}, envelope("<ListRecords/>"))

    repository.fault, repository.last_token = fault, lambda at: {**at, "offset": 999}
    assert ids(harvest()) == repository.live_ids()


def test_a_list_that_cannot_be_finished_is_an_error_and_removes_nothing(repository, harvest):
    repository.fill(45, stamp="2020-01-01T00:00:00Z")
    harvest()
    repository.fault = FAULTS["loop in the middle"](repository)
    catalogue = harvest(sweep_days=0)
    assert ids(catalogue) == repository.live_ids()
    assert "incomplete" in catalogue.health.errors[repository.url]


def test_a_sweep_finds_silent_removals_and_additions(repository, harvest):
    harvest()
    hidden = repository.deposits.pop(4)
    assert hidden.id in ids(harvest())
    repository.add(77)
    assert ids(harvest(sweep_days=0)) == repository.live_ids()
    repository.deposits[4] = hidden
    assert ids(harvest(sweep_days=0)) == repository.live_ids()


def test_many_unknown_identifiers_are_fetched_in_pages(repository, harvest):
    harvest()
    repository.page_size = 100
    repository.fill(300)
    assert ids(harvest(sweep_days=0)) == repository.live_ids()
    assert not repository.asked("GetRecord")


def test_a_sweep_that_would_remove_much_stops_until_forced(repository, harvest):
    everything = ids(harvest())
    for number in range(20):
        del repository.deposits[number]
    stopped = harvest(sweep_days=0)
    assert ids(stopped) == everything
    assert "20 of 45" in stopped.health.errors[repository.url]
    assert ids(harvest(sweep_days=0, sweep_limit=1)) == repository.live_ids()


def test_a_stopped_first_sweep_is_tried_again_when_forced(repository, harvest):
    harvest()
    repository.deposits.clear()
    assert len(harvest(sweep_days=0).papers) == 45
    assert not harvest(sweep_days=0, sweep_limit=1).papers


def test_a_failing_source_keeps_its_records_and_counts_its_failures(repository, harvest):
    harvest()
    repository.fault = lambda query: (500, {}, "Down")
    assert [harvest().health.failures for _ in range(2)] == [{repository.url: 1}, {repository.url: 2}]
    assert ids(harvest()) == repository.live_ids()
    repository.fault = None
    assert harvest().health.failures == {}


def test_a_harvest_that_outlasts_its_budget_goes_on_in_the_next_build(repository, harvest):
    repository.fault = lambda query: offset(query) == 30 and (503, {"Retry-After": "800"}, "")
    first = harvest(harvest_minutes=5)
    assert (len(first.papers), first.health.unfinished, first.health.errors) == (30, [repository.url], {})
    repository.fault = None
    repository.requests.clear()
    second = harvest()
    assert (ids(second), second.health.unfinished) == (repository.live_ids(), [])
    assert [offset(query) for _, query in repository.requests] == [30, 40]


@pytest.mark.parametrize("expired", [False, True])
def test_a_killed_harvest_ends_right_when_rerun(tmp_path, repository, harvest, expired):
    program = (
        "import sys, pathlib; from tests.support.catalogues import site, update;"
        "update(pathlib.Path(sys.argv[1]), site('a', sys.argv[2]))"
    )
    repository.fault = lambda query: offset(query) == 30 and child.kill()
    child = subprocess.Popen([sys.executable, "-c", program, tmp_path, repository.url])
    assert child.wait() != 0
    repository.requests.clear()
    repository.fault = lambda query: (
        expired and len(repository.requests) == 1 and (200, {}, oai_error("badResumptionToken"))
    )
    assert ids(harvest()) == repository.live_ids() == ids(load_catalogue(tmp_path / "state"))
    assert offset(repository.requests[0][1]) == 30


def test_sites_are_harvested_side_by_side(tmp_path, repository):
    meeting = threading.Barrier(2, timeout=30)

    def meet(query):
        if query["verb"] == "Identify":
            meeting.wait()

    with Repository(fault=meet) as other:
        other.add(100)
        repository.fault = meet
        assert len(update(tmp_path, site("a", repository.url), site("b", other.url)).papers) == 46


def test_keys_survive_a_move_to_a_new_domain(tmp_path, repository, harvest):
    before = {paper.title: paper.key for paper in harvest().papers}
    with Repository() as moved:
        moved.fill(45)
        for deposit in moved.deposits.values():
            deposit.id = deposit.id.replace("test", "new.example")
        after = update(tmp_path, site("a", moved.url))
    assert ({paper.title: paper.key for paper in after.papers}, after.withdrawn) == (before, [])
    assert len(list((tmp_path / "state" / "sources").iterdir())) == 1
