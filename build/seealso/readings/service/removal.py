"""Take a removed site's data out of the table."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from seealso.events.profiles import drop_other_sites
from seealso.events.table import EventTable, Item, key_of

if TYPE_CHECKING:
    from mypy_boto3_dynamodb import DynamoDBClient


def delete_site_events(dynamodb: "DynamoDBClient", table: str, keep: Collection[str]) -> int:
    """Delete the views and queued items of all other sites, and their place in histories. Returns how many items."""
    source = EventTable(dynamodb, table)
    gone: list[Item] = []
    for item in source.scan():
        if "visits" in item:
            drop_other_sites(source, item, keep)
        elif "site" in item and item["site"]["S"] not in keep:
            gone.append(key_of(item))
    source.write_all(delete=gone)
    return len(gone)
