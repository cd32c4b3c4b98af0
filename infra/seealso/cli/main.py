"""Find the subcommands, and turn users' errors into messages."""

import gc
import logging
import pkgutil
import sqlite3
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

import click

from seealso.errors import UserError

GC_THRESHOLD = 2_000_000  # Commands make millions of objects and few cycles, so looking often only costs time.
_COMMANDS = "seealso.cli.commands"


class _Commands(click.Group):
    """Loads the `command` of each module in `commands/`. Those import their heavy libraries only when run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        folder = Path(__file__).with_name("commands")
        return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules([str(folder)]))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{_COMMANDS}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise  # Click ends quietly, as `| head` expects.
        except (OSError, sqlite3.OperationalError) as error:
            path, cause = getattr(error, "filename", None), getattr(error, "strerror", None) or error
            raise click.ClickException(f"{path}: {cause}" if path else f"A read or write failed: {cause}") from None


@click.group(cls=_Commands)
@click.version_option(package_name="seealso")
def main() -> None:
    """Personalised "See also" lists for open-access repositories."""
    click.get_current_context().call_on_close(partial(gc.set_threshold, *gc.get_threshold()))
    gc.set_threshold(GC_THRESHOLD)
    log = logging.getLogger("seealso")
    log.handlers = [logging.StreamHandler(sys.stderr)]
    log.setLevel(logging.INFO)
