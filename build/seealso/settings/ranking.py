"""`[ranking]`, and the names of signals and rankers."""

import re
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from seealso.ranking.lists import FIELD_FILTER
from seealso.release.manifest import DEFAULT_RANKER
from seealso.settings.section import Section
from seealso.settings.signals import SIGNAL_TABLE, SIGNALS

AUTOMATIC = "auto"  # The model that suits the corpus's languages.
METHODS = (DEFAULT_RANKER, *SIGNAL_TABLE, FIELD_FILTER)

_RANKER = re.compile(
    rf"(?P<method>{'|'.join(METHODS)})"
    r"(?:(?<=keyphrases)(?:-words(?P<words>[123]{1,3}))?(?:-top(?P<top>[1-9]\d?))?)?(?P<flat>-noboost)?"
)


class RankingSettings(Section, frozen=True, kw_only=True):
    signals: tuple[str, ...] = SIGNALS
    model: str = AUTOMATIC  # Or a hub name, or a folder.
    keyphrase_words: Annotated[tuple[Annotated[int, Meta(ge=1, le=3)], ...], Meta(min_length=1)] = (1, 2, 3)
    keyphrase_count: Annotated[int, Meta(ge=1, le=99)] = 20
    scheduler: str | None = None  # The address of a Dask scheduler.

    def __post_init__(self) -> None:
        if not self.signals or not set(self.signals) <= set(SIGNALS):
            raise ValueError(f"signals must be some of {', '.join(SIGNALS)}, not {', '.join(self.signals) or 'none'}")


@dataclass(frozen=True)
class Ranker:
    name: str  # Without `-noboost`.
    method: str
    options: dict[str, object]  # The ranking settings that its name overrides.
    type_boost: bool


def parse_ranker(name: str) -> Ranker:
    """Read a name such as `terms`, `blend-noboost` or `keyphrases-words23-top10`."""
    parts = _RANKER.fullmatch(name)
    if not parts:
        raise ValueError(
            f"{name!r} is not a ranker. Use one of {', '.join(METHODS)}, with an optional -noboost; "
            "keyphrases also takes lengths and a count, as in keyphrases-words23-top10"
        )
    words = tuple(sorted(set(map(int, parts["words"])))) if parts["words"] else None
    count = int(parts["top"]) if parts["top"] else None
    options: dict[str, object] = {k: v for k, v in (("keyphrase_words", words), ("keyphrase_count", count)) if v}
    return Ranker(name.removesuffix("-noboost"), parts["method"], options, not parts["flat"])
