"""`seealso build`"""

import logging
from typing import Any

import click

from seealso.cli.options import SOURCE_FAILED, as_names

log = logging.getLogger(__name__)


@click.command("build", short_help="Make a release from files or repositories.")
@click.argument("sources", nargs=-1)
@click.option("--out", required=True, metavar="DIR", help="A folder, or an s3:// address, for the release and state.")
@click.option("--set", "sets", multiple=True, metavar="SET", help="Harvest only this OAI-PMH set. May be repeated.")
@click.option("--look-up/--no-look-up", default=None, help="Ask Crossref and DataCite about all records, or none.")
@click.option("--readings", metavar="FILE", help="Loans or a usage log, as CSV or xlsx.")
@click.option("--column", "columns", multiple=True, metavar="ROLE=NAME", help="Name a column of the readings.")
@click.option("--date-order", type=click.Choice(["day-first", "month-first"]), help="Of dates in the readings.")
@click.option("--signals", metavar="A,B", callback=as_names, help="Use only these signals, such as terms,authors.")
@click.option("--model", metavar="NAME", help="The embedding model: a Hugging Face name or a folder.")
@click.option("--scheduler", metavar="ADDRESS", help="Share the work through this Dask scheduler.")
@click.option("--force", is_flag=True, help="Publish even if a source shrank sharply, or a rollback holds.")
def command(sources: tuple[str, ...], columns: tuple[str, ...], **options: Any) -> None:
    """Make a release from SOURCES: files, folders and repositories' addresses. With none, follow seealso.toml."""
    from seealso.library import build
    from seealso.library.inputs import OptionsError

    if any("=" not in column for column in columns):
        raise click.UsageError("--column takes ROLE=NAME, as in --column reader=Borrower.")
    try:
        result = build(sources or None, columns=dict(column.split("=", 1) for column in columns), **options)
    except OptionsError as error:
        raise click.UsageError(str(error)) from None
    log.info("%s", result.summary)
    if result.failed:
        raise SystemExit(SOURCE_FAILED)
