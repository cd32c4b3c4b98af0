"""Open a file, plain or gzipped, within limits."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from seealso.errors import UserError

LARGEST_WHOLE = 64 << 20  # For formats that cannot be read piece by piece.
HEAD = 1 << 18
_GREATEST_RATIO = 200  # Real metadata unpacks to between 3 and 40 times its size.


def most_unpacked(size: int) -> int:
    """How many bytes a packed file of this size may give."""
    return max(size * _GREATEST_RATIO, LARGEST_WHOLE // 4)


class _Unpacked(io.RawIOBase):
    def __init__(self, packed: IO[bytes], size: int) -> None:
        self._file = gzip.GzipFile(fileobj=packed)
        self._allowed = most_unpacked(size)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer)
        self._allowed -= count
        if self._allowed < 0:
            raise UserError(f"it unpacks to more than {_GREATEST_RATIO} times its size")
        return count


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """The file's bytes, past any byte-order mark. Whatever stops them being read becomes a UserError."""
    try:
        with io.BufferedReader(io.FileIO(path), HEAD) as raw:
            packed = raw.peek(2).startswith(b"\x1f\x8b")
            file: Any = io.BufferedReader(_Unpacked(raw, path.stat().st_size), HEAD) if packed else raw
            if file.peek(3).startswith(codecs.BOM_UTF8):
                file.read(3)
            if file.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                raise UserError("it is UTF-16 text. Save it as UTF-8")
            yield file
    except UnicodeDecodeError:
        raise UserError("it is not UTF-8 text. Save it as UTF-8 (in Excel, “CSV UTF-8”)") from None
    except (EOFError, zlib.error, gzip.BadGzipFile):
        raise UserError("its gzip data is cut short or damaged") from None
    except OSError as error:
        raise UserError(str(error.strerror).lower()) from None


def read_whole(file: IO[bytes], limit: int = LARGEST_WHOLE) -> bytes:
    content = file.read(limit + 1)
    if len(content) > limit:
        raise UserError(f"it is larger than {limit >> 20} MB, the limit for its format. Split it, or use JSON Lines")
    return content


def text_lines(file: IO[bytes]) -> Iterator[str]:
    text = io.TextIOWrapper(file, encoding="utf-8", newline="")
    try:
        while line := text.readline(LARGEST_WHOLE // 8):
            if len(line) == LARGEST_WHOLE // 8:
                raise UserError(f"it has a line longer than {LARGEST_WHOLE >> 23} MB")
            yield line
    finally:
        if not file.closed:
            text.detach()
