"""Tasks: some of what a corpus knows is hidden from the rankers, and they are asked to find it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl
from msgspec.structs import replace
from scipy.sparse import csr_matrix

from seealso.catalogue.paper import Paper
from seealso.compute.sparse import document_frequency
from seealso.signals.authors import people
from seealso.signals.corpus import Corpus

VIEWS = 3
FEWEST_QUERIES = 10

_MOST_QUERIES = 2000


@dataclass(frozen=True)
class Task:
    name: str
    description: str
    corpus: Corpus  # What the rankers may see.
    queries: list[list[int]]  # The rows viewed, oldest first.
    answers: list[set[int]]


def find_tasks(papers: Sequence[Paper], readings: pl.DataFrame, seed: int) -> list[Task]:
    """Make each task that the corpus has data for. Authors serve only where there are no citations or readers."""
    whole, random = Corpus(papers, readings), np.random.default_rng(seed)
    tasks = [*_citations(whole, readings, random), *_readers(whole, random)]
    return tasks or list(_authors(whole, readings, random))


def _citations(whole: Corpus, readings: pl.DataFrame, random: np.random.Generator) -> Iterator[Task]:
    linked = whole.links.cites.maximum(whole.links.cites.T).tocsr()
    asked = _some(np.flatnonzero(np.diff(linked.indptr)).tolist(), len(whole.papers) // 10, random)
    if len(asked) >= FEWEST_QUERIES:
        hidden = {whole.papers[row].key for row in asked}
        papers = [
            replace(paper, references=(), outside_references=())
            if paper.key in hidden
            else replace(paper, references=tuple(key for key in paper.references if key not in hidden))
            for paper in whole.papers
        ]
        description = "find what a paper cites or is cited by, with its own links hidden"
        yield Task(
            "citations", description, Corpus(papers, readings), [[row] for row in asked], _rows(linked[asked], asked)
        )


def _readers(whole: Corpus, random: np.random.Generator) -> Iterator[Task]:
    histories = whole.links.histories.lists()
    long_enough = [reader for reader, history in enumerate(histories) if len(history) > VIEWS]
    asked = set(_some(long_enough, len(long_enough) // 4, random))
    if len(asked) >= FEWEST_QUERIES:
        kept = [
            (reader, whole.papers[row].key)
            for reader, rows in enumerate(histories)
            if reader not in asked
            for row in rows
        ]
        corpus = Corpus(whole.papers, pl.DataFrame(kept, ["reader", "paper"], orient="row"))
        tested = [histories[reader] for reader in sorted(asked)]
        description = f"from an unseen reader's first {VIEWS} papers, find the rest"
        yield Task(
            "readers", description, corpus, [rows[:VIEWS] for rows in tested], [set(rows[VIEWS:]) for rows in tested]
        )


def _authors(whole: Corpus, readings: pl.DataFrame, random: np.random.Generator) -> Iterator[Task]:
    authorship = people(whole.papers)
    recurring = document_frequency(authorship) > 1
    asked = _some(np.flatnonzero(authorship @ recurring).tolist(), len(whole.papers) // 10, random)
    if len(asked) >= FEWEST_QUERIES:
        hidden = set(asked)
        papers = [replace(paper, authors=()) if row in hidden else paper for row, paper in enumerate(whole.papers)]
        description = "find the other papers by a paper's authors, with its own authors hidden"
        answers = _rows(authorship[asked] @ authorship.T, asked)
        yield Task("authors", description, Corpus(papers, readings), [[row] for row in asked], answers)


def _some(choices: list[int], count: int, random: np.random.Generator) -> list[int]:
    return sorted(choices[at] for at in random.permutation(len(choices))[: min(count, _MOST_QUERIES)])


def _rows(matrix: csr_matrix, asked: list[int]) -> list[set[int]]:
    return [
        set(row.tolist()) - {own} for row, own in zip(np.split(matrix.indices, matrix.indptr[1:-1]), asked, strict=True)
    ]
