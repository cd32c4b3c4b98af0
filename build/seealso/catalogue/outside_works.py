"""Give one name to all citations of a work that the catalogue lacks."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from seealso.catalogue.citation_strings import Citation
from seealso.release.identifiers import key_of
from seealso.text.titles import is_distinctive

_NAME = re.compile(r"id:(work:[\da-f]{16})")
_MOST_RIVALS = 8  # Works under one key, so that a common key costs no more than a rare one.
_SAME_OPENING = 8  # Letters.


@dataclass(slots=True)
class _Work:
    name: str
    known: Citation  # Each field from the first citation that gave it.


def own_name(alias: str) -> str:
    """The name, if this alias is one that `name_works` gave. A catalogue can thus be read back as a source."""
    found = _NAME.fullmatch(alias)
    return found[1] if found else ""


def name_works(citations: Collection[Citation]) -> dict[Citation, str]:
    """Name each citation's work by its DOI, or else `work:` and a hash. One that identifies nothing gets no name.

    A citation joins the first work that shares a key with it and does not contradict it. The fullest go first, since
    they tie a DOI to a title, and a title to a volume and page. The order given has no effect.
    """
    titles = {(citation.author, citation.title) for citation in citations}
    works: dict[str, list[_Work]] = {}
    names = {}
    for given in sorted(citations, key=lambda c: (not c.doi, not c.arxiv, not c.title, not c.page, not c.link, c)):
        title = next((title for title in given.longer_titles if (given.author, title) in titles), None)
        citation = given._replace(title=title) if title else given
        if not (keys := _keys(citation)):
            continue
        work = _find(citation, keys, works)
        if work is None:
            work = _Work(_name(citation, keys, works), citation)
        else:
            work.known = Citation._make([old or new for old, new in zip(work.known, citation, strict=True)])
        for key in keys:
            rivals = works.setdefault(key, [])
            if len(rivals) < _MOST_RIVALS and all(rival is not work for rival in rivals):
                rivals.append(work)
        names[given] = work.name
    return names


def _keys(citation: Citation) -> list[str]:
    """The ways to look its work up, surest first."""
    doi, arxiv, link, author, year, title, _, part, journal, volume, page = citation
    keys = []
    if doi:
        keys.append(f"doi:{doi}")
    if arxiv:
        keys.append(f"arxiv:{arxiv}")
    if title and (author or year):  # A preprint and its article differ in year, but so do two "Annual reports".
        keys.append(f"title:{author} {title} {part} {'' if author and is_distinctive(title) else year}")
    if page and author:
        keys.append(f"page:{author} {year} {volume or journal} {page}")
    if page and volume and journal:
        keys.append(f"journal:{journal} {year} {volume} {page}")
    if link:
        keys.append(f"link:{link}")
    return keys


def _find(citation: Citation, keys: list[str], works: dict[str, list[_Work]]) -> _Work | None:
    for key in keys:
        for work in works.get(key, ()):
            if key.startswith("doi:") or not _contradicts(citation, work.known, key):
                return work
    return None


def _contradicts(one: Citation, other: Citation, key: str) -> bool:
    """Whether two citations that share this key are yet of different works."""
    if _differ(one.doi, other.doi):
        return True
    if key.startswith("arxiv:"):
        return False
    if _differ(one.arxiv, other.arxiv):
        return True
    if key.startswith("title:"):  # One wrong number is a slip, and two are another article.
        return _differ(one.page, other.page) and (_differ(one.volume, other.volume) or _far_apart(one, other))
    opening = None if key.startswith("link:") else _SAME_OPENING
    titles_differ = _differ(one.title[:opening], other.title[:opening])
    return titles_differ or _differ(one.part, other.part) or _differ(one.author, other.author)


def _differ(one: str, other: str) -> bool:
    return one != other and bool(one and other)


def _far_apart(one: Citation, other: Citation) -> bool:
    """Whether their pages differ by more than a mistyped digit."""
    return len(one.page) != len(other.page) or sum(a != b for a, b in zip(one.page, other.page, strict=True)) > 1


def _name(citation: Citation, keys: list[str], works: dict[str, list[_Work]]) -> str:
    if citation.doi or citation.arxiv:
        return citation.doi or f"10.48550/arxiv.{citation.arxiv}"
    return own_name(citation.link) or f"work:{key_of(repr(citation) if keys[0] in works else keys[0])}"
