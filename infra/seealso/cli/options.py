"""Options that several commands share."""

import click

SOURCE_FAILED = 3  # The exit status when the other sources were published.

published_at = click.option(
    "--out", metavar="DIR", help="The folder or s3:// address that was built to. By default, the deployed stack."
)


def as_names(_context: click.Context, _option: click.Parameter, text: str | None) -> list[str] | None:
    """Split an option's value into names, at commas or spaces."""
    return None if text is None else text.replace(",", " ").split()
