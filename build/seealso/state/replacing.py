"""Write a file that a kill leaves either as it was or complete."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

OWNER_ONLY = 0o600


@contextmanager
def replacing(path: Path, draft: Path | None = None, *, private: bool = False) -> Iterator[BinaryIO]:
    """Open `draft`, by default beside `path`, and move it there at the end. A `private` file is its owner's alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft or path.with_name(f"{path.name}.draft")
    try:
        draft.unlink(missing_ok=True)  # One that a kill left behind would keep its permissions.
        with open(draft, "xb", opener=partial(os.open, mode=OWNER_ONLY if private else 0o666)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
