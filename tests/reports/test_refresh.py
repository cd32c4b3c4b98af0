import time
from collections import Counter

from seealso.local.simulation import simulate_events
from seealso.publishing.destination import in_folder
from seealso.readings.service.frame import events_frame
from seealso.release.reader import open_release
from seealso.reports.refresh import refresh_reports
from seealso.reports.sharing import create_link, list_links
from tests.support.events import after, click, view
from tests.support.report_builds import build_sites, seealso, table, words


def key(out, name):
    return open_release(out).resolve(f"fictional-{name}")


def everything(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def crowd(out, site, name, size, **fields):
    paper = key(out, name)
    return [view("2026-03-02 09:00", site, paper, reader=f"secret-{site}-{name}-{n}", **fields) for n in range(size)]


def test_simulated_traffic_fills_every_section_and_is_marked_everywhere(simulated):
    for name in ("a", "b", "_all"):
        folder = simulated / "private/reports" / name
        assert "Simulated traffic." in words(folder)
        tables = {path.stem for path in folder.glob("*.csv")}
        assert tables >= {
            *(f"traffic-by-{by}" for by in ("day", "position", "hour", "ranker", "scope", "personal")),
            *(f"survey-{part}" for part in ("stars", "relevance", "comments")),
            *(f"readers-{part}" for part in ("most-read", "trending", "months", "visits", "entry-titles", "tastes")),
            *("readers-fields", "readers-field-moves", "referrals", "engagement-by-type", "catalogue-health"),
            *("experiment-rankers", "experiment-pairs", "most-cited-citations"),
        }
        assert {row for name in tables for row in table(folder, name, "simulated")} == {("yes",)}
    assert "Verdict: terms wins. That was clear on" in words(simulated / "private/reports/b")


def test_a_simulation_is_repeatable_and_its_report_agrees_with_a_plain_count(simulated):
    events = list(simulate_events(simulated, days=60, seed=0))
    assert max(event.time for event in events) < time.time() + 3600
    assert len({event.id for event in events}) == len(events)
    kinds = Counter(event.kind for event in events if event.site == "a" and not event.crawler)
    days = table(simulated / "private/reports/a", "traffic-by-day", "views", "clicks")
    assert [sum(map(int, column)) for column in zip(*days, strict=True)] == [kinds["view"], kinds["click"]]


def test_the_same_events_give_the_same_files(out):
    events = events_frame(simulate_events(out, days=10, seed=1))
    refresh_reports(out, events)
    before = everything(out)
    refresh_reports(out, events)
    refresh_reports(out, None)
    assert everything(out) == before


def test_a_sites_report_holds_nothing_of_anothers_readers(out):
    theirs = crowd(out, "b", "heat-02", 5)
    refresh_reports(
        out, events_frame([*crowd(out, "a", "heat-01", 7), *theirs, after(theirs[0], "missing", text="Maps")])
    )
    reports = out / "private/reports"
    assert table(reports / "a", "readers-most-read", "id", "readers") == [("fictional-heat-01", "5")]
    assert len(table(reports / "_all", "readers-most-read", "id")) == 2
    assert table(reports / "a", "traffic-by-day", "views") == [("7",)]
    assert ("18", "7") in table(reports / "a", "traffic-by-hour", "hour", "views")
    assert ("Maps" in words(reports / "a"), "Maps" in words(reports / "b")) == (False, True)
    assert "Simulated" not in words(reports / "a")


def test_the_consortium_less_a_site_gives_nothing_of_a_site_with_four_readers(out):
    refresh_reports(out, events_frame([*crowd(out, "a", "heat-01", 9), *crowd(out, "b", "heat-01", 4)]))
    reports = out / "private/reports"
    assert not list((reports / "b").glob("readers-*"))
    shown = {path.name: path.read_bytes() for path in (reports / "a").glob("readers-*")}
    assert shown
    assert {path.name: path.read_bytes() for path in (reports / "_all").glob("readers-*")} == shown


def test_no_file_keeps_an_identifier_and_erased_words_go_while_totals_stay(out):
    readers = crowd(out, "a", "heat-01", 5)
    refresh_reports(out, events_frame([*readers, after(readers[0], "missing", text="my own thesis")]))
    assert not any(b"secret-" in data for data in everything(out).values())
    refresh_reports(out, events_frame(readers[1:]))
    assert not any(b"my own thesis" in data for data in everything(out).values())
    assert not list(out.glob("private/reports/*/readers-*"))
    assert table(out / "private/reports/a", "traffic-by-day", "views") == [("5",)]


def test_a_blocked_paper_is_named_nowhere(out):
    assert seealso("block", "fictional-heat-01", "--out", out).exit_code == 0
    refresh_reports(out, events_frame(crowd(out, "a", "heat-01", 5)))
    assert not any(b"fictional-heat-01" in data for data in everything(out / "private/reports").values())


def test_an_experiment_says_how_much_more_traffic_it_needs_until_it_ends(out):
    log = []
    for label in ("two/ab/terms+authors", "old/ab/terms+blend"):
        seen = view("2026-03-02 09:00", "b", shown="x", ranker="terms", experiment=label)
        log += [
            seen,
            click(seen, "x"),
            view("2026-03-02 09:00", "b", shown="x", ranker="terms", experiment=label, weight=999),
        ]
    refresh_reports(out, events_frame(log))
    text = words(out / "private/reports/b")
    assert "In “two”, there is no winner yet." in text
    assert text.count("more views:") == text.count("no winner was found before it ended") == 1
    rows = table(out / "private/reports/b", "experiment-rankers", "ranker", "lists", "clicked", "click_through")
    assert rows.count(("terms", "1000", "1", "0.001")) == 2
    assert ("authors", "0", "0", "") in rows


def test_a_removed_sites_report_goes_and_links_stay_even_beside_a_site_of_that_name(tmp_path):
    papers = {name: [{"id": name, "title": f"On {name}"}] for name in ("links", "gone")}
    papers["links"] += [{"id": str(n), "title": f"Paper {n}"} for n in range(20)]
    out = build_sites(tmp_path, papers)
    refresh_reports(out, None)
    create_link(in_folder(out).private, "links")
    build_sites(tmp_path, {"links": papers["links"]})
    refresh_reports(out, None)
    assert {path.parent.name for path in out.glob("private/reports/*/*")} == {"links", "_all"}
    assert len(list_links(in_folder(out).private)) == 1
