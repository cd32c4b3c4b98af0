"""Read a reference for what tells its work from others: identifiers, first author, title, volume and page."""

import re
from itertools import islice
from typing import NamedTuple

from seealso.catalogue.bylines import DITTO, split_byline
from seealso.release.identifiers import alias_of
from seealso.sources.urls import doi_in, is_journal_doi
from seealso.text.folding import unaccented
from seealso.text.markup import readable
from seealso.text.titles import part_numbers, title_key

ARXIV_DOI = "10.48550/arxiv."
OPENALEX = "url:openalex.org/"

_LABEL = re.compile(r"\[[\w+ ]{1,12}\]\.? ?|\(?\d{1,3}[.)] ?|\d{1,3} (?=[A-Z])|[•*] ?")
_NO_WORK = re.compile(
    r"\W*(?:$|ibid(?:em)?|idem|id\.|ebd|a\.g\.[em]|同上|(?:unknown|none|null|n/?a)$)(?![^\W\d])", re.I
)
_LOOSE_ACCENT = re.compile(r" ?[´ˇ¨˜˘¸](?: (?=[a-z]))?")  # PDFs set accents beside their letters.
_BROKEN_WORD = re.compile(r"-(?<=[^\W\d]-) (?=[a-z])")
_BROKEN_DOI = re.compile(
    r"(\b10\.\d{4,9}/(?:\S*[-/_]|\S*\.(?= (?!\d{4}\W*$)[a-z\d]\S*\d))?) (?!http|arxiv)(?=[a-z]|\S*\d)"
)
_ARXIV = re.compile(
    r"(?:arxiv(?:\.org/(?:abs|pdf)/|[:. ]+(?:preprint |e-prints?,? )?)|abs/|^)(\d{4}\.\d{4,5})(?!\d)"
    r"|\b((?:[a-z]+-[a-z]+|math|cs|physics|nlin))(?:\.[a-z]{2})?/(\d{7})(?!\d)"
)
_MAY_HOLD_ARXIV = re.compile(r"[./]\d{4}")
_LINK = re.compile(r"https?://[^\s<>]*[^\s<>.,;)]")
_IDENTIFIERS = re.compile(r"http\S+|10\.\d{4,9}/\S+|ar[Xx]iv[:.]\S+")

_A_YEAR = r"(?:1[5-9]|20)\d\d"
_YEAR = re.compile(rf"(?<![\d–/-]){_A_YEAR}(?![\d–-])")
_WEB_OF_SCIENCE = re.compile(
    rf"([^,]*), ({_A_YEAR}), ([^,a-z]+|[^,]+(?=, [VP]\d))(?:, V(\w+))?(?:, [Pp](\w+))?(?:, (?:DOI|ARTN) .*)?$"
)
# "12(3), 345", "12:345", "B12 (2019) 345" or "vol. 12, no. 3, pp. 345".
_VOLUME_AND_PAGE = (
    rf"(?P<volume>\d(?<![\d–/-]\d)(?<!p\. \d)(?<!of \d)\d{{0,3}}+)(?<!19\d\d)(?<!20\d\d)"
    r"(?: ?\([^()]{1,20}\)|[,.] ?(?i:no?|issue|sayi)[.:]? ?[\d–-]+|, [\d-]+(?=, (?:pp?|ss?)\.))*+"
    rf"(?:[,:] ?|(?<=\)) )(?:(?:pp?|ss?)\.? ?)?(?!{_A_YEAR}(?:[.,)]|$))(?P<page>[A-Za-z]?\d+)"
)
_LOCATOR = re.compile(_VOLUME_AND_PAGE)
# A journal, volume and page with no title before them, as in physics.
_UNTITLED = re.compile(
    r"(?:[A-Z][a-z]{0,8}\. ?)?(?:[A-Z][a-z]{0,6}\. ?|(?:[A-Z][A-Za-z]*+|of|the|and|&) ?){0,8}+[,;]? ?"
    rf"(?:\(?{_A_YEAR}\)?[,;] ?)?(?:[Vv]ol\. ?)?{_VOLUME_AND_PAGE}"
)
_AUTHOR_INITIAL = re.compile(r"\b(?!^[JZ]\. )[A-Z]{1,3}\b")  # Not the J of "J. Chem. Phys."
_JOURNAL_WORD = re.compile(r"\b(?!(?:of|the|and|in|on|for|vol|volume|usa|cilt)\b)([a-z])")

_QUOTED = re.compile(
    r"(?:[\"“„«]|``|'')(.+?)(?:[\"”“»]|'')(?=[,.]|(?<=[,.?].)| [A-Z(\d]| in |$)"
    r"|['‘`](.+?)['’](?=[,. ]\W?[A-Zi])|《(.+?)》"
)
# Where a title ends: at a full stop that closes no abbreviation, or before a year or an edition in brackets.
_STOP = re.compile(
    r"\.(?<![ .(-][A-Za-z]\.)(?<!^[A-Z]\.)(?<!\b(?:vs|sp|cv|St|Mt|Dr|[Nn]o)\.)(?<!\b(?:spp|var)\.)(?:,? |$)"
    r"|\.(?<=[ -][A-Za-z]\.) (?=[A-Z])|[?!] (?=[A-Z])"
    r"|。|\.(?<=[^ -~]\.)|\[[A-Z/]{1,5}\]| //"  # Chinese and Russian styles.
    rf"| \((?:{_A_YEAR}[a-z]?[),]|\d\w\w ed"
    rf"|V(?:ol|ersion)|pp|[^()]*Eds?\.\)|[^()]*(?:[Tt]hesis|[Dd]issert|[Tt]ezi|, {_A_YEAR}))"
)
_MARK = re.compile(r"[.,?!] | \(|\.?$")
_DETAILS = re.compile(
    rf", (?:pp?\b|[Vv]ol(?:ume)?\b|\(?{_A_YEAR}\)?(?:$|,)|\d\w\w ed|arXiv|[a-z-]+/\d"
    r"|preprint|to appear|in press|submitted)"
)
# In a style that has only commas, the title goes on until a piece looks like the start of a venue.
_VENUE_AFTER_COMMA = re.compile(rf"{_DETAILS.pattern}|, (?:[Ii]n[ :]|[A-Z][^,]*(?:$|, (?:\(?\d|[Vv]ol|pp)))")
_NOT_A_TITLE = re.compile(
    r"in:|in (?:proc|adv|the \d|\d)|(?:in )?(?:the )?(?:proc\b|proceedings|journal of|transactions|lecture notes in"
    r"|(?:\w+ ){0,4}(?:conference|symposium|workshop|congress|meeting) o[nf] )"
    r"|(?:(?:private|personal) communications?|unpublished(?: \w+)?|in preparation|in press|preprint|op\. cit)\W*$"
    r"|to appear|to be published|submitted to|(?:ph\.? ?d\.?|doctoral|master'?s) (?:thes|diss)|tech(?:nical|\.) rep"
    r"|(?:[\w-]+ ){0,3}(?:university press|verlag|publishers|yayinlari|yayinevi|yayincilik)(?:$|,)"
    r"|springer\b|elsevier$|routledge$|\w+出版社"
)
_PART = re.compile(
    r"(?:\b(?i:part[ei]?|pt\.?|teil|bolum) (\d|[IVXivx]{1,4}|[A-D]|(?i:one|two|three))"
    r"|(?:[.:,-] | \(| (?=[IV]))([IVX]{1,4}|[1-9])(?=[.:)\"”]|,(?! ?\d)|$))\b"
)
_SHORTEST_TITLE = 6  # Bytes.
_TAILS = 3
_LONGEST = 4000  # Characters, enough for a DOI after 200 authors.


class Citation(NamedTuple):
    """What a reference says, folded. Any field may be empty."""

    doi: str = ""
    arxiv: str = ""
    link: str = ""  # The alias of an address or an id.
    author: str = ""  # The last word of the first family name.
    year: str = ""
    title: str = ""
    title_tails: tuple[str, ...] = ()  # How the title goes on, if the mark that seems to end it is its own.
    part: str = ""
    journal: str = ""  # Initials, which survive abbreviation.
    volume: str = ""
    page: str = ""


def is_written(reference: str) -> bool:
    """Whether it is text, and not a bare identifier. Chinese has no spaces."""
    return " " in reference or not (reference.isascii() or reference.startswith("http"))


def parse_citation(reference: str) -> Citation:
    """Read a DOI, an address, an id or a citation in any style. "Ibid." gives an empty citation."""
    if not is_written(reference):
        doi, arxiv = _doi_and_arxiv(doi_in(reference), reference)
        return Citation(doi, arxiv, "" if doi or arxiv or _NO_WORK.match(reference) else _alias(reference))
    text = unaccented(_LOOSE_ACCENT.sub("", readable(reference, _LONGEST)))
    if label := _LABEL.match(text):
        text = text[label.end() :]
    doi, arxiv = _doi_and_arxiv(_mended_doi(text), text)
    link = ""
    if doi or arxiv or "http" in text:
        address = _LINK.search(text)
        link = _alias(address[0]) if address and not (doi or arxiv) and "/" in alias_of(address[0]) else ""
    if _NO_WORK.match(text):
        return Citation(doi, arxiv)
    if line := _WEB_OF_SCIENCE.match(text):
        name, year, source, volume, page = line.groups("")
        words = name.split() or [""]
        author = title_key(next((word for word in words[:0:-1] if len(word.strip(".")) > 3), words[0]))
        if volume or page:
            return Citation(doi, arxiv, link, author, year, "", (), "", _initials(source), volume, page.lower())
        return Citation(doi, arxiv, link, author, year, title_key(source))
    if doi or arxiv or link:
        text = _IDENTIFIERS.sub("", text)
    return _described(_BROKEN_WORD.sub("", text), doi, arxiv, link)


def _described(text: str, doi: str, arxiv: str, link: str) -> Citation:
    family, start = split_byline(text)
    whole = _UNTITLED.match(text)
    if whole and (whole.start("volume") <= start or not _AUTHOR_INITIAL.search(text, 0, start)):
        family, start = "", 0  # The journal's name passed for an author's.
    rest = text[start:]
    locator = _UNTITLED.match(rest)
    title, tails, part, end = ("", (), "", 0) if locator else _title(rest, text.endswith(", ", 0, start))
    locator = locator or _LOCATOR.search(rest, end)
    journal = volume = page = ""
    if locator:
        journal = _initials(rest[end : locator.start("volume")])
        volume, page = locator["volume"].lstrip("0"), locator["page"].lower().lstrip("0")
    years = _YEAR.findall(text, 0, start) or _YEAR.findall(rest, end)[::-1] or [""]
    year = next((year for year in years if year != page), years[0])
    author = family if family == DITTO else title_key(family.strip().rpartition(" ")[2])
    return Citation(doi, arxiv, link, author, year, title, tails, part, journal, volume, page)


def _title(text: str, after_comma: bool) -> tuple[str, tuple[str, ...], str, int]:
    """The title that opens the text, its tails from the longest, the number of its part, and where it ends."""
    if quoted := _QUOTED.match(text):
        end = quoted.end()
    else:
        stop = _STOP.search(text)
        end = stop.start() if stop else len(text)
        if venue := (_VENUE_AFTER_COMMA if after_comma else _DETAILS).search(text, 0, end):
            end = venue.start()
    numbered = _PART.search(text, 0, end + 20)
    numbered = numbered if numbered and numbered.start() <= end + 2 else None
    part = min(part_numbers(f"part {numbered[1] or numbered[2]}"), default="") if numbered else ""
    if numbered and numbered.start() > _SHORTEST_TITLE:  # Styles differ in the mark before "Part II", and after it.
        title, end = title_key(text[: numbered.start()]), max(end, numbered.end())
    else:
        title = title_key(text[:end])
    if len(title.encode()) < _SHORTEST_TITLE or _NOT_A_TITLE.match(text[:end].lower()):
        return "", (), "", 0
    marks = [] if quoted or part else list(islice(_MARK.finditer(text, end + 1), _TAILS))
    return title, tuple([title_key(text[end : mark.start()]) for mark in reversed(marks)]), part, end


def _initials(journal: str) -> str:
    return "".join(_JOURNAL_WORD.findall(journal.lower()))


def _mended_doi(text: str) -> str:
    """The DOI in a text, though a line ends within it. A stump with no digit would join a publisher's works."""
    doi = doi_in(_BROKEN_DOI.sub(r"\1", text)) if "10." in text else ""
    return doi if len(suffix := doi.partition("/")[2]) > 2 or any(map(str.isdigit, suffix)) else ""


def _doi_and_arxiv(doi: str, text: str) -> tuple[str, str]:
    """The DOI, unless it is a whole journal's or arXiv's own, and the arXiv id without its version."""
    found = _ARXIV.search(text.lower()) if _MAY_HOLD_ARXIV.search(text) else None
    arxiv = (found[1] or f"{found[2]}/{found[3]}") if found else ""
    return "" if doi and (is_journal_doi(doi) or (arxiv and doi.startswith(ARXIV_DOI))) else doi, arxiv


def _alias(identifier: str) -> str:
    found = re.fullmatch(r"(?:https?://(?:api\.)?openalex\.org/(?:works/)?|openalex:)?(w\d{7,})", identifier.lower())
    return OPENALEX + found[1] if found else alias_of(identifier)
