"""Fold case and accents, so that the spellings of one word compare equal."""

import re
from unicodedata import normalize

_ACCENTS = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")


def unaccented(text: str) -> str:
    """Remove accents. Turkish ı becomes i, since its capital is a plain I."""
    return text if text.isascii() else _ACCENTS.sub("", normalize("NFKD", text)).replace("ı", "i")


def words_of(text: str) -> list[str]:
    """The runs of letters and digits, without case or accents."""
    return _WORD.findall(unaccented(text.casefold()))
