"""Simulated experiments at 0.2% click-through, judged after every day by the product's own code.

A page has 30 candidates of varied appeal. Each ranker sees their appeal through noise, some of it common to both, and
shows its top five. Attention falls as 1 / position. There are two kinds of reader:

- one who `glances` clicks each card by its own appeal, whatever stands beside it;
- one who `chooses` wants one more paper, weighs the cards against each other, and about half the time takes none.
"""

from datetime import date, timedelta
from random import Random

import numpy as np
from scipy.optimize import brentq

from seealso.analytics.experiments.team_draft import team_draft
from seealso.analytics.experiments.verdicts import Day, judge

CLICK_THROUGH = 0.002
ATTENTION = 1 / np.arange(1, 6)


def win_chances(reader, lift, pages=4000):
    """For each method, the chance that a view is a win for each ranker, if the first gets `lift` more clicks."""
    numbers, random = np.random.default_rng(0), Random(0)
    quality, common, ours, theirs = numbers.normal(size=(4, pages, 30))

    def top_five(noise):
        return np.argsort(-quality - 0.7 * common - noise)[:, :5]

    def pull(shown):
        return np.exp(np.take_along_axis(quality, shown, axis=1)) * ATTENTION

    first = top_five(0.3 * ours)
    leaving = np.median(pull(first).sum(axis=1))

    def clicks(shown):
        return pull(shown) / (leaving + pull(shown).sum(axis=1, keepdims=True) if reader == "chooses" else 1)

    noise = brentq(lambda own: clicks(first).sum() / clicks(top_five(own * theirs)).sum() - 1 - lift, 0, 9, xtol=1e-3)
    second = top_five(noise * theirs)
    drafts = [team_draft(*lists, 5, random) for lists in zip(first.tolist(), second.tolist(), strict=True)]
    merged, teams = clicks(np.array([shown for shown, _ in drafts])), np.array([list(teams) for _, teams in drafts])
    scale = CLICK_THROUGH / clicks(second).sum()
    return {
        "ab": [clicks(shown).sum() * scale / 2 for shown in (first, second)],
        "interleave": [merged[teams == team].sum() * scale for team in "01"],
    }


def trial(chances, views_a_day, days, numbers):
    """The index of the ranker that was ever named the winner, or None, and after how many views."""
    wins = numbers.multinomial(views_a_day, [*chances, 1 - sum(chances)], size=days)[:, :-1].tolist()
    start = date(2026, 1, 1)
    verdict = judge(range(len(chances)), [Day(start + timedelta(n), views_a_day, won) for n, won in enumerate(wins)])
    if verdict.winner is None:
        return None, views_a_day * days
    return verdict.winner, views_a_day * ((verdict.decided - start).days + 1)
