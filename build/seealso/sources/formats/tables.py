"""Rows of CSV files and workbooks as people save them: any separator, a title above the header, empty rows."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

from seealso.errors import UserError
from seealso.sources.formats.opening import LARGEST_WHOLE, read_whole, text_lines
from seealso.sources.formats.workbooks import read_workbook
from seealso.sources.record import Skipped
from seealso.text.folding import words_of

Row = tuple[int, list[str]]  # Its line in the file, and its cells.
Recogniser = Callable[[Sequence[str]], int]  # How many columns of a possible header are known; 0 if it cannot be one.

_PREAMBLE = 30
_END = "\ue000"  # Put after the last line, to notice a quoted cell that swallows the rest of the file.
csv.field_size_limit(LARGEST_WHOLE // 8)


@dataclass
class Table:
    header: list[str]
    rows: Iterator[Row]  # Each as wide as the header.


def column_name(header: str) -> str:
    """Fold a header, so that `Loan date`, `LOAN_DATE` and `loanDate` are one name."""
    return "".join(words_of(header))


def read_table(file: io.BufferedReader, recognise: Recogniser, wanted: str, skipped: Skipped) -> Table:
    """Find the best header, in any sheet or dialect. `wanted` says, for the error, which columns it needs."""
    layouts = _sheets(read_whole(file)) if file.peek(4).startswith(b"PK\x03\x04") else _dialects(file)
    candidates = [
        (recognise(cells), -index, line, cells, rows)
        for index, (start, rows) in enumerate(layouts)
        for line, cells in start
    ]
    if not any(known for known, *_ in candidates):
        seen = max((cells for *_, cells, _ in candidates), key=lambda cells: sum(map(bool, cells)), default=[])
        raise UserError(f"no header row has {wanted}. The widest row begins: {', '.join(seen)[:150]!r}")
    _, _, line, header, rows = max(candidates, key=lambda found: (found[0], -found[2], found[1]))
    return Table([name.strip() for name in header], _body(rows, line, header, skipped))


def _body(rows: Iterator[Row], header_line: int, header: list[str], skipped: Skipped) -> Iterator[Row]:
    width = len(header)
    for line, cells in rows:
        if line <= header_line or cells == header or not "".join(cells).strip():
            continue
        skipped.line = line
        if len(cells) == width:
            yield line, cells
        elif "".join(cells[width:]).strip():
            skipped.add(f"line {line}", f"it has {len(cells)} cells and the header has {width}; is a quote missing?")
        else:
            yield line, (cells + [""] * width)[:width]


def _dialects(file: io.BufferedReader) -> Iterator[tuple[list[Row], Iterator[Row]]]:
    lines = text_lines(file)
    start = list(islice(lines, _PREAMBLE))
    for separator in ",;\t|":
        yield list(_csv_rows(iter(start), separator)), _csv_rows(chain(start, lines, [_END]), separator)


def _csv_rows(lines: Iterator[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells and cells[-1].endswith(_END):
                if len(cells) > 1 or cells[0] != _END:
                    raise UserError(f"line {line} opens a quotation mark that is never closed")
                return
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"line {line} cannot be read as CSV: {error}") from None


def _sheets(content: bytes) -> Iterator[tuple[list[Row], Iterator[Row]]]:
    for sheet in read_workbook(content):
        rows = ((line, cells) for line, *cells in sheet.iter_rows())
        start = list(islice(rows, _PREAMBLE))
        yield start, chain(start, rows)
