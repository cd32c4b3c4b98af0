"""Describe papers for readers."""

import msgspec

from seealso.catalogue.paper import Paper
from seealso.release.cards import Description, StoredCard

_AUTHORS = 3
_LONGEST_TITLE = 300


def shortened(title: str) -> str:
    return title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1].rstrip()}…"


def stored_card(paper: Paper, cited: int) -> bytes:
    """Encode a paper's card as JSON, which takes a third of the memory."""
    description: Description = {"key": paper.key, "title": shortened(paper.title)}
    if paper.language:
        description["lang"] = paper.language
    if paper.titles:
        description["titles"] = {language: shortened(title) for language, title in paper.titles.items()}
    if paper.authors:
        description["authors"] = [shortened(name) for name in paper.authors[:_AUTHORS]]
    if len(paper.authors) > _AUTHORS:
        description["etal"] = True
    if paper.year:
        description["year"] = paper.year
    if paper.type:
        description["type"] = paper.type
    if cited:
        description["cited"] = cited
    links: dict[str, str] = {}
    for copy in paper.copies:
        links[copy.site] = links.get(copy.site) or copy.url
    card: StoredCard = {"paper": description, "id": paper.copies[0].id, "links": links}
    if paper.former_keys:
        card["former"] = list(paper.former_keys)
    return msgspec.json.encode(card)
