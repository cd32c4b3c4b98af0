"""Cards: what a reader is shown of a paper."""

from typing import NotRequired, TypedDict, cast


class Description(TypedDict):
    key: str
    title: str
    lang: NotRequired[str]  # Of `title`.
    titles: NotRequired[dict[str, str]]  # In other languages.
    authors: NotRequired[list[str]]  # The first three.
    etal: NotRequired[bool]
    year: NotRequired[int]
    type: NotRequired[str]
    cited: NotRequired[int]


class StoredCard(TypedDict):
    """A value of the private `cards` table."""

    paper: Description
    id: str  # The id that its first source gave it.
    links: dict[str, str]  # By site; empty text where a site's copy has no address.
    former: NotRequired[list[str]]  # Keys of the papers merged into it.


class Card(Description):
    """A paper as one site shows it, in a shard or a reply of the API."""

    site: str
    url: NotRequired[str]
    reason: NotRequired[list[str]]  # A name from REASONS, or "history", then any words that go with it.
    # Unrelated to the page. Its reason is still "history", which pinned widgets of any age can show.
    other_interest: NotRequired[bool]


def card_for(stored: StoredCard, site: str) -> Card:
    """Link to the copy on the reader's current site, if it has a link."""
    links = stored["links"]
    holder = max(links, key=lambda name: (bool(links[name]), name == site))
    card = cast(Card, {**stored["paper"], "site": holder})
    if links[holder]:
        card["url"] = links[holder]
    return card
