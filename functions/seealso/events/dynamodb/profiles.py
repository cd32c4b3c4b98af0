"""A profile as a row.

`visits` and `ids` are lists, newest first, that one atomic write adds to. `ids` names the latest views of any
page, so that a retry adds nothing. Both are packed as bytes, to keep the row within one write unit of 1 KB.
"""

import struct
from collections.abc import Collection
from functools import partial

from seealso.events.crawlers import BURST_SECONDS, BURST_VIEWS
from seealso.events.dynamodb.table import FORMAT, READER, EventTable, Row, number, primary_key, row_key
from seealso.events.profiles import HISTORY, MAX_HIDDEN, PAUSE, Profile, Visit
from seealso.events.store import ErasedError, Profiles
from seealso.identity.seals import LIFETIME

_SLACK = 4  # Cutting the lists costs a write, so they may run this far past HISTORY first.
_VISIT = struct.Struct("<8sI")  # The paper and the time. The site's name follows.
_CUT = "SET visits = :visits, ids = :ids"
_NOT_ERASED = "attribute_not_exists(erased)"


def profile_key(reader: str) -> Row:
    return row_key(READER + reader, "profile")


class DynamoProfiles(Profiles):
    def __init__(self, table: EventTable, retention: int) -> None:
        self._table = table
        self._retention = retention

    def read(self, reader: str, now: int, *, lapsed_too: bool = False) -> Profile:
        return self._profile(self._table.get(profile_key(reader), 0 if lapsed_too else now) or {}, now)

    def in_use(self, reader: str, now: int) -> bool:
        return "ids" in (self._table.get(profile_key(reader), now) or {})

    def add_view(self, reader: str, view: str, paper: str | None, site: str, now: int) -> Profile:
        visits = [{"B": _VISIT.pack(bytes.fromhex(paper), now) + site.encode()}] if paper else []
        view_id = {"B": bytes.fromhex(view)}
        lists: dict[str, Row] = {":visits": {"L": visits}, ":ids": {"L": [view_id]}, ":none": {"L": []}}
        _, row = self._table.update(
            profile_key(reader),
            "SET #format = :format, expires = :expires, "
            "visits = list_append(:visits, if_not_exists(visits, :none)), "
            "ids = list_append(:ids, if_not_exists(ids, :none))",
            f"{_NOT_ERASED} AND NOT contains(ids, :id) AND (attribute_not_exists(paused) OR paused <= :now)",
            {**_renewal(now), **lists, ":id": view_id, ":now": number(now)},
            {"#format": "format"},
        )
        return self._profile(row, now)

    def set_hidden(self, reader: str, paper: str, hidden: bool, now: int) -> bool:
        values = _renewal(now) | {":papers": {"BS": [bytes.fromhex(paper)]}}
        condition = _NOT_ERASED
        if hidden:
            condition += " AND (attribute_not_exists(#hidden) OR size(#hidden) < :most)"
            values[":most"] = number(MAX_HIDDEN)
        done, row = self._table.update(
            profile_key(reader),
            # An answer does not slide the cookie, so the profile must not outlive it by one.
            "SET #format = :format, expires = if_not_exists(expires, :expires) "
            f"{'ADD' if hidden else 'DELETE'} #hidden :papers",
            condition,
            values,
            {"#format": "format", "#hidden": "hidden"},
        )
        already_hidden = paper in self._profile(row, now).hidden
        return done or already_hidden

    def _profile(self, row: Row, now: int) -> Profile:
        if "erased" in row:
            raise ErasedError
        if "paused" in row and int(row["paused"]["N"]) > now:
            return Profile([], frozenset(), inhuman=True)
        stored = [_visit(entry["B"]) for entry in row.get("visits", {}).get("L", [])]
        if len(stored) > BURST_VIEWS and stored[0].time - stored[BURST_VIEWS].time < BURST_SECONDS:
            return Profile([], frozenset(), inhuman=True, tidy=partial(self._pause, row, now))
        live = [visit for visit in stored if visit.time + self._retention > now]
        untidy = len(live) < len(stored) or len(row.get("ids", {}).get("L", [])) > HISTORY + _SLACK
        hidden = frozenset(key.hex() for key in row.get("hidden", {}).get("BS", []))
        visits = live[:HISTORY]
        return Profile(visits, hidden, tidy=partial(self._trim, row, len(visits)) if untidy else None)

    def _trim(self, row: Row, visits: int) -> None:
        """Cut off old views, unless another tab has added one meanwhile and so will do it."""
        self._table.update(
            primary_key(row), _CUT, "ids[0] = :latest", _cut(row, visits) | {":latest": row["ids"]["L"][0]}
        )

    def _pause(self, row: Row, now: int) -> None:
        values = _cut(row, 0) | {":until": number(now + PAUSE)}
        self._table.update(primary_key(row), f"{_CUT}, paused = :until", "attribute_exists(ids)", values)


def drop_other_sites(table: EventTable, row: Row, keep: Collection[str]) -> None:
    """Cut a stored profile down to these sites, again if the reader adds a view meanwhile."""
    key = primary_key(row)
    while "visits" in row:
        kept = [entry for entry in row["visits"]["L"] if _visit(entry["B"]).site in keep]
        if kept == row["visits"]["L"]:
            return
        _, row = table.update(key, "SET visits = :kept", "visits = :all", {":kept": {"L": kept}, ":all": row["visits"]})


def _cut(row: Row, visits: int) -> dict[str, Row]:
    return {":visits": {"L": row["visits"]["L"][:visits]}, ":ids": {"L": row["ids"]["L"][:HISTORY]}}


def _renewal(now: int) -> dict[str, Row]:
    return {":format": number(FORMAT), ":expires": number(now + LIFETIME)}


def _visit(packed: bytes) -> Visit:
    paper, time = _VISIT.unpack_from(packed)
    return Visit(paper.hex(), time, packed[_VISIT.size :].decode())
