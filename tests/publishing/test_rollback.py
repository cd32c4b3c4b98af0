from pathlib import Path

import polars as pl
import pytest

from seealso.pipeline.request import BuildRequest
from seealso.pipeline.run import build
from seealso.publishing import rollback
from seealso.settings.project import load_settings
from tests.support.projects import records, visible_titles

PAPERS = records(24)


def test_rollback_brings_back_neither_blocked_nor_withdrawn_papers(place):
    blocked, withdrawn, kept = (paper["title"] for paper in PAPERS[3:6])
    first = place.build(main=PAPERS)
    assert {blocked, withdrawn, kept} <= visible_titles(place.destination)
    place.run("block", PAPERS[3]["id"])
    place.build(main=PAPERS[:4] + PAPERS[5:])
    assert (
        len(place.live["suppressed"]) == 1
    )  # The release lacks the withdrawn paper, so the manifest need not name it.

    assert place.run("rollback").stdout.strip() == first == place.live["release"]
    assert {blocked, withdrawn, kept} & visible_titles(place.destination) == {kept}
    place.run("block", PAPERS[5]["id"])
    assert {blocked, withdrawn, kept} & visible_titles(place.destination) == set()


def test_rollback_follows_what_was_live_and_never_returns_to_a_rejected_release(folder):
    first, good, bad = folder.build(), folder.build(), folder.build()
    assert folder.run("rollback").stdout.strip() == good
    folder.build()
    assert folder.run("rollback").stdout.strip() == good
    assert folder.run("rollback").stdout.strip() == first
    assert "No release before" in folder.run("rollback", fails=True).output
    assert f"{first}\t24 papers\tlive" in folder.run("rollback", "--list").stdout
    assert good in folder.run("rollback", "nonsense", fails=True).output
    assert folder.run("rollback", bad).stdout.strip() == bad


def test_rollback_does_not_bring_back_a_removed_site(folder, monkeypatch):
    folder.build(a=PAPERS[:12], b=PAPERS[12:])
    folder.build(a=PAPERS[:12])
    with monkeypatch.context() as patch:
        patch.setattr(rollback, "MOST_SUPPRESSED", 11)
        assert "12 papers" in folder.run("rollback", fails=True).output
    folder.run("rollback")
    assert list(folder.live["sites"]) == ["a"]
    assert len(folder.live["suppressed"]) == 12


def test_rollback_hides_a_paper_that_was_blocked_under_a_later_key(folder):
    twin = {"id": "twin", "title": "Night-time urban heat island and air temperature in dense districts"}
    folder.build(main=[*PAPERS, twin])
    assert twin["title"] in visible_titles(folder.destination)
    folder.build(main=[*PAPERS, PAPERS[3] | {"id": "twin"}])
    folder.run("block", PAPERS[3]["doi"])
    folder.run("rollback")
    assert not {twin["title"], PAPERS[3]["title"]} & visible_titles(folder.destination)


def test_rollback_refuses_a_damaged_release(folder):
    first, live = folder.build(), folder.build()
    folder.destination.private.delete([f"releases/{first}/cards.table"])
    assert "is missing" in folder.run("rollback", fails=True).output
    assert folder.live["release"] == live


def test_restoring_a_bad_export_after_a_rollback_shows_its_papers_again(place):
    place.export(PAPERS)
    whole = place.links()
    place.export(PAPERS[:20])
    place.run("rollback")
    assert not place.links() & {paper["url"] for paper in PAPERS[20:]}
    assert "4 papers came, 0 went" in place.export(PAPERS).stderr
    assert (place.links(), place.live["suppressed"]) == (whole, [])


def test_a_rollback_holds_until_the_sources_change_or_it_is_lifted(place):
    good = place.build()
    for lift in (lambda: place.run("rollback", "--lift"), lambda: place.run("build", "--force"), place.build):
        place.build()
        assert place.run("rollback", good).stdout.strip() == good
        place.run("block", PAPERS[5]["id"])
        assert "holds" in place.run("build").stderr
        assert place.live["release"] == good
        lift()
        assert "holds" not in place.run("build").stderr
        assert place.live["release"] != good
    assert "No rollback holds" in place.run("rollback", "--lift", fails=True).output


def test_the_nights_new_readings_do_not_lift_a_rollback(folder):
    def night(readers):
        readings = pl.DataFrame({"reader": pl.Series(range(readers), dtype=pl.UInt64), "paper": "0" * 16})
        request = BuildRequest(load_settings(Path("seealso.toml")), Path(), folder.out, {}, service_readings=readings)
        return build(request).manifest["release"]

    folder.build()
    good, bad = night(1), night(2)
    folder.run("rollback")
    assert night(3) == good
    folder.run("rollback", bad)
    assert night(3) not in (good, bad)


@pytest.mark.parametrize("removed", [3, 24])
def test_a_rollback_hides_a_paper_only_if_its_card_links_to_a_removed_duplicate(folder, removed):
    papers = [*PAPERS, PAPERS[3] | {"id": "twin", "url": "https://repository.example.org/twin"}]
    folder.export(papers)
    link = papers.pop(removed)["url"]
    folder.export(papers)
    folder.run("rollback")
    assert link not in folder.links()
    assert (PAPERS[3]["title"] in visible_titles(folder.destination)) == (removed == 24)


def test_a_rollback_undoes_an_export_with_wrong_links_but_not_the_replacement_of_one_deposit(folder):
    folder.export(PAPERS)
    links = folder.links()
    folder.export([paper | {"url": f"http://localhost/{paper['id']}"} for paper in PAPERS])
    folder.run("rollback")
    assert folder.links() == links
    folder.export(PAPERS)
    folder.export([PAPERS[0] | {"id": "again", "url": "https://repository.example.org/again"}, *PAPERS[1:]])
    folder.run("rollback")
    assert folder.links() == links - {PAPERS[0]["url"]}
