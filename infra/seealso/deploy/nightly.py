"""The run that keeps a stack up to date: harvest, fold in events, build, publish and report."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from seealso.catalogue.health import load_health
from seealso.deploy.archives import fetch_archive, store_archive
from seealso.deploy.aws import event_store
from seealso.deploy.project import fetch_project
from seealso.deploy.remote import workspace
from seealso.deploy.stack import Stack
from seealso.deploy.status import PERSISTENT, Status, read_status, write_status
from seealso.errors import UserError
from seealso.pipeline.request import BuildRequest, BuildSummary
from seealso.publishing.destination import in_folder
from seealso.publishing.upload import copy_files, copy_reports
from seealso.readings.service.collect import collect_usage
from seealso.release.manifest import facts_path
from seealso.reports.refresh import refresh_reports
from seealso.reports.sharing import list_links, revoke_link
from seealso.settings.explicit import overridden
from seealso.widget.assets import public_assets

log = logging.getLogger(__name__)

CACHE = "cache.tar"


def run_nightly(stack: Stack, *, force: bool = False, cache: Path | None = None) -> BuildSummary:
    with workspace(stack.destination) as work, _recorded(stack) as status, _kept(stack, cache):
        with TemporaryDirectory(prefix="seealso-") as base:
            settings = overridden(fetch_project(stack, Path(base)), catalogue={"sweep_limit": 1 if force else None})
            usage = collect_usage(event_store(stack.session, stack.outputs["Table"]), datetime.now(UTC))
            request = BuildRequest(
                settings,
                Path(base),
                work.out,
                public_assets(),
                api=True,
                service_readings=usage.readings,
                discovered=usage.discovered,
                force=force,
            )
            summary = work.build(request)
        _forget_removed_sites(stack, status, list(summary.manifest["sites"]))
        if not summary.changed:
            facts = facts_path(summary.manifest["release"])  # The reports read it.
            copy_files(stack.private, in_folder(work.out).private, [facts])
        refresh_reports(work.out, usage.events)
        work.save_state()
        copy_reports(work.out, stack.destination)
    return summary


def _forget_removed_sites(stack: Stack, status: Status, sites: list[str]) -> None:
    """Delete the events and report links of removed sites. The build has dropped their records."""
    if removed := set(status.sites) - set(sites):
        events = event_store(stack.session, stack.outputs["Table"]).keep_sites(sites)
        for link in list_links(stack.private):
            if link.site in removed:
                revoke_link(stack.private, link.id)
        log.info("Removed %s, with %s events.", ", ".join(sorted(removed)), f"{events:,}")
    status.sites = sites


@contextmanager
def _kept(stack: Stack, cache: Path | None) -> Iterator[None]:
    """Fetch the cache, and store it again even after a failure: embedding may take more than one run."""
    if cache is None:
        yield
        return
    cache.mkdir(parents=True, exist_ok=True)
    fetch_archive(stack.private, CACHE, cache)
    try:
        yield
    finally:
        store_archive(stack.private, CACHE, {".": cache})


@contextmanager
def _recorded(stack: Stack) -> Iterator[Status]:
    """Leave the outcome where `seealso doctor` and the alarms find it."""
    status = read_status(stack.private)
    try:
        yield status
        status.error, status.succeeded = "", datetime.now(UTC)
    except KeyboardInterrupt:
        status.error = "It was interrupted or ran out of time. Its work is saved, and the next run goes on from there."
        raise
    except Exception as error:
        status.error = str(error) if isinstance(error, UserError) else repr(error)
        raise
    finally:
        status.ended = datetime.now(UTC)
        write_status(stack.private, status)
        _send_metrics(stack, status)


def _send_metrics(stack: Stack, status: Status) -> None:
    values = {
        "UpToDate": int(not status.error),
        "FailingSources": sum(runs >= PERSISTENT for runs in load_health(stack.private).failures.values()),
    }
    stack.session.client("cloudwatch").put_metric_data(
        Namespace="seealso",
        MetricData=[
            {"MetricName": name, "Value": value, "Dimensions": [{"Name": "Stack", "Value": stack.name}]}
            for name, value in values.items()
        ],
    )
