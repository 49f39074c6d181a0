from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks import calibration, coverage
from benchmarks.calibration import cells, like, made_up, rate
from pytest_nurb.report import figures, permutation
from pytest_nurb.report.difference import MARGIN, Difference
from pytest_nurb.report.intervals import Estimate, score_interval
from pytest_nurb.report.permutation import Group, lead_beyond_chance
from pytest_nurb.report.power import STRONG_PASSES, detectable_gap, what_it_can_detect
from pytest_nurb.report.published import published_agents
from pytest_nurb.report.task_level import TaskLevel


@pytest.mark.parametrize(("passed", "n"), [(0, 1), (1, 1), (0, 9), (9, 9), (3, 9), (97, 100)])
def test_on_passes_and_fails_the_interval_is_clopper_and_pearsons(passed, n):
    exact = stats.binomtest(passed, n).proportion_ci()
    found = score_interval({(TaskLevel("task"), seed): float(seed < passed) for seed in range(n)})
    assert found == pytest.approx((passed / n, exact.low, exact.high))


scores = st.dictionaries(
    st.tuples(
        st.sampled_from([TaskLevel("a"), TaskLevel("b"), TaskLevel("c", 1), TaskLevel("c", 2)]),
        st.integers(0, 5),
    ),
    st.lists(st.sampled_from([0, 0.0001, 0.3, 0.7, 0.9999, 1]), min_size=1, max_size=4),
    min_size=1,
)


@pytest.mark.slow
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(scores, scores)
def test_an_interval_holds_its_mean_and_is_never_a_point(a, b):
    mean, low, high = score_interval({cell: trials[0] for cell, trials in a.items()})
    assert 0 <= low <= mean <= high <= 1
    assert high - low > 0.05
    mean, low, high = Difference.of(a, a | b).estimate
    assert -1 <= low <= mean <= high <= 1
    assert Difference.of(a | b, a).estimate == pytest.approx((-mean, -high, -low), abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("measure", [coverage.of_score, coverage.of_difference])
def test_intervals_cover_at_their_rate_and_not_by_being_wide(measure):
    agents = ("tasks and instances differ", "1 instance in 10 always scores 0")
    few = [measure(agent, shape, 300) for agent in agents for shape in [(1, 1, 1), (6, 3, 3)]]
    # The second agent's mean is all but the baseline's, where only the test's own rate holds.
    assert min(each.share for each in few) >= (0.95 if measure is coverage.of_score else 0.92)
    many = measure("a seed is hard for every task", (2, 60, 1), 400)
    assert 0.93 <= many.share <= 0.99


@pytest.mark.slow
@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(scores, scores, st.integers(1, 30))
def test_no_interval_contradicts_a_verdict(a, changes, copies):
    a, b = (
        {
            (task, seed + 6 * n): trials
            for (task, seed), trials in side.items()
            for n in range(copies)
        }
        for side in (
            a,
            {cell: t for cell, t in (a | changes).items() if cell[0] in {k for k, _ in a}},
        )
    )
    found = Difference.of(a, b)
    verdict = found.verdict(MARGIN)
    low, high = map(float, figures.span(found.estimate).split(" to "))
    assert (low > 0, high < 0) == (verdict == "better", verdict == "worse")
    assert (-MARGIN <= low <= 0 <= high <= MARGIN) == (verdict == "same")
    x, y = found.sample_a.estimate, found.sample_b.estimate
    assert y.low <= x.high or verdict == "better"
    assert x.low <= y.high or verdict == "worse"


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        (0.00002, 0.3, "+0.00002 to +0.300"),
        (-0.3, -0.0004, "-0.300 to -0.0004"),
        (-0.05004, 0.05, "-0.051 to +0.050"),
    ],
)
def test_rounding_moves_no_end_across_0_or_the_margin(low, high, shown):
    assert figures.span(Estimate((low + high) / 2, low, high)) == shown


@pytest.mark.slow
def test_with_a_trial_a_seed_the_verdict_is_that_of_scipys_exact_test():
    random, found = np.random.default_rng(0), []
    for _ in range(40):
        a, b = (made_up(passes)(random, (2, 1)) for passes in (0.3, 0.8))
        gaps = (b - a).ravel()
        exact = stats.permutation_test((gaps,), np.mean, permutation_type="samples")
        found.append(Difference.of(cells(a), cells(b)).sign != 0)
        assert found[-1] == (exact.pvalue <= 0.05)
    assert 5 < sum(found) < 35


@pytest.mark.slow
def test_uneven_groups_get_the_answer_of_trying_every_arrangement():
    random, found = np.random.default_rng(1), []
    for _ in range(60):
        groups = [
            Group(weight, *(random.choice(pool, random.integers(1, 5)).tolist() for pool in pools))
            for weight in (0.5, 0.3, 0.2)
            for pools in [([0, 0.31, 0.57, 1], [0.83, 1, 1])]
        ]
        leads = []
        for weight, behind, ahead in groups:
            every = [*behind, *ahead]
            sums = np.array([sum(each) for each in combinations(every, len(behind))])
            leads.append(weight * ((sum(every) - sums) / len(ahead) - sums / len(behind)))
        totals = np.array([sum(each) for each in product(*leads)])
        chance = np.mean(totals >= totals[0] - 1e-9)
        found.append(lead_beyond_chance(groups) > 0)
        assert found[-1] == (chance <= 0.0235) or chance == pytest.approx(0.0235, abs=0.002)
    assert 10 < sum(found) < 50


def test_the_normal_curve_takes_over_without_a_jump(monkeypatch):
    random = np.random.default_rng(2)
    a, b = (made_up(passes)(random, (110,)).ravel() for passes in (0.5, 0.6))
    groups = [Group(1 / len(a), [x], [y]) for x, y in zip(a, b, strict=True)]
    approximate = lead_beyond_chance(groups)
    monkeypatch.setattr(permutation, "_MOST_WORK", 10**6)
    exact = lead_beyond_chance(groups)
    assert approximate != exact
    assert approximate == pytest.approx(exact, abs=0.002)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("weak", "seeds", "least"), [(0.5, 3, 0.63), (0.5, 5, 0.86), (0.7, 10, 0.68)]
)
def test_it_finds_gaps_as_often_as_an_exact_test(weak, seeds, least):
    assert rate([(made_up(weak), made_up(0.9))], (seeds, 1), 1000, ["better"]) >= least


@pytest.mark.slow
@pytest.mark.parametrize("shape", [(3, 1), (1, 3), (2, 3)])
def test_agents_that_are_alike_raise_few_false_alarms(shape):
    alike = [(like(agent), like(agent)) for agent in published_agents()[::3]]
    assert rate([*alike, (made_up(0.5, (0, 0)),) * 2, (made_up(0.7),) * 2], shape, 700) <= 0.05


def test_the_unlike_pairs_of_the_calibration_have_equal_means():
    random = np.random.default_rng(0)
    for a, b in list(calibration.unlike_with_equal_means())[::97]:
        assert a(random, (5000,)).mean() == pytest.approx(b(random, (5000,)).mean(), abs=0.01)


@pytest.mark.parametrize(
    ("seeds", "trials", "verdict"),
    [(3, 1, "unsettled"), (4, 10, "unsettled"), (11, 1, "unsettled"), (12, 1, "same")],
)
def test_ties_are_the_same_only_once_rare_failures_are_ruled_out(seeds, trials, verdict):
    perfect = cells(np.ones((6, seeds, trials)))
    assert Difference.of(perfect, perfect).verdict(MARGIN) == verdict


@pytest.mark.parametrize(
    ("loss", "seeds", "verdict"),
    [(0.005, 10, "unsettled"), (0.005, 300, "worse"), (0.02, 1, "worse")],
)
def test_a_tiny_gap_is_real_only_once_rare_failures_are_ruled_out(loss, seeds, verdict):
    perfect = np.ones((6, seeds, 1))
    assert Difference.of(cells(perfect), cells(perfect - loss)).verdict(MARGIN) == verdict


def test_three_seeds_give_a_perfect_model_a_far_narrower_interval_than_one():
    found = [Difference.of(*[cells(np.ones((6, *s)))] * 2).sample_a for s in ((1, 3), (3, 1))]
    assert [round(each.estimate.low, 2) for each in found] == [0.54, 0.81]


def test_a_gap_that_tasks_mask_is_found_once_the_scores_own_intervals_part():
    a, b = (cells(np.array(each).reshape(2, 1, 1).repeat(200, 1)) for each in ([1, 0], [0.1, 1]))
    assert Difference.of(a, b).verdict(MARGIN) == "better"


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [2, 3, 10])
def test_the_gap_that_is_called_detectable_is_found_four_times_in_five(seeds):
    pair = made_up(detectable_gap(6 * seeds).passes), made_up(STRONG_PASSES)
    assert 0.75 <= rate([pair], (seeds, 1), 400) <= 0.9


def test_more_sessions_detect_smaller_gaps_and_a_few_detect_none():
    assert [detectable_gap(sessions) for sessions in (0, 1, 5)] == [None] * 3
    gaps = [detectable_gap(sessions).gap for sessions in (12, 18, 60, 600, 10**9)]
    assert gaps == sorted(set(gaps), reverse=True)
    assert "0.18 or more" in what_it_can_detect(18)
