"""What it costs to tie two papers together. docs/abuse.md states these figures."""

import secrets
from collections import Counter
from datetime import UTC, datetime
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from seealso.events.model import Event
from seealso.events.views import View
from seealso.readings.service import standing as readings
from seealso.readings.service.collect import collect_usage
from seealso.readings.service.frame import events_frame
from seealso.readings.service.standing import PAPERS_PER_READER, readings_from, with_crawlers_marked
from tests.support.service import DAY

MIDNIGHT = 1_800_057_600
PAIR = ("a" * 16, "b" * 16)


def identifier(times, papers=PAIR):
    reader = secrets.token_hex(16)
    return [
        Event(secrets.token_hex(8), MIDNIGHT + time, "view", "a", papers[n % len(papers)], reader)
        for n, time in enumerate(times)
    ]


def daily(days, views, gap=2):
    return [day * DAY + gap * view for day in range(days) for view in range(views)]


def crowd(count, times, papers=PAIR):
    return [event for _ in range(count) for event in identifier(times, papers)]


def votes_in(found):
    return Counter(map(tuple, found.group_by("reader").agg("paper")["paper"].to_list()))


def votes(events):
    return votes_in(readings_from(with_crawlers_marked(events_frame(events).sort("time"))))


def collected(world):
    return collect_usage(world.stack.service.store, datetime.fromtimestamp(world.clock.now, UTC))


def test_nine_requests_around_midnight_tie_nothing(world):
    world.clock.now = MIDNIGHT - 1
    forged = [world.reader() for _ in range(3)]
    for name in ("heat-01", "bees-01"):
        for reader in forged:
            reader.view(name, after=0)
        world.clock.now += 2

    usage = collected(world)
    assert (usage.events["reader"].n_unique(), usage.readings.height) == (3, 0)


def test_the_cheapest_attack_takes_nine_identifiers_900_views_and_nine_days(world):
    *earlier, last = crowd(9, daily(10, 10))
    world.clock.now = last.time
    for events, expected in ((earlier, {}), ([last], {PAIR: 3})):
        for event in events:
            facts = {name: getattr(event, name) for name in ("id", "time", "site", "paper", "reader")}
            world.stack.service.store.views.add(View(**facts, scope="all", ranker="blend"))
        assert votes_in(collected(world).readings) == expected


def test_the_quickest_attack_takes_thirty_identifiers_and_48_hours():
    assert votes(crowd(30, daily(3, 10))) == {PAIR: 3}
    assert not votes(crowd(29, daily(3, 10)))
    assert not votes(crowd(200, [-1, 1, DAY - 2, DAY + 1, 2 * DAY - 2]))  # Three dates, in under 48 hours.


def test_a_burst_earns_one_day_of_standing():
    assert not votes(crowd(30, [*daily(1, 400, gap=30), DAY, 2 * DAY]))


def test_a_few_identifiers_tie_nothing_however_much_they_read():
    assert not votes(crowd(8, daily(100, 10)))


def test_real_readers_lower_the_price_only_by_their_own_standing():
    real = crowd(2, daily(60, 5))

    assert not votes(real + crowd(6, daily(10, 10)))
    assert votes(real + crowd(7, daily(10, 10))) == {PAIR: 3}
    assert votes(crowd(12, daily(10, 10))) == {PAIR: 4}


def test_identifiers_vouch_for_their_latest_papers_only(monkeypatch):
    monkeypatch.setattr(readings, "_ROWS_AT_ONCE", 100)
    papers = [f"{n:016x}" for n in range(150)]
    tied = votes(crowd(9, daily(15, 10), papers))

    assert len(tied) == 4950
    assert {paper for pair in tied for paper in pair} == set(papers[-PAPERS_PER_READER:])


def test_twenty_regular_readers_of_a_small_site_tie_what_they_all_read():
    random, others = Random(0), [f"{n:016x}" for n in range(300)]
    twice_a_week = [time * 7 // 2 for time in daily(15, 3, gap=60)]
    events = [event for _ in range(20) for event in identifier(twice_a_week, [*PAIR, *random.sample(others, 43)])]

    assert votes(events) == {PAIR: 3}


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(1, 300), st.integers(1, 40))
def test_no_way_of_spending_under_900_views_ties_a_pair(count, days):
    assert not votes(crowd(count, daily(days, 899 // count // days)))
