import io

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seealso.errors import UserError
from seealso.readings.readers import readers_of
from seealso.sources.formats.loan_columns import LoanColumns


def loans(*readers, header="reader"):
    return f"{header};paper\n" + "".join(f"{reader};{paper}\n" for reader in readers for paper in "ab")


def count(readings):
    return readings["reader"].n_unique()


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "spellings",
    [
        ("aokafor", "AOkafor", "AOKAFOR"),
        ("AdaOkafor", "adaOkafor", "Ada Okafor", "ada\u00a0 okafor"),
        ("p12x", "P12x", "P12X"),
        ("ışık", "IŞIK", "Işık"),
        ("004711", "4711", "4711.0", "4711,00", "'004711", "4 711", "4,711", "4.711", "4.711E+3", "４７１１"),
        ("9f3a-77c1", "9F3A-77C1", "9f3a77c1"),
        ("100000", "1e+05"),
    ],
)
def test_the_spellings_of_one_id_are_one_reader(read, spellings):
    assert count(read(loans(*spellings))) == 1


@pytest.mark.parametrize(
    "ids",
    [
        ("0", "1", "2"),
        ("aB3xQz9k", "Ab3XqZ9K", "ab3xQZ9k"),
        ("anonymous1", "anonymous2", "anon3"),
        ("10.0.1.12", "10.0.11.2", "-4711", "4711"),
        ("31000000000000", "31000000000001", "31000000000002"),
        ("1234567890004520", "1234567990004520", "1234568120004520"),
        ("12e45", "12e46", "1e10"),
    ],
)
def test_different_people_stay_apart(read, ids):
    assert count(read(loans(*ids))) == len(ids)


NOBODY = "None NULL \\N #N/A n/a - ??? 0 000 0.0 -1 -1.0 AnonymousPatron Anonymisé Anónimo anonim Unbekannt 匿名 desk2"


@pytest.mark.parametrize("nobody", [*NOBODY.split(), "Anonymous patron (51)", "[deleted]", "#DIV/0!", "34001700000000"])
def test_an_anonymised_patron_is_no_reader(read, caplog, nobody):
    assert count(read(loans("u1", nobody, "u2"))) == 2
    assert "2 rows name no reader, or an anonymous one" in caplog.text


def test_zero_is_no_reader_if_it_is_the_busiest(read):
    assert count(read(loans(0, 1, 2) + "0;007\n")) == 2


def test_a_number_whose_name_is_anonymous_is_no_reader(read):
    assert count(read(loans("5;Lee", "6;Lee", "7;Anonymous", header="borrowernumber;surname"))) == 2


def test_names_struck_out_of_the_whole_export_hide_no_reader(read):
    assert count(read(loans("5;Anonymised", "6;Anonymised", header="borrowernumber;surname"))) == 2


def test_an_id_with_too_many_loans_is_no_reader(read, caplog):
    papers = [{"id": name, "title": f"Book {name}"} for name in ("a", "b", *map(str, range(30)))]
    assert count(read(loans(5, 6, 7) + "".join(f"7;{n}\n" for n in range(30)), papers)) == 2
    assert "too many loans to be one person" in caplog.text


@pytest.mark.parametrize("borrower", ["Card number", "Library card no.", "patron_record_id", "Primary Identifier"])
@pytest.mark.parametrize("other", ["User", "User ID", "Session", "Operator"])
def test_a_borrower_is_one_reader_whoever_served_them(read, borrower, other):
    assert count(read(loans("ann;9", "bo;9", "cy;9", header=f"{other};{borrower}"))) == 1


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("Card number;Borrower number", ("1;9", "2;9", "3;9")),
        ("Card number;Username", ("1;ann", "2;ann", "3;ann")),
        ("User;Student ID", ("ann;9", "bo;9", "cy;9")),
    ],
)
def test_asks_which_of_two_columns_is_the_reader(read, header, rows):
    first, second = header.split(";")
    with pytest.raises(UserError, match=f"'{first}' or '{second}'.*--column reader=NAME"):
        read(loans(*rows, header=header))
    assert count(read(loans(*rows, header=header), columns={"reader": second})) == 1


def test_two_numbers_for_each_borrower_need_no_question(read):
    assert count(read(loans("71;1", ";2", "73;3", "None;-1", header="cardnumber;borrowernumber"))) == 3


@pytest.mark.parametrize(
    "content",
    [
        loans("3.40017E+13", "34001812345678"),
        loans("3,40017E+13"),
        loans("3.4e+13"),
        workbook(["reader", "paper"], [3.40017e13, "a"], [3.40018e13, "b"]),
        workbook(["reader", "paper"], *([float(f"3.400171234567{n}1e17"), "a"] for n in range(4))),
        workbook(["reader", "paper"], *([340017123456789123 + 777 * n, "a"] for n in range(4))),
        "reader,paper\nx,a\nx,9.78031E+12\n",
    ],
    ids=range(7),
)
def test_rounded_ids_are_refused(read, content):
    with pytest.raises(UserError, match="a spreadsheet has rounded the ids"):
        read(content)


def test_a_rounded_card_number_gives_way_to_a_whole_borrower_number(read):
    assert count(read(loans("3.4E+13;1", "3.4E+13;2", header="cardnumber;borrowernumber"))) == 2


def test_rounded_ids_make_no_books(read):
    with pytest.raises(UserError, match="rounded"):
        read("Borrower,MMS Id,Title\nx,9.91E+15,Bees\ny,9.91E+15,Ants\n", papers=None)


def test_a_rounded_column_that_is_not_needed_does_no_harm(read):
    assert read("reader,biblionumber,ISBN\nx,a,9.78031E+12\nx,zzz,9.78031E+12\n")["title"].to_list() == ["Bees"]


BOOKS = [
    {"id": "1984", "title": "Letters", "authors": ["Brontë, Emily"]},
    {"id": "2", "title": "Odes", "authors": ["Keats, John"]},
    {"id": "3", "title": "Odes", "authors": ["Neruda, Pablo"]},
    {"id": "4", "title": "Bees"},
]


@pytest.mark.parametrize("column", ["Title", "Book"])
@pytest.mark.parametrize(
    ("title", "author", "found"),
    [
        ("Letters", "E. Bronte", True),
        ("Letters", "Brontë, Emily, 1818-1848", True),
        ("Letters", "Ann Lee, Emily Brontë", True),
        ("Letters / Emily Brontë", "", True),
        ("Letters", "", True),
        ("Odes", "Neruda", True),
        ("Letters", "Brontë, Charlotte", False),
        ("Letters / Ann Lee", "", False),
        ("Odes", "", False),
        ("Bees", "Ann Lee", False),
        ("", "Letters", False),
    ],
)
def test_a_title_names_a_book_only_with_its_author(read, column, title, author, found):
    assert len(read(f"reader;{column};Author\nx;Bees;\ny;{title};{author}\n", BOOKS)) == 1 + found


def test_a_title_is_not_a_record_number(read):
    assert read("reader,title\nx,Bees\nx,1984\n", BOOKS)["title"].to_list() == ["Bees"]


@given(st.from_regex(r"[a-z]{1,8}[0-9]{0,4}|[1-9][0-9]{0,9}", fullmatch=True), st.text(max_size=12))
def test_case_and_padding_never_make_another_reader(name, stranger):
    cells = pl.Series([name, name.upper(), name.title(), f" {name}\u200b", stranger])
    try:
        readers = readers_of({0: cells}, ["reader"], LoanColumns.find(["reader"], None))
    except UserError as refusal:
        assert "rounded" in str(refusal)
    else:
        assert readers.head(4).n_unique() == 1
