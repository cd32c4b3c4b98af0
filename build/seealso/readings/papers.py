"""Find the paper that a row of readings names."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import polars as pl

from seealso.catalogue.paper import Paper
from seealso.release.identifiers import alias_of
from seealso.sources.formats.loan_books import book_id
from seealso.text.names import name_parts
from seealso.text.titles import is_distinctive, title_key


class PaperFinder:
    """Finds papers by source id, DOI, handle, link, or title and author. A name that several share finds none."""

    def __init__(self, papers: Sequence[Paper]) -> None:
        self._papers = papers
        self._by_id = _unique((copy.id, paper.key) for paper in papers for copy in paper.copies)

    def by_id(self, names: pl.Series, authors: pl.Series) -> pl.Series:
        """Each row's paper key, or null. A column of ids may hold titles too."""
        return _each(names, authors, self._identified)

    def by_title(self, titles: pl.Series, authors: pl.Series) -> pl.Series:
        return _each(titles, authors, self._titled)

    def _identified(self, name: str, author: str) -> str | None:
        if name in self._by_id or name.isdecimal():
            return self._by_id.get(name)
        if name.endswith(".0") and name[:-2].isdecimal():  # A number that passed through a spreadsheet.
            return self._by_id.get(name[:-2])
        alias = alias_of(name)
        if not alias.startswith("id:"):
            return self._by_alias.get(alias)
        return self._by_alias.get(f"hdl:{name}") or self._titled(name, author)

    def _titled(self, title: str, author: str) -> str | None:
        # A catalogue made from the export has such ids. But "1984" is also some other book's record number.
        name = book_id(title, author)
        if not name.isdecimal() and (key := self._by_id.get(name)):
            return key
        papers = self._by_title.get(title_key(title), [])
        if not papers and " / " in title:  # As catalogues write it: "Poems / Sylvia Plath".
            title, _, byline = title.rpartition(" / ")
            papers, author = self._by_title.get(title_key(title), []), author or byline
        keys = [paper.key for paper in papers if not author or _could_be_by(paper, author)]
        return keys[0] if len(keys) == 1 else None

    @cached_property
    def _by_alias(self) -> dict[str, str | None]:
        return _unique((alias, paper.key) for paper in self._papers for copy in paper.copies for alias in copy.aliases)

    @cached_property
    def _by_title(self) -> dict[str, list[Paper]]:
        papers = defaultdict(list)
        for paper in self._papers:
            if key := title_key(paper.title):
                papers[key].append(paper)
        return papers


def _each(names: pl.Series, authors: pl.Series, find: Callable[[str, str], str | None]) -> pl.Series:
    rows = pl.DataFrame({"name": names, "author": authors.fill_null("")})
    distinct = rows.drop_nulls().unique()
    keys = distinct.with_columns(key=pl.Series([find(*row) for row in distinct.iter_rows()], dtype=pl.String))
    return rows.join(keys, on=["name", "author"], how="left", maintain_order="left")["key"]


def _could_be_by(paper: Paper, byline: str) -> bool:
    """Whether the byline names one of its authors. If it has none, only a long title is proof enough."""
    if not paper.authors:
        return is_distinctive(title_key(paper.title))
    # "Ann Lee, Bo Chen" is two people, and "Lee, Ann" is one.
    names = [*re.split(r"[;|&]| and ", byline), *(part for part in byline.split(",") if " " in part.strip())]
    return any(
        family == their_family and (given.startswith(their_given) or their_given.startswith(given))
        for family, given in map(name_parts, names)
        for their_family, their_given in map(name_parts, paper.authors)
    )


def _unique(pairs: Iterable[tuple[str, str]]) -> dict[str, str | None]:
    keys: dict[str, str | None] = {}
    for name, key in pairs:
        if keys.setdefault(name, key) != key:
            keys[name] = None
    return keys
