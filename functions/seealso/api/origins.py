"""Which pages and addresses belong to a site."""

import re

from seealso.release.identifiers import alias_of
from seealso.release.manifest import Site

_ADDRESS = re.compile(r"(https?)://(?:www\.)?([^/?#]+?)(?::80|:443)?(/[^?#]*)?(?:[?#].*)?", re.IGNORECASE)


def is_origin_of(site: Site, origin: str) -> bool:
    """Whether the origin is the site's. `https://www.host` counts where records link to `http://host`."""
    page = _ADDRESS.fullmatch(origin)
    if not page or page[3]:
        return False
    return any(known[2].lower() == page[2].lower() and page[1] in ("https", known[1].lower()) for known in _known(site))


def may_name(site: Site, identifier: str) -> bool:
    """Whether the build may look this up: a DOI, a handle, or an address within the site."""
    kind = alias_of(identifier).partition(":")[0]
    if kind != "url":
        return kind in ("doi", "hdl")
    page = _ADDRESS.fullmatch(identifier.strip())
    return page is not None and any(
        known[2].lower() == page[2].lower() and f"{page[3] or ''}/".startswith(f"{known[3] or ''}/")
        for known in _known(site)
    )


def _known(site: Site) -> list[re.Match[str]]:
    return [known for origin in site["origins"] if (known := _ADDRESS.fullmatch(origin))]
