"""Decide whether two items are one work. In doubt they are not: a wrong merge loses a paper."""

from itertools import product, starmap

from seealso.catalogue.compare import abstract_pair, abstracts_alike, abstracts_swap_words, authors_match, jaccard
from seealso.catalogue.items import Item
from seealso.sources.aliases import page_aliases
from seealso.sources.urls import host_of, is_journal_doi
from seealso.text.folding import words_of
from seealso.text.names import is_organisation
from seealso.text.title_forms import is_recurring
from seealso.text.titles import is_distinctive, part_numbers, same_title, titles_agree

_WRITINGS = frozenset(("paper", "chapter", "report"))  # Sources disagree over these for one and the same text.
_PREPRINT_YEARS = 3


def same_by_identifier(one: Item, other: Item) -> bool:
    """Whether items that share a DOI, link or id are one. Records also borrow a journal's link, or a book's DOI."""
    if _one_record_twice(one, other):
        return True
    titles = _title_pairs(one, other)
    if not (_types_fit(one, other) and any(starmap(titles_agree, titles))):
        return False
    firm, deposits = _share_firm_doi(one, other), _two_deposits(one, other)
    authors = authors_match(one, other, linked=firm and not deposits)
    if authors is False or (one.title_key != other.title_key and abstracts_alike(one, other) is False):
        return False
    whole, distinctive = any(starmap(same_title, titles)), is_distinctive(one.title_key)
    years = _years_apart(one, other)
    if _recurs(one) and _recurs(other) and (years or (deposits and not (distinctive and authors))):
        return False
    if deposits or one.source == other.source:  # A repository seldom holds a work twice, but a series may have one DOI.
        most_years = _PREPRINT_YEARS if abstracts_alike(one, other) else int(whole)
        return years <= most_years and not _dois_differ(one, other) and not abstracts_swap_words(one, other)
    if not distinctive:
        return years <= int(firm and bool(authors)) and not _dois_differ(one, other)
    return whole or (years <= _PREPRINT_YEARS and not _dois_differ(one, other))


def same_by_translation(one: Item, other: Item) -> bool:
    """Whether items that share a DOI, with titles in different languages, are one."""
    first, second = one.record, other.record
    if first.language in (second.titles or {}) or second.language in (first.titles or {}):
        return False  # Then the titles could be compared, and differed.
    words = [set(words_of(record.title)) for record in (first, second)]
    return (
        _share_firm_doi(one, other)
        and _types_fit(one, other)
        and _years_apart(one, other) == 0
        and len(first.authors) == len(second.authors)
        and bool(authors_match(one, other))
        and jaccard(*words) < 0.4  # Or else a language was misjudged.
        and not _differ(*({word for word in title if word.isdecimal()} for title in words))
        and not _differ(part_numbers(first.title), part_numbers(second.title))
    )


def same_by_version(one: Item, other: Item) -> bool:
    """Whether items are one, given that one names the other as a version of itself, or both name the same one."""
    same_part = part_numbers(one.record.title) == part_numbers(other.record.title)
    return same_part and _types_fit(one, other) and bool(authors_match(one, other, linked=True))


def same_by_title(one: Item, other: Item, series: bool) -> bool:
    """Whether items that share only a title are one. In a `series`, one source has many of that title."""
    distinctive = is_distinctive(one.title_key)
    if _indistinguishable(one, other):  # Such as a library's copies of a book.
        book = one.type == "book"
        copies = (distinctive or book) if one.record.authors else (distinctive and book)
    elif series or not distinctive:
        return False
    else:
        copies = _circumstances_fit(one, other) and bool(authors_match(one, other))
    return copies and _types_fit(one, other) and any(starmap(same_title, _title_pairs(one, other)))


def _circumstances_fit(one: Item, other: Item) -> bool:
    """Whether the years, DOIs and abstracts are those of one work in two places."""
    together, years = _together(one, other), _years_apart(one, other)
    if years > (0 if together or _recurs(one) else _PREPRINT_YEARS):
        return False
    if _dois_differ(one, other) and one.record.doi.partition("/")[0] == other.record.doi.partition("/")[0]:
        # One publisher seldom registers a work twice, so nothing at all may differ.
        first, second = map(words_of, abstract_pair(one, other))
        if years or first != second or _recurs(one) or one.type not in ("", *_WRITINGS):
            return False
    alike = abstracts_alike(one, other)
    if alike is None:
        alike = not together and years <= 1 and not _dois_differ(one, other)
    return alike and not abstracts_swap_words(one, other)


def _one_record_twice(one: Item, other: Item) -> bool:
    """Whether two of a site's sources, such as an export and a harvest, have one record, perhaps edited between."""
    if one.site != other.site or one.record.id != other.record.id or one.source == other.source:
        return False
    same_page = not set(page_aliases(one.record)).isdisjoint(page_aliases(other.record))
    return same_page or (one.record.id.startswith("oai:") and not set(one.aliases).isdisjoint(other.aliases))


def _indistinguishable(one: Item, other: Item) -> bool:
    first, second = one.record, other.record
    fields = ("authors", "year", "venue", "abstract")
    return not one.aliases and not other.aliases and all(getattr(first, f) == getattr(second, f) for f in fields)


def _together(one: Item, other: Item) -> bool:
    """Whether they come from one repository."""
    same_host = host_of(one.record.url) == host_of(other.record.url) not in ("", "doi.org")
    return same_host or (one.source == other.source and not _dois_differ(one, other))


def _two_deposits(one: Item, other: Item) -> bool:
    return _together(one, other) and set(page_aliases(one.record)).isdisjoint(page_aliases(other.record))


def _recurs(item: Item) -> bool:
    """Whether the title may come again with each issue or year, as an editorial's or an organisation's does."""
    authors = item.record.authors
    nameless = not (authors or item.record.abstract or is_distinctive(item.title_key))
    return nameless or is_recurring(item.title_key) or (bool(authors) and all(map(is_organisation, authors)))


def _title_pairs(one: Item, other: Item) -> list[tuple[str, str]]:
    """The titles to compare; none if the main ones number different parts, which a translation may leave out."""
    first, second = ([item.record.title, *(item.record.titles or {}).values()] for item in (one, other))
    if len(first) > 1 < len(second) and _differ(part_numbers(first[0]), part_numbers(second[0])):
        return []
    return list(product(first, second))


def _types_fit(one: Item, other: Item) -> bool:
    kinds = {one.type, other.type} - {""}
    return len(kinds) < 2 or kinds <= _WRITINGS


def _years_apart(one: Item, other: Item) -> int:
    return abs(one.record.year - other.record.year) if one.record.year and other.record.year else 0


def _share_firm_doi(one: Item, other: Item) -> bool:
    doubtful = one.record.doubtful_doi or other.record.doubtful_doi or is_journal_doi(one.record.doi)
    return one.record.doi == other.record.doi != "" and not doubtful


def _dois_differ(one: Item, other: Item) -> bool:
    return len({one.record.doi, other.record.doi} - {""}) == 2


def _differ(one: set[str], other: set[str]) -> bool:
    return bool(one - other and other - one)
