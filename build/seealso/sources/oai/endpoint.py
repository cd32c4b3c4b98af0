"""Find a repository's OAI-PMH endpoint, and ask it one thing at a time."""

import re
from collections.abc import Mapping

import msgspec

from seealso.errors import UserError
from seealso.settings.sources import Source
from seealso.sources.formats.oai_response import ENDPOINTS, Response, home_of
from seealso.sources.record import Record, Skipped
from seealso.sources.web import Web, WebError

# Richest first: oai_dc drops the qualifiers that tell an abstract from a note, and publication from deposit.
PREFIXES = ("dim", "xoai", "datacite", "oai_datacite", "datacite4", "oai_datacite4", "oai_dc")

_ATTEMPTS = 4
_USER_INTERFACE = re.compile(r"/(?:xmlui|jspui|home|index\.html?|index)$")

Page = list[tuple[Record, str]]


class Endpoint(msgspec.Struct):
    url: str
    seconds: bool  # Whether it accepts a time of day.
    prefixes: list[str]  # The one in use, then poorer ones to fall back on.


def ask(web: Web, url: str, query: Mapping[str, str], skipped: Skipped) -> tuple[Response, Page]:
    """Send one request, again if the page is broken. An OAI-PMH error is a reply, whatever its HTTP status."""
    for attempt in range(1, _ATTEMPTS + 1):
        reply = web.get(url, query, final=lambda content: b"error code=" in content and b"OAI-PMH" in content)
        response = Response(address=url)
        try:
            page = list(response.read([reply.content], skipped))
            if response.root == "OAI-PMH" and (response.error or response.verb == query["verb"]):
                return response, page
            cause = "its reply is not OAI-PMH"
        except UserError as error:
            cause = str(error)
        if reply.status != 200:
            return Response(error=f"HTTP {reply.status}"), []
        if query["verb"] == "Identify" and b"OAI-PMH" not in reply.content:
            return Response(error="not OAI-PMH"), []
        if attempt < _ATTEMPTS:
            web.back_off(attempt)
    raise WebError(cause)


def find_endpoint(web: Web, source: Source, skipped: Skipped) -> Endpoint:
    given = source.location.partition("#")[0].partition("?")[0]
    home = _USER_INTERFACE.sub("", given.rstrip("/"))
    places = [given] if home_of(given) != given.rstrip("/") else [given, *(home + path for path in ENDPOINTS)]
    for url in places:
        identity, _ = ask(web, url, {"verb": "Identify"}, skipped)
        if identity.verb == "Identify":
            break
    else:
        raise UserError(f"no OAI-PMH endpoint answers at {', '.join(places)}. Give the endpoint's own address")
    if source.prefix:
        prefixes = [source.prefix]
    else:
        offered = ask(web, url, {"verb": "ListMetadataFormats"}, skipped)[0].facts.get("metadataPrefix", [])
        prefixes = [prefix for prefix in PREFIXES if prefix in offered or prefix == "oai_dc"]
    return Endpoint(url, "T" in identity.fact("granularity"), prefixes)
