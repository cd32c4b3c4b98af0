"""`seealso nightly`"""

from pathlib import Path

import click

from seealso.cli.options import FOLDER, FORCE_HELP, log


@click.command("nightly", short_help="Do a deployed stack's nightly run on this machine.")
@click.option("--stack", metavar="NAME", help="The stack, in place of the one that seealso.toml names.")
@click.option("--force", is_flag=True, envvar="SEEALSO_FORCE", help=FORCE_HELP)
@click.option("--keep-cache", type=FOLDER, metavar="DIR", help="Keep this folder in the private bucket between runs.")
def command(stack: str | None, force: bool, keep_cache: Path | None) -> None:
    """Do a deployed stack's nightly run on this machine: harvest, build, publish and report."""
    from seealso.deploy.aws import aws_errors
    from seealso.deploy.nightly import run_nightly
    from seealso.deploy.stack import open_stack
    from seealso.settings.deployment import DeploymentSettings
    from seealso.settings.project import load_settings

    try:
        settings = DeploymentSettings(stack=stack) if stack else load_settings().deployment
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--stack") from None
    with aws_errors():
        summary = run_nightly(open_stack(settings), force=force, cache=keep_cache)
    for line in summary.lines:
        log.info("%s", line)
