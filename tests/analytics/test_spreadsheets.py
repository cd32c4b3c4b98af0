import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.analytics.spreadsheets import write_csv


def round_trip(header, rows):
    file = io.StringIO(newline="")
    write_csv(file, header, rows)
    file.seek(0)
    return list(csv.reader(file))


@pytest.mark.parametrize("text", ["=1+1", "+1", "-2+3", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
def test_formulas_become_text_in_cells_and_headers(text):
    assert round_trip([text], [[text]]) == [[f"'{text}"], [f"'{text}"]]


def test_numbers_and_blanks_stay_as_they_are():
    assert round_trip(["a", "b", "c"], [[-2, -0.5, None]])[1] == ["-2", "-0.5", ""]


@given(st.lists(st.text(alphabet='ab=,;"\r\n é'), min_size=2, max_size=4))
def test_any_text_stays_in_its_cell(row):
    _, read = round_trip(["title"], [row])
    assert [cell.removeprefix("'") for cell in read] == row
    assert not any(cell.lstrip().startswith("=") for cell in read)
