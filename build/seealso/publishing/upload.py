"""Copy a build folder's live release to another destination, and make it live there."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

from seealso.publishing.destination import S3, Destination, WritableStore, in_buckets, in_folder
from seealso.publishing.ledger import read_ledger
from seealso.publishing.live import publish
from seealso.publishing.pruning import prune
from seealso.release.manifest import MANIFEST, Manifest, release_folder
from seealso.release.reader import open_release

CONNECTIONS = 32
_REPORT_LINKS = "links"


def upload_release(out: Path, s3_client: S3, public_bucket: str, private_bucket: str) -> Manifest:
    local, destination = in_folder(out), in_buckets(s3_client, public_bucket, private_bucket)
    manifest, ledger = open_release(out).manifest, read_ledger(local)
    copy_reports(out, destination)
    copy_release(out, manifest, destination)
    assets = {
        path: local.public.read(path)
        for path in local.public.sizes("")
        if path != MANIFEST and not path.startswith(("releases/", "."))
    }
    published = publish(destination, manifest, assets, ledger.withdrawn, ledger.dead_links)
    prune(destination, datetime.now(UTC))
    return published


def copy_release(out: Path, manifest: Manifest, destination: Destination) -> None:
    local, folder = in_folder(out), release_folder(manifest["release"])
    for source, target in ((local.public, destination.public), (local.private, destination.private)):
        present = target.sizes(folder)
        copy_files(source, target, [path for path, size in source.sizes(folder).items() if present.get(path) != size])


def copy_reports(out: Path, destination: Destination) -> None:
    """Copy the reports, and delete those of sites that are gone. Links made at the destination stay."""
    local = in_folder(out).private
    files = local.sizes("reports")
    copy_files(local, destination.private, files)
    destination.private.delete(
        path
        for path in destination.private.sizes("reports")
        if path not in files and path.split("/")[1] != _REPORT_LINKS
    )


def copy_files(source: WritableStore, target: WritableStore, paths: Iterable[str]) -> None:
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        list(threads.map(lambda path: target.write(path, source.read(path)), paths))
