"""A reader's profile: their latest views, and the papers they marked as irrelevant."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

HISTORY = 20
MAX_HIDDEN = 500
PAUSE = 600  # Seconds for which a reader who went at an inhuman rate counts as a crawler.


class Visit(NamedTuple):
    paper: str
    time: int
    site: str


@dataclass(frozen=True, slots=True)
class Profile:
    visits: list[Visit]  # Newest first.
    hidden: frozenset[str]
    inhuman: bool = False
    tidy: Callable[[], None] | None = None  # A write that cuts the stored profile down, if one is due.
