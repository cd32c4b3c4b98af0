"""Read the whole event store once, for the nightly build."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

import polars as pl

from seealso.events.model import Event
from seealso.events.store import EventStore, QueuedItem
from seealso.identity.seals import LIFETIME
from seealso.readings.service.frame import events_frame
from seealso.readings.service.standing import readings_from, with_crawlers_marked


@dataclass(frozen=True)
class Usage:
    events: pl.DataFrame  # Live events, once each, in time order.
    readings: pl.DataFrame  # reader, paper. They are untrusted, and must not be stored.
    discovered: dict[str, list[str]]  # By site, the DOIs, handles and addresses that the catalogue lacked.


def collect_usage(store: EventStore, now: datetime) -> Usage:
    """Gather the live events and queued items, and delete what is left of readers who erased or lapsed."""
    moment = int(now.timestamp())
    erased: list[str] = []
    expired: list[str] = []
    discovered: dict[str, set[str]] = defaultdict(set)

    def events() -> Iterator[Event]:
        for each in store.scan(moment):
            if isinstance(each, Event):
                yield each
            elif isinstance(each, QueuedItem):
                discovered[each.site].update(each.identifiers)
            else:
                (erased if each.erased else expired).append(each.id)

    found = events_frame(events())
    withdrawn = pl.col("reader").cast(pl.String).is_in(pl.Series(erased, dtype=pl.String).implode())
    # Their cookie has gone, so they might have no way left to erase.
    last_view = pl.col("time").filter(pl.col("kind") == "view").max().over("reader")
    lapsed = last_view.dt.epoch("s") + LIFETIME <= moment
    gone = pl.col("reader").is_not_null() & (withdrawn | lapsed)
    remains = found.filter(gone, pl.col("kind") == "view").select("id", "reader")
    store.delete(expired, remains.iter_rows())
    # The view during which a reader agrees is stored twice: anonymously, then under their identifier.
    once = found.filter(~gone).sort(pl.col("reader").is_null()).unique("id", keep="first")
    live = with_crawlers_marked(once.sort("time", "id"))
    return Usage(live, readings_from(live), {site: sorted(named) for site, named in sorted(discovered.items())})
