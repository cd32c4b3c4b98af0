"""A report's files: the page, which needs nothing beside it, and a CSV for each figure."""

import io
import re
from base64 import b64encode
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from seealso.analytics.spreadsheets import write_csv
from seealso.reports.charts import plot
from seealso.reports.model import Report
from seealso.reports.wording import spell

PAGE = "index.html"

_LARGEST_EMBEDDED = 100_000  # Bytes. A larger CSV is linked as the file beside the page.


def report_files(report: Report) -> dict[str, bytes]:
    tables: dict[str, list[dict[str, object]]] = {}
    for section in report.sections:
        for figure in section.figures:
            tables.setdefault(f"{figure.name}.csv", []).extend(figure.rows)
    files = {name: _csv(rows, report.simulated) for name, rows in tables.items() if rows}
    # The page carries its CSVs, so that it can be forwarded alone, without the private link.
    downloads = {
        name: f"data:text/csv;base64,{b64encode(data).decode()}" if len(data) <= _LARGEST_EMBEDDED else name
        for name, data in files.items()
    }
    page = _templates().get_template("report.html").render(report=report, downloads=downloads)
    return files | {PAGE: page.encode()}


def files_of(page: bytes) -> set[str]:
    """The CSV files that were written with a page."""
    return {name.decode() for name in re.findall(rb'download="([a-z-]+\.csv)" aria-label="[^"]* as CSV"', page)}


def _csv(rows: list[dict[str, object]], simulated: bool) -> bytes:
    rows = [row | {"simulated": "yes"} for row in rows] if simulated else rows
    text = io.StringIO(newline="")
    write_csv(text, list(rows[0]), [[_plain(cell) for cell in row.values()] for row in rows])
    return text.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark.


def _plain(cell: object) -> object:
    if isinstance(cell, list):
        return " | ".join(cell)
    return float(f"{cell:.6g}") if isinstance(cell, float) else cell


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("seealso.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"spell": spell, "percent": lambda number: f"{number:.2f}%"}
    templates.globals["plot"] = plot
    return templates
