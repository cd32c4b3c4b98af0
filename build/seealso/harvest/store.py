"""One source's harvested records, and the harvest's place. Each page and its token are committed together."""

import sqlite3
from collections.abc import Iterator, Sequence

import msgspec

from seealso.harvest.endpoint import Endpoint
from seealso.harvest.windows import Window
from seealso.sources.record import Record
from seealso.state.shelf import Shelf

_DECODER = msgspec.msgpack.Decoder(Record)


class Progress(msgspec.Struct):
    endpoint: Endpoint | None = None
    since: int | None = None  # By the server's clock, when the last complete harvest began.
    swept: float = 0  # By ours, when every identifier was last listed.
    page_size: int = 0
    # A round is one pass over all the source's lists, and may take several builds.
    round: int = 0
    verb: str = ""  # Empty between rounds.
    began: int | None = None
    windows: list[Window] = []


class HarvestStore:
    """A row's `round` is the last in which it was listed. One without a `record` has yet to be fetched."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection
        connection.execute("CREATE TABLE IF NOT EXISTS records (id TEXT PRIMARY KEY, round, deleted, record BLOB)")
        self._shelf = Shelf(connection, "progress", Progress)
        self.progress = self._shelf.get("") or Progress()

    def commit(self) -> None:
        self._shelf.put([("", self.progress)])

    def put(self, records: Sequence[Record]) -> None:
        rows = [(r.id, self.progress.round, msgspec.msgpack.encode(r)) for r in records if not r.deleted]
        self._sql.executemany("REPLACE INTO records VALUES (?, ?, 0, ?)", rows)
        self.delete([record.id for record in records if record.deleted])

    def mark_listed(self, headers: Sequence[Record]) -> None:
        self._sql.executemany(
            "INSERT INTO records VALUES (?1, ?2, 0, NULL) ON CONFLICT DO UPDATE"
            " SET round = ?2, record = CASE WHEN deleted THEN NULL ELSE record END, deleted = 0",
            [(header.id, self.progress.round) for header in headers if not header.deleted],
        )
        self.delete([header.id for header in headers if header.deleted])

    def delete(self, ids: Sequence[str]) -> None:
        """Only a record's addresses are kept, so that a visit to one cannot bring it back."""
        for record_id in ids:
            row = self._sql.execute("SELECT record FROM records WHERE id = ?", (record_id,)).fetchone()
            old = _DECODER.decode(row[0]) if row and row[0] else Record(id=record_id)
            tombstone = msgspec.msgpack.encode(Record(id=record_id, url=old.url, links=old.links, deleted=True))
            self._sql.execute("REPLACE INTO records VALUES (?, ?, 1, ?)", (record_id, self.progress.round, tombstone))

    def unlisted(self) -> list[str]:
        rows = self._sql.execute("SELECT id FROM records WHERE round < ? AND NOT deleted", (self.progress.round,))
        return [record_id for (record_id,) in rows]

    def unfetched(self) -> list[str]:
        return [record_id for (record_id,) in self._sql.execute("SELECT id FROM records WHERE record IS NULL")]

    def count(self) -> int:
        return int(self._sql.execute("SELECT count(*) FROM records WHERE NOT deleted AND record NOTNULL").fetchone()[0])

    def records(self) -> Iterator[Record]:
        for (packed,) in self._sql.execute("SELECT record FROM records WHERE record NOTNULL ORDER BY id"):
            record = _DECODER.decode(packed)
            if record.title or record.deleted:
                yield record
