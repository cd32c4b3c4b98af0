"""An item: a record as one site holds it, with what merging needs to know worked out once."""

import msgspec

from seealso.sources.aliases import aliases_of
from seealso.sources.record import Record
from seealso.text.titles import title_key


class Item(msgspec.Struct, gc=False):
    site: str
    source: str  # The name of its holding.
    record: Record
    type: str
    aliases: tuple[str, ...]  # The landing page's first.
    title_key: str


def item_of(site: str, source: str, record: Record, kind: str) -> Item:
    return Item(site, source, record, kind, aliases_of(record), title_key(record.title))
