"""Write CSV whose text stays text when a spreadsheet opens it."""

import csv
from collections.abc import Iterable, Sequence
from typing import TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(file: TextIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write rows as CSV, with an apostrophe before text that would run as a formula. Pass numbers as numbers."""
    # A row ends in CRLF, as RFC 4180 has it, so that `csv` also quotes a lone CR or LF inside a cell.
    writer = csv.writer(file)
    writer.writerow(map(_as_text, header))
    writer.writerows(map(_as_text, row) for row in rows)


def _as_text(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell
