"""Import a readings file into the build's state, and read it back."""

import secrets
from pathlib import Path

import polars as pl

from seealso.catalogue.paper import Catalogue
from seealso.errors import UserError
from seealso.readings.export import read_export
from seealso.readings.papers import PaperFinder
from seealso.settings.project import Settings
from seealso.state.frames import read_frames, write_frames
from seealso.state.replacing import OWNER_ONLY, replacing

_FILE = "readings-1.parquet"
_KEY = "reader-key.bin"
_EMPTY = pl.Schema({"reader": pl.UInt64(), "paper": pl.String(), "time": pl.Datetime("us")})


def import_readings(settings: Settings, base: Path, state: Path, catalogue: Catalogue) -> pl.DataFrame:
    """Store and return the readings: reader (a keyed hash), paper (its key), time and any reader attributes."""
    for path in (state / _KEY, state / _FILE):  # An earlier version, or a copy, may have left them open to all.
        if path.exists() and path.stat().st_mode & 0o077:
            path.chmod(OWNER_ONLY)
    if settings.readings is None:
        (state / _FILE).unlink(missing_ok=True)
        return _EMPTY.to_frame()
    try:
        rows = read_export(
            base / settings.readings.file, settings.readings, PaperFinder(catalogue.papers), _secret(state)
        )
    except UserError as error:
        raise UserError(f"{settings.readings.file}: {error}.") from None
    # A row without a time stays after its reader's previous one. Borrowing a book again is taken as a renewal.
    place = pl.col("time").forward_fill().backward_fill().over("reader")
    readings = rows.sort(place, maintain_order=True).unique(["reader", "paper"], keep="first", maintain_order=True)
    with replacing(state / _FILE, private=True) as file:
        readings.write_parquet(file)
    return readings


def load_readings(state: Path) -> pl.DataFrame:
    return pl.read_parquet(state / _FILE) if (state / _FILE).exists() else _EMPTY.to_frame()


def _secret(state: Path) -> bytes:
    path = state / _KEY
    if not path.exists():
        write_frames(path, [secrets.token_bytes(32)])
    return next(read_frames(path, bytes))
