"""Bring one source's stored records into line with its repository."""

import logging
import time

from msgspec.structs import replace

from seealso.errors import UserError
from seealso.settings.sources import CatalogueSettings, Source
from seealso.sources.formats.oai_response import Response
from seealso.sources.oai.access_lists import access_list_of, offers_driver_set
from seealso.sources.oai.endpoint import Endpoint, Page, ask, find_endpoint
from seealso.sources.oai.store import HarvestStore
from seealso.sources.oai.windows import DAY, Window, seconds_of
from seealso.sources.record import Skipped
from seealso.sources.web import Web, WebError

log = logging.getLogger(__name__)

_RESTARTS = 3
_EMPTY_PAGES = 200  # In a row. Servers that filter after paging send a few.
_NO_SUCH_SET = ("badArgument", "noSetHierarchy")
_ALWAYS_SWEPT = 5
_REPORT_SECONDS = 5


class Harvester:
    def __init__(
        self, web: Web, source: Source, settings: CatalogueSettings, store: HarvestStore, skipped: Skipped
    ) -> None:
        self._web, self._source, self._settings, self._store, self._skipped = web, source, settings, store, skipped
        self._progress = store.progress
        self._received, self._reported = 0, time.monotonic()

    def run(self) -> None:
        """Harvest, and sweep if that is due. Whatever stops this, the next run goes on from the last page read."""
        progress = self._progress
        progress.endpoint = progress.endpoint or find_endpoint(self._web, self._source, self._skipped)
        endpoint = progress.endpoint
        sweep_due = progress.since is not None and time.time() - progress.swept >= self._settings.sweep_days * DAY
        if not (progress.verb and progress.full and progress.since is not None):
            self._harvest(endpoint)
            if sweep_due:
                self._sweep_round(endpoint)
        else:
            self._sweep_round(endpoint)
            self._harvest(endpoint)

    def _harvest(self, endpoint: Endpoint) -> None:
        while True:
            try:
                return self._round(endpoint, full=self._progress.since is None)
            except (UserError, WebError) as error:
                if len(endpoint.prefixes) == 1 or self._store.count():
                    raise
                broken = endpoint.prefixes.pop(0)
                log.warning("%s: %s fails (%s); trying %s", endpoint.url, broken, error, endpoint.prefixes[0])
                self._progress.verb = ""

    def _sweep_round(self, endpoint: Endpoint) -> None:
        """Read every record again, since access can change under an old datestamp."""
        try:
            self._round(endpoint, full=True)
        except (UserError, WebError):
            # Given up until the next build, so that a broken old page never holds back new records.
            self._progress.verb = ""
            self._store.commit()
            raise

    def _round(self, endpoint: Endpoint, *, full: bool) -> None:
        progress = self._progress
        if not progress.verb:
            progress.round, progress.full, progress.began = progress.round + 1, full, None
            progress.access_list = access_list_of(endpoint)
            self._store.clear_access()
            self._begin(reading_access=bool(progress.access_list))
        if progress.reading_access:
            self._read_windows(endpoint)
            if progress.access_list == "driver" and not (
                self._store.has_access() or offers_driver_set(self._web, endpoint)
            ):
                log.warning("%s: it has no `driver` set, so only its pages can show an embargo", endpoint.url)
                progress.access_list = ""
            self._begin(reading_access=False)
        self._read_windows(endpoint)
        progress.verb, progress.since = "", progress.began
        try:
            if progress.full:
                self._sweep()
        finally:
            self._store.commit()

    def _begin(self, *, reading_access: bool) -> None:
        progress = self._progress
        driver = reading_access and progress.access_list == "driver"
        # A day's overlap, because servers index a change some time after they stamp it.
        start = None if progress.full or progress.since is None else (progress.since // DAY - 1) * DAY
        progress.verb, progress.page_size = "ListIdentifiers" if driver else "ListRecords", 0
        progress.reading_access = reading_access
        progress.windows = [Window(name, start) for name in (["driver"] if driver else self._source.set_names)]

    def _read_windows(self, endpoint: Endpoint) -> None:
        progress = self._progress
        while progress.windows:
            try:
                progress.windows[:1] = self._read_window(endpoint, progress.windows[0])
            except (UserError, WebError):
                # Some servers meet a stale token with a crash, so the list starts afresh next time. It also goes
                # last, so that it cannot hold back the others for ever.
                failed = progress.windows.pop(0)
                progress.windows += failed.parts(endpoint.seconds) or [Window(failed.set, failed.start, failed.end)]
                self._store.commit()
                raise
            self._store.commit()

    def _read_window(self, endpoint: Endpoint, window: Window) -> list[Window]:
        """Page through a list. Returns the windows that must be read in its place, if it breaks off."""
        progress, pages_seen, empty_pages = self._progress, set(), 0
        while True:
            first = {"metadataPrefix": "oai_dc" if progress.reading_access else endpoint.prefixes[0], **window.query()}
            query = {"verb": progress.verb, **({"resumptionToken": window.token} if window.token else first)}
            response, page = ask(self._web, endpoint.url, query, self._skipped)
            progress.began = progress.began or seconds_of(response.fact("responseDate")) or int(time.time())
            if response.error == "noRecordsMatch":
                return []
            if response.error and not window.token:
                if progress.verb == "ListIdentifiers" and response.error in _NO_SUCH_SET:
                    return []
                raise UserError(f"it answers {progress.verb} with {response.error} {response.message}".strip())
            if response.error:
                return self._recover(endpoint, window, f"its resumption token fails with {response.error}")

            signature = hash(tuple(record.id for record, _ in page) or response.token)
            empty_pages = 0 if page else empty_pages + 1
            if response.token and (signature in pages_seen or empty_pages > _EMPTY_PAGES):
                complete = (
                    0 < response.size <= window.count or window.last_page < progress.page_size or not window.count
                )
                return [] if complete else self._recover(endpoint, window, "its resumption tokens go round in a loop")
            pages_seen.add(signature)
            self._keep(window, response, page)
            if not response.token:
                return []
            self._store.commit()

    def _keep(self, window: Window, response: Response, page: Page) -> None:
        window.token = response.token
        if not page:
            return
        records = [record for record, _ in page if record.id]
        (self._store.put_access if self._progress.reading_access else self._store.put)(records)
        stamps = [stamp for stamp in (window.earliest, window.latest, *(stamp for _, stamp in page)) if stamp]
        window.earliest, window.latest = min(stamps, default=""), max(stamps, default="")
        window.count, window.last_page = window.count + len(page), len(page)
        self._progress.page_size = max(self._progress.page_size, len(page))
        self._received += len(page)
        if time.monotonic() - self._reported > _REPORT_SECONDS:
            self._reported = time.monotonic()
            log.info("%s: %s records so far", self._source.location, f"{self._received:,}")

    def _recover(self, endpoint: Endpoint, window: Window, cause: str) -> list[Window]:
        if parts := window.parts(endpoint.seconds):
            return parts
        if window.restarts < _RESTARTS:
            return [replace(window, token="", count=0, last_page=0, restarts=window.restarts + 1)]
        raise UserError(f"the harvest is incomplete: {cause}")

    def _sweep(self) -> None:
        """Remove what a complete list no longer names."""
        gone, total = self._store.unlisted(), self._store.count()
        limit = self._settings.sweep_limit
        if len(gone) > limit * total and (len(gone) > _ALWAYS_SWEPT or len(gone) >= total) and limit < 1:
            raise UserError(
                f"the sweep stopped: {len(gone):,} of {total:,} records are no longer listed, and none was removed."
                " If they are really gone, build once with --force"
            )
        self._store.delete(gone)
        self._progress.swept = time.time()
