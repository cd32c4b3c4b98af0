"""What readers said of their lists."""

import polars as pl

from seealso.analytics.totals import Totals
from seealso.analytics.traffic import share


def star_ratings(totals: Totals) -> pl.DataFrame:
    given = dict(totals.table("stars", ["label"], "ratings").rows())
    stars = range(5, 0, -1)
    ratings = pl.DataFrame({"stars": stars, "ratings": [given.get(str(count), 0) for count in stars]})
    return ratings.with_columns(share=share("ratings", pl.sum("ratings")))


def relevance(totals: Totals) -> pl.DataFrame:
    """One row of measures of readers' relevance answers. One with nothing to divide by is null.

    A card called relevant is a true positive, one called irrelevant a false positive, and an answer that something
    was missing a false negative. Nobody is asked about papers that were rightly left out, so accuracy counts no
    true negatives.
    """
    relevant, irrelevant, missing = pl.col("relevant"), pl.col("irrelevant"), pl.col("missing")
    answers = pl.DataFrame({name: [totals.total(name)] for name in ("relevant", "irrelevant", "missing")})
    return answers.with_columns(
        accuracy=share("relevant", relevant + irrelevant + missing),
        precision=share("relevant", relevant + irrelevant),
        recall=share("relevant", relevant + missing),
        f_measure=share("relevant", relevant + (irrelevant + missing) / 2),
    )


def comments(events: pl.DataFrame) -> pl.DataFrame:
    """What readers said was missing, newest first. It may be personal, so it is never kept beyond its event."""
    return (
        events.lazy()
        .filter(pl.col("kind") == "missing", ~pl.col("crawler"), pl.col("text") != "")
        .sort("time", "id", descending=True)
        .unique(pl.coalesce("view", "id"), keep="first", maintain_order=True)
        .select(pl.col("site", "paper", "text").cast(pl.String))
        .collect()
    )
