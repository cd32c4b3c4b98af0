"""Turn an experiment's daily counts into a verdict."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from itertools import combinations
from math import ceil, comb

from seealso.analytics.experiments.sequential import (
    ALPHA,
    SMALLEST_GAP,
    is_decided,
    likely_gap,
    ratio_interval,
    tosses_needed,
)

USUAL_CLICK_THROUGH = 0.002  # Stands in for a site's own until its first click.


@dataclass(frozen=True)
class Day:
    day: date
    views: int  # Of all rankers together.
    wins: Sequence[int]  # By ranker: its lists that were clicked or, when interleaved, lists where it got more clicks.


@dataclass(frozen=True)
class Comparison:
    leader: str
    other: str
    wins: int
    losses: int
    interval: tuple[float, float]  # For the ratio of the leader's wins to the other's.
    decided: date | None  # The day on which the leader was first shown to be better.

    @property
    def level(self) -> bool:
        return not self.decided and 1 / (1 + SMALLEST_GAP) < self.interval[0] <= self.interval[1] < 1 + SMALLEST_GAP


@dataclass(frozen=True)
class Need:
    gap: float
    views: int
    days: int  # At the traffic of the last four weeks.


@dataclass(frozen=True)
class Verdict:
    comparisons: list[Comparison]
    winner: str | None  # Better than every other ranker.
    need: Need | None  # None if there is a winner, or if the best are level.

    @property
    def decided(self) -> date | None:
        """When the winner beat the last of the others."""
        return max(
            (pair.decided for pair in self.comparisons if pair.decided and pair.leader == self.winner), default=None
        )


def judge(rankers: Sequence[str], days: Sequence[Day]) -> Verdict:
    """Compare every pair of rankers over `days`, in order. The pairs share the risk of a false verdict equally."""
    alpha = ALPHA / comb(len(rankers), 2)
    pairs = [_compare(rankers, pair, days, alpha) for pair in combinations(range(len(rankers)), 2)]
    beaten = {ranker: sum(pair.leader == ranker and bool(pair.decided) for pair in pairs) for ranker in rankers}
    best = max(rankers, key=lambda ranker: (beaten[ranker], sum(day.wins[rankers.index(ranker)] for day in days)))
    if beaten[best] == len(rankers) - 1:
        return Verdict(pairs, best, None)
    still_open = [pair for pair in pairs if best in (pair.leader, pair.other) and not (pair.decided or pair.level)]
    needs = [_need(pair, days, len(rankers), alpha) for pair in still_open]
    return Verdict(pairs, None, max(needs, key=lambda need: need.views, default=None))


def _compare(rankers: Sequence[str], pair: tuple[int, int], days: Sequence[Day], alpha: float) -> Comparison:
    first, second = pair
    wins = losses = 0
    decided = None
    first_leads = True
    for day in days:
        wins += day.wins[first]
        losses += day.wins[second]
        if not decided:
            first_leads = wins >= losses
            decided = day.day if is_decided(wins, losses, alpha) else None
    if not first_leads:
        first, second, wins, losses = second, first, losses, wins
    return Comparison(rankers[first], rankers[second], wins, losses, ratio_interval(wins, losses, alpha), decided)


def _need(pair: Comparison, days: Sequence[Day], rankers: int, alpha: float) -> Need:
    gap = likely_gap(pair.wins, pair.losses)
    views, tosses = sum(day.views for day in days), pair.wins + pair.losses
    # One click's worth of the usual rate steadies the estimate while clicks are few.
    views_a_toss = (views + rankers / 2 / USUAL_CLICK_THROUGH) / (tosses + 1)
    more = ceil(tosses_needed(pair.wins, pair.losses, gap, alpha) * views_a_toss)
    recent = [day for day in days if (days[-1].day - day.day).days < 28]
    pace = max(sum(day.views for day in recent), 1) / ((recent[-1].day - recent[0].day).days + 1)
    return Need(gap, more, ceil(more / pace))
