"""The child process that opens a PDF: `python -m seealso.catalogue.classifiers.pdf_counter FILE SECONDS BYTES`.

It prints the counts as JSON, or {"error": cause}. It imports little, since it starts once for each PDF.
"""

import json
import re
import sys
from contextlib import closing
from statistics import median

import pypdfium2

from seealso.compute.limits import limit_process

PAGES_READ = 100  # Of a longer document, evenly spaced.

# Thai, kana and Han are written without spaces, and a word there is about two characters.
_UNSPACED_WORD = re.compile(r"[\u0e00-\u0e7f]{1,4}|[\u3040-\u30ff\u3400-\u9fff]{1,2}")

_TITLE_PAGE_WORDS = 120
_THESIS = re.compile(
    r"\b(thesis|(bachelor|master|doctoral).{0,10}degree|doctor of philosophy|dissertation|thèse|tesis|tese|dissertação"
    r"|trabajo (de )?fin de|tesi|laurea|tezi|(bachelor|master|diplom|doktor)arbeit|proefschrift|scriptie|väitöskirja"
    r"|pro gradu|opinnäytetyö|avhandling|examensarbete|rozprawa doktorska|praca (magisterska|dyplomowa)|диссертация)\b"
    r"|学位论文|學位論文|[学修博][位士]論文",
    re.IGNORECASE,
)

_CAUSES = {
    pypdfium2.raw.FPDF_ERR_PASSWORD: "it needs a password",
    pypdfium2.raw.FPDF_ERR_SECURITY: "its encryption is not supported",
}


def _count(file: str) -> dict[str, object]:
    document = pypdfium2.PdfDocument(file)
    pages = len(document)
    read = min(pages, PAGES_READ)
    texts, shapes = zip(*(_read_page(document, step * pages // read) for step in range(read)), strict=True)
    words = [len(_UNSPACED_WORD.sub(" w ", text).split()) for text in texts]
    return {
        "pages": pages,
        # A scan has no text to count, though a repository may have given it a typed cover sheet.
        "words": round(sum(words) * pages / read) if sum(map(bool, words)) * 2 > read else None,
        "shape": median(shapes),
        "thesis_title_page": any(words[at] < _TITLE_PAGE_WORDS and _THESIS.search(texts[at]) for at in range(read)[:2]),
    }


def _read_page(document: pypdfium2.PdfDocument, number: int) -> tuple[str, float]:
    with closing(document[number]) as page:
        return page.get_textpage().get_text_range(), page.get_width() / page.get_height()


if __name__ == "__main__":
    limit_process(int(sys.argv[2]), int(sys.argv[3]), address_space=True)
    try:
        print(json.dumps(_count(sys.argv[1])))
    except pypdfium2.PdfiumError as error:
        print(json.dumps({"error": _CAUSES.get(error.err_code, "it is not a PDF, or is damaged")}))
