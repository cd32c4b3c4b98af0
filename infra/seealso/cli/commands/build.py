"""`seealso build`"""

import logging
from pathlib import Path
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
def command(sources: tuple[str, ...], out: str, sets: tuple[str, ...], force: bool, **options: Any) -> None:
    """Make a release from SOURCES: files, folders and repositories' addresses. With none, follow seealso.toml."""
    from seealso.settings.explicit import overridden, settings_for
    from seealso.settings.project import SETTINGS_FILE, load_settings

    if sources or (options["readings"] and not Path(SETTINGS_FILE).exists()):
        settings = settings_for(sources, options["readings"], sets=sets)
    elif sets:
        raise click.UsageError(f"--set needs a SOURCE. In {SETTINGS_FILE}, give the source `sets`.")
    else:
        settings = load_settings(Path(SETTINGS_FILE))
    if any("=" not in column for column in options["columns"]):
        raise click.UsageError("--column takes ROLE=NAME, as in --column reader=Borrower.")
    if (options["columns"] or options["date_order"]) and not (options["readings"] or settings.readings):
        raise click.UsageError("--column and --date-order need --readings.")
    settings = overridden(
        settings,
        ranking={
            "signals": options["signals"],
            "model": options["model"],
            "scheduler": options["scheduler"],
        },
        catalogue={
            "look_up": {True: "all", False: "none", None: None}[options["look_up"]],
            "sweep_limit": 1 if force else None,
        },
        readings={
            "file": options["readings"],
            "columns": dict(column.split("=", 1) for column in options["columns"]) or None,
            "date_order": options["date_order"],
        },
    )

    from seealso.pipeline.request import BuildRequest
    from seealso.pipeline.run import build
    from seealso.widget.assets import public_assets

    request = BuildRequest(settings, Path(), Path(out), public_assets(), force=force)
    if out.startswith("s3://"):
        from seealso.deploy.remote import build_to_s3

        summary = build_to_s3(request, out)
    else:
        summary = build(request)
    for line in summary.lines:
        log.info("%s", line)
    if summary.health.errors:
        raise SystemExit(SOURCE_FAILED)
