"""What the nightly build takes from the table."""

import secrets
from dataclasses import fields
from datetime import UTC, datetime

import polars as pl
import pytest

from seealso.errors import UserError
from seealso.events.dynamodb import store
from seealso.events.dynamodb.table import number, row_key
from seealso.events.model import Event
from seealso.readings.service.collect import collect_usage
from seealso.readings.service.frame import events_frame
from seealso.readings.service.standing import with_crawlers_marked
from tests.support.service import DAY

NOON = 1_800_014_400


def collect(world, days_later=0):
    now = datetime.fromtimestamp(world.clock.now + days_later * DAY, UTC)
    return collect_usage(world.stack.service.store, now)


def views(reader, times):
    return [Event(f"{reader}{n}", time, "view", "a", f"{n:016x}", reader * 32) for n, time in enumerate(times)]


def test_the_frame_has_every_field_of_an_event():
    event = Event("1", NOON, "relevance", "a", shown=("x", "y"), target="y", relevant=False)
    row = events_frame([event, Event("2", NOON, "view", "a")]).to_dicts()

    assert list(row[0]) == [field.name for field in fields(Event)]
    assert (row[0]["time"], row[0]["relevant"]) == (datetime(2027, 1, 15, 12), False)
    assert [each["shown"] for each in row] == [["x", "y"], []]


def test_an_empty_table_gives_empty_frames(world):
    usage = collect(world)

    assert (usage.events.height, usage.discovered) == (0, {})
    assert usage.readings.schema == {"reader": pl.UInt64, "paper": pl.String}


def test_a_day_at_an_inhuman_pace_is_marked():
    steady = views("a", [*range(NOON, NOON + 501 * 30, 30), NOON + DAY])
    burst = views("b", [NOON] * 20 + [NOON + DAY])
    many_tabs = views("c", [NOON] * 15 + [NOON + DAY])
    events = with_crawlers_marked(events_frame(steady + burst + many_tabs).sort("time"))

    marked = dict(events.group_by(pl.col("reader").cast(pl.String).str.head(1)).agg(pl.sum("crawler")).iter_rows())
    assert marked == {"a": 501, "b": 20, "c": 0}


def test_events_expire_even_while_dynamodb_still_holds_them(world):
    reader = world.reader()
    reader.view("heat-01")
    world.browser().view("heat-01", after=0)
    assert [collect(world, days).events.height for days in (13, 14)] == [2, 1]

    for _ in range(7):
        reader.view("heat-03", after=25 * DAY)
    assert [collect(world, days).events.height for days in (4, 5)] == [8, 7]


def test_the_view_during_which_a_reader_agrees_counts_once(world):
    browser = world.browser()
    browser.view("heat-01")
    browser.post("consent")
    browser.view("heat-01", id=browser.last_view)

    assert collect(world).events["reader"].is_not_null().to_list() == [True]


def test_unknown_items_are_queued_if_the_site_may_name_them(world):
    named = ["https://a.example/items/new", "10.5555/new", "https://evil.example/item", "Buy my book"]
    for _ in range(2):
        world.browser().post("view", id=secrets.token_hex(8), unknown=named, title="Not taken")
    world.reader("b").post("view", "b", id=secrets.token_hex(8), unknown=["hdl:123456789/7"])
    usage = collect(world)

    assert usage.discovered == {"a": ["10.5555/new", "https://a.example/items/new"], "b": ["hdl:123456789/7"]}
    assert usage.events["paper"].to_list() == [None] * 3
    assert collect(world, 3).discovered == {}


def test_the_queue_is_bounded_for_each_site(world, monkeypatch):
    monkeypatch.setattr(store, "QUEUE_SLOTS", 4)
    world.browser().post("view", "b", id=secrets.token_hex(8), unknown=["10.5555/b"])
    for serial in range(25):
        world.browser().post("view", id=secrets.token_hex(8), unknown=[f"10.5555/{serial}"], sampled=False)

    assert {site: len(named) for site, named in collect(world).discovered.items()} == {"a": 4, "b": 1}


def test_a_removed_site_loses_its_events_and_its_place_in_histories(world):
    reader = world.reader()
    reader.view("heat-01")
    reader.view("heat-02", "b")
    world.browser().post("view", "b", id=secrets.token_hex(8), unknown=["10.5555/b"])

    assert world.stack.service.store.keep_sites(["a"]) == 3
    assert [event.site for event in world.stack.events()] == ["a"]
    assert reader.history() == [world.key("heat-01")]


def test_a_table_of_a_later_format_is_refused(world):
    world.table.put(row_key("x", "y") | {"format": number(2)})

    with pytest.raises(UserError, match="Upgrade"):
        collect(world)
