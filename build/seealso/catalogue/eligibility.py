"""Decide which records may be recommended."""

import logging
from collections.abc import Mapping

from seealso.catalogue.access import AccessRule
from seealso.catalogue.holdings import Holding
from seealso.catalogue.items import Item, item_of, page_aliases
from seealso.catalogue.merge import group_works
from seealso.catalogue.tidy import tidy_site
from seealso.catalogue.type_words import TypeMap
from seealso.settings.project import Settings

log = logging.getLogger(__name__)


def eligible_works(
    settings: Settings, holdings: list[Holding], verdicts: Mapping[tuple[str, str], str]
) -> list[list[Item]]:
    """The records that may be recommended, grouped by work."""
    return group_works(
        [i for site in settings.sites for i in _items([h for h in holdings if h.site is site], verdicts)]
    )


def _items(holdings: list[Holding], verdicts: Mapping[tuple[str, str], str]) -> list[Item]:
    """One site's records that may be recommended. What one source deletes or restricts, no other brings back."""
    if not holdings:
        return []
    tidy_site([holding.records for holding in holdings])
    site = holdings[0].site
    access, types = AccessRule(site.intake), TypeMap(site.intake.types)
    items: list[Item] = []
    barred: dict[str, str] = {}  # Ids and pages, with the holding that bars each.
    held = 0
    for holding in holdings:
        name = holding.name
        for record in holding.records:
            if record.deleted or access.holds_back(record):
                held += not record.deleted
                own_id = [record.id] if record.deleted or record.id.startswith("oai:") else []
                barred.update(dict.fromkeys([*own_id, *page_aliases(record)], name))
            else:
                kind = (verdicts and verdicts.get((site.name, record.id))) or types.read(record.types)[0]
                items.append(item_of(site.name, name, record, kind))
    if held:
        log.info("%s: %s embargoed or restricted records are not recommended", site.name, f"{held:,}")
    if barred and len(holdings) > 1:
        return [i for i in items if all(barred.get(name, i.source) == i.source for name in (i.record.id, *i.aliases))]
    return items
