"""Type a record by its PDF, fetched once from the site's own hosts."""

import logging
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from seealso.errors import UserError
from seealso.sources.formats.landing_pages import LARGEST_PAGE, read_landing_page
from seealso.sources.hosts import SiteHosts
from seealso.sources.lookups.fetching import fetch_each
from seealso.sources.record import BadRecordError, Record
from seealso.sources.web import RefusedError, Web, WebError
from seealso.state.key_values import KeyValues

log = logging.getLogger(__name__)

_LARGEST_PDF = 50 << 20
_ENOUGH = 0.6  # To type an untyped record.
_OVERRULING = 0.8  # To overrule a doubtful type.
_TRIES = 3  # Builds in which the server may fail before a record is left alone.


class Outcome(msgspec.Struct):
    type: str = ""
    confidence: float = 0
    failures: int = 0  # 0 once the matter is settled, whether or not there was a PDF.


class PdfTypes:
    def __init__(self, web: Web, hosts: SiteHosts, connection: sqlite3.Connection) -> None:
        self._web, self._hosts, self._values = web, hosts, KeyValues(connection, "pdfs", Outcome)

    def fetch(self, records: list[Record], budget: int) -> int:
        """Classify up to `budget` PDFs, and return how many. Linked ones go first, as they cost one request."""
        outcomes = dict(self._values.items())
        due = [
            record
            for record in records
            if (record.id not in outcomes or 0 < outcomes[record.id].failures < _TRIES)
            and (self._hosts.may_fetch(record.pdf) or self._hosts.owns(record.url))
        ]
        due.sort(key=lambda record: (record.id in outcomes, not record.pdf))
        used = 0
        for record, result in fetch_each(due[:budget], self._classify, BadRecordError, UserError):
            outcome = result if isinstance(result, Outcome) else Outcome()
            if isinstance(result, WebError) and not isinstance(result, RefusedError):
                log.warning("Could not fetch the PDF of %s: %s", record.id, result)
                outcome.failures = outcomes.get(record.id, Outcome()).failures + 1
            self._values.put([(record.id, outcome)])
            used += 1
        return used

    def type_of(self, record: Record, stated: str) -> str:
        outcome = self._values.get(record.id)
        return outcome.type if outcome and outcome.confidence >= (_OVERRULING if stated else _ENOUGH) else ""

    def _classify(self, record: Record) -> Outcome:
        address = record.pdf
        if not self._hosts.may_fetch(address):
            page = self._web.get(self._hosts.address_of(record.url), allowed=self._hosts.may_fetch, limit=LARGEST_PAGE)
            address = read_landing_page(page.content, page.url, page.encoding).pdf
        if not address:
            return Outcome()
        reply = self._web.get(address, allowed=self._hosts.may_fetch, limit=_LARGEST_PDF)
        if reply.status != 200 or b"%PDF" not in reply.content[:1024]:
            return Outcome()
        from seealso.catalogue.classifiers.document_type import classify_pdf  # Loads scikit-learn.

        with TemporaryDirectory() as folder:
            path = Path(folder, "item.pdf")
            path.write_bytes(reply.content)
            return Outcome(*classify_pdf(path, len(record.authors) or None))
