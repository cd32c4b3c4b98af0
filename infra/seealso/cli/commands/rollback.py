"""`seealso rollback`"""

import click

from seealso.cli.options import log, published_at


@click.command("rollback")
@click.argument("release", required=False)
@click.option("--list", "listing", is_flag=True, help="Print the releases that are kept, and change nothing.")
@click.option("--lift", is_flag=True, help="Let the next build publish, though the sources have not changed.")
@published_at
def command(release: str | None, listing: bool, lift: bool, out: str | None) -> None:
    """Go back to RELEASE, or to the one before the live one. Blocked and withdrawn papers stay hidden."""
    from seealso.deploy.places import open_destination
    from seealso.publishing.ledger import read_ledger
    from seealso.publishing.live import required_manifest
    from seealso.publishing.rollback import lift_rollback, roll_back

    with open_destination(out) as destination:
        if listing:
            live = required_manifest(destination)["release"]
            for name, kept in read_ledger(destination).releases.items():
                if name == live or kept.retired:
                    click.echo(f"{name}\t{kept.manifest['papers']} papers\t{'live' if name == live else 'kept'}")
        elif lift:
            lift_rollback(destination)
            log.info("Lifted. The next build publishes again.")
        else:
            click.echo(roll_back(destination, release)["release"])
            log.info("Rolled back. It holds until the sources or settings change, or `seealso rollback --lift`.")
