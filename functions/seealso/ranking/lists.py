"""A reader's list from a release."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from seealso.ranking.page import rank_for_page
from seealso.ranking.personal import Ranked, rank, recent_views
from seealso.release.reader import Release

FIELD_FILTER = "field-filter"


@dataclass(frozen=True, slots=True)
class ListChoice:
    site: str
    scope: str
    ranker: str


def ranked_list(
    release: Release,
    choice: ListChoice,
    page: str | None,
    history: Sequence[str],
    count: int,
    *,
    hidden: Collection[str] = (),
    fill: bool = False,
) -> list[Ranked]:
    """Rank the page's list or, with no page, the shelf, in one round of reads. `history` is keys, oldest first."""
    views = [*history, page] if page else history
    lists = release.neighbourhoods(recent_views(views), choice.site, choice.scope, choice.ranker)
    manifest, only_field = release.manifest, choice.ranker.startswith(FIELD_FILTER)
    hidden = {*hidden, *manifest["suppressed"]}
    if not page:
        return rank(history, lists, count, hidden=hidden, fill=fill, only_field=only_field)
    papers = manifest["sites"][choice.site]["papers"] if choice.scope == "own" else manifest["papers"]
    return rank_for_page(page, history, lists, count, papers=papers, hidden=hidden, fill=fill, only_field=only_field)
