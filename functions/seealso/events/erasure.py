"""Erase a reader."""

from seealso.events.profiles import profile_key
from seealso.events.table import DAY, READER, EventTable, Item, key_of, stamp
from seealso.events.views import view_key
from seealso.identity.seals import LIFETIME

_IN_FLIGHT = 60  # Seconds. Longer than any function runs.


def erase(table: EventTable, reader: str, now: int) -> None:
    """Replace the profile with a mark that lasts until every cookie and token has expired, then delete the rest.

    It is safe to repeat. If it is interrupted, the next build finishes it.
    """
    profile = table.put(profile_key(reader) | stamp(now + LIFETIME + DAY) | {"erased": {"BOOL": True}})
    stored = [key for key in map(key_of, table.items_in(READER + reader)) if key != profile_key(reader)]
    # A view that is in the profile but not yet in the table is still being served. An empty item takes its place.
    latest = [view_key(view["B"].hex(), reader) for view in profile.get("ids", {}).get("L", [])]
    table.write_all(put=[key | stamp(now + _IN_FLIGHT) for key in latest if key not in stored], delete=stored)


def erased_reader(item: Item) -> str | None:
    """The reader, if this item of the table is the mark of an erasure."""
    return item["pk"]["S"].removeprefix(READER) if "erased" in item else None
