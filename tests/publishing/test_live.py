import gzip
from datetime import UTC, datetime, timedelta

import pytest

from seealso.errors import UserError
from seealso.publishing import pruning
from seealso.publishing.ledger import LEDGER
from seealso.publishing.live import publish
from seealso.release.manifest import release_folder
from seealso.release.reader import Release
from tests.support.projects import records, visible_titles


def test_a_reader_with_the_old_manifest_still_gets_lists_and_keys_survive(place):
    place.build()
    old = place.live
    place.build()
    assert place.live["release"] != old["release"]
    assert len(visible_titles(place.destination, old)) > 10
    before, after = (Release(manifest, place.destination.private) for manifest in (old, place.live))
    assert all(before.resolve(each["id"]) == after.resolve(each["id"]) is not None for each in records(24))


def test_a_damaged_release_does_not_go_live_even_by_force(place):
    place.build()
    damaged = place.live
    good = place.build()
    root = release_folder(damaged["release"])
    public, private = place.destination.public, place.destination.private
    shard = f"{root}/main/own/blend/0.bin"
    for store, path, data, fault in [
        (public, shard, None, "missing or empty"),
        (public, shard, b"", "missing or empty"),
        (public, shard, public.read(shard)[:-9], "not gzipped JSON"),
        (public, shard, gzip.compress(b"{"), "not gzipped JSON"),
        (private, f"{root}/cards.table", b"short", "cut short"),
        (private, f"{root}/aliases.index", None, "is missing"),
    ]:
        whole = store.read(path)
        store.delete([path]) if data is None else store.write(path, data)
        with pytest.raises(UserError, match=fault):
            publish(place.destination, damaged, {}, [], [])
        assert place.live["release"] == good
        store.write(path, whole)


def test_pruning_keeps_two_days_then_the_previous_release_then_only_the_live_one(place):
    first, second, live = place.build(), place.build(), place.build()
    now = datetime.now(UTC)
    for later, kept in [
        (timedelta(hours=47), {first, second, live}),
        (timedelta(hours=49), {second, live}),
        (timedelta(days=999), {live}),
    ]:
        pruning.prune(place.destination, now + later)
        assert place.releases() == kept
    assert len(visible_titles(place.destination)) > 10


def test_a_build_clears_what_a_killed_one_left_and_nothing_else(place):
    first = place.build()
    public = place.destination.public
    public.write("releases/20200101T000000-0123abcd/main/0.bin", b"half")
    public.write("releases/notes/keep.txt", b"not ours")
    second = place.build()
    assert set(public.folders("releases")) == {first, second, "notes"}


@pytest.mark.parametrize(("content", "message"), [(b'{"format": 2}', "Upgrade"), (b'{"form', "damaged")])
def test_an_unreadable_ledger_stops_the_build_so_that_no_block_is_lost(folder, content, message):
    first = folder.build()
    folder.destination.private.write(LEDGER, content)
    assert message in folder.build(fails=True).output
    assert folder.live["release"] == first
