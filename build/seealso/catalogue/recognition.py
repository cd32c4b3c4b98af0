"""Tell which of this build's records are which of the earlier ones.

An id alone is the weakest match: in an export it may be a row number, which names another paper tomorrow.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

import msgspec

from seealso.text.titles import is_distinctive


class Entry(msgspec.Struct, array_like=True, gc=False):
    """A key that was given out, and how to know its record again."""

    key: str
    anchors: list[str]  # Its scoped id and aliases.
    source: str
    title_key: str
    year: int | None
    paper: str = ""  # The key of the paper that it is a further copy of.
    former_pages: tuple[str, ...] = ()

    @property
    def ids(self) -> list[str]:
        return [anchor for anchor in self.anchors if "|id:" in anchor]

    @property
    def aliases(self) -> list[str]:
        return [anchor for anchor in self.anchors if "|id:" not in anchor]

    @property
    def pages(self) -> list[str]:
        return [alias for alias in self.aliases if not alias.startswith("doi:")]


Marks = Callable[[Entry], Sequence[Hashable]]

# The surest first.
_SURE: tuple[Marks, ...] = (
    lambda entry: [(entry.title_key, *entry.anchors)],
    lambda entry: [(entry.title_key, page) for page in entry.pages],
    lambda entry: [(entry.title_key, alias) for alias in entry.aliases],
    lambda entry: [(entry.title_key, name) for name in entry.ids],
    lambda entry: entry.pages,
    lambda entry: entry.aliases,
    # OAI ids and links change their host, and keep their end.
    lambda entry: [(entry.title_key, re.split("[:/]", name.rstrip("/"))[-1]) for name in entry.ids],
    lambda entry: [(entry.title_key, entry.year)] if is_distinctive(entry.title_key) or not entry.aliases else [],
)


def recognise(old: Sequence[Entry], new: Sequence[Entry]) -> dict[int, int]:
    """Match places in `old` to places in `new`, one to one."""
    matches: dict[int, int] = {}
    lost, fresh = dict(enumerate(old)), dict(enumerate(new))

    def pair(marks: Marks) -> None:
        bearers = defaultdict(list)
        for now in reversed(fresh if lost else {}):
            for mark in marks(new[now]):
                bearers[mark].append(now)
        for was in list(lost if fresh else ()):
            for waiting in filter(None, map(bearers.get, marks(old[was]))):
                while waiting and was in lost:
                    if fresh.pop(now := waiting.pop(), None):
                        matches[was] = now
                        del lost[was]

    for marks in _SURE:
        pair(marks)
    if lost and fresh:
        # What is left may have a new title, unless its id has passed between records, or it has other addresses.
        passed = {name for was, now in matches.items() for name in (*old[was].ids, *new[now].ids)}
        passed |= _addressed(lost.values()) & _addressed(fresh.values())
        pair(lambda entry: [name for name in entry.ids if name not in passed])
    return matches


def _addressed(entries: Iterable[Entry]) -> set[str]:
    return {name for entry in entries if entry.aliases for name in entry.ids}
