"""`seealso block`"""

import click

from seealso.cli.options import log, published_at


@click.command("block")
@click.argument("identifiers", metavar="[ID]...", nargs=-1)
@click.option("--site", metavar="NAME", help="The site whose id this is, if several use it.")
@click.option("--undo", is_flag=True, help="Lift the block.")
@click.option("--list", "listing", is_flag=True, help="Print the blocked papers.")
@published_at
def command(identifiers: tuple[str, ...], site: str | None, undo: bool, listing: bool, out: str | None) -> None:
    """Take papers off every list, with no rebuild. An ID is a source id, DOI, handle or URL."""
    if bool(identifiers) == listing:
        raise click.UsageError("Give one or more IDs, or else --list.")
    from seealso.deploy.places import open_destination
    from seealso.publishing.blocks import block, unblock
    from seealso.publishing.ledger import read_ledger

    with open_destination(out) as destination:
        if listing:
            blocks = read_ledger(destination).blocked
        elif undo:
            blocks = unblock(destination, identifiers, site)
            log.info("Unblocked. A paper that a build has left out since its block returns with the next build.")
        else:
            blocks = block(destination, identifiers, site)
            log.info("Blocked. Caches may show these for up to 15 minutes more.")
    for key, blocked in blocks.items():
        click.echo(f"{key}\t{blocked.since:%Y-%m-%d}\t{blocked.identifier}\t{blocked.title}")
