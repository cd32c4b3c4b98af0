"""Groups of readers with like tastes.

Papers that are read together form themes, by non-negative factorisation of the co-reading counts. A reader joins the
theme that they read most of.
"""

import warnings

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from seealso.analytics.disclosure import OTHER, count_readers, pool_small
from seealso.readings.threshold import FEWEST_READERS

MOST_GROUPS = 6
PAPERS_A_GROUP = 4

_MOST_PAPERS = 2000
_READERS_A_GROUP = 20  # Fewer readers make fewer groups.


def taste_groups(readings: pl.DataFrame) -> pl.DataFrame:
    """Each group's `readers`, most read `field` and most telling `papers`, largest first."""
    everyone = count_readers(readings, "paper").select("paper", everyone="readers")
    members = pool_small(_members(readings, everyone.head(_MOST_PAPERS)), "group").filter(pl.col("group") != OTHER)
    theirs = readings.with_columns(group=pl.col("reader").replace_strict(*members["reader", "group"], default=None))
    # A telling paper has many readers in the group, and few outside it.
    papers = (
        count_readers(theirs, "group", "paper")
        .join(everyone, on="paper", maintain_order="left")
        .sort(pl.col("readers") ** 2 / pl.col("everyone"), descending=True, maintain_order=True)
        .group_by("group")
        .agg(papers=pl.col("paper").cast(pl.String).head(PAPERS_A_GROUP))
    )
    fields = count_readers(theirs, "group", "field").unique("group", keep="first").select("group", "field")
    return (
        count_readers(members, "group")
        .join(papers, on="group", maintain_order="left")
        .join(fields, on="group", how="left", maintain_order="left")
        .select("readers", "field", "papers")
    )


def _members(readings: pl.DataFrame, popular: pl.DataFrame) -> pl.DataFrame:
    """Readers with their site, and their `group` if they read any paper of a theme."""
    readers = readings.group_by("reader").agg(pl.first("site"))
    cells = (
        readings.lazy()
        .join(popular.lazy().with_row_index("column"), on="paper")
        .join(readers.lazy().with_row_index("row"), on="reader")
        .select("row", "column")
        .collect()
    )
    places = cells["row"].to_numpy(), cells["column"].to_numpy()
    read = csr_matrix((np.ones(cells.height, np.float32), places), shape=(readers.height, popular.height)).sign()
    liking = read @ _themes(read)
    theme = pl.Series(liking.argmax(axis=1)).cast(pl.String)
    return readers.with_columns(group=pl.when(pl.Series(liking.max(axis=1) > 0)).then(theme))


def _themes(read: csr_matrix) -> NDArray[np.float32]:
    """A column of paper weights for each theme. With too little co-reading, one column of zeros."""
    together = (read.T @ read).toarray()
    readers = together.diagonal().copy()
    np.fill_diagonal(together, 0)
    together[together < FEWEST_READERS] = 0
    linked = together.any(axis=0)
    count = min(MOST_GROUPS, max(read.shape[0] // _READERS_A_GROUP, 2), int(linked.sum()) // 2)
    if count < 2:
        return np.zeros((read.shape[1], 1), np.float32)

    from sklearn.decomposition import NMF
    from sklearn.exceptions import ConvergenceWarning

    likeness = together / np.sqrt(np.outer(readers, readers))
    np.fill_diagonal(likeness, likeness.max(axis=0))
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        themes = NMF(count, init="nndsvd", max_iter=50, random_state=0).fit_transform(likeness)
    weights: NDArray[np.float32] = themes / np.maximum(np.linalg.norm(themes, axis=0), 1e-9)
    return np.where(weights > 1e-3, weights, 0)
