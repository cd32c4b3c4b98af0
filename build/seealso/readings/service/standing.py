"""Which of the service's own views may count toward co-reading."""

import polars as pl

from seealso.events.crawlers import BURST_SECONDS, BURST_VIEWS, DAILY_VIEWS
from seealso.readings.threshold import FEWEST_READERS

# An identifier costs nothing to make, so it earns its standing: one for each view, within these limits.
DAYS_SEEN = 3
STANDING_A_DAY = 10
MOST_STANDING = 100
TIE = 900  # The standing that the readers of two papers need between them, and so the requests that a forger needs.
PAPERS_PER_READER = 100  # The latest. It caps the pairs that one identifier can vouch for.

_MOST_VOTES = 30  # More would hardly move a list.
_ROWS_AT_ONCE = 50_000
_KNOWN_VIEW = (pl.col("kind") == "view") & pl.col("reader").is_not_null()
_DAY = pl.col("time").dt.date().alias("day")


def with_crawlers_marked(events: pl.DataFrame) -> pl.DataFrame:
    """Mark the whole of a day on which a reader went at an inhuman pace. `events` are in time order.

    The functions pause such a reader too, but only once the burst has been seen.
    """
    # The functions store a burst's last view without its reader, so one view fewer is already a burst.
    burst = (pl.col("time").diff(BURST_VIEWS - 1) < pl.duration(seconds=BURST_SECONDS)).any()
    days = events.filter(_KNOWN_VIEW).group_by("reader", _DAY).agg(inhuman=burst | (pl.len() > DAILY_VIEWS))
    return (
        events.with_columns(_DAY)
        .join(days, on=["reader", "day"], how="left", maintain_order="left")
        .with_columns(pl.col("crawler") | pl.col("inhuman").fill_null(False))
        .drop("day", "inhuman")
    )


def readings_from(events: pl.DataFrame) -> pl.DataFrame:
    """The pairs that have enough standing behind them, as readings. `events` are in time order.

    Each vote for a pair is a reader of those two papers alone, so no real reader's history leaves this module.
    """
    views = events.filter(_KNOWN_VIEW, ~pl.col("crawler")).select(pl.col("reader", "paper").cast(pl.String), "time")
    read = (
        views.drop_nulls("paper")
        .unique(["reader", "paper"], keep="first", maintain_order=True)
        .filter(pl.col("time").cum_count(reverse=True).over("reader") <= PAPERS_PER_READER)
        .join(_standings(views), on="reader")
        .filter(pl.sum("standing").over("paper") >= TIE)
    )
    votes = (pl.col("standing") * FEWEST_READERS // TIE).clip(upper_bound=_MOST_VOTES)
    return (
        _ties(read)
        .select(pl.col("paper", "other").gather(pl.int_range(pl.len()).repeat_by(votes).explode().drop_nulls()))
        .with_row_index("reader")
        .unpivot(index="reader", value_name="key")
        .select(pl.col("reader").cast(pl.UInt64), paper="key")
        .sort("reader", "paper")
    )


def _standings(views: pl.DataFrame) -> pl.DataFrame:
    """Each returning reader's views that count. A day is 24 hours from their first view, so midnight gains nothing."""
    day = (pl.col("time") - pl.min("time").over("reader")).dt.total_days()
    return (
        views.with_columns(day=day)
        .group_by("reader", "day")
        .agg(standing=pl.len().clip(upper_bound=STANDING_A_DAY))
        .group_by("reader")
        .agg(pl.sum("standing").clip(upper_bound=MOST_STANDING), days=pl.len())
        .filter(pl.col("days") >= DAYS_SEEN)
        .drop("days")
    )


def _ties(read: pl.DataFrame) -> pl.DataFrame:
    """Each pair whose readers' standings add up to a tie, with that sum."""
    others = read.select("reader", other="paper")
    # A share of the papers at a time, since a reader's pairs far outnumber their papers.
    share = pl.col("paper").hash() % (len(read) // _ROWS_AT_ONCE + 1)
    return pl.concat(
        part.join(others, on="reader")
        .filter(pl.col("paper") < pl.col("other"))
        .group_by("paper", "other")
        .agg(pl.sum("standing"))
        .filter(pl.col("standing") >= TIE)
        for part in read.with_columns(share=share).partition_by("share") or [read]
    ).sort("paper", "other")
