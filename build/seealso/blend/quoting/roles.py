"""Where a phrase may start and end in each passage, so that no word, compound or name is cut in two."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from seealso.blend.quoting import lexicon as word
from seealso.blend.quoting.alignment import APOSTROPHE, COMMA, HYPHEN, NOTHING, SEMICOLON, SPACE, Block, Text
from seealso.compute.arrays import Ints, Mask
from seealso.signals.tokens import KEYWORDS, TITLE
from seealso.text import segmentation

STARTS, ENDS = 1, 2  # A phrase may.
OPENS, CLOSES = 4, 8  # A run of words between punctuation or function words does.
NEW_WORD, NEW_CLAUSE, NEW_KEYWORD = 16, 32, 64
BARRIER = 128  # Only a keyword may run across it.
TELLING = 256  # A phrase needs one such token.
ALONE = 512  # It may be a phrase by itself.
LOCATED = 1024  # It is part of a name, used as a place's is.
HEAD = 2048  # It stands where its language puts a phrase's noun.
NOUN_LAST = 4096  # In its language, a phrase must end with a word that may be alone.

_NOUN_FIRST = ("es", "pt", "fr", "it", "ca", "gl", "ro", "id", "ms", "vi", "ar", "he", "fa")
_CJK = 0xE3  # The first byte of a Chinese character is at least this.


class Roles:
    """Works out each token's roles from its word's classes and the tokens beside it."""

    def __init__(self, block: Block, text: Text, classes: Ints) -> None:
        self._block, self._text, self._classes = block, text, classes[block.words]
        self._kinds = self._by_token(block.passage_kinds)
        self._function, self._general = self._is(word.FUNCTION), self._is(word.GENERAL)
        self._dependent = self._is(word.DEPENDENT)
        self._within = (text.gaps == NOTHING) & ~self._function & ~_before(self._function)  # One word with the last.
        self._parted = (text.gaps > APOSTROPHE) | _before(self._dependent & self._in("tr"))  # From the last.
        if "zh" in text.languages:
            self._segment()

    def all(self) -> Ints:
        gaps, joining, number = self._text.gaps, self._is(word.JOINING), self._is(word.NUMBER)
        spaced, suffix = gaps == SPACE, (gaps == APOSTROPHE) & ~_before(self._function)  # But "l'eau" is two words.
        suffix &= ~(self._function & self._in("tr"))  # A case, as in "Türkiye'nin".
        compound = (gaps == HYPHEN) | suffix
        within = compound | self._within
        function, named = self._function & ~compound & ~_after(compound), self._named()
        function &= ~(named & spaced & _after(named & spaced))  # As in "Buenos Aires".
        named &= ~function
        bridge = joining & spaced & _before(named & (gaps <= APOSTROPHE)) & _after(named & spaced)  # "Rio de Janeiro".
        bound = within | named & spaced & _before(named) | bridge | _before(bridge)
        edge = function & ~bridge
        opens, closes = self._parted | _before(edge | number & ~bound), _after(self._parted | edge, last=True)
        roles = np.zeros(len(gaps), np.uint16)
        for role, holds in (
            (STARTS, ~function & ~bound & ~(number & spaced & ~_after(compound))),
            (ENDS, ~self._function & ~_after(bound)),
            (OPENS, opens),
            (CLOSES, closes),
            (NEW_WORD, ~within & ~function),
            (NEW_CLAUSE, gaps > APOSTROPHE),
            (NEW_KEYWORD, (gaps == SEMICOLON) & (self._kinds == KEYWORDS)),
            (BARRIER, function & ~joining),
            (TELLING, ~self._general & ~suffix),
            (ALONE, ~self._dependent),
            (HEAD, np.where(self._in(*_NOUN_FIRST), opens, closes) | self._within | _after(self._within) | number),
            (NOUN_LAST, self._in("en")),
            (LOCATED, (named | self._is(word.NAME) & ~self._in("de")) & self._located(bound)),
        ):
            roles |= holds * np.uint16(role)
        return roles

    def _segment(self) -> None:
        """Put the words of Chinese in place of its characters."""
        text = self._text
        passages = zip(text.passages, text.languages, np.diff(text.starts).tolist(), strict=True)
        marks = [segmentation.segment(passage) if code == "zh" else bytes(size) for passage, code, size in passages]
        kinds = word.packed(marks)[0][text.begins]
        chinese = self._in("zh") & (text.data[text.begins] >= _CJK)
        within = chinese & (kinds == segmentation.WITHIN)
        kinds = kinds[np.maximum.accumulate(np.where(within, 0, np.arange(len(kinds))))]
        self._function = np.where(chinese, kinds == segmentation.GRAMMAR, self._function)
        self._general = np.where(chinese, kinds >= segmentation.GENERAL, self._general)
        self._dependent |= chinese & (kinds == segmentation.DEPENDENT)
        beside, affix = chinese | _before(chinese), chinese & (kinds == segmentation.AFFIX)
        self._within = np.where(beside, within & (text.gaps == NOTHING), self._within)
        self._parted |= beside & ~within & ~affix & ~_before(affix)

    def _named(self) -> Mask:
        """Which tokens have a capital, in a passage that does not give one to every word or noun."""
        starts = self._block.passage_starts
        small, capital = (
            np.diff(np.searchsorted(np.flatnonzero(self._is(case) & ~self._function), starts))
            for case in (word.SMALL, word.CAPITAL)
        )
        named: Mask = self._is(word.CAPITAL) & self._by_token(4 * small >= capital) & ~self._in("de")
        return named

    def _located(self, bound: Mask) -> Mask:
        """Which tokens follow "in", "in the" or a title's comma, with the next two of the same name."""
        locative, gaps = self._is(word.LOCATIVE), self._text.gaps
        follows = _before(locative | _before(locative) & self._function) & (gaps <= APOSTROPHE)
        located = np.where(self._in("tr"), _after(locative), follows | (gaps == COMMA) & (self._kinds == TITLE))
        for _ in range(2):
            located |= _before(located) & bound
        return located

    def _is(self, word_class: int) -> Mask:
        return self._classes & word_class > 0

    def _in(self, *languages: str) -> Mask:
        return self._by_token(np.array([code in languages for code in self._text.languages], np.bool_))

    def _by_token(self, by_passage: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(by_passage, np.diff(self._block.passage_starts))


def _before(mask: Mask) -> Mask:
    """Whether it holds for the token before each."""
    return np.concatenate([[False], mask])[:-1]


def _after(mask: Mask, last: bool = False) -> Mask:
    return np.concatenate([mask, [last]])[1:]
