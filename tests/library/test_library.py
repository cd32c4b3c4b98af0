"""`seealso.library`, as a notebook uses it."""

import asyncio
import gc
import json
import logging
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from click.testing import CliRunner

from seealso.cli.main import main
from seealso.library import UserError, build, open_release
from seealso.sample import SAMPLE
from tests.support.examples import examples_in

PAPERS = [
    {"id": "moss", "title": "Peat moss growth in drained bogs", "doi": "10.5555/moss"},
    {"id": "bogs", "title": "Peat moss growth in restored bogs", "doi": "10.5555/bogs"},
    {"id": "lute", "title": "Lute tablature printed in Venice", "doi": "10.5555/lute"},
    {"id": "viol", "title": "Viol and lute tablature of Venice", "doi": "10.5555/viol"},
]
TERMS = {"out": "out", "signals": "terms"}


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, papers):
    Path(path).write_text("\n".join(map(json.dumps, papers)))


def ids(found):
    return [paper.id for paper in found]


def test_the_manuals_example_runs(capsys):
    exec(examples_in("library.md"), {})
    assert "Mites and honey bee colony losses https://doi.org/10.5555/mites" in capsys.readouterr().out


def test_the_sample_gives_the_lists_that_the_command_prints():
    build(SAMPLE, out=Path("out"), signals=["terms", "keyphrases", "authors", "citations"])
    release = open_release("out")
    page, other = "10.5555/fictional.heat.01", "10.5555/fictional.heat.02"
    write("batch.jsonl", [{"paper": page, "history": [other]}, {"history": [page]}])
    printed = CliRunner().invoke(main, ["recommend", "out", "--batch", "batch.jsonl", "--count", "7"]).stdout
    found = [release.recommend(page, history=[other], count=7), release.shelf([page], count=7)]
    assert [json.loads(line)["ids"] for line in printed.splitlines()] == list(map(ids, found))
    assert pl.DataFrame(found[0]).height == 7


def test_a_build_runs_in_an_event_loop_and_leaves_the_process_as_it_was(capsys):
    def process():
        return gc.get_threshold(), gc.isenabled(), [*logging.root.handlers, *logging.getLogger("seealso").handlers]

    async def cell():
        return build(iter(PAPERS), **TERMS)

    before = process()
    assert repr(asyncio.run(cell())).startswith("Built release")
    assert process() == before
    assert capsys.readouterr().out == ""
    assert "4 papers" in repr(open_release("out"))


def test_the_same_dicts_change_nothing_and_mix_with_files():
    write("more.jsonl", PAPERS[2:])
    results = [build([*PAPERS[:2], "more.jsonl"], **TERMS) for _ in range(2)]
    assert [(result.papers, result.changed, result.failed) for result in results] == [(4, True, {}), (4, False, {})]


def test_values_from_a_data_frame_are_understood():
    odd = {"year": np.int64(2020), "authors": np.array(["Ada Fen"]), "abstract": float("nan")}
    build([paper | odd | {"id": np.int64(number)} for number, paper in enumerate(PAPERS)], **TERMS)
    first = open_release("out").recommend(0)[0]
    assert (first.id, first.year, first.authors) == ("1", 2020, ("Ada Fen",))


def test_paths_in_a_settings_file_start_at_its_folder():
    Path("project").mkdir()
    write("project/papers.jsonl", PAPERS)
    Path("project/s.toml").write_text('[[sites]]\nname = "fen"\nsources = ["papers.jsonl"]')
    Path("loans.csv").write_text("reader,paper\nr,moss\nr,bogs\n")
    build(settings="project/s.toml", readings="loans.csv", **TERMS)
    release = open_release("out", site="fen")
    assert ids(release.recommend("moss")) == ["bogs"]
    assert release.shelf("lute")[0].reason == f"related to “{release.title('lute')}”"
    assert ("moss" in release, "fern" in release, release.shelf([])) == (True, False, [])
    with pytest.raises(UserError, match="fern"):
        release.recommend("fern")
    with pytest.raises(UserError, match="count"):
        release.recommend("moss", count=0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"sources": []}, "empty"),
        ({}, "no seealso.toml"),
        ({"sources": "absent.jsonl"}, "absent.jsonl"),
        ({"sources": [3]}, "not 3"),
        ({"sources": pl.DataFrame(PAPERS)}, "to_dicts"),
        ({"sources": [PAPERS[0], {"id": object()}]}, "Paper 2"),
        ({"sources": PAPERS, "settings": "s.toml"}, "not both"),
        ({"sources": PAPERS, "date_order": "day-first"}, "readings"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(UserError, match=message):
        build(**arguments, **TERMS)


def test_reading_a_release_loads_nothing_heavy():
    code = "import sys, seealso.library; print(*{'numpy', 'polars', 'boto3', 'msgspec'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
