import polars as pl
import pytest
from msgspec.structs import replace

from seealso.pipeline.catalogue import update_catalogue
from seealso.readings.imported import import_readings, load_readings
from seealso.settings.explicit import settings_for
from tests.support.catalogues import write_papers

PAPERS = [
    {"id": "a", "title": "Bees", "doi": "10.1234/bees"},
    {"id": "b", "title": "Ants", "url": "https://repo.example/handle/1234/5"},
    {"id": "007", "title": "Wasps"},
]


@pytest.fixture
def read(tmp_path):
    def imported(content, papers=PAPERS, **options):
        (tmp_path / "loans").write_bytes(content if isinstance(content, bytes) else content.encode())
        settings = settings_for([write_papers(tmp_path / "papers", *papers)] if papers else [], "loans")
        settings = replace(settings, readings=replace(settings.readings, **options))
        catalogue = update_catalogue(settings, tmp_path, tmp_path / "state", {})
        readings = import_readings(settings, tmp_path, tmp_path / "state", catalogue)
        assert readings.equals(load_readings(tmp_path / "state"))
        return readings.with_columns(title=pl.col("paper").replace({p.key: p.title for p in catalogue.papers}))

    return imported
