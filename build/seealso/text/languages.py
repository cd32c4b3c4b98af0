"""Language codes, and the detection of a language that a record does not state."""

import re
from functools import lru_cache

import pycld2

_BY_NAME = {name.lower(): code for name, code in pycld2.LANGUAGES if len(code) == 2}
_CODES = frozenset(_BY_NAME.values())
_OWN_NAMES = {
    **{"deutsch": "de", "français": "fr", "español": "es", "português": "pt", "italiano": "it", "türkçe": "tr"},
    **{"nederlands": "nl", "polski": "pl", "русский": "ru", "中文": "zh", "日本語": "ja", "hebrew": "he"},
}
_RENAMED = {"iw": "he", "jw": "jv", "zh-Hant": "zh"}  # CLD2's spellings.
# Languages that CLD2 sees in jargon far more often than scholars write in them.
_JARGON = (
    "aa ay bi co fj fy gd gn gv ha ht ia ie ik kl la lb lg ln mg mi na oc om qu rm rn rw sa sg sm sn so ss st su tk tn"
    " to ts tt ve vo wo xh za"
)
_UNLIKELY = frozenset(_JARGON.split())
_ENGLISH = re.compile(r" (?:the|and|with|from|using) ")
_ALSO_ENGLISH = re.compile(r" (?:the|and|with|from|using|of|for|on|to) ")  # Enough where English is expected.
_SAMPLE = 200
_SHORTEST = 24  # Bytes. Below this only the script tells.


@lru_cache(maxsize=4096)
def language_code(stated: str) -> str:
    """The ISO 639-1 code for `en_US`, `ger` or `English`; empty for anything else."""
    word = re.split(r"[-_ ,;(]", stated.strip().lower().rpartition("/")[2], maxsplit=1)[0]
    if code := _OWN_NAMES.get(word) or _BY_NAME.get(word) or (word if word in _CODES else ""):
        return _RENAMED.get(code, code)
    if not (word.isascii() and word.isalpha() and len(word) in (2, 3)):
        return ""
    from langcodes import Language  # Slow to import, and seldom needed.

    language = Language.get(word)
    code = (language.prefer_macrolanguage().language or "") if language.is_valid() else ""
    return code if len(code) == 2 else ""


def detect_language(text: str, expected: str = "") -> str:
    """The text's language, or empty if in doubt. An `expected` one settles close calls, such as pt and gl."""
    sample = text[:_SAMPLE]
    if expected in ("", "en") and sample.isascii() and (_ALSO_ENGLISH if expected == "en" else _ENGLISH).search(sample):
        return "en"
    if len(sample) < _SHORTEST and max(sample, default="") < "\u0370":
        return ""
    try:
        hint = {"hintLanguage": expected} if expected in _CODES else {}
        reliable, _, ((_, code, share, _), *_) = pycld2.detect(sample.lower(), isPlainText=True, **hint)
    except pycld2.error:  # It refuses unassigned characters.
        return ""
    code = _RENAMED.get(code, code)
    return code if reliable and share >= 80 and len(code) == 2 and code != "un" and code not in _UNLIKELY else ""
