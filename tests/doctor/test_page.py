from pathlib import Path

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso import widget
from seealso.doctor import page
from seealso.doctor.items import _address_of
from seealso.sources.web import Reply

SERVICE = "https://cdn.example.org"


def read(html, url="https://repo.example/item?x=1", **headers):
    body = html if isinstance(html, bytes) else html.encode()
    return page.read_page(Reply(200, url, body, None, httpx.Headers(headers)))


def test_the_doctor_looks_for_the_tags_that_the_widget_does():
    source = Path(widget.__file__).with_name("source")
    script = (source / "page.js").read_text()
    patterns = [page.TITLE_TAGS, *page.OWN_TAGS, page.FURTHER_TAGS]
    assert all(f"tags(/{pattern}/i)" in script for pattern in patterns)
    assert script.count("tags(/") == len(patterns)
    assert f"MAX_ALIASES = {page.MAX_ALIASES};" in (source / "release.js").read_text()


def test_the_sites_own_kind_of_alias_is_tried_first():
    found = read(
        '<meta property="DC.Title" content="T"><meta name="citation_doi" content="10.1234/ABC">'
        '<meta name="DC.identifier" content="http://hdl.handle.net/1/2"><link rel="canonical" href="/item">'
    )
    assert found.aliases("hdl") == ["hdl:1/2", "doi:10.1234/abc", "url:repo.example/item", "url:repo.example/item?x=1"]


def test_a_journal_is_told_from_its_neighbours_by_its_path():
    sites = {
        "host": ["https://j.example"],
        "geo": ["https://j.example/geo"],
        "geology": ["http://www.j.example/geology"],
    }
    manifest = {"sites": {name: {"origins": origins} for name, origins in sites.items()}}
    paths = ("j.example/geo/1", "j.example/geology/1", "j.example/art/1", "other.example/geo/1")
    assert [read("", f"https://{path}").site_in(manifest) for path in paths] == ["geo", "geology", "host", None]


@pytest.mark.parametrize(
    ("policy", "forbidden"),
    [
        ("default-src 'self'", ["default-src"]),
        ("default-src 'self' https://cdn.example.org/", []),
        ("default-src 'none'; script-src *.example.org", ["default-src"]),
        ("script-src 'self' cdn.example.org.other; connect-src https:", ["script-src"]),
        ("frame-ancestors 'none'", []),
    ],
)
def test_content_security_policies(policy, forbidden):
    assert read("<p>", **{"Content-Security-Policy": policy}).forbidden(SERVICE) == forbidden
    assert read(f'<meta http-equiv="content-security-policy" content="{policy}">').forbidden(SERVICE) == forbidden


@pytest.mark.parametrize(
    ("alias", "links", "address"),
    [
        ("url:a.example/1?x=2", [], "http://www.a.example/1?x=2"),
        ("url:old.example/1", ["http://old.example/2"], "http://old.example/1"),
        ("hdl:12/3", ["https://a.example/xmlui/handle/12/99"], "https://a.example/xmlui/handle/12/3"),
        ("hdl:12/3", [], "http://www.a.example/handle/12/3"),
        ("doi:10.1234/a", [], "https://doi.org/10.1234/a"),
    ],
)
def test_an_alias_leads_back_to_its_page(alias, links, address):
    assert _address_of(alias, links, ["http://www.a.example"]) == address


@given(st.binary() | st.text().map(lambda text: f'<script src="{text}"></script><link rel=canonical href="{text}">'))
def test_any_bytes_can_be_read(body):
    assert read(body).script_of(SERVICE) is None
