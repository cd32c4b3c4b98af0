"""The day on which an embargo ends, however it is spelt. No doubt ever makes it end sooner."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator
from datetime import date, timedelta

from seealso.text.folding import unaccented

FOREVER = "9999-12-31"

_MONTHS = (
    "jan(uary|uar|vier|eiro|uari)?|ene(ro)?|gen(naio)?|oca(k)?|tammikuu(ta)?|январ[ья]",
    "feb(ruary|ruar|rero|braio|ruari)?|fev(r|rier|ereiro)?|sub(at)?|helmikuu(ta)?|феврал[ья]",
    "mar(ch|z|s|zo|co|t)?|maart|maaliskuu(ta)?|марта?",
    "apr(il|ile)?|avr(il)?|abr(il)?|nis(an)?|huhtikuu(ta)?|апрел[ья]",
    "may(o|is)?|maio?|mag(gio)?|mei|toukokuu(ta)?|ма[ия]",
    "jun(e|i|io|ho)?|juin|giu(gno)?|haz(iran)?|kesakuu(ta)?|июн[ья]",
    "jul(y|i|io|ho)?|juil(let)?|lug(lio)?|tem(muz)?|heinakuu(ta)?|июл[ья]",
    "aug(ust|ustus)?|aout|ago(sto)?|agu(stos)?|elokuu(ta)?|августа?",
    "sep(t|tember|tembre|tiembre)?|set(embro|tembre)?|eyl(ul)?|syyskuu(ta)?|сентябр[ья]",
    "oct(ober|obre|ubre)?|okt(ober)?|out(ubro)?|ott(obre)?|eki(m)?|lokakuu(ta)?|октябр[ья]",
    "nov(ember|embre|iembre|embro)?|kas(im)?|marraskuu(ta)?|ноябр[ья]",
    "dec(ember|embre)?|dez(ember|embro)?|dic(iembre|embre)?|ara(lik)?|joulukuu(ta)?|декабр[ья]",
)
_MONTH = [re.compile(names) for names in _MONTHS]
_NAME = rf"(?<![^\W\d])(?:{'|'.join(_MONTHS).replace('(', '(?:')})(?![^\W\d])"
_GAP = r"(?:[-/., ]{1,3}(?:(?:del?|of) )?)?"
_DATE = re.compile(
    r"(?<!\d)(?:"
    r"(?P<year_first>\d{4} ?[-/.年] ?\d\d?(?: ?[-/.月] ?\d\d?)?)"
    r"|(?P<year_last>\d\d?[-/. ] ?\d\d?[-/. ] ?(?:\d{4}|\d\d))"
    rf"|(?P<named>\d{{4}}{_GAP}{_NAME}(?:{_GAP}\d\d?)?|\d\d?{_GAP}{_NAME}{_GAP}(?:\d{{4}}|\d\d)"
    rf"|{_NAME}{_GAP}(?:\d\d?[-/., ]{{1,2}})?\d{{4}})"
    r"|(?P<month>\d\d?[-/.]\d{4})|(?P<compact>\d{8})|(?P<serial>[3-7]\d{4}(?:\.\d+)?)|(?P<year>\d{4})"
    r")(?!\d)"
)
_TIME_OR_ORDINAL = re.compile(
    r"[t ]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:z| ?[+-]\d\d:?\d\d)?|(?<=\d)(?:st|nd|rd|th|er|o)\b"
)
_ENDLESS = re.compile(
    r"^10000-|forever|indefinit|indefinid|permanen|perpetu|further notice|unlimited|never|unbefristet|dauerhaft|illimit"
    r"|indetermin|suresiz|pysyva|toistaiseksi|бессрочн|永久|无限期"
)
_PERIOD = re.compile(r"\b(?:months?|years?|mes(?:es|i)?|anos?|mois|ans?|monate?|jahre?|anni|ay|yil)\b")
_START = re.compile(r"\b(?:embargo\w* (?:from|since|start\w*|set|began|desde|depuis|seit|dal)|since)\b")
_UNTIL = re.compile(r"\b(?:until|till|to|ends?|hasta|ate|jusqu|bis|fino)\b")
_YES = re.compile(r"y|yes|true|1|x|si|sim|oui|ja|evet|var|kylla|да|是|有|(?:under )?embargo(?:ed)?")
_NO = re.compile(
    r"\W*|n|no|false|0|0\.0|none|null|nil|nan|n/?a|not applicable|non|nao|nein|keine?|hayir|yok|ei|нет|否|无"
    r"|0000-00-00|0 months|open(?: access)?|(?:no|not|sin|sem|sans|kein|senza|nessun)[ _-]?embargo(?:ed)?"
    r"|(?:embargo )?(?:lifted|expired|ended)"
)
_SPREADSHEET_EPOCH = date(1899, 12, 30)


def says_no(text: str) -> bool:
    return bool(_NO.fullmatch(_folded(text)))


def says_yes(text: str) -> bool:
    return bool(_YES.fullmatch(_folded(text)))


def embargo_end(cells: Iterable[str]) -> str:
    """The end that a record's embargo fields give: empty if they deny one, FOREVER if one cannot be read."""
    ends, embargoed = [], False
    for text in (part for cell in cells for part in re.split(r"[;|\n]", cell) if not says_no(part)):
        if end := end_in(text):
            ends.append(end)
        elif says_yes(text) or _PERIOD.search(_folded(text)):  # Another field may give the date.
            embargoed = True
        else:
            return FOREVER
    return max(ends, default=FOREVER if embargoed else "")


def end_in(text: str) -> str:
    """The latest date in a text. Empty if it has none; FOREVER if it may mean a later day than it names."""
    text = _TIME_OR_ORDINAL.sub("", _folded(text))
    if _ENDLESS.search(text):
        return FOREVER
    ends = [max(_readings(found), default=FOREVER) for found in _DATE.finditer(text)]
    if not ends:
        return ""
    rest = _DATE.sub(" ", text)
    if _PERIOD.search(rest) or _START.search(rest):
        return max(ends) if _UNTIL.search(rest) else FOREVER
    return FOREVER if re.search(r"\d", rest) else max(ends)


def _readings(found: re.Match[str]) -> Iterator[str]:
    """Every real day that a date may mean. A missing month or day is the last."""
    text, form = found[0], found.lastgroup
    if form == "serial":
        yield (_SPREADSHEET_EPOCH + timedelta(days=int(text[:5]))).isoformat()
        return
    numbers = [int(number) for number in re.findall(r"\d+", text)]
    first, last = numbers[0], numbers[-1]
    orders: list[tuple[int, ...]]
    if form == "named":
        name = re.findall(_NAME, text)[0]
        month = next(number for number, names in enumerate(_MONTH, 1) if names.fullmatch(name))
        orders = [(first, month, *numbers[1:]) if first > 31 else (last, month, *numbers[:-1])]
    elif form == "year_last":
        orders = [(last, first, numbers[1]), (last, numbers[1], first)]
        orders += [tuple(numbers)] if last < 100 and "-" in text else []
    elif form == "compact":
        head, tail = divmod(first // 10_000, 100), divmod(first % 10_000, 100)
        orders = [(first // 10_000, *tail), (first % 10_000, *head), (first % 10_000, *head[::-1])]
    else:
        orders = [(last, first) if form == "month" else tuple(numbers)]
    for year, *rest in orders:
        year, month = year + 2000 * (year < 100), rest[0] if rest else 12
        if year >= 1900 and 1 <= month <= 12:
            day = rest[1] if rest[1:] else monthrange(year, month)[1]
            if 1 <= day <= monthrange(year, month)[1]:
                yield date(year, month, day).isoformat()


def _folded(text: str) -> str:
    return " ".join(unaccented(text.casefold()).split())
