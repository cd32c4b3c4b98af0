"""`seealso deploy`"""

from pathlib import Path

import click

from seealso.cli.options import FORCE_HELP, SOURCE_FAILED, log


@click.command("deploy", short_help="Make or update the service on AWS.")
@click.option("--settings-only", is_flag=True, help="Leave the stack as it is: upload the settings, and build.")
@click.option("--no-wait", is_flag=True, help="Start the build, and return at once.")
@click.option("--force", is_flag=True, help=FORCE_HELP)
@click.option("--yes", is_flag=True, help="Remove the sites that seealso.toml no longer has, without asking.")
def command(settings_only: bool, no_wait: bool, force: bool, yes: bool) -> None:
    """Make or update the service on AWS from seealso.toml, build, and print the script tag."""
    from seealso.catalogue.health import load_health
    from seealso.deploy.aws import aws_errors
    from seealso.deploy.launch import launch, script_tag

    def confirm_removal(sites: list[str]) -> None:
        if not yes:
            question = f"seealso.toml no longer has {', '.join(sites)}. Delete the records, events and reports?"
            click.confirm(question, abort=True, err=True)

    with aws_errors():
        stack = launch(Path(), confirm_removal, settings_only=settings_only, force=force, wait=not no_wait)
        errors = {} if no_wait else load_health(stack.private).errors
    for source, error in errors.items():
        click.echo(f"{source} failed, and keeps its earlier records: {error}", err=True)
    log.info(
        "%s, add this to each site's pages, then run `seealso doctor`:", "Once the build ends" if no_wait else "Now"
    )
    click.echo(script_tag(stack.address))
    if errors:
        raise SystemExit(SOURCE_FAILED)
