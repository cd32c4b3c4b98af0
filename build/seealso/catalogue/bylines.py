"""Find where the authors end in a written citation."""

import re

_CAPITAL = "[A-ZА-ЯЄІΑ-Ω]"
_HAN = r"[\u3400-\u9fff·]"
_PARTICLE = r"(?:(?:v[ao]n|d[aeiou][lnrs]?|della|l[ae]|te[nr]|[ae]l|bin|['’`]t)[ -]|d['’])"
_WORD = rf"{_PARTICLE}{{0,2}}{_CAPITAL}['’]?[^\W\d_]++(?:['’-][^\W\d_]++)*+"
_FAMILY = rf"{_WORD}(?: {_WORD}){{0,2}}"
_INITIAL = rf"(?:{_CAPITAL}|Y[aeu]|[CKPSTZ]h)(?:-\w)?\."
_DOTTED = rf"{_INITIAL}(?:[ -]?{_INITIAL}|-\w\.){{0,3}}+"
_NAME_ENDS = r"(?= ?[,;.:(&\"“‘]| \d| (?:and|et|ve|vd|und|y|e)\b)"
_UNDOTTED = rf"{_CAPITAL}(?:-?{_CAPITAL}){{0,2}}(?: {_CAPITAL})?{_NAME_ENDS}"
_INITIALS = rf"(?>{_DOTTED}(?:{_CAPITAL}(?=[,;]))?|{_UNDOTTED})"
_JOIN = r"(?: ?[,;]? (?:and|AND|&|ve|und|et|y|e) | ?[,;] ?(?:(?:\.\.\.|\. \. \.) )?)"
_JUNIOR = r"(?:,? (?:Jr|III)\b\.?)?"
_OTHERS = r"(?:[,;]? (?:et\.? al\b|and others|vd\b|ve ark\b|ve dig\w*|и др))"
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?\b"

_FAMILY_FIRST = rf"(?: ?, ?| ){_INITIALS}{_JUNIOR}"
_GIVEN = rf"{_WORD}(?: (?:{_DOTTED}|{_CAPITAL}\b))?(?: {_WORD})??"
# Each name in a list is an atomic group, or a long list that fails would be tried in every way.
_IN_FULL = rf"(?>(?:{_GIVEN} |{_DOTTED} ?(?:{_WORD} )??){_WORD}{_JUNIOR}{_NAME_ENDS})"
_INVERTED = rf", {_WORD}(?: {_WORD}){{0,2}}(?: {_CAPITAL}\b)?"
# A title in capitals looks like a list of full names, so such a list has to end clearly.
_CLEAR_END = rf"(?={_OTHERS}|[.:]|,? ?[(\"“‘]|,? {_YEAR})"
_MORE_IN_FULL = rf"(?:(?:{_JOIN}{_IN_FULL})+(?=\. {_YEAR}|[.,] [\"“]))?"
_STYLES = [
    re.compile(style)
    for style in (
        # 张三, 李四
        rf"({_HAN}{{2,4}})(?<!等)(?:(?:[,、;和] ?| ){_HAN}{{2,3}}(?=[,、;.。:( 等]))*,? ?等?(?=[.。:(,《 ])",
        # Ada B. Okafor and Jo Lee, which would pass for "Ada B." and a title.
        rf"{_WORD} {_DOTTED} ({_WORD})(?:{_JOIN}{_IN_FULL})*+(?:{_CLEAR_END}|(?=, [A-Z]))",
        # Okafor, A., & Lee, J.; Okafor A, Lee J
        rf"({_FAMILY}){_FAMILY_FIRST}(?! {_WORD}(?:(?:, and| and|,) {_IN_FULL}[.,]|\. {_YEAR}\. ))"
        rf"(?:{_JOIN}{_FAMILY}{_FAMILY_FIRST})*+(?:{_JOIN}{_DOTTED} ?{_WORD}(?=[.,]))*{_MORE_IN_FULL}",
        # A. Okafor and J. Lee
        rf"{_DOTTED} ?({_FAMILY}){_JUNIOR}(?:{_JOIN}{_DOTTED} ?{_FAMILY}{_JUNIOR})*+{_MORE_IN_FULL}",
        # Ada Okafor and Jo Lee
        rf"(?:{_GIVEN}) ({_WORD}){_JUNIOR}(?:{_JOIN}{_IN_FULL})*{_CLEAR_END}",
        # Okafor, Ada, and Jo Lee
        rf"({_FAMILY}){_INVERTED}(?>\.?{_JOIN}(?:{_IN_FULL}|{_FAMILY}{_INVERTED}))*{_CLEAR_END}",
        # An organisation, or names that fit no style: all before the first full stop, year or quotation mark.
        rf"([^\d,;(\"“:.]++)(?:[^\d(\"“:.]|(?<=\b\w)\.)*?(?=\({_YEAR}|\b{_YEAR}[.,] |[\"“]|(?<=\w\w)[.:] )",
    )
]
_AFTER = re.compile(
    rf"{_OTHERS}?[ .,]*(?:\((?i:eds?|orgs?|hrsg)\.?\)|eds?\.|editors?\b)?[ .,:。]*"
    rf"(?:[(\[](?:{_YEAR}[^()\]]{{0,20}}|n\.d\.|t\.y\.|in press)[)\]]|{_YEAR}(?=[.,:。]| {_CAPITAL})|n\.d\.)?[ .,:;。]*"
)
# Names that a change of style cut off: capitalised words and initials, right up to the year.
_STRAGGLERS = re.compile(
    rf"(?={_JOIN}[^(]{{0,60}}?\b{_INITIAL})(?:{_INITIAL}|{_WORD}|[,;& -]|and )++(?=\({_YEAR}\)\.|\.? ?{_YEAR}\. )"
)
_DITTO = re.compile(r"[-—–_]{2,}|—")
DITTO = "—"


def split_byline(text: str) -> tuple[str, int]:
    """The first author's family name, and where the text after the authors and their year starts.

    The text has no accents. The name is `DITTO` where a rule stands for the authors of the citation above.
    """
    family, end = "", 0
    if ditto := _DITTO.match(text):
        family, end = DITTO, ditto.end()
    else:
        for style in _STYLES:
            if found := style.match(text):
                family, end = found[1], found.end()
                break
    if stragglers := _STRAGGLERS.match(text, end):
        end = stragglers.end()
    after = _AFTER.match(text, end)
    return family, after.end() if after else end
