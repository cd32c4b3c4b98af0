"""The catalogue as the last build left it."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import chain
from pathlib import Path
from typing import Any

from seealso.catalogue.paper import Catalogue, Paper
from seealso.errors import UserError
from seealso.state.frames import read_frames, write_frames

_FILE = "catalogue.bin"


def save_catalogue(state: Path, catalogue: Catalogue) -> None:
    summary = [getattr(catalogue, field.name) for field in fields(catalogue)[1:]]
    write_frames(state / _FILE, chain([summary], catalogue.papers))


def load_catalogue(state: Path) -> Catalogue:
    """Reads no source."""
    items = _items(state)
    for summary in items:
        return Catalogue(list(items), *summary)
    raise UserError(f"There is no catalogue in {state}. Make one with `seealso build`.")


def load_summary(state: Path) -> Catalogue:
    """The last catalogue without its papers, or an empty one."""
    return Catalogue([], *next(_items(state), ()))


def _items(state: Path) -> Iterator[Any]:
    return read_frames(state / _FILE, list[Any] | Paper)  # type: ignore[arg-type]
