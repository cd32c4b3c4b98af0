"""Decide whether two items are one work. In doubt they are not: a wrong merge loses a paper."""

import re

from seealso.catalogue.items import Item, is_distinctive, surnames, title_key
from seealso.sources.links import host_of
from seealso.text.folding import words_of

_NUMBERING = re.compile(r"\d+|[ivx]{1,4}")
_ABOUT_ANOTHER = re.compile(r"errat|corrigend|correction|retract|comment|repl(?:y|ies)|response|supplement|datafrom")
_WRITINGS = frozenset(("paper", "chapter", "report"))  # Sources disagree over these for one and the same text.
_ALIKE = 0.7
_TELLING_ABSTRACT = 100


def same_by_identifier(one: Item, other: Item) -> bool:
    """They share a DOI, link or id. That is not enough: records borrow a journal's link, or a book's DOI."""
    if one.site == other.site and one.record.id == other.record.id and set(one.aliases) & set(other.aliases):
        return True
    if not _types_fit(one, other) or _authors_match(one, other) is False:
        return False
    firm_doi = one.record.doi == other.record.doi != "" and not (one.record.doubtful_doi or other.record.doubtful_doi)
    if not _titles_match(one, other):
        translated = "" != one.record.language != other.record.language != ""
        return firm_doi and translated and bool(_authors_match(one, other)) and _years_apart(one, other) == 0
    if is_distinctive(one.title_key) or firm_doi:
        return firm_doi or _years_apart(one, other) <= 1 or one.source != other.source
    return _years_apart(one, other) == 0 and not _dois_differ(one, other)


def same_by_version(one: Item, other: Item) -> bool:
    """One names the other as a version of itself, or both name the same one."""
    return _types_fit(one, other) and bool(_authors_match(one, other)) and _numbers(one) == _numbers(other)


def same_by_title(one: Item, other: Item, series: bool) -> bool:
    """They share only a title. In a `series`, one source has many of that title."""
    first, second = one.record, other.record
    distinctive = is_distinctive(one.title_key)
    if not _types_fit(one, other):
        return False
    if _indistinguishable(one, other):  # Such as a library's copies of a book.
        book = one.type == "book"
        return (distinctive or book) if first.authors else (distinctive and book)
    if series or not distinctive or not _authors_match(one, other):
        return False
    # Within one repository, the same title in another year is another annual report.
    together = one.source == other.source or host_of(first.url) == host_of(second.url) not in ("", "doi.org")
    if min(len(first.abstract), len(second.abstract)) >= _TELLING_ABSTRACT:
        alike = _overlap(set(words_of(first.abstract)), set(words_of(second.abstract))) >= _ALIKE
        return alike and _years_apart(one, other) <= (0 if together else 3)
    return not together and _years_apart(one, other) <= 1 and not _dois_differ(one, other)


def _indistinguishable(one: Item, other: Item) -> bool:
    first, second = one.record, other.record
    fields = ("authors", "year", "venue", "abstract")
    return not one.aliases and not other.aliases and all(getattr(first, f) == getattr(second, f) for f in fields)


def titles_agree(one: str, other: str) -> bool:
    """Allows for a subtitle or a few changed words, but not for another part or an erratum."""
    keys = sorted((title_key(one), title_key(other)), key=len)
    if keys[0] == keys[1]:
        return True
    if bool(_ABOUT_ANOTHER.match(keys[0])) != bool(_ABOUT_ANOTHER.match(keys[1])):
        return False
    first, second = set(words_of(one)), set(words_of(other))
    if any(_NUMBERING.fullmatch(word) for word in first - second) and any(map(_NUMBERING.fullmatch, second - first)):
        return False
    return (len(keys[0]) >= 12 and keys[1].startswith(keys[0])) or _overlap(first, second) >= _ALIKE


def _titles_match(one: Item, other: Item) -> bool:
    first, second = ([item.record.title, *(item.record.titles or {}).values()] for item in (one, other))
    return any(titles_agree(title, rival) for title in first for rival in second)


def _authors_match(one: Item, other: Item) -> bool | None:
    """None if either names no author. Surnames are sought among all words, since sources order names differently."""
    if not (one.record.authors and other.record.authors):
        return None
    fewer, more = sorted((one.record.authors[:20], other.record.authors[:20]), key=len)
    sought = surnames(fewer)
    return 2 * len(sought.intersection(words_of(" ".join(more)))) >= max(len(sought), 1)


def _types_fit(one: Item, other: Item) -> bool:
    kinds = {one.type, other.type} - {""}
    return len(kinds) < 2 or kinds <= _WRITINGS


def _years_apart(one: Item, other: Item) -> int:
    return abs(one.record.year - other.record.year) if one.record.year and other.record.year else 0


def _dois_differ(one: Item, other: Item) -> bool:
    return len({one.record.doi, other.record.doi} - {""}) == 2


def _numbers(item: Item) -> set[str]:
    return set(re.findall(r"\b(?:part|volume|vol|chapter) (\w+)", " ".join(words_of(item.record.title))))


def _overlap(one: set[str], other: set[str]) -> float:
    return len(one & other) / max(len(one | other), 1)
