import shutil

import pytest

from seealso.local.simulation import simulate_events
from seealso.readings.service.frame import events_frame
from seealso.reports.refresh import refresh_reports
from tests.support.browsers import chromium, page, playwright  # noqa: F401
from tests.support.consortium import build_consortium

RANKERS = ["terms", "authors"]
SITES = {
    "a": {"scope": "all", "switch": True, "timezone": "Asia/Tokyo", "experiment": {"name": "one", "rankers": RANKERS}},
    "b": {"scope": "all", "experiment": {"name": "two", "method": "ab", "rankers": RANKERS}},
}


@pytest.fixture(scope="package")
def built(tmp_path_factory):
    origins = {name: f"https://{name}.example" for name in SITES}
    return build_consortium(tmp_path_factory.mktemp("built"), origins, SITES, RANKERS)


@pytest.fixture
def out(built, tmp_path):
    """A build of two sites that has had no traffic. The brackets would upset anything that took a path as a pattern."""
    return shutil.copytree(built, tmp_path / "out [1]")


@pytest.fixture(scope="package")
def simulated(built, tmp_path_factory):
    out = shutil.copytree(built, tmp_path_factory.mktemp("simulated") / "out")
    refresh_reports(out, events_frame(simulate_events(out, days=60, seed=0)))
    return out
