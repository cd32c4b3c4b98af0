"""Give one name to all citations of a work that the catalogue lacks."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from seealso.catalogue.citation_strings import ARXIV_DOI, Citation
from seealso.release.identifiers import key_of
from seealso.text.titles import is_distinctive

_NAME = re.compile(r"work:[\da-f]{16}")
_SLIPS = re.compile("the|and|[sz]|l(?=l)|u(?=r)")  # What citers drop or add: "the", "and", plurals, British spellings.
_MOST_RIVALS = 8  # Works under one key, so that a common key costs no more than a rare one.
_ENDS = 8  # Letters. Titles on one page that open or close alike are one title, mistyped.


@dataclass(slots=True)
class _Work:
    name: str
    known: Citation  # Each field from the first citation that gave it.


def work_name(key: str) -> str:
    """The name of a work that has no DOI."""
    return f"work:{key_of(key)}"


def is_work_name(reference: str) -> bool:
    """Whether `work_name` made it. Such a reference keeps its name, so a catalogue can be read back as a source."""
    return bool(_NAME.fullmatch(reference))


def name_works(citations: Collection[Citation]) -> dict[Citation, str]:
    """Name each citation's work by its DOI, or else `work:` and a hash. One that identifies nothing gets no name.

    A citation joins the first work that shares a key with it and does not contradict it. The fullest go first, since
    they tie a DOI to a title, and a title to a volume and page. The order given has no effect.
    """
    titles = {(citation.author, citation.title) for citation in citations}
    works: dict[str, list[_Work]] = {}
    names = {}
    for given in sorted(citations, key=lambda c: (not c.doi, not c.arxiv, not c.title, not c.page, not c.link, c)):
        tail = next((tail for tail in given.title_tails if (given.author, given.title + tail) in titles), "")
        citation = given._replace(title=given.title + tail) if tail else given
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
        needed_year = "" if author and is_distinctive(title) else year
        keys.append(f"title:{author} {_SLIPS.sub('', title)} {part} {needed_year}")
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
    if _differ(one.part, other.part):
        return True
    if key.startswith("link:") or not (is_distinctive(one.title) and is_distinctive(other.title)):
        length = None if key.startswith("link:") else _ENDS
        return _differ(one.title[:length], other.title[:length]) or _differ(one.author, other.author)
    return one.title[:_ENDS] != other.title[:_ENDS] and one.title[-_ENDS:] != other.title[-_ENDS:]


def _differ(one: str, other: str) -> bool:
    return one != other and bool(one and other)


def _far_apart(one: Citation, other: Citation) -> bool:
    """Whether their pages differ by more than a mistyped digit."""
    return len(one.page) != len(other.page) or sum(a != b for a, b in zip(one.page, other.page, strict=True)) > 1


def _name(citation: Citation, keys: list[str], works: dict[str, list[_Work]]) -> str:
    if citation.doi or citation.arxiv:
        return citation.doi or f"{ARXIV_DOI}{citation.arxiv}"
    return work_name(repr(citation) if keys[0] in works else keys[0])  # A rival may have the key's name.
