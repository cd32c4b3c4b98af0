"""Requests, as a page on another origin makes them."""

from dataclasses import dataclass
from typing import Any

import httpx

from seealso.doctor.finding import FaultError
from seealso.sources.formats.landing_pages import LARGEST_PAGE


@dataclass(frozen=True)
class Reply:
    url: httpx.URL  # After redirects.
    status: int
    headers: httpx.Headers
    body: bytes


def web_client() -> httpx.Client:
    return httpx.Client(follow_redirects=True, timeout=20, headers={"User-Agent": "seealso doctor"})


def fetch(client: httpx.Client, url: str, method: str = "GET", **options: Any) -> Reply:
    body = bytearray()
    try:
        with client.stream(method, url, **options) as response:
            for chunk in response.iter_bytes():
                body += chunk
                if len(body) > LARGEST_PAGE:
                    raise FaultError(f"{url} is over {LARGEST_PAGE >> 20} MB.", "Give an item's page, not its file.")
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise FaultError(f"{url} could not be fetched: {error}", "Check the address, its DNS and its server.") from None
    return Reply(response.url, response.status_code, response.headers, bytes(body))


def origin_of(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
