"""An item: a record as one site holds it, with what merging needs to know worked out once."""

import string

import msgspec

from seealso.release.identifiers import alias_of
from seealso.sources.record import Record
from seealso.text.folding import words_of

_ASCII_MARKS = (string.punctuation + " ").encode()


class Item(msgspec.Struct, gc=False):
    site: str
    source: str  # The name of its holding.
    record: Record
    type: str
    aliases: tuple[str, ...]  # The landing page's first.
    title_key: str


def item_of(site: str, source: str, record: Record, kind: str) -> Item:
    return Item(site, source, record, kind, aliases_of(record), title_key(record.title))


def aliases_of(record: Record) -> tuple[str, ...]:
    aliases = [alias_of(record.url)] if record.url else []
    if record.links:
        aliases += map(alias_of, record.links)
    if record.doi:
        aliases.append(f"doi:{record.doi}")
    if record.id.startswith(("http", "10.", "doi:", "hdl:")) and not (own := alias_of(record.id)).startswith("id:"):
        aliases.append(own)
    return tuple(dict.fromkeys(aliases) if len(aliases) > 1 else aliases)


def page_aliases(record: Record) -> list[str]:
    """Those that name this very deposit. A DOI names the work, of which a site may hold other copies."""
    return [alias for alias in aliases_of(record) if not alias.startswith("doi:")]


def title_key(title: str) -> str:
    """The letters and digits alone, without case or accents."""
    if title.isascii():
        return title.encode().translate(None, _ASCII_MARKS).lower().decode()
    return "".join(words_of(title))


def is_distinctive(key: str) -> bool:
    """Long enough that two works are unlikely to share it. A Chinese character says as much as three letters."""
    return len(key) >= 25 or (len(key) >= 9 and key[0] >= "\u2e80")
