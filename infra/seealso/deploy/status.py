"""How the last nightly run went, for the next run, `seealso deploy` and `seealso doctor`."""

from datetime import datetime
from typing import Literal

import msgspec

from seealso.publishing.destination import WritableStore

STATUS = "status.json"
PERSISTENT = 3  # Runs in a row, after which a source's failure raises the alarm.


class Status(msgspec.Struct):
    format: Literal[1] = 1
    ended: datetime | None = None
    succeeded: datetime | None = None  # The last time that a run did.
    error: str = ""
    sites: list[str] = []  # Those that may have data here.


def read_status(private: WritableStore) -> Status:
    found = private.version(STATUS)
    return msgspec.json.decode(found.data, type=Status) if found else Status()


def write_status(private: WritableStore, status: Status) -> None:
    private.write(STATUS, msgspec.json.encode(status))
