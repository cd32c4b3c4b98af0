"""`[sites.experiment]`: a comparison of rankers on a site's own readers."""

import re
from typing import Literal

from seealso.settings.ranking import parse_ranker
from seealso.settings.section import Section

MOST_RANKERS = 5

_NAME = re.compile(r"[\w][\w .-]{0,39}")


class ExperimentSettings(Section, frozen=True, kw_only=True):
    name: str
    method: Literal["ab", "interleave"] = "interleave"
    rankers: tuple[str, ...]

    def __post_init__(self) -> None:
        if not _NAME.fullmatch(self.name):
            raise ValueError(f"the experiment name {self.name!r} must be up to 40 letters, digits, spaces and hyphens")
        for ranker in self.rankers:
            parse_ranker(ranker)
            if self.rankers.count(ranker) > 1:
                raise ValueError(f"the experiment {self.name!r} names {ranker!r} twice")
        if self.method == "interleave" and len(self.rankers) != 2:
            raise ValueError(f'interleaving compares two rankers. For up to {MOST_RANKERS}, set method = "ab"')
        if not 2 <= len(self.rankers) <= MOST_RANKERS:
            raise ValueError(f"an A/B test compares 2 to {MOST_RANKERS} rankers, not {len(self.rankers)}")

    @property
    def id(self) -> str:
        """The design's id in manifests, events and daily totals. Any change of design thus starts a new count."""
        return f"{self.name}/{self.method}/{'+'.join(self.rankers)}"
