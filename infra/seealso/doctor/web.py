"""Requests, as a page on another origin makes them."""

from typing import Any

import httpx

from seealso.doctor.finding import FaultError
from seealso.sources.formats.landing_pages import LARGEST_PAGE
from seealso.sources.web import RefusedError, Reply, read_reply


def web_client() -> httpx.Client:
    return httpx.Client(follow_redirects=True, timeout=20, headers={"User-Agent": "seealso doctor"})


def fetch(client: httpx.Client, url: str, method: str = "GET", **options: Any) -> Reply:
    try:
        with client.stream(method, url, **options) as response:
            return read_reply(response, LARGEST_PAGE)
    except RefusedError:
        raise FaultError(f"{url} is over {LARGEST_PAGE >> 20} MB.", "Give an item's page, not its file.") from None
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise FaultError(f"{url} could not be fetched: {error}", "Check the address, its DNS and its server.") from None


def origin_of(url: httpx.URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"
