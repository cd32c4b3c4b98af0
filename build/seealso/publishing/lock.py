"""One build at a time: a file lock in a folder, and a lease in a bucket."""

import logging
import secrets
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from seealso.errors import UserError
from seealso.publishing.destination import Destination, WritableFolder, WritableStore

log = logging.getLogger(__name__)

LEASE = "build.lock"
LEASE_TERM = timedelta(minutes=10)
_RENEW_SECONDS = 60


@contextmanager
def build_lock(out: Path) -> Iterator[None]:
    """Lock a build folder. The operating system frees the lock when its process ends, however that happens."""
    out.mkdir(parents=True, exist_ok=True)
    lock = FileLock(out / ".build.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise UserError(f"Another build is running in {out}. Wait for it to end.") from None
    try:
        yield
    finally:
        lock.release()


class _Claim(msgspec.Struct):
    holder: str
    expires: datetime
    format: int = 1


class Lease:
    """A lock in a bucket. Its holder renews it, so a killed build holds up the next for one term at most."""

    def __init__(self, store: WritableStore) -> None:
        self._store = store
        self._holder = secrets.token_hex(8)
        self._ended = threading.Event()
        self._renewer = threading.Thread(target=self._keep_renewing, daemon=True)

    def __enter__(self) -> "Lease":
        if rival := self._claim(LEASE_TERM, take_over=True):
            raise UserError(
                f"Another build is running there. If it was killed, its lock ends at {rival.expires:%H:%M} UTC."
            )
        self._renewer.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._ended.set()
        self._renewer.join()
        self._claim(timedelta(0))

    def confirm(self) -> None:
        """Check, before a write, that the lease is still held: a build that slept past its term may be replaced."""
        if self._claim(LEASE_TERM):
            raise UserError("This build stalled, and another took its place. It published nothing.")

    def _claim(self, term: timedelta, *, take_over: bool = False) -> _Claim | None:
        """Claim the lease for a term, or return the claim that stands in the way."""
        while True:
            seen, now = self._store.version(LEASE), datetime.now(UTC)
            claim = msgspec.json.decode(seen.data, type=_Claim) if seen else None
            if claim and claim.holder != self._holder and not (take_over and claim.expires <= now):
                return claim
            if self._store.swap(LEASE, seen, msgspec.json.encode(_Claim(self._holder, now + term))):
                return None

    def _keep_renewing(self) -> None:
        while not self._ended.wait(_RENEW_SECONDS):
            try:
                self._claim(LEASE_TERM)
            except Exception as error:  # The term outlasts several failed renewals.
                log.warning("Could not renew the build's lock: %s", error)


def exclusive(destination: Destination) -> AbstractContextManager[object]:
    private = destination.private
    return build_lock(private.folder.parent) if isinstance(private, WritableFolder) else Lease(private)
