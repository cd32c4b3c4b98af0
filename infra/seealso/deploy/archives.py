"""Folders kept in a bucket. Each is one object, so it is replaced whole or not at all."""

import tarfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryFile

from botocore.exceptions import ClientError

from seealso.publishing.destination import WritableBucket
from seealso.state.replacing import OWNER_ONLY


def store_archive(bucket: WritableBucket, path: str, members: Mapping[str, Path]) -> None:
    """Upload files or folders as one archive. `members` gives each its name there."""
    with TemporaryFile() as file:
        with tarfile.open(fileobj=file, mode="w", dereference=True) as archive:
            for name, member in members.items():
                archive.add(member, name)
        file.seek(0)
        bucket.client.upload_fileobj(file, bucket.bucket, bucket.prefix + path)


def fetch_archive(bucket: WritableBucket, path: str, folder: Path) -> bool:
    """Download and unpack an archive. Returns False if there is none."""
    with TemporaryFile() as file:
        try:
            bucket.client.download_fileobj(bucket.bucket, bucket.prefix + path, file)
        except ClientError as error:
            if error.response["Error"]["Code"] == "404":
                return False
            raise
        file.seek(0)
        with tarfile.open(fileobj=file) as archive:
            archive.extractall(folder, filter=_owner_only)
    return True


def _owner_only(member: tarfile.TarInfo, folder: str) -> tarfile.TarInfo:
    """Close each file to other users, whatever the archive says: it may hold loans."""
    member = tarfile.data_filter(member, folder)
    if not member.isfile():
        return member
    # tarfile sets permissions only after it has written a file.
    path = Path(folder, member.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(OWNER_ONLY)
    return member.replace(mode=OWNER_ONLY, deep=False)
