"""`seealso citations`"""

import sys
from pathlib import Path

import click

COLUMNS = ("id", "citations", "hub", "authority", "pagerank", "corank")


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(folder: Path) -> None:
    """Print each paper's citation ranks as CSV.

    DIR is a folder that `seealso build` wrote. The most cited paper comes first.
    """
    from seealso.analytics.facts import load_facts
    from seealso.analytics.spreadsheets import write_csv
    from seealso.release.reader import open_release

    ranks = load_facts(folder, open_release(folder).manifest, ["key", *COLUMNS]).select(COLUMNS)
    ranks = ranks.sort("citations", "pagerank", "id", descending=[True, True, False])
    write_csv(sys.stdout, COLUMNS, ranks.iter_rows())
