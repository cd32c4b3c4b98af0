"""Experiments, each with its verdict in plain words."""

from collections.abc import Mapping
from math import isinf

from seealso.analytics.experiments.results import Result, experiment_results
from seealso.analytics.experiments.sequential import SMALLEST_GAP
from seealso.analytics.experiments.verdicts import Comparison
from seealso.analytics.totals import Totals
from seealso.release.manifest import Site
from seealso.reports.model import Column, Figure, Section, label
from seealso.reports.wording import change, counted, day, roughly

_TOO_LONG = 365  # Days.


def experiments_section(totals: Totals, sites: Mapping[str, Site]) -> Section:
    """The section on the experiments of these sites."""
    findings, figures = [], []
    for result in experiment_results(totals):
        site = sites[result.site]
        title = f"“{result.design.name}”" + (f" at {site['title']}" if len(sites) > 1 else "")
        running = site["experiment"] is not None and site["experiment"]["name"] == result.design.id
        finding, advice = verdict_words(result, running)
        if running:
            findings.append(f"In {title}, {finding}.")
        figures += [_rankers(result, title, f"Verdict: {finding}. {advice}".strip()), _pairs(result)]
    return Section(
        name="experiments",
        title="Experiments",
        finding=" ".join(findings[:3]),
        intro="A verdict stays valid however often you look: between equally good rankers, the chance of ever "
        "naming a winner is at most 5%. Each experiment is counted from its first day.",
        figures=figures,
    )


def verdict_words(result: Result, running: bool) -> tuple[str, str]:
    """What was found, as a clause, and what follows from it."""
    verdict, need = result.verdict, result.verdict.need
    if verdict.winner and verdict.decided:
        advice = " You can make it the site’s ranker." if running else ""
        return f"{verdict.winner} wins", f"That was clear on {day(verdict.decided)}.{advice}"
    if not need:
        return f"the best rankers are within {SMALLEST_GAP:.0%} of each other", "Either will do."
    if not running:
        return "no winner was found before it ended", ""
    wait = "over ten years" if need.days > 3650 else counted(roughly(need.days), "day")
    advice = (
        f"If one ranker truly wins {need.gap:.0%} more lists than another, showing it should take about "
        f"{roughly(need.views):,} more views: {wait} at recent traffic."
    )
    if need.days > _TOO_LONG:
        interleaved = result.design.method == "interleave"
        advice += " Try rankers that differ more." if interleaved else " Interleaving two rankers needs fewer."
    return "there is no winner yet", advice


def _rankers(result: Result, title: str, verdict: str) -> Figure:
    interleaved, need = result.design.method == "interleave", result.verdict.need
    return Figure(
        name="experiment-rankers",
        title=f"{title}: {'interleaving' if interleaved else 'A/B test'}",
        lead=verdict,
        columns=[
            label("ranker"),
            Column("lists", "Lists"),
            Column("clicked", "Clicked"),
            Column("click_through", "Click-through", "rate", bar=True, interval=("low", "high")),
            Column("low", "From", "rate"),
            Column("high", "To", "rate"),
        ],
        rows=[
            {
                "site": result.site,
                "experiment": result.design.id,
                "ranker": arm.ranker,
                "lists": arm.lists,
                "clicked": arm.clicked,
                "click_through": min(arm.clicked / arm.lists, 1.0) if arm.lists else None,
                "low": arm.interval[0],
                "high": arm.interval[1],
                "winner": result.verdict.winner,
                "views_needed": need and need.views,
                "days_needed": need and need.days,
            }
            for arm in result.arms
        ],
        note=f"{counted(result.views, 'view')} from {day(result.start)} to {day(result.end)}. "
        "Click-through is here the share of lists with a click, with its 95% interval. "
        + ("Clicks on papers that the other ranker chose are left out. " if interleaved else "")
        + "Go by the verdict, not by whether intervals overlap.",
    )


def _pairs(result: Result) -> Figure:
    winning = (
        "A ranker wins a list when its papers get more of the clicks; papers on which both agree count for neither. "
        "The gap is in lists won, and is usually wider than the gap in click-through."
        if result.design.method == "interleave"
        else "Rankers have the same chance of each page view, and win it when their list is clicked."
    )
    score = [Column("wins", "Won"), Column("losses", "Lost")]
    columns = [label("leader", "Ranker"), label("other", "Against"), *score, label("gap", "Gap, and its range")]
    experiment = {"site": result.site, "experiment": result.design.id}
    rows = [experiment | _pair_row(pair) for pair in result.verdict.comparisons]
    note = f"{winning} The range holds the true gap with 95% confidence, at every look at once."
    return Figure("experiment-pairs", "Head to head", columns, rows, note=note)


def _pair_row(pair: Comparison) -> dict[str, object]:
    low, high = pair.interval
    ratio = pair.wins / pair.losses if pair.losses else None
    return {
        "leader": pair.leader,
        "other": pair.other,
        "wins": pair.wins,
        "losses": pair.losses,
        "ratio": ratio,
        "ratio_low": low,
        "ratio_high": None if isinf(high) else high,
        "decided": pair.decided and pair.decided.isoformat(),
        "gap": f"{change(ratio) if ratio is not None else 'Unknown'} ({change(low)} to {change(high)})",
    }
