"""A source that comes back empty, short or cut loses nothing."""

import csv
import io
import json
import shutil

import pytest

from seealso.catalogue.store import load_catalogue
from seealso.sources.exports import shrinkage
from tests.support.catalogues import write_papers
from tests.support.projects import records, visible_titles

PAPERS = records(40)
TERMS = ("--signals", "terms")


def test_a_half_size_source_keeps_its_records_until_forced(place):
    place.export(PAPERS)
    before = place.live
    result = place.export(PAPERS[:20], fails=True)
    assert (result.exit_code, "from 40 records to 20" in result.stderr) == (3, True)
    assert (place.live, place.releases()) == (before, {before["release"]})
    assert "0 papers came, 20 went" in place.export(PAPERS[:20], "--force").stderr


def test_a_short_source_still_withholds_what_it_restricts(folder):
    folder.export(PAPERS)
    folder.export([PAPERS[0] | {"access": ["restricted"]}, *PAPERS[1:20]], fails=True)
    (folder.folder / "main.jsonl").unlink()
    assert "it is missing" in folder.run("build", "main.jsonl", *TERMS, fails=True).stderr
    assert (folder.live["papers"], PAPERS[0]["url"] in folder.links()) == (39, False)


def test_new_restrictions_are_never_taken_for_a_short_source(folder):
    folder.export(PAPERS)
    folder.export([paper | {"access": ["restricted"]} for paper in PAPERS[:30]] + PAPERS[30:])
    assert folder.live["papers"] == 10


def test_a_site_whose_new_source_is_far_smaller_is_refused_before_anything_changes(folder):
    folder.export(PAPERS)
    before = load_catalogue(folder.out / "state"), folder.live, folder.releases()
    result = folder.export(PAPERS[:20], name="other.jsonl", fails=True)
    assert (result.exit_code, "site 'default' would shrink" in result.stderr) == (1, True)
    assert (load_catalogue(folder.out / "state"), folder.live, folder.releases()) == before
    shutil.rmtree(folder.out / "state")
    assert "would shrink" in folder.export(PAPERS[:20], fails=True).stderr


@pytest.mark.parametrize(("left", "cause"), [(0, "holds no files"), (4, "would shrink"), (None, "is missing")])
def test_a_folder_that_empties_keeps_its_records_and_the_rest_is_published(folder, left, cause):
    saved = folder.folder / "saved"
    saved.mkdir()
    for number, paper in enumerate(PAPERS[:12]):
        write_papers(saved / f"{number}.jsonl", paper)
    folder.export(PAPERS[12:38], "saved")
    (saved / "11.jsonl").unlink()
    assert "0 papers came, 1 went" in folder.export(PAPERS[12:38], "saved").stderr
    for number in range(left or 0, 11):
        (saved / f"{number}.jsonl").unlink()
    if left is None:
        saved.rmdir()
    for _ in range(2):
        result = folder.export(PAPERS[12:], "saved", fails=True)
        assert (result.exit_code, cause in result.stderr, folder.live["papers"]) == (3, True, 39)


def as_csv(papers):
    text = io.StringIO()
    csv.writer(text).writerows([("id", "url", "title"), *((p["id"], p["url"], p["title"]) for p in papers)])
    return text.getvalue()


FORMATS = [
    as_csv,
    lambda papers: "".join(f"{json.dumps(paper)}\n" for paper in papers),
    lambda papers: "".join(f"TY  - JOUR\nUR  - {p['url']}\nTI  - {p['title']}\nER  - \n" for p in papers),
    lambda papers: "".join(f"@misc{{{p['id']},\n url={{{p['url']}}},\n title={{{p['title']}}}}}\n" for p in papers),
]


@pytest.mark.parametrize("written", FORMATS, ids=["csv", "jsonl", "ris", "bibtex"])
def test_a_file_cut_in_mid_line_fails_and_one_that_only_lacks_its_last_line_end_does_not(folder, written):
    def build(text, **expected):
        (folder.folder / "export").write_text(text, encoding="utf-8")
        return folder.run("build", "export", *TERMS, **expected)

    whole = written(PAPERS)
    build(whole)
    titles = visible_titles(folder.destination)
    for text in (PAPERS[35]["url"], PAPERS[35]["title"][:20]):
        result = build(whole[: whole.rindex(text) + 12], fails=True)
        assert (result.exit_code, "cut short" in result.stderr or "never closed" in result.stderr) == (3, True)
        assert visible_titles(folder.destination) == titles
    assert "5 went" in build(written(PAPERS[:35]).rstrip()).stderr


@pytest.mark.parametrize(
    ("before", "after", "sharp"), [(1000, 700, False), (1000, 699, True), (8, 4, False), (3, 0, True), (0, 0, False)]
)
def test_what_counts_as_a_sharp_fall(before, after, sharp):
    assert bool(shrinkage(before, after)) == sharp
