"""Show a reader what is kept: the views that their lists rest on, and all their events."""

from typing import Any

from seealso.api.call import Call
from seealso.api.fields import RefusalError
from seealso.events.model import Event
from seealso.release.cards import card_for

EVENTS_A_PAGE = 50  # Each may cost a read from S3.
_MOST_PAGES = 10_000


def site_history(call: Call) -> dict[str, Any]:
    call.admit_host_page()
    return _history(call, call.site_name)


def full_history(call: Call) -> dict[str, Any]:
    """The history on every site. With no CORS headers, only a page on the service's own origin can read it."""
    return _history(call, call.reader.only_site if call.reader else None)


def _history(call: Call, site: str | None) -> dict[str, Any]:
    if not call.reader:
        raise RefusalError(401, "No reader is known.")
    start = (call.fields.count("page", _MOST_PAGES, 1) - 1) * EVENTS_A_PAGE
    profile = call.service.store.profiles.read(call.reader.id, call.now, lapsed_too=True)
    visits = [visit for visit in profile.visits if site in (None, visit.site)]
    kept = [event for event in call.service.store.views.events(call.reader.id, call.now) if site in (None, event.site)]
    events = kept[start : start + EVENTS_A_PAGE]
    keys = {visit.paper for visit in visits} | {key for event in events if (key := event.target or event.paper)}
    stored = call.release.cards(keys - {*call.release.manifest["suppressed"]})

    def entry(time: int, where: str, key: str | None) -> dict[str, Any]:
        return {"time": time, "site": where} | ({"paper": card_for(stored[key], where)} if key in stored else {})

    return {
        "views": [entry(visit.time, visit.site, visit.paper) for visit in visits],
        "events": [entry(event.time, event.site, event.target or event.paper) | _said(event) for event in events],
        "more": start + EVENTS_A_PAGE < len(kept),
    }


def _said(event: Event) -> dict[str, Any]:
    return {
        name: value for name in ("kind", "stars", "relevant", "text") if (value := getattr(event, name)) is not None
    }
