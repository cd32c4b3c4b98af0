"""What the first release stored opens whole. `capture.py` made the archive at commit 9e47bb5."""

import json
import tarfile
from base64 import b64decode
from datetime import UTC, datetime
from pathlib import Path

import pytest

from seealso.catalogue.store import load_catalogue
from seealso.identity.credentials import Credentials
from seealso.local.stack import LocalStack
from seealso.publishing.destination import in_folder
from seealso.readings.imported import load_readings
from seealso.readings.service.collect import collect_usage
from seealso.release.reader import open_release
from seealso.sources.web import Web, WebError
from tests.support.catalogues import write_papers
from tests.support.projects import records, seealso, visible_titles
from tests.support.service import World

PAPERS = records(12)
OUT = Path("out")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    def down(*_, **__):
        raise WebError("it is down")

    with tarfile.open(Path(__file__).with_name("version-1.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Web, "get", down)


def keys():
    release = open_release(OUT)
    names = [*(paper["id"] for paper in PAPERS), "twin-2", *(f"oai:test:{number}" for number in range(4))]
    return {name: key for name in names if (key := release.resolve(name)) and key not in release.manifest["suppressed"]}


def test_the_release_and_the_state_are_read_as_they_stand():
    assert len(load_catalogue(OUT / "state").papers) == 15
    assert len(load_readings(OUT / "state")) == 6
    assert "often read together" in seealso("recommend", OUT, PAPERS[3]["id"]).stdout
    assert "Catalogue" in Path(seealso("report", OUT, "--out", "report").stdout.strip()).read_text(encoding="utf-8")
    seealso("rollback", "--out", OUT)
    assert {PAPERS[n]["title"] for n in (0, 1, 6, 11)} & visible_titles(in_folder(OUT)) == {PAPERS[0]["title"]}


def test_a_build_keeps_every_key_block_harvested_record_and_reader():
    before, readings = keys(), load_readings(OUT / "state")
    result = seealso("build", "--out", OUT, fails=True)
    assert (result.exit_code, "0 papers came, 0 went" in result.stderr) == (3, True)
    assert (keys(), len(before)) == (before, 14)
    assert load_readings(OUT / "state").equals(readings)


def test_a_block_on_merged_copies_holds_though_they_come_apart_in_the_first_build():
    twins = [json.loads(line) for line in Path("saved/twins.jsonl").read_text(encoding="utf-8").splitlines()]
    write_papers(Path("saved/twins.jsonl"), *(twin | {"title": f"Bees {twin['id']}", "doi": ""} for twin in twins))
    for _ in range(2):
        seealso("build", "--out", OUT, "--force", fails=True)
        assert [bool(open_release(OUT).resolve(name)) for name in ("twin-2", "twin-6")] == [True, False]


def test_the_table_its_readers_and_their_cookies_still_work():
    def with_bytes(value):
        return {"B": b64decode(value["B"])} if "B" in value else value

    stored = json.loads(Path("service.json").read_text(), object_hook=with_bytes)
    with LocalStack() as stack:
        stack.publish(OUT)
        stack.service.credentials = Credentials(stored["signing_key"])
        world = World(stack, OUT)
        world.table.write_all(put=stored["items"])
        world.clock.now = stored["now"]
        usage = collect_usage(stack.service.store, datetime.fromtimestamp(stored["now"] + 60, UTC))
        assert sorted(usage.events["kind"]) == ["click", "missing", "view", "view", "view", "view"]
        assert usage.discovered == {"a": ["10.5555/unknown"]}
        reader = world.browser()
        reader.cookie, reader.tokens = stored["cookie"], stored["tokens"]
        assert reader.history() == [world.key("heat-04"), world.key("heat-01")]
        assert reader.view("heat-05").json()["cards"]
        assert reader.post("erase").status_code == 204
        assert not [event for event in stack.events() if event.reader]
