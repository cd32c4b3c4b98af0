"""A test of a coin that may be looked at after every toss: Robbins's beta-binomial mixture (1970).

Both kinds of experiment come down to it. The widget gives two rankers the same chance of each page view, or of each
place in a list. So if they are equally good, a list that was clicked is as likely to count for one as for the other,
whatever the click-through, the traffic or the share of views that is recorded.
"""

from bisect import bisect_left
from math import ceil, lgamma, log, sqrt

from scipy.optimize import brentq

ALPHA = 0.05
PRIOR = 20  # Beta(20, 20) expects gaps of 10% to 100%. It affects how soon a verdict comes, never its validity.
SMALLEST_GAP = 0.1  # Rankers that are shown to be closer than this count as level.

_FOUR_IN_FIVE = 0.8416  # The normal quantile for a power of 80%.
_EDGE = 1e-12


def log_bayes_factor(wins: float, losses: float, share: float = 0.5) -> float:
    """The log Bayes factor against `share` of wins. If that is true, it ever passes -log(alpha) with chance alpha."""
    mixture = _log_beta(PRIOR + wins, PRIOR + losses) - _log_beta(PRIOR, PRIOR)
    return mixture - wins * log(share) - losses * log(1 - share)


def is_decided(wins: float, losses: float, alpha: float = ALPHA) -> bool:
    return log_bayes_factor(wins, losses) >= -log(alpha)


def ratio_interval(wins: int, losses: int, alpha: float = ALPHA) -> tuple[float, float]:
    """The ratios of wins to losses that the test has not ruled out. It holds at all looks at once."""

    def excess(share: float) -> float:
        return log_bayes_factor(wins, losses, share) + log(alpha)

    seen = min(max(wins / max(wins + losses, 1), _EDGE), 1 - _EDGE)
    low = brentq(excess, _EDGE, seen) if wins else 0.0
    high = brentq(excess, seen, 1 - _EDGE) if losses else 1.0
    return low / (1 - low), high / (1 - high) if losses else float("inf")


def likely_gap(wins: int, losses: int) -> float:
    """The gap to plan for: the prior's while clicks are few, tending to the one seen, and at least the smallest."""
    total = wins + losses + 2 * PRIOR
    mean = (wins + PRIOR) / total
    lead = sqrt((mean - 0.5) ** 2 + mean * (1 - mean) / (total + 1))
    return max((0.5 + lead) / (0.5 - lead) - 1, SMALLEST_GAP)


def tosses_needed(wins: int, losses: int, gap: float, alpha: float = ALPHA) -> int:
    """How many more tosses give a verdict four times in five, if the leader truly wins `1 + gap` times as often."""
    share = (1 + gap) / (2 + gap)

    def enough(more: int) -> bool:
        won = max(more * share - _FOUR_IN_FIVE * sqrt(more * share * (1 - share)), 0)
        ahead, behind = max(wins, losses) + won, min(wins, losses) + more - won
        return ahead > behind and is_decided(ahead, behind, alpha)

    return bisect_left(range(ceil(1000 / (share - 0.5) ** 2)), True, key=enough)


def _log_beta(a: float, b: float) -> float:
    return lgamma(a) + lgamma(b) - lgamma(a + b)
