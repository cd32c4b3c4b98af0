"""Access, where each platform states it."""

import sqlite3
from contextlib import closing

import msgspec
import pytest

from tests.support.catalogues import by_id, site, update
from tests.support.oai_server import Deposit, Repository, dublin_core, now, oai_error


def numbers(folder, server, **settings):
    catalogue = update(folder, site("a", server.url), **settings)
    assert not catalogue.health.errors
    return sorted(int(name.rpartition(":")[2]) for name in by_id(catalogue))


def dim(title, status, _):
    return (
        f'<dim><field mdschema="dc" element="title">{title}</field>'
        f'<field mdschema="others" element="access-status">{status}</field></dim>'
    )


def xoai(title, status, end):
    until = f'<field name="embargo">{end}</field>' if end else ""
    return (
        f'<metadata><element name="dc"><element name="title"><element name="none"><field name="value">{title}</field>'
        '</element></element></element><element name="others"><element name="access-status">'
        f'<field name="value">{status}</field>{until}</element></element></metadata>'
    )


@pytest.mark.parametrize(("form", "listed"), [(dim, [0, 1]), (xoai, [0, 1, 2])])
def test_dspace_states_an_access_status(tmp_path, form, listed):
    statuses = ["open.access/", "metadata.only/", "embargo/2019-05-01", "embargo/2999-05-01", "restricted/", "unknown/"]
    with Repository(prefixes=("oai_dc", form.__name__)) as server:
        for n, status in enumerate(statuses):
            server.deposits[n] = Deposit(f"oai:test:{n}", {form.__name__: form(f"Study {n}", *status.split("/"))})
        assert numbers(tmp_path, server) == listed


def test_invenio_states_access_only_in_oai_dc(tmp_path):
    def deposit(n, status, end=""):
        rich = f"<resource><titles><title>Rich {n}</title></titles></resource>"
        dates = [f"info:eu-repo/date/embargoEnd/{end}"] if end else []
        plain = dublin_core(title="Plain", rights=f"info:eu-repo/semantics/{status}Access", date=dates)
        server.deposits[n] = Deposit(f"oai:test:{n}", {"datacite": rich, "oai_dc": plain}, now())

    with Repository(endpoint="/oai2d", prefixes=("oai_dc", "datacite"), page_size=2) as server:
        for n, access in enumerate(
            (["open"], ["embargoed", "2019-05-01"], ["embargoed", "2999-05-01"], ["restricted"])
        ):
            deposit(n, *access)
        assert sorted(paper.title for paper in update(tmp_path, site("a", server.url)).papers) == ["Rich 0", "Rich 1"]
        deposit(0, "restricted")
        deposit(3, "open")
        assert numbers(tmp_path, server) == [1, 3]


@pytest.fixture
def eprints():
    """Items 0 and 1 have public files, 2 has an embargoed one, and 3 has none."""
    with Repository(
        endpoint="/cgi/oai2", page_size=1, unlisted_sets={"driver": {"oai:test:0", "oai:test:1"}}
    ) as server:
        server.fill(3, format="text")
        server.add(3)
        yield server


def test_eprints_leaves_withheld_files_out_of_its_driver_set(tmp_path, eprints):
    assert numbers(tmp_path, eprints) == [0, 1, 3]
    eprints.unlisted_sets["driver"] = {"oai:test:1", "oai:test:2"}
    eprints.add(4, stamp=now(), format="text")
    eprints.deposits[2].stamp = now()
    assert numbers(tmp_path, eprints) == [0, 1, 2, 3]
    assert numbers(tmp_path, eprints, sweep_days=0) == [1, 2, 3]


def test_eprints_that_names_no_withheld_file_has_all_outside_the_set_held(tmp_path, eprints):
    eprints.add(2)
    assert numbers(tmp_path, eprints) == [0, 1]


def test_an_empty_driver_set_means_that_no_file_is_public(tmp_path, eprints):
    eprints.unlisted_sets["driver"] = set()
    assert numbers(tmp_path, eprints) == [3]


def test_eprints_without_the_set_is_harvested_with_a_warning(tmp_path, eprints, caplog):
    eprints.unlisted_sets = {}
    eprints.fault = lambda query: query.get("set") and (200, {}, oai_error("badArgument"))
    assert numbers(tmp_path, eprints) == [0, 1, 2, 3]
    assert "no `driver` set" in caplog.text


def test_a_driver_set_that_fails_lifts_nothing(tmp_path, eprints):
    numbers(tmp_path, eprints)
    eprints.fault = lambda query: query.get("set") and (500, {}, "Down")
    catalogue = update(tmp_path, site("a", eprints.url), sweep_days=0)
    assert (len(catalogue.papers), list(catalogue.health.errors)) == (3, [eprints.url])


def test_a_sweep_finds_an_embargo_under_an_unchanged_datestamp(tmp_path):
    with Repository() as server:
        server.fill(3)
        numbers(tmp_path, server)
        server.add(1, rights="embargoedAccess")
        assert numbers(tmp_path, server) == [0, 1, 2]
        assert numbers(tmp_path, server, sweep_days=0) == [0, 2]


@pytest.mark.parametrize("verb", ["", "ListIdentifiers"])
def test_records_stored_before_access_was_read_are_read_again_once(tmp_path, verb):
    with Repository() as server:
        server.fill(3)
        numbers(tmp_path, server)
        (path,) = (tmp_path / "state" / "sources").glob("*.sqlite")
        with closing(sqlite3.connect(path)) as sql, sql:
            stored = msgspec.msgpack.decode(sql.execute("SELECT value FROM progress").fetchone()[0])
            old = {name: stored[name] for name in ("endpoint", "since", "swept", "round")} | {"verb": verb}
            sql.execute("UPDATE progress SET value = ?", (msgspec.msgpack.encode(old),))
            sql.execute("DROP TABLE access")
        server.add(1, rights="embargoedAccess")
        assert numbers(tmp_path, server) == [0, 2]
        server.requests.clear()
        numbers(tmp_path, server)
        assert all("from" in query for query in server.asked("ListRecords"))
