"""`seealso recommend`"""

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

import click

from seealso.errors import UserError

if TYPE_CHECKING:
    from seealso.ranking.personal import Ranked
    from seealso.release.cards import StoredCard
    from seealso.release.reader import Release

log = logging.getLogger(__name__)

_SAID = {
    "similar": "on a similar subject",
    "authors": "shares an author",
    "cites": "cites this paper",
    "cited": "cited by this paper",
    "cocited": "cited together with this paper",
    "references": "shares references",
    "coread": "often read together",
}


@click.command("recommend")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("identifiers", metavar="[ID]", nargs=-1)
@click.option("--history", metavar="ID...", multiple=True, help="Papers viewed before ID, oldest first.")
@click.option("--batch", type=click.File(encoding="utf-8-sig"), help='Lines of {"history": [...], "paper": ID}.')
@click.option("--count", type=click.IntRange(min=1), help="Fill the list to this length, with weak matches if need be.")
@click.option("--site", help="Whose list to give. By default, that of the paper's first site.")
@click.option("--scope", type=click.Choice(["own", "all"]), help="By default, the site's.")
@click.option("--ranker", help="One that the site's lists were built with. By default, its main one.")
def command(
    folder: Path,
    identifiers: tuple[str, ...],
    history: tuple[str, ...],
    batch: TextIO | None,
    count: int | None,
    site: str | None,
    scope: str | None,
    ranker: str | None,
) -> None:
    """Print the list for a source id, DOI, handle or URL."""
    from seealso.ranking.by_identifier import Asker
    from seealso.release.reader import open_release

    if bool(batch) == bool(identifiers) or (len(identifiers) > 1 and not history):
        raise click.UsageError("Give one ID, or --batch FILE.")
    release = open_release(folder)
    asker = Asker(release, site, scope, ranker)
    if not batch:
        # Click gives an option one value, so the rest of `--history A B C` arrives as arguments.
        views = [asker.key(identifier) for identifier in (*history, *identifiers[1:], identifiers[0])]
        _print_list(release, asker.site(views[-1]), views[-1], asker.ranked(views, count))
        return
    for number, line in enumerate(batch, 1):
        if not line.strip():
            continue
        views = []
        for identifier in _query(line, f"{batch.name}, line {number}"):
            try:
                views.append(asker.key(identifier))
            except UserError as error:
                log.warning("%s, line %d: %s", batch.name, number, error)
        keys = [item.key for item in asker.ranked(views, count)] if views else []
        cards = release.cards(keys)
        click.echo(json.dumps({"ids": [cards[key]["id"] for key in keys]}))


def _query(line: str, where: str) -> list[str]:
    try:
        query = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise UserError(f"{where} is not JSON: {error}") from None
    if isinstance(query, dict) and isinstance(history := query.get("history") or [], list):
        views = history if query.get("paper") is None else [*history, query["paper"]]
        if {"history", "paper"} & query.keys() and all(isinstance(view, str | int) for view in views):
            return [str(view) for view in views]
    raise UserError(f'{where} must look like {{"history": ["ID", "ID"], "paper": "ID"}}.')


def _print_list(release: "Release", site: str, page: str, ranked: "list[Ranked]") -> None:
    from seealso.release.cards import card_for

    cards = release.cards({page, *(key for item in ranked for key in (item.key, item.source))})
    log.info("See also, for: %s", cards[page]["paper"]["title"])
    if not ranked:
        log.info("Nothing is related enough to show. --count N adds weak matches.")
    for position, item in enumerate(ranked, 1):
        card = card_for(cards[item.key], site)
        byline = "; ".join(card.get("authors", [])) + (" et al." if card.get("etal") else "")
        details = filter(None, (byline, str(card.get("year", "")), card.get("url") or cards[item.key]["id"]))
        click.echo(f"{position}. {card['title']}\n   {' · '.join(details)}\n   {_why(item, page, cards)}")


def _why(item: "Ranked", page: str, cards: "dict[str, StoredCard]") -> str:
    if item.source != page:
        return f"related to “{cards[item.source]['paper']['title']}”"
    name, *phrases = item.reason
    return f"also on {' and '.join(f'“{phrase}”' for phrase in phrases)}" if phrases else _SAID[name]
