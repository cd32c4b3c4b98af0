"""`seealso restore`"""

import click

from seealso.cli.options import log, published_at


@click.command("restore")
@click.argument("snapshot", required=False)
@published_at
def command(snapshot: str | None, out: str | None) -> None:
    """Put the catalogue back as it was in SNAPSHOT. With none, list the snapshots."""
    from seealso.deploy.places import open_destination, private_bucket
    from seealso.deploy.snapshots import list_snapshots, restore_snapshot

    with open_destination(out) as destination:
        bucket = private_bucket(destination)
        if snapshot:
            restore_snapshot(bucket, snapshot)
            log.info("Restored. The live release is unchanged; the next build starts from this catalogue.")
        else:
            for name, size in list_snapshots(bucket).items():
                click.echo(f"{name}\t{size / 1e6:.1f} MB")
