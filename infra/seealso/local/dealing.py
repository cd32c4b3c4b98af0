"""Deal a catalogue's papers between the demo's repositories, as if each had exported its own."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import itemgetter
from pathlib import Path

import msgspec
import polars as pl

from seealso.catalogue.paper import Paper
from seealso.release.identifiers import key_of
from seealso.sources.formats.papers_format import Line

_PLAIN_ID = re.compile(r"\w[\w.-]{0,79}", re.ASCII)


def deal_papers(papers: Sequence[Paper], origins: Mapping[str, str], folder: Path) -> dict[str, str]:
    """Write `SITE.jsonl` for each site in `origins`, and return an address for each paper, by its key.

    Each of a paper's copies gets a page, as it had in its source.
    """
    records = sorted(((copy.id, paper) for paper in papers for copy in paper.copies), key=itemgetter(0))
    uses = Counter(source_id for source_id, _ in records)
    sites = list(origins)
    hands: dict[str, list[tuple[Paper, str, str]]] = {site: [] for site in sites}
    addresses: dict[str, str] = {}
    for turn, (source_id, paper) in enumerate(records):
        site = sites[turn % len(sites)]
        unique_id = source_id if uses[source_id] == 1 else f"{source_id}-{turn}"
        address = f"{origins[site]}/items/{unique_id if _PLAIN_ID.fullmatch(unique_id) else key_of(unique_id)}"
        addresses.setdefault(paper.key, address)
        hands[site].append((paper, unique_id, address))
    for site, hand in hands.items():
        lines = (_line(*record, addresses) for record in hand)
        (folder / f"{site}.jsonl").write_bytes(msgspec.json.Encoder().encode_lines(lines))
    return addresses


def deal_readings(readings: pl.DataFrame, addresses: Mapping[str, str], path: Path) -> None:
    readings.with_columns(pl.col("paper").replace_strict(addresses)).write_csv(path, datetime_format="%F %T")


def _line(paper: Paper, source_id: str, address: str, addresses: Mapping[str, str]) -> Line:
    """Describe one copy, with references by address, since an id means nothing on the other site."""
    dois = (alias for copy in paper.copies for alias in copy.aliases if alias.startswith("doi:"))
    return Line(
        id=source_id,
        title=paper.title,
        abstract=paper.abstract,
        authors=paper.authors,
        year=paper.year,
        keywords=paper.keywords,
        subjects=paper.subjects,
        venue=paper.venue,
        language=paper.language,
        type=paper.type,
        doi=next(dois, "").removeprefix("doi:"),
        url=address,
        references=(*(addresses[key] for key in paper.references), *paper.outside_references),
        titles=paper.titles or None,
        abstracts=paper.abstracts or None,
        citations=paper.citations,
    )
