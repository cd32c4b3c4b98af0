"""Look DOIs up at Crossref, then DataCite: in batches, within their limits, and from a cache."""

import logging
import sqlite3
import time
from collections.abc import Iterable, Sequence

import msgspec

from seealso.settings.sources import CatalogueSettings
from seealso.sources.formats.json_files import records_in
from seealso.sources.record import Record, Skipped
from seealso.sources.web import OutOfTimeError, Web, WebError, is_local
from seealso.state.key_values import KeyValues
from seealso.text.title_forms import retracted_title
from seealso.text.titles import titles_agree

log = logging.getLogger(__name__)

_BATCH = 40  # Keeps an address under the 4 KB that proxies allow.
_LONGEST_DOI = 200
_FRESH_SECONDS = 30 * 86_400
_MISSING_SECONDS = 3 * 86_400  # A new DOI takes a day or two to appear.
_INTERVAL = 1.0  # Crossref's public pool allows one list a second; DataCite, 500 requests in five minutes.


class Answer(msgspec.Struct):
    time: float
    record: Record | None
    knows_retractions: bool = False  # Older answers were stored without them.


class Registries:
    def __init__(self, web: Web, settings: CatalogueSettings, connection: sqlite3.Connection) -> None:
        self._web, self._settings, self._cache = web, settings, KeyValues(connection, "dois", Answer)
        self._failed = False

    def get(self, doi: str) -> Answer | None:
        """The cached answer, or None if the registries have not been asked yet."""
        return self._cache.get(doi)

    def refresh(self, dois: Iterable[str]) -> None:
        """Ask for new DOIs, then for the stalest. A failure, or the end of the time, leaves the rest for later."""
        due = sorted((when, doi) for doi in set(dois) if (when := self._due(doi)) <= time.time())
        try:
            for start in range(0, 0 if self._failed else len(due), _BATCH):
                batch = [doi for _, doi in due[start : start + _BATCH]]
                found = self._ask(batch)
                self._cache.put((doi, Answer(time.time(), found.get(doi), True)) for doi in batch)
        except OutOfTimeError:
            log.info("DOI look-ups go on in the next build")
        except (WebError, msgspec.DecodeError) as error:
            self._failed = True
            log.warning("DOI look-ups stopped, and go on in the next build: %s", error)

    def _due(self, doi: str) -> float:
        answer = self._cache.get(doi)
        if not (answer and answer.knows_retractions):
            return 0
        return answer.time + (_FRESH_SECONDS if answer.record else _MISSING_SECONDS)

    def _ask(self, dois: Sequence[str]) -> dict[str, Record]:
        # A comma would end Crossref's filter, and a quote or backslash DataCite's phrase.
        safe = [doi for doi in dois if len(doi) <= _LONGEST_DOI and not set(doi) & set(',"\\')]
        found: dict[str, Record] = {}
        if safe:
            query = {"filter": ",".join(f"doi:{doi}" for doi in safe), "rows": str(_BATCH)}
            found |= self._list(f"{self._settings.crossref_url.rstrip('/')}/works", query)
        if rest := [f'"{doi}"' for doi in safe if doi not in found]:
            query = {"query": f"doi:({' OR '.join(rest)})", "page[size]": str(_BATCH)}
            found |= self._list(f"{self._settings.datacite_url.rstrip('/')}/dois", query)
        return found

    def _list(self, url: str, query: dict[str, str]) -> dict[str, Record]:
        reply = self._web.get(url, query, interval=0 if is_local(url) else _INTERVAL)
        if reply.status == 400:  # One odd DOI must not stop the queue for good.
            return {}
        if reply.status != 200:
            raise WebError(f"{url} answers HTTP {reply.status}")
        return {r.doi: r for r in records_in(msgspec.json.decode(reply.content), "", Skipped(url, shown=-1))}


def fill_from(record: Record, registered: Record) -> None:
    """Fill a record's gaps from its registry's record. The repository's own text always stands."""
    unmarked = retracted_title(registered.title)
    own_titles = [record.title, *(record.titles or {}).values()]
    titles = [unmarked or registered.title, *(registered.titles or {}).values()]
    agree = any(titles_agree(own, other) for own in own_titles for other in titles)
    record.retracts += registered.retracts
    if (agree or not record.doubtful_doi) and (registered.retracted or unmarked is not None):
        record.retracted = True
    if not agree:
        if record.doubtful_doi:  # It is another work's.
            record.doi = ""
        return
    record.doubtful_doi = False
    if not (record.abstract or record.abstracts):
        abstracts = {**(registered.abstracts or {}), registered.language or record.language: registered.abstract}
        record.abstract = abstracts.pop(record.language or registered.language, "")
        record.abstracts = {language: text for language, text in abstracts.items() if text} or None
    record.references = tuple(dict.fromkeys((*record.references, *registered.references)))
    record.citations = record.citations if registered.citations is None else registered.citations
    record.authors = record.authors or registered.authors
    record.year = record.year or registered.year
    record.versions = record.versions or registered.versions
