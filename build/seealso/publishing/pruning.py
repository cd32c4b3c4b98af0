"""Delete the releases that nobody can still need."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta

from seealso.publishing.destination import Destination
from seealso.publishing.ledger import Ledger, change_ledger, read_ledger
from seealso.publishing.live import manifest_at
from seealso.release.manifest import release_folder

KEEP_SUPERSEDED = timedelta(hours=48)
KEEP_PREVIOUS = timedelta(days=14)  # The one that a rollback would go to.
_RELEASE = re.compile(r"\d{8}T\d{6}-[0-9a-f]{8}")


@contextmanager
def pruned(destination: Destination, confirm_lock: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Prune after a build, whether it publishes, changes nothing or fails."""
    try:
        yield
    except Exception:
        with suppress(Exception):  # The build's own failure is the one to report.
            confirm_lock()
            prune(destination, datetime.now(UTC))
        raise
    prune(destination, datetime.now(UTC))


def prune(destination: Destination, now: datetime) -> None:
    """Delete old releases, and what failed builds left. The caller holds the build lock."""
    manifest = manifest_at(destination)
    if manifest is None and read_ledger(destination).releases:
        return  # Readers may still hold the manifest that is gone.
    live = manifest["release"] if manifest else ""

    def forget(ledger: Ledger) -> None:
        previous = ledger.releases[live].replaced if live in ledger.releases else None
        ledger.releases = {
            release: kept
            for release, kept in ledger.releases.items()
            if release == live
            or (kept.retired and now - kept.retired <= (KEEP_PREVIOUS if release == previous else KEEP_SUPERSEDED))
        }

    wanted = {live, *change_ledger(destination, forget).releases} if manifest else set()
    for store in (destination.public, destination.private):
        for release in store.folders("releases"):
            if release not in wanted and _RELEASE.fullmatch(release):
                store.delete_folder(release_folder(release))
