"""One source's harvested records, and the harvest's place. Each page and its token are committed together."""

import sqlite3
from collections.abc import Sequence

import msgspec

from seealso.sources.oai.access_lists import AccessList, free_metadata_only, with_access
from seealso.sources.oai.endpoint import Endpoint
from seealso.sources.oai.windows import Window
from seealso.sources.record import Record
from seealso.state.key_values import KeyValues

_DECODER = msgspec.msgpack.Decoder(Record)
_EDITION = 1  # Raised when records gain a field that stored ones must be read again for.


class Progress(msgspec.Struct):
    endpoint: Endpoint | None = None
    since: int | None = None  # By the server's clock, when the last complete harvest began.
    swept: float = 0  # By ours, when every record was last read.
    page_size: int = 0
    # A round is one pass over all the source's lists, and may take several builds.
    round: int = 0
    verb: str = ""  # Empty between rounds.
    full: bool = False  # The round reads every record, and not only those that changed.
    access_list: AccessList = ""  # The list that this round reads first, if the server has one.
    reading_access: bool = False
    began: int | None = None
    windows: list[Window] = []
    edition: int = 0


class HarvestStore:
    """The records, each with the last `round` that listed it, and this round's access list."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        connection.execute("CREATE TABLE IF NOT EXISTS records (id TEXT PRIMARY KEY, round, deleted, record BLOB)")
        connection.execute("CREATE TABLE IF NOT EXISTS access (id TEXT PRIMARY KEY, record BLOB)")
        self._values = KeyValues(connection, "progress", Progress)
        self.progress = self._values.get("") or Progress()
        if self.progress.edition < _EDITION:
            self.progress = Progress(self.progress.endpoint, round=self.progress.round, edition=_EDITION)

    def commit(self) -> None:
        self._values.put([("", self.progress)])

    def put(self, records: Sequence[Record]) -> None:
        if self.progress.access_list:
            records = [with_access(r, self._stored("access", r.id), self.progress.access_list) for r in records]
        rows = [(r.id, self.progress.round, msgspec.msgpack.encode(r)) for r in records if not r.deleted]
        self._sql.executemany("REPLACE INTO records VALUES (?, ?, 0, ?)", rows)
        self.delete([record.id for record in records if record.deleted])

    def put_access(self, records: Sequence[Record]) -> None:
        stated = (Record(id=r.id, access=r.access, rights=r.rights, embargo=r.embargo) for r in records)
        self._sql.executemany("REPLACE INTO access VALUES (?, ?)", [(r.id, msgspec.msgpack.encode(r)) for r in stated])

    def clear_access(self) -> None:
        self._sql.execute("DELETE FROM access")

    def has_access(self) -> bool:
        return bool(self._sql.execute("SELECT 1 FROM access LIMIT 1").fetchone())

    def _stored(self, table: str, record_id: str) -> Record | None:
        row = self._sql.execute(f"SELECT record FROM {table} WHERE id = ?", (record_id,)).fetchone()
        return _DECODER.decode(row[0]) if row and row[0] else None

    def delete(self, ids: Sequence[str]) -> None:
        """Replace records by tombstones. These keep the addresses, so that discovery cannot bring one back."""
        for record_id in ids:
            old = self._stored("records", record_id) or Record(id=record_id)
            tombstone = msgspec.msgpack.encode(Record(id=record_id, url=old.url, links=old.links, deleted=True))
            self._sql.execute("REPLACE INTO records VALUES (?, ?, 1, ?)", (record_id, self.progress.round, tombstone))

    def unlisted(self) -> list[str]:
        rows = self._sql.execute("SELECT id FROM records WHERE round < ? AND NOT deleted", (self.progress.round,))
        return [record_id for (record_id,) in rows]

    def count(self) -> int:
        return int(self._sql.execute("SELECT count(*) FROM records WHERE NOT deleted AND record NOTNULL").fetchone()[0])

    def records(self) -> list[Record]:
        rows = self._sql.execute("SELECT record FROM records WHERE record NOTNULL ORDER BY id")
        records = (_DECODER.decode(packed) for (packed,) in rows)
        return free_metadata_only([record for record in records if record.title or record.deleted])
