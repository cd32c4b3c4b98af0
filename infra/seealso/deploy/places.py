"""What `--out` names: a folder, an s3:// address or, if absent, the deployed stack."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import boto3

from seealso.deploy.aws import aws_errors, s3_client
from seealso.deploy.stack import open_stack
from seealso.errors import UserError
from seealso.publishing.destination import Destination, WritableBucket, in_folder
from seealso.settings.project import SETTINGS_FILE, load_settings

_ADDRESS = re.compile(r"s3://([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:/(.*))?")


def at_address(address: str) -> Destination:
    """Open an s3:// address, laid out as a build folder is, with `public` and `private` below the prefix."""
    parts = _ADDRESS.fullmatch(address)
    if not parts:
        raise UserError(f"{address!r} must look like s3://bucket or s3://bucket/prefix.")
    prefix = "".join(f"{part}/" for part in (parts[2] or "").split("/") if part)
    client = s3_client(boto3.Session())
    return Destination(
        WritableBucket(client, parts[1], f"{prefix}public/", served=True),
        WritableBucket(client, parts[1], f"{prefix}private/"),
    )


@contextmanager
def open_destination(out: str | None) -> Iterator[Destination]:
    with aws_errors():
        if out is None:
            if not Path(SETTINGS_FILE).exists():
                raise UserError(f"There is no {SETTINGS_FILE} here to name a stack. For a build's folder, give --out.")
            yield open_stack(load_settings().deployment).destination
        elif out.startswith("s3://"):
            yield at_address(out)
        elif Path(out).is_dir():
            yield in_folder(Path(out))
        else:
            raise UserError(f"There is no folder {out}.")


def private_bucket(destination: Destination) -> WritableBucket:
    if not isinstance(destination.private, WritableBucket):
        raise UserError("Only builds to S3 keep snapshots. A folder's catalogue is its `state`: copy that back.")
    return destination.private
