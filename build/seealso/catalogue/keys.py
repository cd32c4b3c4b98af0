"""Give each record the key that it had before, and each paper the oldest key of its records.

So a key follows its paper through merges and splits, and a block on all of a paper's keys follows each of its parts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from seealso.catalogue.items import Item
from seealso.catalogue.recognition import Entry, recognise
from seealso.release.identifiers import key_of, scoped
from seealso.state.frames import read_frames, write_frames

_FILE = "keys.bin"


@dataclass
class Keys:
    by_group: list[list[str]]  # The paper's key, then the others that it answers to.
    withdrawn: list[str]
    dead_links: list[str]  # Scoped aliases of the pages that are gone, though their papers may not be.
    owner: dict[str, int]  # The group of each scoped id and alias.


def known_entries(state: Path) -> Iterator[Entry]:
    """Every record that was ever in the catalogue. Those that gave a paper its key come first, oldest first."""
    return read_frames(state / _FILE, Entry)


def shared_keys(state: Path) -> dict[str, list[str]]:
    """The anchors of each key that stands for several records. Only the first release stored such keys."""
    return {entry.key: entry.anchors for entry in known_entries(state) if len(entry.ids) > 1}


def assign_keys(groups: Sequence[list[Item]], state: Path) -> Keys:
    new = [_entry(item) for group in groups for item in group]
    group_of = [index for index, group in enumerate(groups) for _ in group]
    owner: dict[str, int] = {}
    for entry, index in zip(new, group_of, strict=True):
        for anchor in entry.anchors:
            owner.setdefault(anchor, index)

    old = list(known_entries(state))
    matches = recognise(old, new)
    # A record that is gone leaves its key with the other copies of its paper.
    heirs = {old[was].paper or old[was].key: group_of[matches[was]] for was in sorted(matches, reverse=True)}
    members: defaultdict[int, list[Entry]] = defaultdict(list)
    gone: list[Entry] = []
    moved = _moved_sources(old, [was for was in matches if new[matches[was]].anchors != old[was].anchors], owner)
    for was, entry in enumerate(old):
        if was in matches:
            now = new[matches[was]]
            now.key, now.former_pages = entry.key, entry.former_pages
            if now.anchors != entry.anchors and entry.source not in moved:
                now.former_pages = tuple(sorted({*entry.former_pages, *entry.pages} - {*now.anchors}))
            members[group_of[matches[was]]].append(now)
            continue
        heir = heirs.get(entry.paper or entry.key, next((owner[a] for a in entry.aliases if a in owner), None))
        (gone if heir is None else members[heir]).append(entry)

    taken = {entry.key for entry in old}
    for entry, index in zip(new, group_of, strict=True):
        if not entry.key:
            entry.key = key_of(entry.anchors[0])
            while entry.key in taken:
                entry.key = key_of(entry.key)
            taken.add(entry.key)
            members[index].append(entry)
    for first, *others in members.values():
        first.paper = ""
        for entry in others:
            entry.paper = first.key
    copies = (entry for entries in members.values() for entry in entries[1:])
    write_frames(state / _FILE, chain((entries[0] for entries in members.values()), copies, gone))
    by_group = [[entry.key for entry in members[index]] for index in range(len(groups))]
    pages = {page for entry in chain(old, new) for page in entry.former_pages}
    pages.update(page for was, entry in enumerate(old) if was not in matches for page in entry.pages)
    return Keys(by_group, sorted(entry.key for entry in gone), sorted(pages - owner.keys()), owner)


def _moved_sources(old: list[Entry], changed: list[int], owner: dict[str, int]) -> set[str]:
    """The sources whose records have mostly changed address. That is a move or a fault, which a rollback may undo."""
    readdressed = Counter(old[was].source for was in changed if not owner.keys() >= {*old[was].pages})
    sizes = Counter(entry.source for entry in old)
    return {source for source, count in readdressed.items() if 2 * count > sizes[source]}


def _entry(item: Item) -> Entry:
    anchors = [f"{item.site}|id:{item.record.id}", *[scoped(alias, item.site) for alias in item.aliases]]
    return Entry("", anchors, item.source, item.title_key, item.record.year)
