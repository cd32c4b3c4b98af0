"""A build mends a damaged release, and reports a failure without a traceback."""

import errno
import gzip
from datetime import timedelta
from pathlib import Path

import pytest

from seealso.api.personal import personal_cards
from seealso.events.profiles import Profile
from seealso.identity.credentials import Reader
from seealso.publishing import pruning
from seealso.ranking.lists import ListChoice, ranked_list
from seealso.release.manifest import MANIFEST
from seealso.release.reader import open_release
from tests.support.models import write_model
from tests.support.projects import records, seealso, visible_cards, visible_titles


@pytest.mark.parametrize(
    ("store", "path", "content"),
    [
        ("public", "releases/{}/main/own/blend/0.bin", None),
        ("public", "releases/{}/main/own/blend/0.bin", gzip.compress(b"{}", mtime=0)),
        ("private", "releases/{}/facts.parquet", None),
        ("public", "widget.js", None),
        ("public", MANIFEST, b'{"format": 1, "rel'),
        ("public", MANIFEST, b'{"format": 1}'),
    ],
)
def test_a_build_with_the_same_sources_mends_a_damaged_release(place, store, path, content):
    place.build()
    place.run("block", records(2)[1]["id"])
    place.run("build")
    path = path.format(place.live["release"])
    titles, files = visible_titles(place.destination), getattr(place.destination, store)
    files.delete([path]) if content is None else files.write(path, content)
    assert "Built release" in place.run("build").stderr
    assert visible_titles(place.destination) == titles
    assert place.destination.public.version("widget.js")


def test_a_model_replaced_in_its_folder_makes_a_new_release(folder, monkeypatch):
    monkeypatch.setenv("SEEALSO_CACHE", str(folder.folder / "cache"))
    model = write_model(folder.folder / "model", [["heat"], ["ice"]])
    options = ("--signals", "terms,embeddings", "--model", model)
    folder.export(records(24), *options)
    assert "Nothing changed" in folder.export(records(24), *options).stderr
    write_model(folder.folder / "model", [["heat", "ice"]])
    assert "Built release" in folder.export(records(24), *options).stderr


def test_other_commands_name_a_cut_manifest(folder):
    folder.build()
    folder.destination.public.write(MANIFEST, b'{"for')
    for command in (["recommend", "out", "x"], ["block", "x", "--out", "out"], ["rollback", "--out", "out"]):
        assert "manifest.json is cut short" in seealso(*command, fails=True).output


def test_a_build_that_changes_nothing_still_prunes(place, monkeypatch):
    place.build()
    live = place.build()
    monkeypatch.setattr(pruning, "KEEP_PREVIOUS", timedelta(0))
    assert "Nothing changed" in place.run("build").stderr
    assert place.releases() == {live}


def test_a_full_disk_is_named_and_leaves_no_part_of_a_release(folder, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    live = folder.build()
    monkeypatch.setattr("seealso.publishing.writer.shards.ShardWriter.write", full)
    assert "No space left on device" in folder.build(fails=True).output
    assert (folder.live["release"], folder.releases()) == (live, {live})


def test_papers_with_no_link_are_counted_and_get_no_card(folder):
    bare = [{name: paper[name] for name in ("id", "title", "abstract")} for paper in records(24)]
    summary = folder.export(bare).stderr
    assert ("lists    0 papers have one" in summary, "no link  24 papers" in summary) == (True, True)
    assert "1. " in seealso("recommend", "out", bare[0]["id"]).stdout
    folder.export([*bare[::2], *records(24)[1::2]])
    assert {card.get("url") for card in visible_cards(folder.destination)} == {p["url"] for p in records(24)[1::2]}
    assert seealso("recommend", "out", bare[1]["id"], "--count", 5).stdout.count("https://") == 5


def test_a_personal_list_leaves_out_papers_with_no_link(folder):
    bare = [{name: paper[name] for name in ("id", "title", "abstract")} for paper in records(24)]
    folder.export([records(24)[0], *bare[1:]])
    release = open_release(Path("out"))
    page, (site,) = release.resolve(bare[0]["id"]), release.manifest["sites"]
    choice = ListChoice(site, "own", "blend")
    assert ranked_list(release, choice, page, (), 5)
    assert personal_cards(release, choice, Reader("r"), Profile([], frozenset()), page) == []
