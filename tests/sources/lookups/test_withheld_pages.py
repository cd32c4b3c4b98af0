import time

import pytest

from tests.support.catalogues import by_id, item_page, site, update, write_papers

NOINDEX = '<meta name="robots" content="noindex">'
OPEN = item_page("Bees")


@pytest.fixture
def held(tmp_path, repository):
    repository.fill(6, type="article")
    repository.pages = {f"/item/{n}": OPEN for n in range(6)}

    def build(**settings):
        listed = by_id(update(tmp_path, site("a", repository.url), **{"look_up": "all", **settings}))
        return [n for n in range(6) if f"oai:test:{n}" not in listed]

    return build


def test_harvested_items_pages_are_checked_in_turn_within_the_budget(repository, held):
    repository.pages["/item/1"] = item_page("Bees", head=NOINDEX)
    repository.pages["/item/2"] = (200, {"X-Robots-Tag": "otherbot: noindex"}, OPEN)
    repository.pages["/item/3"] = (200, {"X-Robots-Tag": "none"}, OPEN)
    repository.pages["/item/5"] = item_page("Bees", head='<meta name="eprints.full_text_status" content="restricted">')
    assert [held(pages_per_build=2) for _ in range(3)] == [[1], [1, 3], [1, 3, 5]]
    assert held(look_up="none") == [1, 3, 5]
    repository.pages |= {"/item/1": OPEN, "/item/3": (404, {}, "")}
    assert held(sweep_days=0) == [3, 5]


def test_a_mark_on_every_page_or_on_a_shell_is_not_about_the_item(repository, held):
    repository.pages = dict.fromkeys(repository.pages, item_page("Bees", head=NOINDEX))
    assert held() == []
    repository.pages = dict.fromkeys(repository.pages, f'<html>{NOINDEX}<script src="app.js"></script></html>')
    repository.pages["/item/0"] = f"<html>{NOINDEX}<p>Hidden</p></html>"
    assert held(sweep_days=0) == [0]


@pytest.mark.parametrize("page", [item_page("Bees", head=NOINDEX), (200, {"X-Robots-Tag": "noindex"}, OPEN)])
def test_a_discovered_page_that_turns_noindex_goes_in_eight_days(tmp_path, repository, monkeypatch, page):
    repository.fill(1)
    repository.pages["/new"] = OPEN
    own = site("a", repository.url)
    assert len(update(tmp_path, own, discovered={"a": [f"{repository.home}/new"]}).papers) == 2
    repository.pages["/new"], later = page, time.time() + 8 * 86_400
    monkeypatch.setattr(time, "time", lambda: later)
    assert list(by_id(update(tmp_path, own))) == ["oai:test:0"]


@pytest.mark.parametrize("said", [{"updated-by": [{"type": "retraction"}]}, {"title": ["RETRACTED: Bees"]}])
def test_a_look_up_finds_a_retraction(tmp_path, registries, said):
    registries.crossref["10.5555/a"] = {"title": ["Bees"], **said}
    papers = write_papers(
        tmp_path / "a", {"id": "a", "title": "Bees", "doi": "10.5555/a"}, {"id": "b", "title": "Ants"}
    )
    assert list(by_id(update(tmp_path, site("a", papers), **registries.settings))) == ["b"]
