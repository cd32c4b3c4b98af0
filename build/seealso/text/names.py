"""Parse people's names, however they are written."""

import re

from seealso.text.folding import unaccented

_ASIDE = re.compile(r"\(.*?\)|\[.*?\]|\b(?:jr|sr|dr|prof|phd|ii|iii|eds?|et al)\b\.?", re.IGNORECASE)
_PART = re.compile(r"[^\W\d_]+")
_INITIALS = re.compile(r"(?!NG$|[^AEIOU][AEIOU]$)[A-Z]{1,2}")  # "Wei LI" has a family name in capitals.


def name_parts(name: str) -> tuple[str, str]:
    """The last family name and the first given name or initial, from "Ada King", "King, A." or "King AL"."""
    text = _ASIDE.sub(" ", name).replace("'", "").replace("’", "")
    family, comma, given = text.partition(",")
    parts, given_parts = _PART.findall(unaccented(family)), _PART.findall(unaccented(given))
    if not (comma and given_parts) and len(parts) > 1:
        if _INITIALS.fullmatch(parts[-1]) and (len(parts[-1]) == 1 or not parts[0].isupper()):
            parts, given_parts = parts[:1], [parts[1][0] if parts[1].isupper() else parts[-1][0]]
        else:
            given_parts = parts[:-1]
    return parts[-1].lower() if parts else "", given_parts[0].lower() if given_parts else ""
