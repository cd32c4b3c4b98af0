"""Views in the table. Clicks and answers are attributes of their view.

So none can exist without its list, none counts twice, and deleting the view deletes them too.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any

from seealso.events.model import Event, Kind
from seealso.events.table import DAY, READER, EventTable, Item, is_live, item_key, key_of, number, stamp

# Anonymous views feed only the daily totals, and every nightly scan would pay to read them again.
ANONYMOUS_DAYS = 14

_KEY_BYTES = 8
_TEXTS = ("site", "scope", "ranker", "experiment", "teams")
# For each kind of follow-up, the field of Event that holds its value, and the value's type in DynamoDB.
_FOLLOW_UPS: dict[Kind, tuple[str, str]] = {
    "click": ("target_site", "S"),
    "rating": ("stars", "N"),
    "relevance": ("relevant", "BOOL"),
    "missing": ("text", "S"),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    id: str
    time: int
    site: str
    scope: str
    ranker: str
    paper: str | None = None
    reader: str | None = None
    crawler: bool = False
    weight: int = 1  # 0 if it is outside the site's sample, and is stored only to carry a click or an answer.
    experiment: str = ""
    teams: str = ""
    static: tuple[str, ...] = ()
    personal: tuple[str, ...] | None = None  # The list in the reply, if there was one.


@dataclass(frozen=True, slots=True)
class FollowUp:
    kind: Kind
    time: int
    value: str | int | bool
    target: str | None = None


def view_key(view: str, reader: str | None) -> Item:
    return item_key(READER + reader, f"view#{view}") if reader else item_key(f"view#{view}", "view")


def store_view(table: EventTable, view: View, retention: int) -> None:
    """Usual values are left out, since storage and the nightly scan are paid for by the byte."""
    kept = retention if view.reader else min(retention, ANONYMOUS_DAYS * DAY)
    item = view_key(view.id, view.reader) | stamp(view.time + kept) | {"time": number(view.time)}
    item |= {name: {"S": text} for name in _TEXTS if (text := getattr(view, name))}
    if view.paper:
        item["paper"] = {"B": bytes.fromhex(view.paper)}
    if view.static:
        item["static"] = {"B": bytes.fromhex("".join(view.static))}
    if view.personal is not None:
        item["personal"] = {"B": bytes.fromhex("".join(view.personal))}
    if view.crawler:
        item["crawler"] = {"BOOL": True}
    if view.weight != 1:
        item["weight"] = number(view.weight)
    if not table.put_new(item) and view.personal is not None:
        # A click or an answer got there first, and knew only the static list.
        change = "SET personal = if_not_exists(personal, :personal)"
        table.update(key_of(item), change, "attribute_exists(site)", {":personal": item["personal"]})


def find_view(table: EventTable, view: str, reader: str | None, now: int) -> View | None:
    item = table.get(view_key(view, reader), now)
    return _view_of(item) if item and is_view(item) else None


def store_follow_up(table: EventTable, view: View, follow_up: FollowUp, *, personal: bool) -> bool:
    """False if the view has just been erased. `personal` says which of its lists the page really showed."""
    notation = _FOLLOW_UPS[follow_up.kind][1]
    value = {notation: str(follow_up.value) if notation == "N" else follow_up.value}
    # A click keeps its first time, so that a replay cannot move it to another day.
    new_value = "if_not_exists(#name, :value)" if follow_up.kind == "click" else ":value"
    stored, _ = table.update(
        view_key(view.id, view.reader),
        f"SET #name = {new_value}, kept_static = :kept_static",
        "attribute_exists(#time)",
        {":value": {"L": [number(follow_up.time), value]}, ":kept_static": {"BOOL": not personal}},
        {"#name": f"{follow_up.kind}:{follow_up.target or ''}", "#time": "time"},
    )
    return stored


def kept_events(table: EventTable, reader: str, now: int) -> list[Event]:
    """All of a reader's live events, newest first."""
    views = (item for item in table.items_in(READER + reader) if is_view(item) and is_live(item, now))
    return sorted((event for item in views for event in events_of(item)), key=attrgetter("time", "id"), reverse=True)


def is_view(item: Item) -> bool:
    return "time" in item


def events_of(item: Item) -> Iterator[Event]:
    """A stored view and what followed it."""
    view = _view_of(item)
    seen = _view_event(view, personal=view.personal is not None and not item.get("kept_static", {}).get("BOOL"))
    if view.weight:
        yield seen
    for name, stored in item.items():
        kind, _, target = name.partition(":")
        if kind not in _FOLLOW_UPS or (target and target not in seen.shown):
            continue
        field, notation = _FOLLOW_UPS[kind]
        time, value = stored["L"]
        details: dict[str, Any] = {field: int(value["N"]) if notation == "N" else value[notation]}
        yield replace(
            seen,
            id=f"{view.id}-{kind}-{target}",
            time=int(time["N"]),
            kind=kind,
            weight=1,
            view=view.id,
            target=target or None,
            **details,
        )


def _view_event(view: View, *, personal: bool) -> Event:
    interleaved_away = personal and bool(view.teams)  # The personal list took the place of the interleaved one.
    return Event(
        id=view.id,
        time=view.time,
        kind="view",
        site=view.site,
        paper=view.paper,
        reader=view.reader,
        crawler=view.crawler,
        weight=view.weight,
        scope=view.scope,
        ranker=view.ranker,
        experiment="" if interleaved_away else view.experiment,
        personal=personal,
        shown=(view.personal or ()) if personal else view.static,
        teams="" if personal else view.teams,
    )


def _view_of(item: Item) -> View:
    partition = item["pk"]["S"]
    reader = partition.removeprefix(READER) if partition.startswith(READER) else None
    return View(
        id=(item["sk"]["S"] if reader else partition).removeprefix("view#"),
        time=int(item["time"]["N"]),
        reader=reader,
        paper=item["paper"]["B"].hex() if "paper" in item else None,
        crawler="crawler" in item,
        weight=int(item["weight"]["N"]) if "weight" in item else 1,
        static=_keys(item["static"]) if "static" in item else (),
        personal=_keys(item["personal"]) if "personal" in item else None,
        **{name: item[name]["S"] if name in item else "" for name in _TEXTS},
    )


def _keys(packed: Item) -> tuple[str, ...]:
    return tuple(packed["B"].hex(" ", _KEY_BYTES).split())
