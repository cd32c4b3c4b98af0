import io
import sys
import zipfile

import pytest

from seealso.errors import UserError
from seealso.sources.formats.workbooks import read_workbook


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def ods_row(text, rows=1, columns=1):
    value = f'office:value-type="string"><text:p>{text}</text:p></table:table-cell>' if text else "/>"
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {value}'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def ods(*rows):
    table = f'<table:table table:name="Loans">{"".join(rows)}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{table}</office:document-content>",
        }
    )


def xlsx(rows, text, path="worksheets/sheet1.xml"):
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def link(role, target):
        return f'<Relationships><Relationship Id="r1" Type="{kind}/{role}" Target="{target}"/></Relationships>'

    sheets = '<sheets><sheet name="Loans" sheetId="1" r:id="r1"/></sheets>'
    return zipped(
        {
            "_rels/.rels": link("officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{kind}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link("worksheet", path),
            "xl/sharedStrings.xml": f"<sst><si><t>{text}</t></si></sst>",
            f"xl/{path}": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        }
    )


SHARED = '<row><c t="s"><v>0</v></c></row>'
CORNER = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
BOMBS = {
    "short rows": lambda: ods(ods_row("x", rows=900_000)),
    "long rows": lambda: ods(ods_row("x" * 20_000, rows=900_000)),
    "columns": lambda: ods(ods_row("x" * 200_000, columns=16_000)),
    "empty cells": lambda: ods(ods_row("x"), ods_row("", 900_000), ods_row("x", columns=16_000)),
    "shared string": lambda: xlsx(SHARED * 50_000, "x" * 200_000),
    "another path": lambda: xlsx(SHARED + CORNER, "x", "elsewhere/a.xml"),
}


def test_rows_keep_their_numbers():
    padded = ods(ods_row("a", columns=2), ods_row(""), ods_row("b", rows=2), ods_row("", 1_048_000, 1024))
    assert read_workbook(padded)[0].rows() == [(1, "a", "a"), (3, "b", ""), (4, "b", "")]
    assert read_workbook(xlsx(SHARED * 2, "a"))[0].rows() == [(1, "a"), (2, "a")]


@pytest.mark.skipif(sys.platform != "linux", reason="the memory cap is Linux's")
@pytest.mark.parametrize("kind", BOMBS)
def test_a_small_workbook_that_swells_is_refused(kind):
    with pytest.raises(UserError, match="too many cells" if kind == "empty cells" else "expand to far more"):
        read_workbook(BOMBS[kind]())


def test_another_archive_is_no_workbook():
    with pytest.raises(UserError, match="not a readable"):
        read_workbook(zipped({"notes.txt": "hello"}))
