"""Records from CSV and xlsx: DSpace's metadata export, a plain list of papers, or the books in a loans export."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from seealso.settings.sources import ReadingsSettings
from seealso.sources.access_words import access_role
from seealso.sources.draft import Draft, Role
from seealso.sources.formats.dublin_core import dublin_core_role
from seealso.sources.formats.loan_books import books_in
from seealso.sources.formats.loan_columns import LoanColumns
from seealso.sources.formats.tables import column_name, read_table
from seealso.sources.record import BadRecordError, Record, Skipped

_NAMES: dict[Role, str] = {
    "id": "id recordid itemid paperid key eprintid uuid eid bibid biblionumber mmsid",
    "title": "title articletitle documenttitle itemtitle papertitle booktitle titre titel titulo titolo baslik",
    "subtitle": "subtitle",
    "abstract": "abstract abstractnote summary resume resumen resumo zusammenfassung ozet",
    "description": "description",
    "author": "author authors creator creators authornames auteur auteurs autor autores autoren yazar",
    "issued": "year publicationyear pubyear dateissued issued publicationdate published annee jahr ano anno yil",
    "date": "date",
    "keyword": "keywords keyword authorkeywords indexkeywords tags manualtags motscles palabrasclave palavraschave",
    "subject": "subjects subject discipline disciplines categories",
    "venue": "venue journal sourcetitle publicationtitle publication source",
    "language": "language lang langue idioma sprache",
    "type": "type itemtype documenttype resourcetype publicationtype",
    "doi": "doi",
    "url": "url link uri landingpage permalink handle",
    "pdf": "pdf pdfurl fulltexturl",
    "reference": "references citedreferences",
    "citations": "citations citedby timescited",
    "set": "collection set sets",
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names.split()}
_QUALIFIED = re.compile(r"[a-z]+\.([\w.-]+?)\s*(?:\[([\w-]*)\])?", re.IGNORECASE)
_ONLY_PAPERS = frozenset(("abstract", "keyword", "doi", "url", "issued"))
_INVERTED_NAME = re.compile(r"\S+, [^,]+|[^,]+, \S+|[^,;]+,[^,;]+;.*")
_ROWS_FOR_STYLE = 200
_LISTS = frozenset(("author", "subject", "reference", "set"))


def read_spreadsheet(file: io.BufferedReader, readings: ReadingsSettings | None, skipped: Skipped) -> Iterator[Record]:
    """Yield the papers or books in a table. `readings` is given if this file is also the build's readings."""

    def recognise(header: Sequence[str]) -> int:
        roles = [_column(name)[0] for name in header]
        loans = LoanColumns.find(header, readings)
        return sum(map(bool, roles)) if "title" in roles else 2 * bool(loans.reader and loans.title)

    table = read_table(file, recognise, "a title column, such as `title` or `dc.title`", skipped)
    loans = LoanColumns.find(table.header, readings)
    columns = [_column(name) for name in table.header]
    # A list of papers may name the user who deposited each.
    if loans.reader and loans.title and (readings or not any(role in _ONLY_PAPERS for role, _, _ in columns)):
        yield from books_in(table, loans, skipped)
        return
    first = list(islice(table.rows, _ROWS_FOR_STYLE))
    bylines = (
        cell for _, cells in first for (role, _, _), cell in zip(columns, cells, strict=True) if role == "author"
    )
    inverted = any(map(_INVERTED_NAME.fullmatch, bylines))
    for line, cells in chain(first, table.rows):
        skipped.line = line
        draft = Draft()
        for (role, language, qualified), cell in zip(columns, cells, strict=True):
            if role and cell:
                draft.add(role, _values(role, cell, qualified, inverted), language)
        try:
            yield draft.finish()
        except BadRecordError as cause:
            skipped.add(f"line {line}", cause)


def _column(header: str) -> tuple[Role | None, str, bool]:
    if (field := _QUALIFIED.fullmatch(header.strip())) and column_name(header) not in _ROLES:
        return dublin_core_role(field[1]) or access_role(header), field[2] or "", True
    return _ROLES.get(column_name(header)) or access_role(header), "", False


def _values(role: Role, cell: str, qualified: bool, inverted: bool) -> list[str]:
    """Split a cell. In an `inverted` file family names come first, so "García Ruiz, Ana María" is one person."""
    if qualified or "||" in cell:
        # DSpace appends an authority key and its confidence.
        return [re.sub(r"::[^:]+::-?\d+$", "", value) for value in cell.split("||")]
    if role not in _LISTS:
        return [cell]
    values = re.split(r"[;|\n]", cell)
    if role == "author" and len(values) == 1:
        names = re.split(r",? and |, ", cell)
        # "Ann Lee, Bo Chen" is two people; "Lee, Ann" and "Food and Agriculture Organization" are one.
        if (
            not (inverted and cell.count(",") == 1)
            and all(" " in name.strip() for name in names)
            and (len(names) > 2 or not re.search(r", (?:\w\.|.* \w\.$)", cell))
        ):
            return names
        if all("," in name for name in cell.split(" and ")):
            return cell.split(" and ")
    return values
