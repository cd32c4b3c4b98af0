"""A reader's profile: their latest views, and the papers they marked as irrelevant.

`visits` and `ids` are lists, newest first, that one atomic write adds to. `ids` names the latest views of any
page, so that a retry adds nothing. Both are packed as bytes, to keep the item within one write unit of 1 KB.
"""

import struct
from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from seealso.events.crawlers import BURST_SECONDS, BURST_VIEWS
from seealso.events.table import FORMAT, READER, EventTable, Item, item_key, key_of, number
from seealso.identity.seals import LIFETIME

HISTORY = 20
MAX_HIDDEN = 500
PAUSE = 600  # Seconds for which a reader who went at an inhuman rate counts as a crawler.

_SLACK = 4  # Cutting the lists costs a write, so they may run this far past HISTORY first.
_VISIT = struct.Struct("<8sI")  # The paper and the time. The site's name follows.
_NOT_ERASED = "attribute_not_exists(erased)"


class ErasedError(Exception):
    """The reader withdrew, and nothing more is stored under their identifier."""


class Visit(NamedTuple):
    paper: str
    time: int
    site: str


@dataclass(frozen=True, slots=True)
class Profile:
    visits: list[Visit]  # Newest first.
    hidden: frozenset[str]
    inhuman: bool = False
    untidy: Item | None = None  # The stored item, if it needs `Profiles.tidy`.


def profile_key(reader: str) -> Item:
    return item_key(READER + reader, "profile")


def is_profile(item: Item) -> bool:
    return bool(item["sk"]["S"] == "profile")


class Profiles:
    def __init__(self, table: EventTable, retention: int) -> None:
        self._table = table
        self._retention = retention

    def read(self, reader: str, now: int, *, lapsed_too: bool = False) -> Profile:
        """`lapsed_too` also gives a profile that has expired, and that DynamoDB has yet to delete."""
        return self._profile(self._table.get(profile_key(reader), 0 if lapsed_too else now) or {}, now)

    def in_use(self, reader: str, now: int) -> bool:
        """Whether the reader has viewed a page, on any site, within an identifier's lifetime."""
        return "ids" in (self._table.get(profile_key(reader), now) or {})

    def add_view(self, reader: str, view: str, paper: str | None, site: str, now: int) -> Profile:
        """Also renews the profile, and makes it if this is the reader's first view."""
        visits = [{"B": _VISIT.pack(bytes.fromhex(paper), now) + site.encode()}] if paper else []
        view_id = {"B": bytes.fromhex(view)}
        lists: dict[str, Item] = {":visits": {"L": visits}, ":ids": {"L": [view_id]}, ":none": {"L": []}}
        _, item = self._table.update(
            profile_key(reader),
            "SET #format = :format, expires = :expires, "
            "visits = list_append(:visits, if_not_exists(visits, :none)), "
            "ids = list_append(:ids, if_not_exists(ids, :none))",
            f"{_NOT_ERASED} AND NOT contains(ids, :id) AND (attribute_not_exists(paused) OR paused <= :now)",
            {**_renewal(now), **lists, ":id": view_id, ":now": number(now)},
            {"#format": "format"},
        )
        return self._profile(item, now)

    def tidy(self, reader: str, profile: Profile, now: int) -> None:
        """Cut off old views or, after an inhuman burst, drop them all and pause the reader."""
        assert profile.untidy
        ids = profile.untidy["ids"]["L"]
        kept = {":visits": {"L": profile.untidy["visits"]["L"][: len(profile.visits)]}, ":ids": {"L": ids[:HISTORY]}}
        change = "SET visits = :visits, ids = :ids"
        if profile.inhuman:
            values = kept | {":until": number(now + PAUSE)}
            self._table.update(profile_key(reader), f"{change}, paused = :until", "attribute_exists(ids)", values)
        else:
            # If another tab has added a view meanwhile, the cutting is left to that one.
            self._table.update(profile_key(reader), change, "ids[0] = :latest", kept | {":latest": ids[0]})

    def set_hidden(self, reader: str, paper: str, hidden: bool, now: int) -> bool:
        """False if the reader has hidden as many papers as they may."""
        values = _renewal(now) | {":papers": {"BS": [bytes.fromhex(paper)]}}
        condition = _NOT_ERASED
        if hidden:
            condition += " AND (attribute_not_exists(#hidden) OR size(#hidden) < :most)"
            values[":most"] = number(MAX_HIDDEN)
        done, item = self._table.update(
            profile_key(reader),
            # An answer does not slide the cookie, so the profile must not outlive it by one.
            "SET #format = :format, expires = if_not_exists(expires, :expires) "
            f"{'ADD' if hidden else 'DELETE'} #hidden :papers",
            condition,
            values,
            {"#format": "format", "#hidden": "hidden"},
        )
        already_hidden = paper in self._profile(item, now).hidden
        return done or already_hidden

    def _profile(self, item: Item, now: int) -> Profile:
        if "erased" in item:
            raise ErasedError
        if "paused" in item and int(item["paused"]["N"]) > now:
            return Profile([], frozenset(), inhuman=True)
        stored = [_visit(entry["B"]) for entry in item.get("visits", {}).get("L", [])]
        if len(stored) > BURST_VIEWS and stored[0].time - stored[BURST_VIEWS].time < BURST_SECONDS:
            return Profile([], frozenset(), inhuman=True, untidy=item)
        live = [visit for visit in stored if visit.time + self._retention > now]
        untidy = len(live) < len(stored) or len(item.get("ids", {}).get("L", [])) > HISTORY + _SLACK
        hidden = frozenset(key.hex() for key in item.get("hidden", {}).get("BS", []))
        return Profile(live[:HISTORY], hidden, untidy=item if untidy else None)


def drop_other_sites(table: EventTable, item: Item, keep: Collection[str]) -> None:
    """Cut a stored profile down to these sites, again if the reader adds a view meanwhile."""
    key = key_of(item)
    while "visits" in item:
        kept = [entry for entry in item["visits"]["L"] if _visit(entry["B"]).site in keep]
        if kept == item["visits"]["L"]:
            return
        _, item = table.update(
            key, "SET visits = :kept", "visits = :all", {":kept": {"L": kept}, ":all": item["visits"]}
        )


def _renewal(now: int) -> dict[str, Item]:
    return {":format": number(FORMAT), ":expires": number(now + LIFETIME)}


def _visit(packed: bytes) -> Visit:
    paper, time = _VISIT.unpack_from(packed)
    return Visit(paper.hex(), time, packed[_VISIT.size :].decode())
