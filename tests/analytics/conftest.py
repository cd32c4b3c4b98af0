import polars as pl
import pytest

from seealso.analytics.totals import Totals, fold_events
from seealso.readings.service.frame import events_frame

TYPES = pl.DataFrame({"key": ["a", "b", "c", "d"], "type": ["paper", "paper", "thesis", ""]})


@pytest.fixture
def fold(tmp_path):
    return lambda events, sites=("north", "south"): Totals(fold_events(tmp_path, events_frame(events), TYPES, sites))
