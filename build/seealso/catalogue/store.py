"""The catalogue's papers as the last build left them."""

from pathlib import Path
from typing import Any

from seealso.catalogue.paper import Catalogue, Paper
from seealso.errors import UserError
from seealso.state.frames import read_frames, write_frames

_FILE = "catalogue.bin"


def save_catalogue(state: Path, catalogue: Catalogue) -> None:
    write_frames(state / _FILE, catalogue.papers)


def load_catalogue(state: Path) -> Catalogue:
    if not (state / _FILE).exists():
        raise UserError(f"There is no catalogue in {state}. Make one with `seealso build`.")
    # The first release put a list of figures before the papers.
    stored: Any = read_frames(state / _FILE, list[Any] | Paper)  # type: ignore[arg-type]
    return Catalogue([paper for paper in stored if isinstance(paper, Paper)])
