"""Follow an item's page to its list, and do so for a sample of a site's pages."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

from seealso.deploy.launch import script_tag
from seealso.doctor.finding import FaultError, Finding
from seealso.doctor.page import Page, read_page
from seealso.doctor.service import PublicService
from seealso.doctor.web import fetch, origin_of
from seealso.release.identifiers import alias_of

_TOLERATED_PERCENT = 10  # Of sampled pages that cannot be opened or matched. Some items are always on their way out.


def check_page(service: PublicService, url: str) -> Iterator[Finding]:
    page = _open(service, url)
    yield from _tag_faults(service, page)
    site, cards = _find_list(service, page)
    if cards:
        yield Finding("ok", f"{url} finds its list on {site}, starting with {cards[0]['title']!r}.")
    else:
        yield Finding(
            "warn",
            f"{url} is in the catalogue, but nothing is related closely enough to show.",
            'An abstract in its record helps, as does `scope = "all"` in a consortium.',
        )
    if service.manifest["api"]:
        yield service.check_origin(site, origin_of(page.url))


def check_sample(service: PublicService, site: str, size: int) -> Iterator[Finding]:
    if not service.manifest["sites"][site]["papers"]:
        yield Finding("warn", f"{site} has no papers yet.", "Give it a source, or wait for visits and a build.")
        return
    urls = sample_pages(service, site, size)
    if not urls:
        yield Finding("FAIL", f"No paper of {site} has an address.", "Give each record the `url` of its page.")
        return
    outcomes = Counter[str]()
    examples: dict[str, Finding] = {}  # One for each fix.
    for url in urls:
        try:
            page = _open(service, url)
            for fault in _tag_faults(service, page):
                examples.setdefault(fault.fix, fault)
            outcomes["listed" if _find_list(service, page)[1] else "empty"] += 1
        except FaultError as error:
            outcomes["lost"] += 1
            examples.setdefault(error.finding.fix, Finding("warn", error.finding.text, error.finding.fix))
    yield Finding(
        "FAIL" if 100 * outcomes["lost"] > _TOLERATED_PERCENT * len(urls) else "ok",
        f"{site}: {outcomes['listed']} of {len(urls)} sampled pages find their list "
        f"({outcomes['listed'] / len(urls):.0%}); {outcomes['empty']} have nothing related enough; "
        f"{outcomes['lost']} could not be opened or matched.",
    )
    yield from examples.values()


def sample_pages(service: PublicService, site: str, size: int) -> list[str]:
    """Addresses of the site's pages, from whole shards. Papers fall into shards at random, so the sample is fair."""
    entries: dict[str, dict[str, Any]] = {}
    for number in random.sample(range(service.shard_count(site)), service.shard_count(site)):
        entries |= {alias: entry for alias, entry in service.shard(site, number).items() if isinstance(entry, dict)}
        if len(entries) >= size:
            break
    links = [card.get("url", "") for entry in entries.values() for card in entry["cards"] if card["site"] == site]
    origins = service.manifest["sites"][site]["origins"]
    return [_address_of(alias, links, origins) for alias in random.sample(list(entries), min(size, len(entries)))]


def _address_of(alias: str, links: list[str], origins: list[str]) -> str:
    """An alias's address. The site's other addresses give the scheme, `www.` and all that comes before a handle."""
    kind, _, name = alias.partition(":")
    if kind == "doi":
        return f"https://doi.org/{name}"
    if kind == "hdl":
        others = (link.rpartition(other[4:])[0] for link in links if (other := alias_of(link)).startswith("hdl:"))
        start = next((start for start in others if start.startswith("http")), None)
        return (start or (f"{origins[0]}/handle/" if origins else "https://hdl.handle.net/")) + name
    host, slash, rest = name.partition("/")
    starts = ("/".join(address.split("/")[:3]) for address in (*origins, *links))
    return next((start for start in starts if alias_of(start) == f"url:{host}"), f"https://{host}") + slash + rest


def _open(service: PublicService, url: str) -> Page:
    reply = fetch(service.client, url)
    if reply.status != 200:
        raise FaultError(f"{url} answers HTTP {reply.status}.", "Check that the item is public, and its link right.")
    return read_page(reply)


def _tag_faults(service: PublicService, page: Page) -> Iterator[Finding]:
    if page.script_of(service.address) is None:
        yield Finding("FAIL", f"{page.url} has no script tag for this service.", f"Add {script_tag(service.address)}")
    if page.url.scheme == "https" and service.address.startswith("http:"):
        yield Finding("FAIL", f"{page.url} may not load a script over plain HTTP.", "Serve `public/` over HTTPS.")
    if directives := page.forbidden(service.address):
        yield Finding(
            "FAIL",
            f"The content security policy of {page.url} stops the widget.",
            f"Add {service.address}/ to its {' and '.join(directives)}.",
        )


def _find_list(service: PublicService, page: Page) -> tuple[str, list[dict[str, Any]]]:
    """The page's site, and the cards that the widget would show there."""
    manifest = service.manifest
    if page.identifiers is None:
        raise FaultError(
            f"{page.url} does not look like an item's page.",
            "Have the repository write citation_title or DC.title in a meta tag. The widget looks for one.",
        )
    name = (page.script_of(service.address) or {}).get("data-site") or page.site_in(manifest)
    if name is None or name not in manifest["sites"]:
        raise FaultError(
            f"{page.url} belongs to none of the sites: {', '.join(manifest['sites'])}.",
            f"Add {origin_of(page.url)} to a site's `origins`, and check any data-site on the script tag.",
        )
    site = manifest["sites"][name]
    aliases = page.aliases(site["lookup"])
    cards: list[dict[str, Any]] = []
    for scope in site["scopes"] if site["scopes"][0] == "own" else site["scopes"][:1]:
        entry = next(filter(None, (service.entry(name, scope, alias) for alias in aliases)), None)
        if entry is None:
            raise FaultError(
                f"{page.url} names itself {', '.join(aliases)}, and {name} has no such paper.",
                "Wait for the next build if the item is new. If not, see with `seealso inspect SOURCE` whether its "
                "record is there with that link or DOI, and with `seealso block --list` whether it is blocked.",
            )
        if cards := [card for card in entry["cards"] if card["key"] not in manifest["suppressed"]]:
            break
    return name, cards
