"""Read the whole table once, for the nightly build."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

import polars as pl

from seealso.errors import UserError
from seealso.events.discovery import queued_item
from seealso.events.erasure import erased_reader
from seealso.events.model import Event
from seealso.events.profiles import is_profile
from seealso.events.table import FORMAT, EventTable, Item, is_live, key_of
from seealso.events.views import events_of, is_view, view_key
from seealso.identity.seals import LIFETIME
from seealso.readings.service.frame import events_frame
from seealso.readings.service.standing import readings_from, with_crawlers_marked

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient


@dataclass(frozen=True)
class Usage:
    events: pl.DataFrame  # Live events, once each, in time order.
    readings: pl.DataFrame  # reader, paper. They are untrusted, and must not be stored.
    discovered: dict[str, list[str]]  # By site, the DOIs, handles and addresses that the catalogue lacked.


def collect_usage(dynamodb: "DynamoDBClient", table: str, now: datetime) -> Usage:
    """Also deletes what is left of readers who erased, and of those whose identifiers have lapsed."""
    source, moment = EventTable(dynamodb, table), int(now.timestamp())
    erased: list[str] = []
    lapsed_profiles: list[Item] = []
    discovered: dict[str, set[str]] = defaultdict(set)

    def events() -> Iterator[Event]:
        for item in _items(source):
            if not is_live(item, moment):
                if is_profile(item):
                    lapsed_profiles.append(key_of(item))
            elif is_view(item):
                yield from events_of(item)
            elif reader := erased_reader(item):
                erased.append(reader)
            elif queued := queued_item(item):
                discovered[queued[0]].update(queued[1])

    found = events_frame(events())
    withdrawn = pl.col("reader").cast(pl.String).is_in(pl.Series(erased, dtype=pl.String).implode())
    # Their cookie has gone, so they might have no way left to erase.
    last_view = pl.col("time").filter(pl.col("kind") == "view").max().over("reader")
    lapsed = last_view.dt.epoch("s") + LIFETIME <= moment
    gone = pl.col("reader").is_not_null() & (withdrawn | lapsed)
    remains = found.filter(gone, pl.col("kind") == "view").select("id", "reader")
    source.write_all(delete=lapsed_profiles + [view_key(view, reader) for view, reader in remains.iter_rows()])
    # The view during which a reader agrees is stored twice: anonymously, then under their identifier.
    once = found.filter(~gone).sort(pl.col("reader").is_null()).unique("id", keep="first")
    live = with_crawlers_marked(once.sort("time", "id"))
    return Usage(live, readings_from(live), {site: sorted(named) for site, named in sorted(discovered.items())})


def _items(table: EventTable) -> Iterator[Item]:
    for item in table.scan():
        if int(item["format"]["N"]) != FORMAT:
            raise UserError(f"The table has format {item['format']['N']}, and this seealso reads {FORMAT}. Upgrade it.")
        yield item
