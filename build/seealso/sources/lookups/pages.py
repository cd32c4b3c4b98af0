"""Visit harvested items' pages in turn, for what a harvest cannot see: `noindex`, and access."""

import logging
import sqlite3
import time

import msgspec

from seealso.sources.formats.landing_pages import LARGEST_PAGE, is_noindex, read_landing_page, says_noindex
from seealso.sources.hosts import SiteHosts
from seealso.sources.record import BadRecordError, Record
from seealso.sources.web import OutOfTimeError, RefusedError, Web, WebError
from seealso.state.key_values import KeyValues

log = logging.getLogger(__name__)

_FAILURES = 3  # In a row: the site is down.
_WHOLE_SITE = 5  # If this many pages are `noindex` and no other is seen, the mark is the site's and not an item's.


class Check(msgspec.Struct, omit_defaults=True):
    time: float = 0
    noindex: bool | None = None  # None until the page has been read.
    access: tuple[str, ...] = ()
    embargo: str = ""


class PageChecks:
    def __init__(self, web: Web, hosts: SiteHosts, connection: sqlite3.Connection) -> None:
        self._web, self._hosts, self._values = web, hosts, KeyValues(connection, "pages", Check)
        self._checks = dict(self._values.items())

    def visit(self, records: list[Record], budget: int, days: int) -> int:
        """Read the pages not seen for `days`, the longest unseen first. Returns how much of the budget was used."""
        seen = {record.id: self._checks.get(record.id, Check()) for record in records}
        due = [record for record in records if time.time() - seen[record.id].time >= days * 86_400]
        used = failures = 0
        for record in sorted(due, key=lambda record: seen[record.id].time):
            if used == budget or failures == _FAILURES:
                break
            if not (address := next(filter(None, map(self._hosts.address_of, (record.url, *record.links))), "")):
                continue
            check = seen[record.id]  # A page that cannot be read lifts nothing.
            try:
                check, failures = self._read(address) or check, 0
            except OutOfTimeError:
                break
            except WebError as error:
                log.warning("Could not check the page of %s: %s", record.id, error)
                failures += not isinstance(error, RefusedError)
            check.time, self._checks[record.id], used = time.time(), check, used + 1
            self._values.put([(record.id, check)])
        return used

    def mark(self, records: list[Record]) -> None:
        """Change the records in place, by what their pages last said."""
        checked = [(record, self._checks[record.id]) for record in records if record.id in self._checks]
        marks = [check.noindex for _, check in checked if check.noindex is not None]
        if whole_site := len(marks) >= _WHOLE_SITE and all(marks):
            log.warning("%s: every page is `noindex`, so that mark holds no item back", self._hosts.homes[0])
        for record, check in checked:
            record.noindex = bool(check.noindex) and not whole_site
            if not record.access:
                record.access, record.embargo = check.access, max(record.embargo, check.embargo)

    def _read(self, address: str) -> Check | None:
        reply = self._web.get(address, allowed=self._hosts.may_fetch, limit=LARGEST_PAGE)
        if reply.status != 200:
            return None
        try:
            page = read_landing_page(reply.content, reply.url, reply.encoding)
        except BadRecordError:
            return Check(noindex=says_noindex(reply.robots) or is_noindex(reply.content))
        return Check(noindex=says_noindex(reply.robots) or page.noindex, access=page.access, embargo=page.embargo)
