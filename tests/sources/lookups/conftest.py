import json
import re

import pytest

from tests.support.oai_server import Repository


@pytest.fixture
def repository():
    with Repository() as server:
        yield server


@pytest.fixture
def registries():
    """Crossref and DataCite in one server. Fill `crossref` and `datacite` with works by DOI."""
    with Repository() as server:
        server.crossref, server.datacite = {}, {}

        def works(query):
            dois = [part.removeprefix("doi:") for part in query["filter"].split(",")]
            found = [{"DOI": doi, **server.crossref[doi]} for doi in dois if doi in server.crossref]
            return json.dumps({"message": {"items": found[: int(query["rows"])]}})

        def dois(query):
            asked = re.findall('"(.*?)"', query["query"])
            return json.dumps(
                {"data": [{"attributes": {"doi": d, **server.datacite[d]}} for d in asked if d in server.datacite]}
            )

        server.pages = {"/works": works, "/dois": dois}
        server.settings = {"look_up": "all", "crossref_url": server.home, "datacite_url": server.home}
        yield server
