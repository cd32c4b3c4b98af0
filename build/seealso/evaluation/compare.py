"""Run rankers on a task, through the same lists and online ranking as a release."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from seealso.blend.rankers import Rankers
from seealso.evaluation.baselines import DEFAULT_LOAN_RANKERS, LOAN_RANKERS
from seealso.evaluation.metrics import Estimate, measure
from seealso.evaluation.tasks import Task
from seealso.publishing.writer.tables import Keys, Neighbourhoods
from seealso.ranking.lists import FIELD_FILTER
from seealso.ranking.personal import rank
from seealso.release.manifest import DEFAULT_RANKER
from seealso.release.neighbourhood import unpack_neighbourhood
from seealso.settings.ranking import RankingSettings


def compare(
    task: Task, settings: RankingSettings, names: Sequence[str], depth: int
) -> Iterator[tuple[str, dict[str, Estimate]]]:
    """The named rankers or, with none named, all that apply."""
    names, papers = names or _applicable(task, settings), len(task.corpus.papers)
    rankers = Rankers(task.corpus, settings, [name for name in names if name not in LOAN_RANKERS])
    for name in names:
        if name in LOAN_RANKERS:
            recommend = LOAN_RANKERS[name](task.corpus.links.histories.lists(), papers)
            lists = [recommend(views, depth) for views in task.queries]
        else:
            lists = _lists(task, rankers, name, depth)
        yield name, measure(lists, task.answers, depth, papers)


def _applicable(task: Task, settings: RankingSettings) -> list[str]:
    links, by_readers = task.corpus.links, task.name == "readers"
    # A paper whose own links or authors are hidden has nothing for that signal to go on.
    has = {
        "citations": by_readers and links.cites.nnz,
        "coreading": len(links.histories),
        "authors": task.name != "authors",
    }
    signals = [name for name in settings.signals if has.get(name, True)]
    return [DEFAULT_RANKER, *signals, FIELD_FILTER, *(DEFAULT_LOAN_RANKERS if by_readers else ())]


def _lists(task: Task, rankers: Rankers, name: str, depth: int) -> list[list[int]]:
    papers = task.corpus.papers
    viewed = np.unique([row for views in task.queries for row in views]).astype(np.int32)
    lists = rankers.lists(name, np.ones(len(papers), np.bool_), viewed)
    titles = pl.Series([paper.title for paper in papers], dtype=pl.String)
    packed = Neighbourhoods(Keys(papers), titles, task.corpus.fields).packed(lists, np.arange(len(viewed)))
    found = {papers[row].key: unpack_neighbourhood(data) for row, data in zip(viewed.tolist(), packed, strict=True)}
    row_of = {paper.key: row for row, paper in enumerate(papers)}
    only_field = name.startswith(FIELD_FILTER)
    ranked = (
        rank([papers[row].key for row in views], found, depth, fill=True, only_field=only_field)
        for views in task.queries
    )
    return [[row_of[item.key] for item in items] for items in ranked]
