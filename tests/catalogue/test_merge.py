import pytest

from seealso.release.cards import card_for
from tests.support.catalogues import by_id, catalogue_of, site, update, write_papers

TITLE = "Winter survival of honey bee colonies in the Alps"
ABSTRACT = (
    "We followed forty colonies through three winters, weighed each hive, and found that late feeding matters most."
)
WORK = {"title": TITLE, "authors": ["Okafor, Ada", "Lee, Jo"], "year": 2020}
DOI = "10.1234/bees"


def two_sites(folder, one, other):
    first = write_papers(folder / "a.jsonl", {"id": "1", "url": "https://a.example/1", **WORK, **one})
    second = write_papers(folder / "b.jsonl", {"id": "1", "url": "https://b.example/1", **WORK, **other})
    return update(folder, site("a", first), site("b", second))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"title": TITLE.upper() + ".", "authors": ["A. Okafor", "J. Lee"], "year": 2021}),
        ({"doi": DOI}, {"doi": f"https://doi.org/{DOI.upper()}", "title": f"{TITLE}: a field study", "year": 2023}),
        (
            {"doi": DOI, "abstract": ABSTRACT},
            {"doi": "10.5555/preprint", "abstract": ABSTRACT + " Draft.", "year": 2018},
        ),
        ({"doi": DOI}, {"doi": DOI, "title": "Überleben der Bienen im Winter", "language": "de"}),
    ],
)
def test_one_work_on_two_sites_is_one_paper(tmp_path, one, other):
    catalogue = two_sites(tmp_path, one, other)
    assert [[copy.site for copy in paper.copies] for paper in catalogue.papers] == [["a", "b"]]
    assert catalogue.health.merged == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"title": "Editorial"}, {"title": "Editorial"}),
        ({}, {"authors": ["Someone Else"]}),
        ({}, {"year": 2010}),
        ({"type": "thesis"}, {"type": "article"}),
        ({"doi": DOI}, {"doi": "10.1234/other"}),
        (
            {"abstract": ABSTRACT},
            {"abstract": "A quite different account of what keepers in one valley told us about mites, " * 2},
        ),
        ({"doi": DOI}, {"doi": DOI, "title": "Another chapter of the same book"}),
        ({"doi": DOI}, {"doi": DOI, "title": f"Erratum: {TITLE}"}),
        ({"doi": DOI, "title": f"{TITLE} I"}, {"doi": DOI, "title": f"{TITLE} II"}),
        ({}, {"url": "https://a.example/1", "title": "A paper that gives its journal's address"}),
    ],
)
def test_different_works_stay_apart_and_share_no_alias(tmp_path, one, other):
    first, second = two_sites(tmp_path, one, other).papers
    assert set(first.copies[0].aliases).isdisjoint(second.copies[0].aliases)


def test_a_series_within_one_site_stays_apart(tmp_path):
    reports = [{**WORK, "id": f"r{n}", "year": 2000 + n, "abstract": ABSTRACT} for n in range(3)]
    columns = [{**WORK, "id": f"c{n}", "title": "From the editor", "url": f"https://a.example/{n}"} for n in range(3)]
    assert len(catalogue_of(tmp_path, *reports, *columns).papers) == 6


def test_a_merged_paper_has_every_identifier_link_and_language(tmp_path):
    german = {"doi": DOI, "title": "Überleben der Bienen", "language": "de", "keywords": ["Bienen"], "type": "article"}
    (paper,) = two_sites(tmp_path, {"doi": DOI, "abstract": ABSTRACT}, german).papers
    assert [copy.aliases for copy in paper.copies] == [(f"url:{host}.example/1", f"doi:{DOI}") for host in "ab"]
    assert (paper.title, paper.titles, paper.keywords, paper.type) == (
        TITLE,
        {"de": german["title"]},
        ("Bienen",),
        "paper",
    )
    stored = {"paper": {"key": paper.key, "title": TITLE}, "links": {copy.site: copy.url for copy in paper.copies}}
    assert card_for(stored, "b")["url"] == "https://b.example/1"


def test_declared_versions_are_one_paper_even_if_retitled(tmp_path):
    related = [{"relationType": "IsVersionOf", "relatedIdentifier": "10.1234/all"}]
    versions = [
        {
            "doi": f"10.1234/v{n}",
            "titles": [{"title": title}],
            "publicationYear": 2020 + n,
            "creators": [{"name": "Okafor, Ada"}],
            "relatedIdentifiers": related,
        }
        for n, title in enumerate(["Hive weights", "Weights of forty hives"])
    ]
    assert len(catalogue_of(tmp_path, *versions).papers) == 1


def test_two_files_may_give_one_id_to_different_works(tmp_path):
    files = [write_papers(tmp_path / name, {"id": "1", "title": name}) for name in ("Bees", "Ants")]
    first, second = (update(tmp_path, site("a", *files)) for _ in range(2))
    assert len({paper.key for paper in first.papers}) == 2
    assert first == second


def test_references_resolve_by_id_doi_and_citation_string(tmp_path):
    cited = [
        {"id": "string", **WORK},
        {"id": "doi", "title": "Mites", "doi": DOI},
        {"id": "p1", "title": "p1"},
        {"id": "prefix", "title": "Winter survival of honey bee colonies", "authors": ["Ada Okafor"], "year": 2020},
        {"id": "namesake", "title": "Foraging distances of wild bumblebees", "authors": ["Ada Okafor"], "year": 1990},
    ]
    references = [
        "p1",
        "citing",
        f"Anon. Mites. https://doi.org/{DOI.upper()}.",
        f"Okafor A, Lee J (2020) “{TITLE.lower()}”, Apiary 3: 1-9.",
        "Stranger B (1990). Foraging distances of wild bumblebees. Apiary.",
        "Okafor A (2015). Foraging distances of wild bumblebees. Apiary.",
        "10.5555/Elsewhere",
        "unknown",
    ]
    papers = by_id(catalogue_of(tmp_path, *cited, {"id": "citing", "title": "Review", "references": references}))
    assert papers["citing"].references == tuple(papers[name].key for name in ("p1", "doi", "string"))
    stranger, too_late, doi = papers["citing"].outside_references
    assert (stranger[:5], too_late[:5], doi) == ("work:", "work:", "10.5555/elsewhere")


def test_an_outside_id_is_shared_within_a_site_and_a_name_between_sites(tmp_path):
    references = ["r17", "work:0123456789abcdef"]
    bees, ants, moths = ({"id": name, "title": name, "references": references} for name in ("bees", "ants", "moths"))
    files = write_papers(tmp_path / "a.jsonl", bees, ants), write_papers(tmp_path / "b.jsonl", moths)
    papers = by_id(update(tmp_path, site("a", files[0]), site("b", files[1])))
    assert papers["bees"].outside_references == papers["ants"].outside_references
    assert {*papers["bees"].outside_references} & {*papers["moths"].outside_references} == {references[1]}


def test_a_rule_stands_for_the_author_above_and_an_arxiv_id_finds_its_paper(tmp_path):
    ruled = ["Roth, Uma. 1999. Wasp nests. Leeds.", "———. 2001. Hive acoustics. Leeds.", "arXiv:2101.01234v2"]
    papers = by_id(
        catalogue_of(
            tmp_path,
            {"id": "ruled", "title": "Bees", "references": ruled},
            {"id": "named", "title": "Ants", "references": ["Roth U. Hive acoustics. Leeds; 2001."]},
            {"id": "preprint", "title": "Moths", "url": "https://arxiv.org/abs/2101.01234"},
        )
    )
    assert papers["ruled"].outside_references[1:] == papers["named"].outside_references != ()
    assert papers["ruled"].references == (papers["preprint"].key,)


def papers_from(folder, one, other):
    """Two deposits in one repository."""
    records = [{"id": str(n), "url": f"https://a.example/{n}", **WORK, **own} for n, own in enumerate((one, other))]
    return catalogue_of(folder, *records).papers


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({}, {"title": TITLE.replace("Alps", "Andes")}),
        ({}, {"title": f"{TITLE} and the Jura"}),
        ({}, {"title": f"{TITLE}. Part II"}),
        ({}, {"title": f"{TITLE} (2)"}),
        ({}, {"title": f"{TITLE}: a reply to Lee"}),
        ({}, {"title": f"{TITLE}: supplementary tables"}),
        ({"title": f"{TITLE}, first part"}, {"title": f"{TITLE}, second part"}),
        ({"title": f"{TITLE}: Austria"}, {"title": f"{TITLE}: Australia"}),
        ({"title": "Simulating a hive in C++"}, {"title": "Simulating a hive in C#"}),
        ({"title": "Editorial"}, {"title": "Editorial", "year": 2021}),
        ({"authors": ["Valley Bee Society"]}, {"authors": ["Valley Bee Society"], "year": 2021}),
        ({"authors": ["Valley Bee Society"]}, {"authors": ["Upland Bee Society"]}),
        ({"authors": ["Park, Sora"]}, {"authors": ["Park, Simon"]}),
        ({"type": "thesis"}, {"type": "thesis", "authors": ["Okafor, Ada", "Roth, Uma"]}),
        ({"language": "en"}, {"title": "Wildbienen im Garten", "language": "de", "authors": ["Okafor, Ben"]}),
    ],
)
def test_one_doi_does_not_merge_different_works(tmp_path, one, other, together):
    one, other = {"doi": DOI, **one}, {"doi": DOI, **other}
    assert len(papers_from(tmp_path, one, other) if together else two_sites(tmp_path, one, other).papers) == 2


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"authors": ["Mei Xu"]}, {"authors": ["Xu M"]}),
        ({}, {"authors": ["Jo Lee", "Ada Okafor", "Uma Roth"], "year": 2021}),
        ({}, {"authors": []}),
        ({"title": "Les abeilles en hiver"}, {"title": "Les abeilles en hiver : comment les nourrir"}),
        ({}, {"title": f"{TITLE} — a study of 40 hives (2010-2019)"}),
        ({"title": f"{TITLE}, part two"}, {"title": f"The {TITLE}. Part II"}),
        ({"title": "Pszczoły w Łodzi i ich zimowanie"}, {"title": "PSZCZOLY W LODZI I ICH ZIMOWANIE"}),
        ({"title": "Modelling colour & behaviour in bees"}, {"title": "Modeling color and behavior in bees"}),
        ({"language": "en"}, {"title": "Überleben der Bienen im Winter", "language": "de"}),
    ],
)
def test_one_doi_merges_copies_however_written(tmp_path, one, other, together):
    one, other = {"doi": DOI, **one}, {"doi": DOI, **other}
    assert len(papers_from(tmp_path, one, other) if together else two_sites(tmp_path, one, other).papers) == 1


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ({"abstract": f"{ABSTRACT} Site: Tyrol."}, {"abstract": f"{ABSTRACT} Site: Savoy."}),
        ({"abstract": f"{ABSTRACT} We fed syrup."}, {"abstract": f"{ABSTRACT} We fed fondant."}),
        ({"abstract": ABSTRACT, "doi": "10.1234/a"}, {"abstract": f"{ABSTRACT} Tables.", "doi": "10.1234/b"}),
        ({"authors": ["Ames, Bo", "Lee, Jo"]}, {"authors": ["Roth, Uma", "Lee, Jo"]}),
        ({"authors": ["Ames, Bo", "Lee, Jo", "Orr, Al"]}, {"authors": ["Roth, Uma", "Lee, Jo", "Orr, Al"]}),
        ({"authors": ["Anonymous"]}, {"authors": ["Anonymous"]}),
    ],
)
def test_one_title_does_not_merge_different_works(tmp_path, one, other):
    assert len(two_sites(tmp_path, one, other).papers) == 2


def test_a_work_registered_twice_is_one_paper(tmp_path):
    assert len(papers_from(tmp_path, *({"abstract": ABSTRACT, "doi": f"10.1234/{n}"} for n in "ab"))) == 1


def test_a_series_page_does_not_merge_works_with_their_own_dois(tmp_path):
    assert len(papers_from(tmp_path, *({"url": "https://a.example/briefs", "doi": f"10.1234/{n}"} for n in "ab"))) == 2


def test_a_vague_record_does_not_unite_two_works(tmp_path):
    names = ["Park, S.", "Park, Simon", "Park, Sora"]
    papers = by_id(catalogue_of(tmp_path, *({**WORK, "id": name, "doi": DOI, "authors": [name]} for name in names)))
    assert papers["Park, Simon"].key != papers["Park, Sora"].key


@pytest.mark.parametrize(("doi", "count"), [(DOI, 3), ("10.1234/(issn)1234-5678", 2)])
def test_a_journals_doi_shows_no_translation(tmp_path, doi, count):
    titles = [("de", "Wildbienen im Garten"), ("en", TITLE), ("en", "Mites in imported queens")][:count]
    records = [{**WORK, "id": title, "title": title, "language": code, "doi": doi} for code, title in titles]
    assert len(catalogue_of(tmp_path, *records).papers) == count


def test_a_librarys_copies_of_a_book_are_one_paper(tmp_path):
    titles = ["Learn C", "Learn C", "Learn C++", "Learn C#"]
    books = [{"id": str(n), "type": "book", "title": title, "authors": ["Orr, Al"]} for n, title in enumerate(titles)]
    assert sorted(paper.title for paper in catalogue_of(tmp_path, *books).papers) == sorted(set(titles))


@pytest.mark.parametrize("order", [(1, 2, 3), (3, 1, 2), (1, 2)])
def test_the_latest_version_is_shown(tmp_path, order):
    versions = [
        {
            "id": f"v{n}",
            "pids": {"doi": {"identifier": f"10.1234/v{n}"}},
            "parent": {"pids": {"doi": {"identifier": "10.1234/all"}}},
            "links": {"self_html": f"https://a.example/records/{n}"},
            "versions": {"is_latest": n == 3},
            "metadata": {
                "title": f"Hive weights after {n} winters",
                "publication_date": str(2020 + n),
                "creators": [{"person_or_org": {"name": "Okafor, Ada"}}],
            },
        }
        for n in order
    ]
    (paper,) = catalogue_of(tmp_path, *versions).papers
    last = max(order)
    assert (paper.title, paper.year) == (f"Hive weights after {last} winters", 2020 + last)
    assert paper.copies[0].url == f"https://a.example/records/{last}"


@pytest.mark.parametrize(
    ("field", "values", "titles"),
    [
        ("chapter", ("Swarms", "Wax"), ["Swarms", "Wax"]),
        ("chapter", ("3", "IV"), [TITLE, TITLE]),
        ("pages", ("1--9", "10--19"), [TITLE, TITLE]),
    ],
)
def test_the_parts_of_a_bibtex_book_stay_apart(tmp_path, field, values, titles):
    entries = [f"@inbook{{k{n}, author={{Orr, Al}}, title={{{TITLE}}}, {field}={{{v}}}}}" for n, v in enumerate(values)]
    (tmp_path / "a.bib").write_text("\n".join(entries))
    papers = update(tmp_path, site("a", str(tmp_path / "a.bib"))).papers
    assert sorted(paper.title for paper in papers) == titles
    assert all(paper.venue.startswith(TITLE) for paper in papers)
