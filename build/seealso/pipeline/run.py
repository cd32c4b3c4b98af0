"""Run a build: sources, catalogue, signals, blend, release."""

import gc
import json
import logging
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime

import polars as pl

from seealso.blend.rankers import Rankers
from seealso.catalogue.frames import replacing
from seealso.catalogue.paper import Catalogue, Paper
from seealso.catalogue.update import update_catalogue
from seealso.compute.blocks import workers
from seealso.errors import UserError
from seealso.pipeline.fingerprint import fingerprint
from seealso.pipeline.request import BuildRequest, BuildSummary
from seealso.publishing.live import blocked_keys, go_live, live_manifest
from seealso.publishing.lock import build_lock
from seealso.readings.imported import import_readings
from seealso.release.manifest import FORMAT, Manifest
from seealso.settings.sources import as_sources
from seealso.signals.corpus import Corpus
from seealso.writer.release import ReleaseWriter

log = logging.getLogger(__name__)


def build(request: BuildRequest) -> BuildSummary:
    started = time.monotonic()
    with build_lock(request.out), seldom_collecting():
        catalogue = update_catalogue(request.settings, request.base, request.out / "state", request.discovered)
        blocked = blocked_keys(request.out)
        papers = [paper for paper in catalogue.papers if blocked.isdisjoint((paper.key, *paper.former_keys))]
        _note_health(request, catalogue)
        # A site with no source starts empty, and fills from its readers' visits.
        if not (papers or catalogue.withdrawn or blocked) and all(site.sources for site in request.settings.sites):
            raise UserError("There are no papers to build from. `seealso inspect SOURCE` shows what a source gives.")
        readings = _readings(request, catalogue)
        digest = fingerprint(request, papers, catalogue.withdrawn, readings)
        live = live_manifest(request.out)
        if live and live["fingerprint"] == digest:
            return BuildSummary(
                live, False, [f"Nothing changed: release {live['release']} stays live.", *_troubles(catalogue)]
            )
        manifest, lines = _new_release(request, catalogue, papers, readings, digest)
        manifest = go_live(request.out, manifest, request.assets, withdrawn=catalogue.withdrawn, force=request.force)
    return BuildSummary(
        manifest, True, [f"Built release {manifest['release']} in {time.monotonic() - started:.1f} s", *lines]
    )


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A build makes millions of objects and few cycles, so looking for cycles often only costs time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(2_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def _note_health(request: BuildRequest, catalogue: Catalogue) -> None:
    """For the reports. It is state and not part of the release, since it changes even when the papers do not."""
    sources = {site.name: [source.location for source in as_sources(site.sources)] for site in request.settings.sites}
    facts = {name: getattr(catalogue, name) for name in ("skipped", "merged", "errors", "failures", "unfinished")}
    with replacing(request.out / "state" / "build.json") as file:
        file.write(json.dumps({"format": 1, "sources": sources, **facts}).encode())


def _troubles(catalogue: Catalogue) -> list[str]:
    return [
        *(f"  failed   {source}: {error}" for source, error in catalogue.errors.items()),
        *(f"  partial  {source}: its harvest goes on in the next build" for source in catalogue.unfinished),
    ]


def _readings(request: BuildRequest, catalogue: Catalogue) -> pl.DataFrame:
    imported = import_readings(request.settings, request.base, request.out / "state", catalogue)
    frames = [imported] if request.service_readings is None else [imported, request.service_readings]
    return pl.concat(frame.select("reader", "paper") for frame in frames)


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
