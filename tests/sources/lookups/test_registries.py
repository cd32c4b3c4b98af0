from seealso.pipeline import lookups as run
from tests.support.catalogues import by_id, site, update, write_papers

BEES = {"title": ["Bees of the Alps"], "abstract": "<jats:p>We count the bees.</jats:p>", "is-referenced-by-count": 7}


def test_both_registries_fill_gaps_and_leave_the_sites_own_text(tmp_path, registries):
    registries.crossref["10.1234/bees"] = {**BEES, "reference": [{"DOI": "10.5555/ANTS"}, {"DOI": "10.1234/far"}]}
    registries.crossref["10.1234/own"] = {"title": ["Wasps"], "abstract": "Theirs."}
    abstract = [{"descriptionType": "Abstract", "description": "Nests."}]
    registries.datacite["10.5555/ants"] = {"titles": [{"title": "Ants"}], "descriptions": abstract, "citationCount": 2}
    file = write_papers(
        tmp_path / "p",
        {"id": "bees", "title": "Bees of the Alps", "doi": "10.1234/bees"},
        {"id": "ants", "title": "Ants", "doi": "10.5555/ants"},
        {"id": "wasps", "title": "Wasps", "doi": "10.1234/own", "abstract": "Ours."},
    )
    bees, ants, wasps = map(
        by_id(update(tmp_path, site("a", file), **registries.settings)).get, ("bees", "ants", "wasps")
    )
    assert (bees.abstract, bees.citations, bees.references, bees.outside_references) == (
        "We count the bees.",
        7,
        (ants.key,),
        ("10.1234/far",),
    )
    assert (ants.abstract, ants.citations, wasps.abstract) == ("Nests.", 2, "Ours.")


def test_look_ups_are_batched_and_cached_and_need_asking_for_with_files(tmp_path, registries):
    file = write_papers(tmp_path / "p", *({"id": str(n), "title": f"T{n}", "doi": f"10.1234/{n}"} for n in range(100)))
    update(tmp_path, site("a", file), **{**registries.settings, "look_up": "remote"})
    assert not registries.requests
    for _ in range(2):
        update(tmp_path, site("a", file), **registries.settings)
    assert [path for path, _ in registries.requests] == ["/works", "/dois"] * 3


def test_a_remote_harvest_is_looked_up_by_default_and_loses_a_borrowed_doi(
    tmp_path, repository, registries, monkeypatch
):
    monkeypatch.setattr(run, "is_local", lambda address: False)
    registries.crossref["10.1234/bees"] = BEES
    repository.add(1, title="A reply about something else", relation="doi:10.1234/bees", type="Article")
    update(tmp_path, site("a", repository.url), **{**registries.settings, "look_up": "none"})
    assert not registries.requests
    (paper,) = update(tmp_path, site("a", repository.url), **{**registries.settings, "look_up": "remote"}).papers
    assert (paper.abstract, len(paper.copies[0].aliases), len(registries.requests)) == ("", 1, 1)


def test_a_registry_that_is_down_delays_only_its_own_part(tmp_path, registries):
    registries.crossref["10.1234/bees"] = BEES
    file = write_papers(tmp_path / "p", {"id": "bees", "title": "Bees of the Alps", "doi": "10.1234/bees"})
    assert update(tmp_path, site("a", file), look_up="all").papers[0].citations is None
    assert update(tmp_path, site("a", file), **registries.settings).papers[0].citations == 7
