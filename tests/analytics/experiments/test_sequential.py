from math import exp, inf

import numpy as np
import pytest
from pytest import approx
from scipy.stats import betabinom, binom, binomtest

from seealso.analytics.experiments.rates import rate_interval
from seealso.analytics.experiments.sequential import (
    PRIOR,
    is_decided,
    likely_gap,
    log_bayes_factor,
    ratio_interval,
    tosses_needed,
)


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (1, 0), (30, 10), (480, 520)])
def test_evidence_is_the_ratio_of_two_distributions(wins, losses):
    tosses = wins + losses
    expected = betabinom.pmf(wins, tosses, PRIOR, PRIOR) / binom.pmf(wins, tosses, 0.5)
    assert exp(log_bayes_factor(wins, losses)) == approx(expected)


def test_the_exact_chance_of_a_false_verdict_is_under_5_percent_with_a_look_at_every_toss():
    undecided = np.ones(1)
    for tosses in range(1, 601):
        undecided = np.convolve(undecided, [0.5, 0.5])
        undecided[[is_decided(wins, tosses - wins) for wins in range(tosses + 1)]] = 0
    assert 0.01 < 1 - undecided.sum() < 0.05


@pytest.mark.parametrize(("wins", "losses"), [(60, 40), (130, 70), (70, 130), (30, 0), (5400, 5000)])
def test_the_interval_leaves_out_equality_just_when_there_is_a_verdict(wins, losses):
    low, high = ratio_interval(wins, losses)
    assert low < wins / (losses or 1e-9) < high
    assert is_decided(wins, losses) == (not low < 1 < high)


def test_with_no_clicks_anything_is_possible():
    assert ratio_interval(0, 0) == (0, inf)


def test_the_gap_to_plan_for_tends_to_the_one_seen():
    assert 0.3 < likely_gap(0, 0) < 0.4
    assert likely_gap(13_000, 10_000) == approx(0.3, abs=0.01)
    assert likely_gap(10_000, 10_000) == 0.1


@pytest.mark.parametrize(("wins", "losses"), [(0, 0), (55, 45), (45, 55)])
def test_the_tosses_said_to_be_needed_give_a_verdict_four_times_in_five(wins, losses):
    more = tosses_needed(wins, losses, gap=0.5)
    won = np.arange(more + 1)
    decided = [is_decided(max(wins, losses) + count, min(wins, losses) + more - count) for count in won]
    assert binom.pmf(won, more, 0.6)[decided].sum() == approx(0.8, abs=0.03)


@pytest.mark.parametrize(("clicked", "lists"), [(0, 50), (3, 1000), (20, 20)])
def test_a_rates_interval_is_wilsons(clicked, lists):
    assert rate_interval(clicked, lists) == approx(binomtest(clicked, lists).proportion_ci(method="wilson"), abs=1e-6)


def test_a_rates_interval_still_covers_when_one_view_in_a_hundred_is_recorded():
    numbers = np.random.default_rng(0)
    clicks, recorded = numbers.binomial(20_000, 0.02, 1000), numbers.binomial(20_000, 0.01, 1000)

    def coverage(weight):
        intervals = [
            rate_interval(c, 100 * r, r * weight * (weight - 1)) for c, r in zip(clicks, recorded, strict=True)
        ]
        return np.mean([low <= 0.02 <= high for low, high in intervals])

    assert coverage(100) > 0.93
    assert coverage(1) < 0.8
