import io
from datetime import datetime

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.errors import UserError
from seealso.readings.times import read_times


def test_without_times_row_order_is_time_order(read):
    readings = read("reader,paper\nx,007\ny,a\nx,b\nx,a\nx,007\n")
    assert readings["title"].to_list() == ["Wasps", "Bees", "Ants", "Bees"]
    assert readings.schema.dtypes()[:3] == [pl.UInt64, pl.String, pl.Datetime("us")]


def test_an_export_as_it_comes(read):
    readings = read(
        "Loans, spring term\r\n\r\nPatron ID;Checkout date;Due date;ITEM\r\nx;25/03/2020;01/01/2030;a\r\n;;;\r\n"
        "x;01/03/2020 09:30;;b\r\nx;;;007\r\nx;28/04/2020;;a\r\n"
    )
    expected = [("Ants", datetime(2020, 3, 1, 9, 30)), ("Wasps", None), ("Bees", datetime(2020, 3, 25))]
    assert readings.select("title", "time").rows() == expected


def test_xlsx(read):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Borrower", "Item", "Loan date"], [12, "a", datetime(2020, 3, 1, 9, 30)]):
        book.active.append(row)
    book.save(content)
    assert read(content.getvalue()).select("title", "time").rows() == [("Bees", datetime(2020, 3, 1, 9, 30))]


def test_a_log_may_name_papers_by_doi_link_or_handle(read, caplog):
    readings = read(
        "session,url\nx,https://doi.org/10.1234/BEES\nx,http://hdl.handle.net/1234/5\ny,1234/5\ny,/about\n,a\n"
    )
    assert readings["title"].to_list() == ["Bees", "Ants", "Ants"]
    assert "not in the catalogue, and were left out. The first is line 5" in caplog.text
    assert "name no reader" in caplog.text


def test_nothing_that_identifies_a_reader_is_stored(read, tmp_path):
    content = (
        "Borrower,Name,Email,Item,Title,Sex,Date of birth\ncard-4711,Ada Okafor,ada@x.example,a,Bees,F,1970-03-04\n"
    )
    readings = read(content, papers=None)
    assert readings.drop("reader", "paper", "time", "title").to_dicts() == [{"Sex": "F", "Date of birth": "1970"}]
    stored = b"".join(path.read_bytes() for path in (tmp_path / "state").rglob("*.*"))
    assert not any(secret in stored for secret in (b"4711", b"Okafor", b"ada@"))
    assert read(content, papers=None)["reader"][0] == readings["reader"][0]
    (tmp_path / "state" / "reader-key.bin").unlink()
    assert read(content, papers=None)["reader"][0] != readings["reader"][0]


def test_the_user_may_name_columns(read):
    readings = read(
        "Wer,Was,Wann,Ort\nx,a,2020-01-02,Bern\n",
        columns={"reader": "wer", "paper": "Was", "time": "Wann"},
        attributes=("Ort",),
    )
    assert readings.select("title", "time", "Ort").rows() == [("Bees", datetime(2020, 1, 2), "Bern")]


@pytest.mark.parametrize(
    "content",
    [
        "Borrower,Barcode,Biblionumber,Title\nx,1,9,Poems\ny,2,9,POEMS.\ny,3,9,Poems\ny,4,8,Poems\n",
        "Borrower,Barcode,Title,Author\nx,1,Poems,Keats\ny,2,Poems /,Keats\ny,3,Poems,Keats\ny,4,Poems,Blake\n",
        "Borrower,Title,Author\nx,Poems,Keats\ny,Poems,Keats\ny,Poems,Blake\n",
    ],
)
def test_copies_of_a_book_are_one_item_and_namesakes_are_not(read, content):
    readings = read(content, papers=None)
    assert (len(readings), readings["paper"].n_unique(), set(readings["title"])) == (3, 2, {"Poems"})


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        ("a,b\n1,2\n", {}, "--column reader=NAME"),
        ("reader,paper\n", {}, "no rows"),
        ("reader,paper\nx,zzz\n", {}, "Line 2 has 'zzz'"),
        ("reader,paper\nx,a\n", {"columns": {"time": "When"}}, "no column 'When'"),
        ("reader,paper,time\nx,a,01/02/2020\n", {}, "line 2: .*01/02/2020.*--date-order"),
        ("reader,paper,time\nx,a,13/02/2020\nx,b,02/13/2020\n", {}, "--date-order"),
    ],
)
def test_refuses_with_a_true_reason(read, content, options, reason):
    with pytest.raises(UserError, match=reason):
        read(content, **options)


FORMS = ["%Y-%m-%dT%H:%M:%SZ", "%Y-%m-%d %H:%M:%S+00:00", "%d.%m.%Y %H:%M", "%d/%m/%Y %I:%M %p", "%d %b %Y %H:%M"]
FORMS += ["%B %d, %Y %H:%M", "%Y/%m/%d %H:%M", "%Y%m%d%H%M", "[%d/%b/%Y:%H:%M:%S +0000]"]


@given(st.datetimes(datetime(1920, 1, 1), datetime(2025, 1, 1)), st.sampled_from(FORMS))
def test_any_usual_spelling_gives_the_same_time(time, form):
    time = time.replace(second=0, microsecond=0)
    assert read_times(pl.Series([f"{time:{form}}"]), pl.Series([2]), "day-first").to_list() == [time]


def test_numbers_short_years_and_nonsense():
    texts = pl.Series(["1577836800", "1577836800000", "43831", "20200101", "1/1/20", "4/25/68", "soon", None])
    expected = [*[datetime(2020, 1, 1)] * 5, datetime(1968, 4, 25), None, None]
    assert read_times(texts, pl.Series(range(8)), None).to_list() == expected


def test_real_lending_cards(shared, read):
    readings = read((shared / "data" / "lending-cards" / "loans.csv").read_bytes(), papers=None)
    assert readings["reader"].n_unique() == 509
    assert {"Sex", "Birth year"} < set(readings.columns)
    assert readings["time"].drop_nulls().is_sorted()
