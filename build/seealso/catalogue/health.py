"""How the last build's sources fared. It is state and not part of a release, since it changes when no paper does."""

import json
from pathlib import Path
from typing import TypedDict

from seealso.state.replacing import replacing

_FILE = "build.json"


class Health(TypedDict):
    sources: dict[str, list[str]]  # By site.
    skipped: int  # Records that could not be read.
    merged: int  # Records that are further copies of a paper.
    errors: dict[str, str]  # By source, for those that failed.
    failures: dict[str, int]  # For those sources, how many builds in a row have failed.
    unfinished: list[str]  # Sources whose harvest goes on in the next build.


def save_health(state: Path, health: Health) -> None:
    with replacing(state / _FILE) as file:
        file.write(json.dumps({"format": 1, **health}).encode())


def load_health(state: Path) -> Health:
    health: Health = json.loads((state / _FILE).read_bytes())
    return health
