"""Run a build: sources, catalogue, signals, blend, release."""

import json
import logging
import secrets
import time
from dataclasses import replace
from datetime import UTC, datetime

import polars as pl

from seealso.blend.rankers import Rankers
from seealso.catalogue.health import Health, save_health
from seealso.catalogue.keys import shared_keys
from seealso.catalogue.paper import Catalogue, Paper
from seealso.compute.blocks import workers
from seealso.compute.memory import give_back_memory
from seealso.errors import UserError
from seealso.pipeline.catalogue import update_catalogue
from seealso.pipeline.fingerprint import fingerprint, same_sources
from seealso.pipeline.request import BuildRequest, BuildSummary
from seealso.publishing.blocks import follow_blocks
from seealso.publishing.checks import faults_of
from seealso.publishing.destination import Destination, in_folder
from seealso.publishing.ledger import Ledger, read_ledger
from seealso.publishing.live import keys_in, manifest_at, publish, write_manifest
from seealso.publishing.lock import build_lock
from seealso.publishing.pruning import pruned
from seealso.publishing.writer.release import ReleaseWriter
from seealso.readings.imported import import_readings
from seealso.release.manifest import FORMAT, Manifest
from seealso.settings.project import Settings
from seealso.settings.sources import as_sources
from seealso.signals.corpus import Corpus

log = logging.getLogger(__name__)


def build(request: BuildRequest) -> BuildSummary:
    destination = in_folder(request.out)
    with build_lock(request.out), pruned(destination):
        return go_live(request, prepare(request, destination), destination)


def prepare(request: BuildRequest, destination: Destination) -> BuildSummary:
    """Update the catalogue and, unless the destination's live release should stay, write a new one in the folder."""
    started, settings, state = time.monotonic(), request.settings, request.out / "state"
    live, shared = manifest_at(destination), shared_keys(state) if read_ledger(destination).blocked else {}
    published = {name: site["papers"] for name, site in live["sites"].items()} if live else {}
    catalogue = update_catalogue(
        settings, request.base, state, request.discovered, published=published, force=request.force
    )
    save_health(state, _health(settings, catalogue))
    # A site with no source starts empty, and fills from its readers' visits.
    if not any(catalogue.records.values()) and all(site.sources for site in settings.sites):
        raise UserError("There are no papers to build from. `seealso inspect SOURCE` shows what a source gives.")
    ledger = follow_blocks(destination, catalogue.papers, shared)
    blocked = ledger.blocked_keys
    papers = [paper for paper in catalogue.papers if paper.key not in blocked]
    readings = _readings(request, catalogue)
    digest = fingerprint(request, catalogue, sorted(blocked), readings)
    rest = replace(catalogue, papers=[])
    if live and (faults := faults_of(destination, live)):
        log.warning("The live release is damaged, and will be replaced: %s", faults[0])
        live = None
    reason = _reason_to_stay(live, ledger, digest) if live and not request.force else ""
    if live and reason and all(map(destination.public.version, request.assets)):
        return BuildSummary(live, False, [reason, *_troubles(catalogue)], rest)
    turnover = _turnover(keys_in(destination, live) - {*live["suppressed"]}, papers) if live else []
    manifest, lines = _new_release(request, catalogue, papers, readings, digest)
    heading = f"Built release {manifest['release']} in {time.monotonic() - started:.1f} s"
    return BuildSummary(manifest, True, [heading, lines[0], *turnover, *lines[1:]], rest)


def go_live(request: BuildRequest, prepared: BuildSummary, destination: Destination) -> BuildSummary:
    """Publish a new release, whose files are at the destination, or bring the live manifest into line with blocks."""
    if not prepared.changed:
        return replace(prepared, manifest=write_manifest(destination))
    manifest, catalogue = prepared.manifest, prepared.catalogue
    return replace(
        prepared, manifest=publish(destination, manifest, request.assets, catalogue.withdrawn, catalogue.dead_links)
    )


def _reason_to_stay(live: Manifest, ledger: Ledger, digest: str) -> str:
    if ledger.held and same_sources(ledger.built, digest):
        return (
            f"The rollback to {live['release']} holds, since the sources and settings are as they were. "
            "`seealso rollback --lift` lets the next build publish."
        )
    return f"Nothing changed: release {live['release']} stays live." if live["fingerprint"] == digest else ""


def _turnover(before: set[str], papers: list[Paper]) -> list[str]:
    came = sum(before.isdisjoint((paper.key, *paper.former_keys)) for paper in papers)
    went = len(before.difference(key for paper in papers for key in (paper.key, *paper.former_keys)))
    return [f"  changes  {came:,} papers came, {went:,} went"]


def _health(settings: Settings, catalogue: Catalogue) -> Health:
    return Health(
        sources={site.name: [source.location for source in as_sources(site.sources)] for site in settings.sites},
        skipped=catalogue.skipped,
        merged=catalogue.merged,
        errors=catalogue.errors,
        failures=catalogue.failures,
        unfinished=catalogue.unfinished,
    )


def _troubles(catalogue: Catalogue) -> list[str]:
    return [
        *(f"  failed   {source}: {error}" for source, error in catalogue.errors.items()),
        *(f"  partial  {source}: its harvest goes on in the next build" for source in catalogue.unfinished),
    ]


def _readings(request: BuildRequest, catalogue: Catalogue) -> pl.DataFrame:
    imported = import_readings(request.settings, request.base, request.out / "state", catalogue)
    frames = [imported] if request.service_readings is None else [imported, request.service_readings]
    return pl.concat(frame.select("reader", "paper", trusted=frame is imported) for frame in frames)


def _new_release(
    request: BuildRequest, catalogue: Catalogue, papers: list[Paper], readings: pl.DataFrame, digest: str
) -> tuple[Manifest, list[str]]:
    now = datetime.now(UTC)
    release = f"{now:%Y%m%dT%H%M%S}-{secrets.token_hex(4)}"
    settings, corpus = request.settings, Corpus(papers, readings)
    with workers(settings.ranking.scheduler):
        rankers = Rankers(corpus, settings.ranking, {name for site in settings.sites for name in site.rankers})
        writer = ReleaseWriter(request.out, release, corpus, settings)
        # The papers and their words take half of a build's memory, and ranking needs neither.
        del corpus, papers[:], catalogue.papers[:]
        give_back_memory()
        writer.write(rankers)
    size, listed = len(writer.listed), writer.listed[writer.linked]
    unlinked = size - len(listed)
    manifest: Manifest = {
        "format": FORMAT,
        "release": release,
        "built": now.isoformat(timespec="seconds"),
        "fingerprint": digest,
        "papers": size,
        "api": request.api,
        "suppressed": [],
        "sites": writer.sites,
        "texts": json.loads(request.assets.get("texts.json", b"{}")),
    }
    return manifest, [
        f"  papers   {size:,} ({catalogue.merged:,} copies merged, {catalogue.skipped:,} records skipped)",
        f"  lists    {(listed > 0).sum():,} papers have one; {(listed == 0).sum():,} have nothing related enough",
        *([f"  no link  {unlinked:,} papers have no address or DOI, so no page can show them"] if unlinked else []),
        *(f"  {note}" for note in rankers.notes),
        *_troubles(catalogue),
    ]
