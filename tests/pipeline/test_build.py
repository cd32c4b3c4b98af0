import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from seealso.release.identifiers import alias_of, shard_of
from seealso.release.manifest import shard_path
from seealso.release.reader import open_release
from tests.support.corpora import NO_MODEL, seealso, topical, write_lines

SIGNALS = ("--signals", ",".join(NO_MODEL))


def page_entry(out, site, lists, identifier):
    """Follow an identifier through the shards, as the widget does."""
    manifest = open_release(out).manifest
    entry = alias_of(identifier)
    while isinstance(entry, str):
        shard = shard_of(entry, manifest["sites"][site]["lists"][lists]["shards"])
        path = out / "public" / shard_path(manifest["release"], site, *lists.split("/"), shard)
        entry = json.loads(gzip.decompress(path.read_bytes()))[entry]
    return entry


def batch(out, queries, *options):
    lines = seealso("recommend", out, "--batch", write_lines(out / "queries", queries), *options).stdout
    return [json.loads(line)["ids"] for line in lines.splitlines()]


def on_page(entry):
    return [card["url"].rpartition("/")[2] for card in entry["cards"]]


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder, records = tmp_path_factory.mktemp("build"), topical(30, 12)
    records[0]["doi"] = "10.5555/First"
    seealso("build", write_lines(folder / "papers.jsonl", records), "--out", folder / "out", *SIGNALS)
    return folder / "out"


@pytest.fixture(scope="module")
def consortium(tmp_path_factory):
    """One topic of 200 papers, of which a small journal has four."""
    folder, records = tmp_path_factory.mktemp("consortium"), topical(1, 200)
    for record in records[:4]:
        record["url"] = f"https://small.example/{record['id']}"
    write_lines(folder / "small.jsonl", records[:4])
    write_lines(folder / "large.jsonl", records[4:])
    (folder / "seealso.toml").write_text("""
        ranking.signals = ["terms", "authors"]
        [[sites]]
        name = "small"
        sources = ["small.jsonl"]
        switch = true
        experiment = {name = "trial", rankers = ["blend", "field-filter"]}
        [[sites]]
        name = "large"
        sources = ["large.jsonl"]
        scope = "all"
        exclude_sites = ["small"]
    """)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        seealso("build", "--out", "out")
    return folder / "out"


def test_a_page_shows_the_list_that_recommend_gives(out):
    names = [f"t{topic}-{topic % 12}" for topic in range(30)]
    pages = [
        on_page(page_entry(out, "default", "own/blend", f"https://papers.example/item/{name}"))[:5] for name in names
    ]
    assert pages == batch(out, [{"paper": name} for name in names])
    assert all(len(page) == 5 for page in pages)


def test_every_identifier_of_a_paper_finds_its_list(out):
    spellings = ["t0-0", "10.5555/first", "https://doi.org/10.5555/FIRST", "http://papers.example/item/t0-0/"]
    assert len({seealso("recommend", out, spelling).stdout for spelling in spellings}) == 1
    assert page_entry(out, "default", "own/blend", spellings[1]) == page_entry(
        out, "default", "own/blend", spellings[3]
    )


def test_shards_are_small(out):
    sizes = [path.stat().st_size for path in (out / "public").rglob("*.bin")]
    assert len(sizes) > 1
    assert max(sizes) < 30_000


def test_a_history_on_other_subjects_gets_only_the_last_place_and_is_marked(out):
    alone = seealso("recommend", out, "t0-0", "--count", 500).stdout
    printed = seealso("recommend", out, "t0-0", "--history", "t2-0", "t3-0", "--count", 500).stdout
    assert printed.splitlines()[0] == alone.splitlines()[0]
    assert printed.count("related to “") == 1
    assert "another interest: related to “" in printed.splitlines()[-1]


def test_an_unknown_page_does_not_get_the_shelf(out):
    assert batch(out, [{"history": ["t0-0"], "paper": "nothing"}]) == [[]]


def test_count_fills_a_list_with_weak_matches(out):
    assert len(batch(out, [{"history": [], "paper": "t0-0"}], "--count", 25)[0]) == 25


def test_a_history_with_no_paper_gives_the_shelf(out):
    shelf, empty = batch(out, [{"history": ["t0-0", "t1-0"]}, {"history": [], "paper": None}], "--count", 20)
    assert ({name.partition("-")[0] for name in shelf}, empty) == ({"t0", "t1"}, [])
    assert not {"t0-0", "t1-0"} & set(shelf)


def test_an_unknown_paper_in_a_batch_is_reported_and_keeps_its_line(out):
    file = write_lines(out / "queries", [{"paper": "nothing"}, {"history": ["nothing"], "paper": "t0-0"}])
    result = seealso("recommend", out, "--batch", file)
    assert [bool(json.loads(line)["ids"]) for line in result.stdout.splitlines()] == [False, True]
    assert "line 1: No paper has the id" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "No paper has"),
        (["t0-0", "--site", "x"], "no site 'x'"),
        (["t0-0", "--ranker", "terms"], "only own/blend"),
        ([], "Give one ID"),
    ],
)
def test_recommend_names_what_is_wrong(out, arguments, message):
    assert message in seealso("recommend", out, *arguments, fails=True).stderr


def test_a_malformed_query_names_its_line(out):
    file = write_lines(out / "queries", [{"paper": "t0-0"}, ["t0-0"]])
    assert "line 2 must look like" in seealso("recommend", out, "--batch", file, fails=True).stderr


def test_a_small_site_gets_all_of_its_own_papers(consortium):
    assert sorted(batch(consortium, [{"paper": "t0-0"}], "--count", 10)[0]) == ["t0-1", "t0-2", "t0-3"]
    assert "large" in {
        card["site"] for card in page_entry(consortium, "small", "all/blend", "https://small.example/t0-0")["cards"]
    }


def test_an_excluded_member_is_on_no_list_but_its_papers_still_inform_one(consortium):
    (listed,) = batch(consortium, [{"history": ["t0-1"], "paper": "t0-0"}], "--site", "large", "--count", 200)
    assert len(listed) > 50
    assert not {"t0-2", "t0-3"} & set(listed)


def test_each_ranker_of_an_experiment_has_lists(consortium):
    site = open_release(consortium).manifest["sites"]["small"]
    assert set(site["lists"]) == {"own/blend", "own/field-filter", "all/blend", "all/field-filter"}
    assert site["origins"] == ["https://small.example"]


def test_a_build_that_changes_nothing_publishes_nothing(tmp_path):
    records = topical(3, 5)
    arguments = ("build", write_lines(tmp_path / "papers.jsonl", records), "--out", tmp_path / "out", *SIGNALS)
    assert "papers   15" in seealso(*arguments).stderr
    key = open_release(tmp_path / "out").resolve("t0-0")
    assert "Nothing changed" in seealso(*arguments).stderr
    records[0]["title"] += " revised"
    write_lines(tmp_path / "papers.jsonl", records)
    assert "Built release" in seealso(*arguments).stderr
    assert open_release(tmp_path / "out").resolve("t0-0") == key


@pytest.mark.parametrize("signals", ["terms", "citations,coreading", ",".join(NO_MODEL)])
@pytest.mark.parametrize("titles", [["Kelp"], ["Giant kelp beds", "Giant kelp forests"], ["?", "the", "Preface"]])
def test_the_smallest_corpora_build(tmp_path, titles, signals):
    file = write_lines(tmp_path / "papers.jsonl", [{"id": str(n), "title": title} for n, title in enumerate(titles)])
    seealso("build", file, "--out", tmp_path / "out", "--signals", signals)
    assert batch(tmp_path / "out", [{"paper": "0"}]) == [["1"] if len(titles) == 2 and "terms" in signals else []]


def test_a_site_with_no_source_starts_empty(tmp_path, monkeypatch):
    (tmp_path / "seealso.toml").write_text('[[sites]]\nname = "new"\norigins = ["https://new.example"]')
    monkeypatch.chdir(tmp_path)
    seealso("build", "--out", "out", *SIGNALS)
    manifest = open_release(tmp_path / "out").manifest
    assert (manifest["papers"], manifest["sites"]["new"]["lists"]["own/blend"]["shards"]) == (0, 1)


def test_the_kernels_give_the_same_lists_uncompiled_as_the_demo_runs_them(tmp_path):
    file = write_lines(tmp_path / "papers.jsonl", topical(1, 60))
    command = [Path(sys.executable).with_name("seealso"), "build", file, "--out", tmp_path / "plain", *SIGNALS]
    subprocess.run(
        command, env=os.environ | {"NUMBA_DISABLE_JIT": "1", "PYTHONWARNINGS": "error::RuntimeWarning"}, check=True
    )
    seealso("build", file, "--out", tmp_path / "compiled", *SIGNALS)
    queries = [{"paper": f"t0-{n}"} for n in range(60)]
    assert batch(tmp_path / "plain", queries, "--count", 3) == batch(tmp_path / "compiled", queries, "--count", 3)
