"""How often are different works merged, and copies of one work missed?

python -m tests.benchmarks.merging [--show] PAPERS.jsonl.gz...

Different works are real records whose titles are alike but not the same, or are the same with no surname in common.
Copies are real records, rewritten as another source might give them, and real records with one title, one first
author and one year. Labels come from these rules, so a few are wrong: --show prints the errors, to be read.
"""

import random
import re
import sys
import time
from collections import Counter, defaultdict
from itertools import combinations
from pathlib import Path

from msgspec.structs import replace

from seealso.catalogue.items import item_of
from seealso.catalogue.merge import group_works
from seealso.sources.formats.files import read_file
from seealso.sources.record import Skipped
from seealso.text.folding import unaccented, words_of
from seealso.text.titles import title_key

PAIRS = 500
DOI = "10.5555/shared"
NAME_STYLES = (
    "{family}, {given}",
    "{family}, {initial}.",
    "{initial}. {family}",
    "{family} {initial}",
    "{family} {given}",
)


def look_alikes(records):
    by_author, by_title = defaultdict(list), defaultdict(list)
    for record in records:
        by_author[record.authors[0]].append((record, set(words_of(record.title))))
        by_title[title_key(record.title)].append(record)
    for works in by_author.values():
        for (one, first), (other, second) in combinations(works[:60], 2):
            alike = 0.6 <= len(first & second) / max(len(first | second), 1) < 1
            if alike and title_key(one.title) != title_key(other.title):
                yield "similar title", one, other
    for works in by_title.values():
        for one, other in combinations(works[:4], 2):
            first, second = ({title_key(split(name)[0]) for name in record.authors} for record in (one, other))
            if first.isdisjoint(second):
                yield "other authors", one, other
            elif one.authors[0] == other.authors[0] and one.year == other.year:
                yield "duplicate", one, other


def split(name):
    family, comma, given = name.partition(", ")
    return (family, given) if comma else tuple(name.rpartition(" ")[::-2])


def rewritten(record, rng):
    style = rng.choice(NAME_STYLES)
    names = [style.format(family=f, given=g, initial=g[0]) if g else f for f, g in map(split, record.authors)]
    recase = rng.choice((str, str.upper, str.title, unaccented))
    title = rng.choice((record.title, record.title + ".", re.sub(r"[-:,]", " ", record.title)))
    return replace(
        record,
        title=recase(title),
        authors=tuple(map(rng.choice((str, unaccented)), names[: rng.choice((3, None))])),
        abstract=rng.choice(("", record.abstract)),
        year=record.year and record.year + rng.choice((0, 0, 1)),
    )


def merged(one, other, doi, sources):
    items = [
        item_of(name, name, replace(record, id=str(n), url=f"https://{name}.example/{n}", links=(), doi=doi), "")
        for n, (name, record) in enumerate(zip(sources, (one, other), strict=True))
    ]
    return len(group_works(items)) == 1


def trials(records, rng):
    """The name of each trial, whether its pair is one work, the pair, their DOI and their sources."""
    pairs = defaultdict(list)
    for kind, one, other in look_alikes(records):
        pairs[kind].append((one, other))
    sample = {kind: rng.sample(found, min(PAIRS, len(found))) for kind, found in pairs.items()}
    for one, other in sample.get("similar title", ()):
        yield "false merges: similar titles, one DOI", False, one, other, DOI, "aa"
        yield "false merges: similar titles, one DOI, two sources", False, one, other, DOI, "ab"
    for one, other in sample.get("other authors", ()):
        yield "false merges: one title, other authors, two sources", False, one, other, "", "ab"
    for one, other in sample.get("duplicate", ()):
        yield "misses: real duplicates, one DOI", True, one, other, DOI, "ab"
        yield "misses: real duplicates, no DOI", True, one, other, "", "ab"
    for record in rng.sample(records, min(PAIRS, len(records))):
        copy = rewritten(record, rng)
        yield "misses: rewritten, one DOI", True, record, copy, DOI, "ab"
        yield "misses: rewritten, no DOI", True, record, copy, "", "ab"
        if ": " in record.title:
            yield (
                "misses: subtitle dropped, one DOI",
                True,
                record,
                replace(record, title=record.title.split(": ")[0]),
                DOI,
                "ab",
            )


def main(files, show):
    for file in files:
        records = list(read_file(Path(file), Skipped(file, shown=-1)))
        items = [item_of("a", "a", record, "") for record in records]
        start = time.process_time()
        works = len(group_works(items))
        print(
            f"{file}: {len(items) - works} of {len(items):,} merged as they are, in {time.process_time() - start:.2f} s"
        )
        tried, wrong = Counter(), Counter()
        for name, same, one, other, doi, sources in trials([r for r in records if r.authors], random.Random(0)):
            tried[name] += 1
            if merged(one, other, doi, sources) != same:
                wrong[name] += 1
                if show:
                    print(f"    {name}", *(f"{r.title} {r.authors[:3]} {r.year}" for r in (one, other)), sep=" | ")
        for name in sorted(tried):
            print(f"  {name}: {wrong[name]} of {tried[name]}")


if __name__ == "__main__":
    main([name for name in sys.argv[1:] if name != "--show"], "--show" in sys.argv)
