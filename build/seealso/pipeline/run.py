"""Run a build: sources, catalogue, signals, blend, release."""

import json
import logging
import secrets
import time
from datetime import UTC, datetime

import polars as pl

from seealso.blend.rankers import Rankers
from seealso.catalogue.health import Health, save_health
from seealso.catalogue.paper import Catalogue, Paper
from seealso.catalogue.update import update_catalogue
from seealso.compute.blocks import workers
from seealso.compute.memory import give_back_memory
from seealso.errors import UserError
from seealso.pipeline.fingerprint import fingerprint
from seealso.pipeline.request import BuildRequest, BuildSummary
from seealso.publishing.destination import in_folder
from seealso.publishing.ledger import read_ledger
from seealso.publishing.live import manifest_at, publish
from seealso.publishing.lock import build_lock
from seealso.readings.imported import import_readings
from seealso.release.manifest import FORMAT, Manifest
from seealso.settings.project import Settings
from seealso.settings.sources import as_sources
from seealso.signals.corpus import Corpus
from seealso.writer.release import ReleaseWriter

log = logging.getLogger(__name__)


def build(request: BuildRequest) -> BuildSummary:
    started, destination = time.monotonic(), in_folder(request.out)
    with build_lock(request.out):
        catalogue = update_catalogue(request.settings, request.base, request.out / "state", request.discovered)
        blocked = set(read_ledger(destination).blocked)
        papers = [paper for paper in catalogue.papers if blocked.isdisjoint((paper.key, *paper.former_keys))]
        save_health(request.out / "state", _health(request.settings, catalogue))
        # A site with no source starts empty, and fills from its readers' visits.
        if not (papers or catalogue.withdrawn or blocked) and all(site.sources for site in request.settings.sites):
            raise UserError("There are no papers to build from. `seealso inspect SOURCE` shows what a source gives.")
        readings = _readings(request, catalogue)
        digest = fingerprint(request, papers, catalogue.withdrawn, readings)
        live = manifest_at(destination)
        if live and live["fingerprint"] == digest:
            return BuildSummary(
                live, False, [f"Nothing changed: release {live['release']} stays live.", *_troubles(catalogue)]
            )
        manifest, lines = _new_release(request, catalogue, papers, readings, digest)
        manifest = publish(destination, manifest, request.assets, withdrawn=catalogue.withdrawn, force=request.force)
    return BuildSummary(
        manifest, True, [f"Built release {manifest['release']} in {time.monotonic() - started:.1f} s", *lines]
    )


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
    listed = writer.listed
    manifest: Manifest = {
        "format": FORMAT,
        "release": release,
        "built": now.isoformat(timespec="seconds"),
        "fingerprint": digest,
        "papers": len(listed),
        "api": request.api,
        "suppressed": [],
        "sites": writer.sites,
        "texts": json.loads(request.assets.get("texts.json", b"{}")),
    }
    return manifest, [
        f"  papers   {len(listed):,} ({catalogue.merged:,} copies merged, {catalogue.skipped:,} records skipped)",
        f"  lists    {(listed > 0).sum():,} papers have one; {(listed == 0).sum():,} have nothing related enough",
        *(f"  {note}" for note in rankers.notes),
        *_troubles(catalogue),
    ]
