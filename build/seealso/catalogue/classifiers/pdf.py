"""Count a PDF's pages and words, within limits.

PDFium runs in a process of its own, so a PDF that hangs it, crashes it or fills the memory harms nothing else.
"""

import json
import math
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from seealso.errors import UserError

MAX_BYTES = 500 * 10**6
MAX_SECONDS = 30.0
MAX_MEMORY = 2 * 10**9


class Counts(NamedTuple):
    pages: int
    words: int | None  # None for a scan.
    shape: float  # Width over height.
    thesis_title_page: bool = False  # Whether page 1 or 2 has few words, and one of them means "thesis".


def count_pdf(path: Path) -> Counts:
    """Count in a child process. Raises UserError, with the cause, if the file cannot be read within the limits."""
    try:
        _check_file(path)
    except OSError as error:
        raise _unreadable(path, str(error.strerror).lower()) from None
    limits = [str(math.ceil(MAX_SECONDS) + 1), str(MAX_MEMORY)]
    # -P keeps the working folder, which may hold anyone's files, off the import path.
    command = [sys.executable, "-P", "-m", "seealso.catalogue.classifiers.pdf_counter", str(path.absolute()), *limits]
    try:
        child = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        raise _unreadable(path, f"it took more than {MAX_SECONDS:g} seconds") from None
    if child.returncode:
        raise _unreadable(path, f"it crashed the PDF reader, or needs more than {MAX_MEMORY / 10**9:g} GB of memory")
    answer = json.loads(child.stdout)
    if "error" in answer:
        raise _unreadable(path, answer["error"])
    return Counts(**answer)


def _check_file(path: Path) -> None:
    if path.stat().st_size > MAX_BYTES:
        raise _unreadable(path, f"it is larger than {MAX_BYTES // 10**6} MB")
    if not path.is_file():
        raise _unreadable(path, "it is not a file")
    path.open("rb").close()  # PDFium would call a file that it may not open damaged.


def _unreadable(path: Path, cause: str) -> UserError:
    return UserError(f"Cannot read {path}: {cause}.")
