import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from seealso.api.live import MANIFEST_STALE
from seealso.publishing.blocks import block
from seealso.publishing.destination import WritableBucket, WritableFolder, in_folder
from seealso.publishing.headers import MANIFEST_SECONDS, cache_control
from seealso.publishing.ledger import LEDGER
from seealso.release.manifest import MANIFEST
from seealso.release.reader import open_release
from tests.support.projects import records, seealso, visible_titles

PAPER = records(24)[1]


def test_a_block_needs_no_rebuild_outlasts_builds_and_can_be_undone(place):
    release = place.build()
    assert PAPER["title"] in visible_titles(place.destination)
    assert PAPER["title"] in place.run("block", f"https://doi.org/{PAPER['doi'].upper()}").stdout
    assert place.live["release"] == release
    assert PAPER["title"] not in visible_titles(place.destination)

    place.build()
    assert place.live["papers"] == 23
    assert PAPER["title"] in place.run("block", "--list").stdout
    assert PAPER["title"] in place.run("block", PAPER["doi"]).stdout

    place.run("block", "--undo", PAPER["doi"])
    place.run("build")
    assert PAPER["title"] in visible_titles(place.destination)
    assert place.live["suppressed"] == []


def test_every_cache_on_the_way_has_let_go_within_fifteen_minutes():
    assert cache_control(MANIFEST).endswith(f"max-age={MANIFEST_SECONDS}")
    # The CDN and then the browser, or a function and then whoever caches its reply to /api/list.
    assert max(MANIFEST_SECONDS, MANIFEST_STALE) + MANIFEST_SECONDS < 15 * 60


def test_recommend_obeys_a_block_and_its_undoing_at_once(folder):
    folder.build()
    neighbour = records(24)[0]["id"]
    assert PAPER["title"] in seealso("recommend", folder.out, neighbour).stdout
    key = folder.run("block", PAPER["id"]).stdout.split()[0]
    assert PAPER["title"] not in seealso("recommend", folder.out, neighbour).stdout
    folder.run("block", "--undo", key)
    assert PAPER["title"] in seealso("recommend", folder.out, neighbour).stdout


def test_bad_requests_name_their_cause_and_block_nothing(folder):
    folder.out.mkdir()
    assert "No release is live" in folder.run("block", "7", fails=True).output
    numbered = [[each | {"id": str(at)} for at, each in enumerate(records(12, start=start))] for start in (0, 12)]
    folder.build(a=numbered[0], b=numbered[1])
    assert "no paper 'nothing'" in folder.run("block", PAPER["doi"], "nothing", fails=True).output
    assert "Choose one with --site" in folder.run("block", "7", fails=True).output
    assert "The sites are a, b" in folder.run("block", "7", "--site", "c", fails=True).output
    assert "is not blocked" in folder.run("block", "--undo", PAPER["doi"], fails=True).output
    assert "Give one or more IDs" in folder.run("block", fails=True).output
    assert "no folder" in seealso("block", "7", "--out", "elsewhere", fails=True).output
    assert folder.live["suppressed"] == []
    assert numbered[1][7]["title"] in folder.run("block", "7", "--site", "b").stdout


@pytest.mark.parametrize("contested", [LEDGER, MANIFEST])
def test_a_block_just_before_a_builds_own_write_is_not_lost(place, monkeypatch, contested):
    old = place.build()
    store = type(place.destination.public)
    assert store in (WritableFolder, WritableBucket)
    swap, pending = store.swap, [PAPER["id"]]

    def block_first(self, path, seen, data):
        if path == contested and pending:
            block(place.destination, [pending.pop()])
        return swap(self, path, seen, data)

    monkeypatch.setattr(store, "swap", block_first)
    assert place.build() != old
    assert not pending
    assert PAPER["title"] not in visible_titles(place.destination)


def test_a_release_that_goes_live_during_a_block_stays_live(place, monkeypatch):
    place.build()
    store = type(place.destination.public)
    swap, built = store.swap, []

    def build_first(self, path, seen, data):
        if path == MANIFEST and not built:
            built.append(None)
            built.append(place.build())
        return swap(self, path, seen, data)

    monkeypatch.setattr(store, "swap", build_first)
    (key,) = block(place.destination, [PAPER["id"]])
    assert (place.live["release"], place.live["suppressed"]) == (built[1], [key])


def test_simultaneous_blocks_all_hold(place):
    place.build()

    def block_one(record):
        destination = place.destination if isinstance(place.out, str) else in_folder(place.out)
        return next(iter(block(destination, [record["id"]])))

    with ThreadPoolExecutor(6) as threads:
        keys = list(threads.map(block_one, records(6)))
    assert place.live["suppressed"] == sorted(keys)


def numbered(papers, without=()):
    return [{k: v for k, v in paper.items() if k not in without} | {"id": str(row)} for row, paper in enumerate(papers)]


@pytest.mark.parametrize("without", [(), ("url",), ("url", "doi")])
@pytest.mark.parametrize("rows", [slice(1, 24), slice(None, None, -1)])
def test_a_block_follows_its_paper_when_row_numbers_shift(folder, without, rows):
    folder.export(numbered(records(24), without))
    folder.run("block", "1" if "doi" in without else PAPER["doi"])
    shifted = numbered(records(24)[rows], without)
    folder.export(shifted)
    release = open_release(folder.out)
    assert [paper["title"] for paper in shifted if not release.resolve(paper["id"])] == [PAPER["title"]]
    assert set(folder.live["suppressed"]).isdisjoint(release.resolve(paper["id"]) for paper in shifted)


@pytest.mark.parametrize("retitled", [1, 24])
def test_a_block_on_merged_deposits_holds_when_they_come_apart(folder, retitled):
    papers = [*records(24), PAPER | {"id": "twin", "url": "https://repository.example.org/twin"}]
    folder.export(papers)
    folder.run("block", papers[retitled]["id"])
    papers[retitled] = papers[retitled] | {"title": "Roofs, walls and the urban heat island", "doi": "10.5555/new"}
    for _ in range(2):
        folder.export(papers, "--force")
        assert folder.live["papers"] == 23
    folder.run("block", "--undo", papers[retitled]["id"])
    folder.export(papers)
    assert folder.live["papers"] == 25


def test_a_blocked_doi_stays_blocked_when_the_catalogue_is_lost(folder):
    folder.export(records(24))
    folder.run("block", PAPER["doi"])
    shutil.rmtree(folder.out / "state")
    folder.export([paper | {"id": f"new-{paper['id']}"} for paper in records(24)])
    assert PAPER["title"] not in visible_titles(folder.destination)


def test_blocks_are_recovered_when_the_ledger_is_deleted(place):
    place.build()
    key = place.run("block", PAPER["id"]).stdout.split()[0]
    place.build()
    place.destination.private.delete([LEDGER])
    assert "ledger.json is missing" in place.run("build", "--force").stderr
    assert PAPER["title"] not in visible_titles(place.destination)
    place.run("block", "--undo", key)
    place.run("build")
    assert PAPER["title"] in visible_titles(place.destination)


def test_a_build_stops_if_neither_the_ledger_nor_the_manifest_can_name_the_blocks(folder):
    folder.build()
    folder.destination.private.delete([LEDGER])
    folder.destination.public.write(MANIFEST, b'{"format": 1')
    assert "must name the blocks" in folder.run("build", fails=True).output
