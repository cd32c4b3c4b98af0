"""Find the words of Chinese text, which has no spaces between them."""

from functools import lru_cache
from itertools import starmap

from seealso.text.phrase_words import phrase_words

# A DEPENDENT word, such as a verb, names a subject only with another. An AFFIX is one character.
WITHIN, SUBJECT, DEPENDENT, GENERAL, AFFIX, GRAMMAR = range(6)

_GENERAL = phrase_words("zh").general
# Parts of speech, by the first letter of jieba's tags.
_GRAMMAR = frozenset("cdefmopqrtuy")
_ADJECTIVES = frozenset("abz")


def segment(text: str) -> bytes:
    """For each byte of the text in UTF-8, the kind of word that starts there, or WITHIN."""
    import rjieba  # It loads its dictionary, which only Chinese needs.

    return b"".join(starmap(_marks, rjieba.tag(text)))


@lru_cache(1 << 16)
def _marks(word: str, tag: str) -> bytes:
    return bytes([_kind(word, tag)]).ljust(len(word.encode()), bytes([WITHIN]))


def _kind(word: str, tag: str) -> int:
    if word.isascii():
        return SUBJECT
    if tag[0] in _GRAMMAR or (len(word) == 1 and word in "是有为使用对"):
        return GRAMMAR
    if len(word) == 1:
        return AFFIX
    if word in _GENERAL or tag == "ns" or tag[0] in _ADJECTIVES:
        return GENERAL
    return SUBJECT if tag[0] == "n" or len(word) > 2 else DEPENDENT
