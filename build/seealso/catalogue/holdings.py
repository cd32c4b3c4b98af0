"""Read every source, side by side, keeping the earlier records of any that fails."""

import logging
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from seealso.errors import UserError
from seealso.release.identifiers import key_of
from seealso.settings.project import Settings, SiteSettings
from seealso.settings.sources import Source, as_sources
from seealso.sources.files import files_in, read_file
from seealso.sources.links import host_of
from seealso.sources.record import Record, Skipped
from seealso.state.frames import read_frames, write_frames

if TYPE_CHECKING:
    from seealso.harvest.web import Web

log = logging.getLogger(__name__)

_HOSTS_AT_ONCE = 16


@dataclass(eq=False)
class Holding:
    """What one site holds, according to one source."""

    site: SiteSettings
    source: Source
    skipped: Skipped
    records: list[Record] = field(default_factory=list)
    error: str = ""
    unfinished: bool = False

    @property
    def name(self) -> str:
        """Of its state. It depends on the settings alone, since the project's folder differs between machines."""
        source = self.source
        return f"{self.site.name}-{key_of(f'{source.location}|{sorted(source.sets)}|{source.prefix}')}"


def gather(settings: Settings, base: Path, folder: Path, shown: float = 20) -> list[Holding]:
    """`folder` keeps each source's records. `shown` is how many skipped records of a source are reported."""
    holdings = {}
    for site in settings.sites:
        for source in (part for listed in as_sources(site.sources) for part in _expanded(listed, base)):
            holding = Holding(site, source, Skipped(source.location, shown))
            holdings[holding.name] = holding
    for holding in holdings.values():
        if not holding.source.harvested:
            _read(holding, settings, base, folder / f"{holding.name}.bin")
    if harvested := [holding for holding in holdings.values() if holding.source.harvested]:
        _harvest_all(harvested, settings, folder)
    return list(holdings.values())


def drop_others(folder: Path, holdings: list[Holding]) -> None:
    names = {holding.name for holding in holdings}
    for path in folder.glob("*"):
        if path.name.partition(".")[0] not in names:
            path.unlink()


def _expanded(source: Source, base: Path) -> list[Source]:
    path = base / source.location
    if source.harvested or not path.is_dir():
        return [source]
    inside = [str(Path(source.location) / file.relative_to(path)) for file in files_in(path)]
    return [Source(location=location) for location in inside] or [source]


def _read(holding: Holding, settings: Settings, base: Path, kept: Path) -> None:
    path = base / holding.source.location
    if not path.exists() and not kept.exists():  # A slip of the keyboard must not cost the other sources' records.
        raise UserError(f"There is no file {holding.source.location}. An address must begin with https:// or http://.")
    try:
        loans = settings.readings if settings.readings and base / settings.readings.file == path else None
        holding.records = read_file(path, holding.skipped, loans)
    except UserError as error:
        holding.error, holding.records = str(error), list(read_frames(kept, Record))
    else:
        write_frames(kept, holding.records)


def _harvest_all(holdings: list[Holding], settings: Settings, folder: Path) -> None:
    from seealso.harvest.web import Web  # Builds from files are spared httpx.

    by_host = defaultdict(list)  # Sources that share a host take turns.
    for holding in holdings:
        by_host[host_of(holding.source.location)].append(holding)
    webs = [Web(settings.catalogue, settings.catalogue.harvest_minutes) for _ in by_host]

    def in_turn(web: Web, sharing: list[Holding]) -> None:
        with web:
            for holding in sharing:
                _harvest(web, holding, settings, folder / f"{holding.name}.sqlite")

    with ThreadPoolExecutor(_HOSTS_AT_ONCE) as pool:
        try:
            list(pool.map(in_turn, webs, by_host.values()))
        finally:
            for web in webs:  # So that an interrupt does not wait for hours.
                web.stop()


def _harvest(web: "Web", holding: Holding, settings: Settings, path: Path) -> None:
    from seealso.harvest.harvester import Harvester
    from seealso.harvest.store import HarvestStore
    from seealso.harvest.web import OutOfTimeError, WebError
    from seealso.state.shelf import database

    log.info("Harvesting %s", holding.source.location)
    with database(path) as connection:
        store = HarvestStore(connection)
        try:
            Harvester(web, holding.source, settings.catalogue, store, holding.skipped).run()
        except OutOfTimeError:
            holding.unfinished = True
            log.warning("%s: out of time; the harvest goes on in the next build", holding.source.location)
        except (UserError, WebError) as error:
            holding.error = str(error)
            log.warning("%s: %s", holding.source.location, error)
        holding.records = list(store.records())
