"""The catalogue as the last build left it."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from seealso.catalogue.paper import Catalogue, Paper
from seealso.errors import UserError
from seealso.state.frames import read_frames, write_frames

_FILE = "catalogue.bin"
_Summary = tuple[list[str], int, int, dict[str, str], dict[str, int], list[str]]


def save_catalogue(state: Path, catalogue: Catalogue) -> None:
    c = catalogue
    summary: _Summary = (c.withdrawn, c.skipped, c.merged, c.errors, c.failures, c.unfinished)
    write_frames(state / _FILE, chain([summary], c.papers))


def load_catalogue(state: Path) -> Catalogue:
    """Reads no source."""
    items = _items(state)
    for summary in items:
        return Catalogue(list(items), *summary)
    raise UserError(f"There is no catalogue in {state}. Make one with `seealso build`.")


def load_failures(state: Path) -> dict[str, int]:
    """The last catalogue's `failures`, without reading its papers."""
    return next((Catalogue([], *summary).failures for summary in _items(state)), {})


def _items(state: Path) -> Iterator[Any]:
    return read_frames(state / _FILE, _Summary | Paper)  # type: ignore[arg-type]
