"""`seealso init`"""

import click

from seealso.cli.options import log


@click.command("init", short_help="Write a first seealso.toml.")
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@click.option("--origin", "origins", metavar="URL", multiple=True, help="Where the site's item pages are.")
@click.option("--email", default="", metavar="ADDRESS", help="Who gets the alarms.")
@click.option("--region", default="", metavar="CODE", help="The AWS region, such as eu-west-2.")
def command(sources: tuple[str, ...], origins: tuple[str, ...], email: str, region: str) -> None:
    """Write seealso.toml for these repositories' addresses or exports. With none, ask."""
    from seealso.deploy.starter import write_starter

    if not sources:
        sources = (click.prompt("Your repository's address, or an export of its records", err=True).strip(),)
        email = email or click.prompt("E-mail address for alarms", default="", show_default=False, err=True).strip()
    write_starter(sources, origins, email, region)
    log.info("Wrote seealso.toml. Try it with `seealso build --out out`, or go live with `seealso deploy`.")
