"""Every experiment in the daily totals, past ones too, with its verdict."""

from dataclasses import dataclass
from datetime import date

import polars as pl

from seealso.analytics.experiments.rates import rate_interval
from seealso.analytics.experiments.verdicts import Day, Verdict, judge
from seealso.analytics.totals import Totals
from seealso.settings.experiment import ExperimentSettings


@dataclass(frozen=True)
class Arm:
    ranker: str
    lists: int
    clicked: int  # Lists with a click; when interleaved, with one that was not on the other ranker's cards.
    interval: tuple[float, float]  # For clicked / lists.


@dataclass(frozen=True)
class Result:
    site: str
    design: ExperimentSettings
    start: date
    end: date
    views: int
    arms: list[Arm]
    verdict: Verdict


def experiment_results(totals: Totals) -> list[Result]:
    """A result for each site and experiment, the latest first."""
    results = [_result(*experiment) for experiment in totals.experiments()]
    return sorted(results, key=lambda result: (result.end, result.start), reverse=True)


def _result(site: str, design: ExperimentSettings, counts: pl.DataFrame) -> Result:
    interleaved = design.method == "interleave"
    names = ["0", "1"] if interleaved else design.rankers
    arms = []
    for ranker, name in zip(design.rankers, names, strict=True):
        own = counts.filter(arm=name)
        lists, variance = (counts if interleaved else own).select("lists", "variance").sum().row(0)
        clicked = int(own["clicked"].sum())
        arms.append(Arm(ranker, lists, clicked, rate_interval(clicked, lists, variance)))
    wins = (pl.col("wins").filter(pl.col("arm") == name).sum().alias(name) for name in names)
    daily = counts.group_by("day").agg(pl.sum("views"), *wins).sort("day")
    days = [Day(day, views, won) for day, views, *won in daily.rows()]
    views = sum(day.views for day in days)
    return Result(site, design, days[0].day, days[-1].day, views, arms, judge(design.rankers, days))
