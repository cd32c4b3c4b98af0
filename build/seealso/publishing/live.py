"""Switch the live release. The manifest is the only file that readers see change, and it is written last."""

import io
from collections.abc import Collection, Mapping
from datetime import UTC, datetime

from seealso.errors import UserError
from seealso.publishing.checks import check_release, check_shrinkage
from seealso.publishing.destination import Destination, Version
from seealso.publishing.ledger import KeptRelease, Ledger, change_ledger, read_ledger
from seealso.publishing.pruning import prune
from seealso.release.manifest import MANIFEST, Manifest, dump_manifest, facts_path, parse_manifest


def manifest_at(destination: Destination) -> Manifest | None:
    seen = destination.public.version(MANIFEST)
    return parse_manifest(seen.data) if seen else None


def required_manifest(destination: Destination) -> Manifest:
    return _parse_required(destination.public.version(MANIFEST))


def _parse_required(seen: Version | None) -> Manifest:
    if seen is None:
        raise UserError("No release is live there yet. Make one with `seealso build` or `seealso deploy`.")
    return parse_manifest(seen.data)


def publish(
    destination: Destination,
    manifest: Manifest,
    assets: Mapping[str, bytes],
    *,
    withdrawn: Collection[str],
    force: bool,
) -> Manifest:
    """Make a release live whose files are in place. The caller holds the build lock."""
    check_release(destination, manifest)
    live = manifest_at(destination)
    if live and not force:
        check_shrinkage(live, manifest)
    for path, data in assets.items():
        destination.public.write(path, data)
    change_ledger(destination, lambda ledger: setattr(ledger, "withdrawn", sorted(withdrawn)))
    published = switch(destination, live, manifest, held_by(destination, manifest, withdrawn))
    prune(destination, manifest["release"], datetime.now(UTC))
    return published


def held_by(destination: Destination, manifest: Manifest, keys: Collection[str]) -> list[str]:
    """Those of the keys that a release has. Only they need suppressing, which keeps the manifest small."""
    if not keys:
        return []
    import polars as pl

    facts = destination.private.read(facts_path(manifest["release"]))
    return sorted(set(keys).intersection(pl.read_parquet(io.BytesIO(facts), columns=["key"])["key"]))


def switch(destination: Destination, live: Manifest | None, manifest: Manifest, suppressed: list[str]) -> Manifest:
    def record(ledger: Ledger) -> None:
        replaced = None
        if live and live["release"] != manifest["release"]:
            replaced = live["release"]
            ledger.releases.setdefault(replaced, KeptRelease(live)).retired = datetime.now(UTC)
        ledger.releases.setdefault(manifest["release"], KeptRelease(manifest, replaced)).suppressed = suppressed

    change_ledger(destination, record)
    return write_manifest(destination, manifest)


def write_manifest(destination: Destination, new: Manifest | None = None) -> Manifest:
    """Bring the manifest, or a new one, into line with the ledger.

    Each writer changes the ledger first, and goes round until the two agree. So when a block and a build race,
    whichever writes the manifest last has seen both changes.
    """
    while True:
        seen = destination.public.version(MANIFEST)
        manifest = new or _parse_required(seen)
        manifest = {**manifest, "suppressed": read_ledger(destination).suppressed_in(manifest["release"])}
        data = dump_manifest(manifest)
        if seen and seen.data == data:
            return manifest
        if destination.public.swap(MANIFEST, seen, data):
            new = None
