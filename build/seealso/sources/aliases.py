"""The aliases that a record answers to."""

from seealso.release.identifiers import alias_of
from seealso.sources.record import Record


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
    """The aliases that name this very deposit. A DOI names the work, of which a site may hold other copies."""
    return [alias for alias in aliases_of(record) if not alias.startswith("doi:")]
