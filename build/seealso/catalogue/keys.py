"""Give each work the key that it had before, through merges, splits and a site's move to a new domain."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import msgspec

from seealso.catalogue.items import Item, is_distinctive
from seealso.release.identifiers import key_of, scoped
from seealso.state.frames import read_frames, write_frames

_FILE = "keys.bin"


class Entry(msgspec.Struct, array_like=True, gc=False):
    """A key that was given out, and how to know its work again."""

    key: str
    anchors: list[str]  # Scoped ids and aliases; the first is that of the copy which the key follows in a split.
    source: str
    title_key: str
    year: int | None


@dataclass
class Keys:
    current: list[str]  # One for each group.
    former: dict[int, tuple[str, ...]]  # By group.
    withdrawn: list[str]
    owner: dict[str, int]  # The group of each scoped id and alias.


def known_entries(state: Path) -> Iterator[Entry]:
    """Every work that was ever in the catalogue."""
    return read_frames(state / _FILE, Entry)


def assign_keys(groups: Sequence[list[Item]], state: Path) -> Keys:
    """Earlier entries win a merge. The file keeps live ones first, oldest first."""
    anchors = [_anchors(group) for group in groups]
    owner: dict[str, int] = {}
    for index, names in enumerate(anchors):
        for place, name in enumerate(names):
            if owner.setdefault(name, index) != index:  # Two files of a site gave one id to different works.
                names[place] = f"{name}|{groups[index][0].title_key}"
                owner.setdefault(names[place], index)

    keys: dict[int, str] = {}
    former: dict[int, tuple[str, ...]] = {}
    merged, lost = [], []

    for entry in known_entries(state):
        anchor = next((name for name in entry.anchors if name in owner), None)
        if anchor is None:
            lost.append(entry)
        elif (index := owner[anchor]) in keys:
            former[index] = (*former.get(index, ()), entry.key)
            merged.append(entry)
        else:
            keys[index] = entry.key
            anchors[index].insert(0, anchors[index].pop(anchors[index].index(anchor)))
    for index, entry in _moved(lost, {n: g for n, g in enumerate(groups) if n not in keys} if lost else {}):
        keys[index] = entry.key

    taken = set(keys.values())
    gone = [entry for entry in lost if entry.key not in taken]
    taken.update(entry.key for entry in chain(merged, gone))
    for index, names in enumerate(anchors):
        if index not in keys:
            key = key_of(names[0])
            while key in taken:
                key = key_of(key)
            keys[index] = key
            taken.add(key)
    live = (_entry(key, anchors[index], groups[index][0]) for index, key in keys.items())
    write_frames(state / _FILE, chain(live, merged, gone))
    return Keys([keys[index] for index in range(len(groups))], former, sorted(entry.key for entry in gone), owner)


def _anchors(group: list[Item]) -> list[str]:
    names = []
    for item in group:
        names.append(f"{item.site}|id:{item.record.id}")
        names += [scoped(alias, item.site) for alias in item.aliases]
    return names


def _entry(key: str, anchors: list[str], first: Item) -> Entry:
    return Entry(key, anchors, first.source, first.title_key, first.record.year)


def _moved(lost: list[Entry], new: dict[int, list[Item]]) -> Iterator[tuple[int, Entry]]:
    """Pair works that vanished with works that appeared, where exactly one of each bears the same mark."""
    old = {entry.key: entry for entry in lost}
    fresh = {index: _entry("", _anchors(group), group[0]) for index, group in new.items()}
    for mark in (_title_and_number, _title_and_year):
        before = {key: mark(entry) for key, entry in old.items()}
        after = {index: mark(entry) for index, entry in fresh.items()}
        counts = Counter(chain(before.values(), after.values()))
        keys = {name: key for key, name in before.items() if name and counts[name] == 2}
        for index, name in after.items():
            if name in keys:
                del fresh[index]
                yield index, old.pop(keys[name])


def _title_and_number(entry: Entry) -> str:
    """OAI ids and links change their host, and keep their end."""
    record_id = next(name for name in entry.anchors if "|id:" in name)
    return f"{entry.title_key}|{re.split('[:/]', record_id.rstrip('/'))[-1]}"


def _title_and_year(entry: Entry) -> str:
    return f"{entry.title_key}|{entry.year}" if is_distinctive(entry.title_key) else ""
