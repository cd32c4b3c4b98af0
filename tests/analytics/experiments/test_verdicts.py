from datetime import date, timedelta
from random import Random

import msgspec
import numpy as np
import polars as pl
import pytest
from pytest import approx

from seealso.analytics.experiments.results import experiment_results
from seealso.analytics.experiments.team_draft import team_draft
from seealso.analytics.experiments.verdicts import Day, judge
from seealso.analytics.totals import Totals, fold_events
from seealso.readings.service.frame import events_frame
from seealso.settings.experiment import ExperimentSettings
from tests.support.events import click, view
from tests.support.trials import CLICK_THROUGH, trial, win_chances

START = date(2026, 3, 2)


def days(*wins, views=1000):
    return [Day(START + timedelta(number), views, won) for number, won in enumerate(wins)]


def results(folder, log):
    types = pl.DataFrame({"key": ["a"], "type": ["paper"]})
    return experiment_results(Totals(fold_events(folder, events_frame(log), types, ["north"])))


@pytest.mark.parametrize("method", ["ab", "interleave"])
def test_equal_rankers_get_a_winner_at_most_5_percent_of_the_time_in_a_year_of_daily_looks(method):
    numbers = np.random.default_rng(0)
    chances = win_chances("chooses", lift=0, pages=20_000)[method]
    assert np.mean([trial(chances, 5000, 365, numbers)[0] is not None for _ in range(500)]) <= 0.05


def test_so_do_four_equal_rankers():
    numbers = np.random.default_rng(0)
    assert np.mean([trial([CLICK_THROUGH / 4] * 4, 20_000, 100, numbers)[0] is not None for _ in range(200)]) <= 0.05


def test_both_methods_find_the_better_ranker_and_interleaving_does_so_sooner():
    numbers, spent = np.random.default_rng(0), {}
    for method, chances in win_chances("glances", lift=0.5).items():
        winners, views = zip(*(trial(chances, 2000, 365, numbers) for _ in range(60)), strict=True)
        assert set(winners) == {0}
        spent[method] = np.median(views)
    assert spent["interleave"] < spent["ab"] / 1.5


def test_a_verdict_keeps_its_date_and_is_not_taken_back():
    verdict = judge(["x", "y"], days([5, 10], [10, 60], [70, 0]))
    assert (verdict.winner, verdict.need, verdict.comparisons[0].decided) == ("y", None, START + timedelta(1))


def test_a_winner_must_beat_every_other_ranker():
    verdict = judge(["x", "y", "z"], days([100, 95, 10]))
    assert verdict.winner is None
    assert [bool(pair.decided) for pair in verdict.comparisons] == [False, True, True]
    assert verdict.need.views > 0
    assert judge(["x", "y", "z"], days([200, 95, 90])).winner == "x"


def test_rankers_that_are_shown_to_be_close_need_no_more_traffic():
    verdict = judge(["x", "y"], days([5010, 4990]))
    assert (verdict.winner, verdict.need, verdict.comparisons[0].level) == (None, None, True)


def test_the_traffic_asked_for_is_enough_four_times_in_five():
    need = judge(["x", "y"], days(*[[1, 1]] * 30)).need
    assert need.days == approx(need.views / 1000, abs=1)
    share = (1 + need.gap) / (2 + need.gap)
    later = np.random.default_rng(0).multinomial(need.views, [0.002 * share, 0.002 * (1 - share), 0.998], 400)
    found = [judge(["x", "y"], days([30, 30], list(won[:2]))).winner == "x" for won in later]
    assert np.mean(found) == approx(0.8, abs=0.06)


def test_an_experiment_with_no_clicks_yet_still_says_what_it_needs():
    assert 100_000 < judge(["x", "y"], days([0, 0], views=10)).need.views < 1_000_000


def test_an_ab_test_counts_each_page_view_once_and_sampling_does_not_sway_it(tmp_path):
    def arm(ranker, **fields):
        return view("2026-03-02 09:00", experiment="spring/ab/blend+terms", ranker=ranker, **{"shown": "a b"} | fields)

    twice, sampled, unrecorded, crawler = (
        arm("blend"),
        arm("terms", weight=20),
        arm("terms"),
        arm("blend", crawler=True),
    )
    log = [twice, click(twice, "a"), click(twice, "b"), arm("blend", weight=20), arm("blend", shown="")]
    log += [sampled, click(sampled, "a"), click(unrecorded, "b"), crawler, click(crawler, "a")]
    (result,) = results(tmp_path, [*log, view("2026-03-02 09:00", shown="a")])
    assert (result.site, result.design.name, result.start, result.views) == ("north", "spring", START, 42)
    assert [(arm.ranker, arm.lists, arm.clicked) for arm in result.arms] == [("blend", 21, 1), ("terms", 20, 2)]
    assert [(pair.leader, pair.wins, pair.losses) for pair in result.verdict.comparisons] == [("terms", 2, 1)]


def test_an_interleaved_list_is_won_by_the_ranker_with_more_of_its_clicks(tmp_path):
    log = []
    for clicked in ("a", "b", "bc", "bcd", "c", "ac", "ce", ""):
        seen = view("2026-03-02 23:59:55", shown="a b c d e", teams="-0101", experiment="s/interleave/blend+terms")
        log += [seen, *(click(seen, key, seconds=4 * number) for number, key in enumerate(clicked))]
    (result,) = results(tmp_path, log)
    assert [(arm.ranker, arm.lists, arm.clicked) for arm in result.arms] == [("blend", 8, 5), ("terms", 8, 6)]
    assert [(pair.leader, pair.wins, pair.losses) for pair in result.verdict.comparisons] == [("terms", 3, 2)]


def test_changing_the_rankers_starts_a_new_experiment(tmp_path):
    designs = [
        ExperimentSettings(name="spring", method="ab", rankers=("blend", other)) for other in ("terms", "authors")
    ]
    log = [view(f"2026-03-0{2 + number} 09:00", experiment=design.id) for number, design in enumerate(designs)]
    assert [result.design for result in results(tmp_path, log)] == designs[::-1]


def test_team_draft_credits_nobody_for_a_shared_pick_or_a_lone_tail():
    drafts = {("".join(shown), teams) for shown, teams in (team_draft("abx", "acxde", 6, Random(n)) for n in range(40))}
    assert drafts == {("abcxde", "-01---"), ("acbxde", "-10---")}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"rankers": ["blend"]}, "two rankers"),
        ({"rankers": ["blend", "terms", "authors"]}, 'method = "ab"'),
        ({"rankers": ["blend"], "method": "ab"}, "2 to 5"),
        ({"rankers": ["blend", "blend"]}, "twice"),
        ({"rankers": ["blend", "magic"]}, "not a ranker"),
        ({"name": "a/b"}, "letters, digits"),
    ],
)
def test_a_design_that_cannot_be_judged_is_refused(settings, message):
    with pytest.raises(msgspec.ValidationError, match=message):
        msgspec.convert({"name": "spring", "rankers": ["blend", "terms"]} | settings, ExperimentSettings)
