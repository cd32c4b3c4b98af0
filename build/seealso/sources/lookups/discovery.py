"""Resolve the items that pages named and the catalogue lacks.

A reader supplies only a name. The text and the link come from the site's own page, or from a DOI registry.
"""

import logging
import sqlite3
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

import msgspec

from seealso.release.identifiers import alias_of
from seealso.sources.aliases import aliases_of
from seealso.sources.formats.landing_pages import LARGEST_PAGE, is_noindex, read_landing_page, says_noindex
from seealso.sources.hosts import SiteHosts
from seealso.sources.lookups.registries import Registries
from seealso.sources.record import BadRecordError, Record
from seealso.sources.urls import is_doi
from seealso.sources.web import OutOfTimeError, RefusedError, Web, WebError
from seealso.state.key_values import KeyValues
from seealso.text.titles import is_distinctive, title_key

log = logging.getLogger(__name__)

LONGEST_QUEUE = 5000
MOST_ITEMS = 100_000
_LONGEST_NAME = 500
_RECHECK_SECONDS = 7 * 86_400
_REFUSAL_SECONDS = 7 * 86_400
_GONE = (401, 403, 404, 410, 451)
_TRIES = 3  # Builds in which a page may fail before its name leaves the queue.
_FAILURES = 5  # In a row: the site is down.


class PageLookup(msgspec.Struct):
    name: str
    checked: float = 0  # 0 while it waits.
    record: Record | None = None
    failures: int = 0
    knows_noindex: bool = False  # Older visits were stored without it, and with less about access.


@dataclass
class Known:
    """What a site's sources hold, restrict or have deleted. Discovery adds none of it."""

    aliases: set[str] = field(default_factory=set)
    works: set[tuple[str, int | None]] = field(default_factory=set)  # Title key and year.
    deleted_numbers: set[str] = field(default_factory=set)

    def add(self, record: Record) -> None:
        self.aliases.update(aliases_of(record))
        self.works.add(_work(record))
        if record.deleted and not record.url:  # All that is left of its address is the end of its OAI id.
            self.deleted_numbers.add(record.id.rpartition(":")[2].rpartition("/")[2])

    def has(self, alias: str) -> bool:
        return alias in self.aliases or alias.rpartition("/")[2] in self.deleted_numbers


class Discovery:
    def __init__(
        self, web: Web, hosts: SiteHosts, registries: Registries | None, connection: sqlite3.Connection
    ) -> None:
        self._web, self._hosts, self._registries = web, hosts, registries
        self._values = KeyValues(connection, "visits", PageLookup)

    def update(self, names: Sequence[str], known: Known, budget: int) -> list[Record]:
        """Queue the names, look at up to `budget` pages, and return every item found so far."""
        now = time.time()
        visits = dict(self._values.items())
        self._forget(visits, known, now)
        self._enqueue(visits, names, known)
        known.works.update(_work(visit.record) for visit in visits.values() if visit.record)
        waiting = [alias for alias, visit in visits.items() if not visit.checked]
        stale = [alias for alias, visit in visits.items() if visit.record and _is_stale(visit, now)]
        stale.sort(key=lambda alias: visits[alias].checked)
        # Each kind is sure of half the budget, so that a flood of names cannot keep a withdrawn item listed.
        waiting = waiting[: max(budget - len(stale), (budget + 1) // 2)]
        self._visit_all({alias: visits[alias] for alias in [*stale[: budget - len(waiting)], *waiting]}, known)
        self._forget(visits, known, now)
        found = {visit.record.id: visit.record for visit in sorted(visits.values(), key=_checked) if visit.record}
        return [found[record_id] for record_id in sorted(found)]

    def _forget(self, visits: dict[str, PageLookup], known: Known, now: float) -> None:
        """A source takes over an item once it has it, so that its deletion there is final."""
        done = [
            alias
            for alias, visit in visits.items()
            if known.has(alias)
            or (visit.record and not visit.record.deleted and any(map(known.has, aliases_of(visit.record))))
            or (not visit.record and 0 < visit.checked < now - _REFUSAL_SECONDS)
        ]
        self._values.remove(done)
        for alias in done:
            del visits[alias]

    def _enqueue(self, visits: dict[str, PageLookup], names: Sequence[str], known: Known) -> None:
        found = {alias for visit in visits.values() if visit.record for alias in aliases_of(visit.record)}
        room = min(LONGEST_QUEUE - sum(not visit.checked for visit in visits.values()), MOST_ITEMS - len(visits))
        new: dict[str, PageLookup] = {}
        for name in names:
            if len(new) >= room or len(name) > _LONGEST_NAME or not name.isprintable():
                continue
            address = self._hosts.address_of(name)
            if address or (self._registries and is_doi(name)):
                alias = alias_of(address or name)
                if alias not in visits and alias not in found and not known.has(alias):
                    new[alias] = PageLookup(name)
        self._values.put(new.items())
        visits |= new

    def _visit_all(self, visits: dict[str, PageLookup], known: Known) -> None:
        if self._registries:
            self._registries.refresh(alias[4:] for alias in visits if alias.startswith("doi:"))
        failures = 0
        for alias, visit in visits.items():
            try:
                record, failures = self._resolve(alias, visit, known), 0
            except OutOfTimeError:
                return
            except LookupError:
                continue
            except WebError as error:
                log.warning("Could not fetch %s: %s", alias, error)
                failures, visit.failures, record = failures + 1, visit.failures + 1, visit.record
            if visit.record and not record:
                record = Record(id=visit.record.id, url=visit.record.url, links=visit.record.links, deleted=True)
            if record or not failures or visit.failures >= _TRIES:
                visit.checked, visit.record, visit.knows_noindex = time.time(), record, True
            self._values.put([(alias, visit)])
            if failures == _FAILURES:
                return

    def _resolve(self, alias: str, visit: PageLookup, known: Known) -> Record | None:
        """Raises LookupError if the registries have yet to answer."""
        registered = None
        if alias.startswith("doi:"):
            answer = self._registries.get(alias[4:]) if self._registries else None
            if answer is None:
                raise LookupError
            registered = answer.record
        address = self._hosts.address_of(registered.url if registered else visit.name)
        if not address:
            return None
        try:
            reply = self._web.get(address, allowed=self._hosts.may_fetch, limit=LARGEST_PAGE)
        except RefusedError:
            return None
        if reply.status in _GONE or not self._hosts.owns(reply.url):
            return None
        if reply.status != 200:
            raise WebError(f"HTTP {reply.status}")
        try:
            record = read_landing_page(reply.content, reply.url, reply.encoding)
        except BadRecordError:
            noindex = says_noindex(reply.robots) or is_noindex(reply.content)
            return msgspec.structs.replace(registered, url=reply.url, noindex=noindex) if registered else None
        record.noindex = record.noindex or says_noindex(reply.robots)
        pages = [page for page in (record.url, *record.links) if self._hosts.owns(page)]
        if not pages and not is_doi(record.url):  # The page says that the item lives elsewhere.
            return None
        # One page can answer at endless addresses, so a new address is not enough to make a known work new.
        if not visit.record and _work(record) in known.works:
            own_address = read_landing_page(reply.content, "", reply.encoding).url
            if is_distinctive(title_key(record.title)) or not own_address or "?" in own_address:
                return None
        known.works.add(_work(record))
        # The address that was asked for is an alias too, unless a reader could have made it up by adding a query.
        pages += [reply.url] if not pages or "?" not in reply.url else []
        if "/handle/123456789/" in reply.url:
            pages.insert(0, reply.url.partition("?")[0])
        record.id, record.url, record.links = pages[0], pages[0], tuple(dict.fromkeys(pages))[1:]
        if registered:
            record.doi, record.doubtful_doi = record.doi or registered.doi, False
        return record


def _work(record: Record) -> tuple[str, int | None]:
    return title_key(record.title), record.year


def _is_stale(visit: PageLookup, now: float) -> bool:
    return now - visit.checked > _RECHECK_SECONDS or not visit.knows_noindex


def _checked(visit: PageLookup) -> float:
    return visit.checked
