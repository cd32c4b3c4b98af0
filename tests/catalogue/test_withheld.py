import json
import logging
from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seealso.catalogue import access
from seealso.sources.access_words import statements_in
from seealso.sources.embargoes import FOREVER, embargo_end
from seealso.sources.formats.papers_format import encode_record
from tests.support.catalogues import by_id, catalogue_of, item_page, read_text, site, update, write_papers
from tests.support.oai_server import dublin_core

BEES = {
    "id": "bees",
    "title": "Winter survival of honey bee colonies",
    "authors": ["Ada Okafor"],
    "url": "https://a.example/1",
}
ANTS = {"id": "ants", "title": "Ants", "url": "https://a.example/ants"}


def is_listed(folder, content, **intake):
    """Whether the one record in `content` is listed. What `inspect` prints for it must fare the same."""
    (record,) = read_text(folder, content)
    (folder / "again").write_bytes(encode_record(record, ""))
    first, second = (bool(update(folder / name, site("a", str(folder / file), intake=intake)).papers)
                     for name, file in (("1", "export"), ("2", "again")))  # fmt: skip
    assert first == second
    return first


@pytest.mark.parametrize(
    ("end", "spellings"),
    [
        ("2041-08-23", "2041-08-23|2041/8/23|23.08.2041|8/23/41|23-Aug-41|20410823|51736|2041-08-23T00:00:00+02:00"),
        ("2041-08-23", "August 23rd, 2041|23 de agosto de 2041|23 Ağustos 2041|2041年8月23日|23 августа 2041 г."),
        ("2041-08-23", "until 23 août 2041|info:eu-repo/date/embargoEnd/2041-08-23|yes; 23082041"),
        ("2041-08-23", "from 2020-01-01 to 2041-08-23|2020-01-01; 2041-08-23"),
        ("2041-11-02", "02/11/2041|11/02/2041"),
        ("2041-02-28", "2041-02|Feb 2041|02/2041"),
        (FOREVER, "forever|TRUE|ask Ann|2020-13-45|12 months from 2020-01-01|10000-01-01|June 15|2020-01-01; soon"),
        ("", "no|None|FALSE|-|No embargo|Hayır"),
    ],
)
def test_an_embargos_end_is_read_however_it_is_spelt(end, spellings):
    assert {text: embargo_end([text]) for text in spellings.split("|")} == dict.fromkeys(spellings.split("|"), end)


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(2000, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%y", "%y-%m-%d", "%d %B %Y", "%b %d, %Y", "%Y%m%d"]),
)
def test_no_spelling_ends_an_embargo_early(day, form):
    assert day.isoformat() <= embargo_end([day.strftime(form)]) < FOREVER


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("0123456789-/.:;, 年junemayT") | st.text())
def test_any_text_gives_a_real_day_and_hides_no_restriction(text):
    end = embargo_end([text])
    assert not end or date.fromisoformat(end)
    assert statements_in(f"{text}; staff only", rights=True)[-1].meaning == "restricted"


@pytest.mark.parametrize("field", ["access", "rights"])
@pytest.mark.parametrize(
    "words",
    [
        "info:eu-repo/semantics/restrictedAccess",
        "http://purl.org/coar/access_right/c_f1cf",
        "Closed Access",
        "İZİNSİZ",
        "CC BY | restricted",
        "CC BY, restricted",
        "Registered users only",
        "Acceso restringido a la comunidad universitaria",
        "Accès réservé aux membres",
        "限制访问",
        "Embargoed until 23 August 2041",
        "Available from 2041-08-23",
        "© 2019 The author. Embargoed until further notice",
        "The author asked for this to be kept from view, and so access is restricted to members of the college.",
    ],
)
def test_a_restriction_holds_in_either_field(tmp_path, field, words):
    assert not is_listed(tmp_path, json.dumps({**BEES, field: words}))
    assert is_listed(tmp_path, json.dumps({**BEES, field: words}), recommend_restricted=True)


@pytest.mark.parametrize("field", ["access", "rights"])
@pytest.mark.parametrize(
    "words",
    [
        "info:eu-repo/semantics/openAccess",
        "open.access",
        "Açık Erişim",
        "Open access (CC BY 4.0)",
        "https://creativecommons.org/licenses/by/4.0/",
        "metadata.only",
        "No restrictions",
        "Embargoed until 2019-05-01",
        "Restricted to staff only until 1 May 2019",
    ],
)
def test_a_licence_or_an_ended_embargo_does_not(tmp_path, field, words):
    assert is_listed(tmp_path, json.dumps({**BEES, field: words}))


@pytest.mark.parametrize(
    "words", ["Reuse may be restricted", "Use is restricted to teaching", "Shared after the publisher's usual embargo"]
)
def test_wording_about_reuse_holds_nothing_back(tmp_path, words):
    assert is_listed(tmp_path, dublin_core(title="Bees", rights=words))


@pytest.mark.parametrize(
    "content",
    [
        *(json.dumps({**BEES, "embargo": value}) for value in (True, 51736, ["2019-01-01", "2041"], {"until": "2041"})),
        json.dumps({**BEES, "Embargo End Date": "23/08/2041"}),
        json.dumps({**BEES, "access": {"restricted": True}}),
        "title,Embargoed Until\nBees,8/23/41\n",
        "title,Access Level\nBees,campus\n",
        "title,Access\nBees,Licensed users\n",
        "title,Access\nBees,By permission\n",
        "title,Rights\nBees,No public access\n",
        "dc.title,dc.date.available\nBees,10000-01-01\n",
        "dc.title,dc.date.accessioned,dc.date.available,others.access-status\nBees,2019-01-01,2019-01-02,embargo\n",
        "TY  - JOUR\nTI  - Bees\nM3  - Retracted\nER  - \n",
        "title,Open Access\nBees,No\n",
        "title,Restricted?\nBees,Y\n",
        "dc.title,local.embargo.terms\nBees,forever\n",
        "dc.title,dc.rights.accessRights[en]\nBees,open||Level 2\n",
        item_page("Bees", head='<meta name="DCTERMS.accessRights" content="Staff only">'),
        item_page("Bees", head='<meta name="ROBOTS" content="follow,NOINDEX">'),
        json.dumps({"eprintid": 1, "title": "Bees", "documents": [{"security": "staffonly"}]}),
    ],
)
def test_every_format_obeys_the_rule(tmp_path, content):
    assert not is_listed(tmp_path, content)


def test_columns_that_only_sound_like_access_hold_nothing_back(tmp_path):
    assert is_listed(tmp_path, "title,Access Date,Embargo Reason,Embargo,Restricted\nBees,2041-01-01,Publisher,no,no\n")


def test_unknown_words_are_counted_and_can_be_declared(tmp_path, caplog):
    papers = [
        {"id": str(n), "title": str(n), field: "Level 2"} for n, field in enumerate(("access", "access", "rights"))
    ]
    with caplog.at_level(logging.WARNING):
        assert sorted(by_id(catalogue_of(tmp_path, *papers, ANTS))) == ["2", "ants"]
    assert "held: “Level 2” (2)" in caplog.text
    assert "nothing back: “Level 2” (1)" in caplog.text
    for name, expected in (("embargo_words", ""), ("restricted_words", ""), ("open_words", "012")):
        (tmp_path / name).mkdir()
        listed = by_id(catalogue_of(tmp_path / name, *papers, ANTS, intake={name: ["level 2"]}))
        assert sorted(listed) == [*expected, "ants"]


def test_an_embargo_lifts_on_its_date_with_no_change_to_the_record(tmp_path, monkeypatch):
    end = date.today() + timedelta(days=30)
    rights = ["Bekliyor", f"info:eu-repo/date/embargoEnd/{end}"]
    (tmp_path / "item.xml").write_text(dublin_core(title="Bees", rights=rights))
    held = site("a", "item.xml", intake={"embargo_words": ["bekliyor"]})
    assert not update(tmp_path, held).papers
    monkeypatch.setattr(access, "date", type("Later", (), {"today": lambda: end}))
    assert update(tmp_path, held).papers


@pytest.mark.parametrize(
    ("copy", "stays"),
    [
        ({**BEES, "id": "x"}, False),
        ({**BEES, "id": "x", "access": "open"}, False),
        ({"id": "x", "title": "Retitled", "url": BEES["url"]}, False),
        ({"id": "x", "title": "Retitled", "doi": "10.5555/bees"}, False),
        ({"id": "x", "title": BEES["title"]}, False),
        ({**BEES, "id": "x", "doi": "10.5555/bees", "url": "https://a.example/2"}, False),
        ({**BEES, "id": "x", "doi": "10.5555/bees", "url": "https://a.example/2", "access": "open"}, True),
        ({"id": "1", "title": "Another file's first row", "url": "https://a.example/2"}, True),
    ],
)
def test_a_restriction_holds_its_copies_on_the_same_site(tmp_path, copy, stays):
    closed = write_papers(tmp_path / "closed", {**BEES, "id": "1", "doi": "10.5555/bees", "access": "closed"})
    other = write_papers(tmp_path / "other", copy)
    assert len(update(tmp_path / "one", site("a", closed, other)).papers) == stays
    (paper,) = update(tmp_path / "two", site("a", closed), site("b", other)).papers
    assert [copy.site for copy in paper.copies] == ["b"]


@pytest.mark.parametrize(
    ("other", "stays"),
    [
        ({"type": "thesis"}, False),
        ({"access": "open"}, True),
        ({"year": 2020}, True),
        ({"authors": ["Bo Chen"]}, True),
        ({"title": "Another chapter", "url": BEES["url"]}, True),
    ],
)
def test_within_one_source_only_the_same_work_is_held_with_it(tmp_path, other, stays):
    closed = {**BEES, "year": 2019, "type": "paper"}
    second = {**closed, "id": "x", "url": "https://a.example/2", **other}
    assert ("x" in by_id(catalogue_of(tmp_path, {**closed, "access": "closed"}, second, ANTS))) == stays


@pytest.mark.parametrize(
    "evidence",
    [
        {"DOI": "10.5555/bees", "title": ["Bees"], "updated-by": [{"type": "withdrawal", "DOI": "10.5555/n"}]},
        {"DOI": "10.5555/n", "title": ["A note"], "update-to": [{"type": "retraction", "DOI": "10.5555/BEES"}]},
        {"id": "W1", "doi": "10.5555/bees", "title": "Bees", "authorships": [], "is_retracted": True},
        {**BEES, "title": f"WITHDRAWN: {BEES['title']}"},
        {"id": "x", "doi": "10.5555/bees", "title": "Bees", "abstract": "This paper has been withdrawn by its author."},
        {"id": "x", "title": f"Retraction Note: {BEES['title']}", "authors": BEES["authors"]},
    ],
)
def test_a_retracted_paper_leaves_every_site_whatever_the_settings(tmp_path, evidence):
    lax = {"recommend_restricted": True}
    own = site("a", write_papers(tmp_path / "a", {**BEES, "doi": "10.5555/bees"}, ANTS), intake=lax)
    catalogue = update(tmp_path, own, site("b", write_papers(tmp_path / "b", evidence), intake=lax))
    assert [paper.title for paper in catalogue.papers if not paper.title.startswith("Retraction")] == ["Ants"]


def test_a_corrected_paper_stays_and_its_notice_goes(tmp_path):
    paper = {"DOI": "10.5555/a", "title": ["Bees"], "updated-by": [{"type": "correction", "DOI": "10.5555/n"}]}
    notice = {"DOI": "10.5555/n", "title": ["Bees"], "update-to": [{"type": "correction", "DOI": "10.5555/a"}]}
    assert list(by_id(catalogue_of(tmp_path, paper, notice))) == ["10.5555/a"]


@pytest.mark.parametrize(
    ("fields", "link"),
    [
        ({"id": "https://a.example/7", "doi": "10.5555/x"}, "https://a.example/7"),
        ({"id": "7", "doi": "10.5555/x"}, "https://doi.org/10.5555/x"),
        ({"id": "10.5555/x"}, "https://doi.org/10.5555/x"),
        ({"id": "7"}, ""),
    ],
)
def test_a_line_with_no_url_is_linked_by_its_id_or_doi(tmp_path, fields, link):
    assert read_text(tmp_path, json.dumps({"title": "Bees", **fields}))[0].url == link
