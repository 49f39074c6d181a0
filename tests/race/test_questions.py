"""A race's decisions, on simulated agents."""

from itertools import product

import numpy as np
import pytest

from pytest_nurb.race.best import Best
from pytest_nurb.race.cheapest import Cheapest
from pytest_nurb.race.evidence import VALUES, Bets
from pytest_nurb.race.question import WRONG, Played
from pytest_nurb.race.wealth import Wealth
from pytest_nurb.report.published import published_agents
from tests.support.races import SIX_TASKS, Simulated, race

alike = Simulated.alike_on_all_tasks
PERFECT = alike([1.0])


def best(field, seed=0, margin=0.05):
    return race(Best(len(field), SIX_TASKS, margin), field, np.random.default_rng(seed))


def cheapest(field, bar, seed=0):
    return race(Cheapest(len(field), SIX_TASKS, 0.05, bar), field, np.random.default_rng(seed))


def statuses(question):
    return [question.status(agent) for agent in range(question.agents)]


def test_no_bet_is_expected_to_win_at_the_level_whatever_the_forecast_and_the_tasks_shares():
    dice = np.random.default_rng(1)
    bets_placed = 0
    for _ in range(300):
        counts = dice.integers(1, 3, size=3)
        forecast = dice.dirichlet(np.full(len(VALUES), 0.05), size=3)
        means = dice.uniform(0.05, 1.6, size=3)
        weights = 3 * dice.dirichlet(np.ones(3)) if dice.random() < 0.7 else np.ones(3)
        bets = Bets.best(forecast, counts, weights, level=(means * weights).mean())
        bets_placed += bets.stakes.any()
        # Every way that a round can go, if each value is 0 or 2.
        rounds = np.array(list(product([0.0, 2.0], repeat=counts.sum())))
        wins = np.repeat(means / 2, counts)
        chances = np.where(rounds > 0, wins, 1 - wins).prod(1)
        assert chances @ np.exp(bets.gain(rounds)) <= 1 + 1e-12
    assert bets_placed > 100


def test_what_one_agent_has_won_never_moves_to_another():
    dice = np.random.default_rng(2)
    for _ in range(50):
        wealth = Wealth(5)
        for _ in range(10):
            gains = -dice.exponential(0.3, (5, 5))
            gains[0] = dice.normal(0.5, 1, 5)
            wealth.settle(np.full(5, True), gains, gains)
            wealth.back(dice.integers(5))
            assert np.exp(-wealth.lacking[1:4, 4]).max() <= WRONG


def test_a_perfect_agent_is_proven_alone_and_not_before_a_failure_could_have_shown():
    question = best([alike([1.0], price=10), PERFECT, alike([1.0], price=5)])
    assert statuses(question) == ["no better", "pick", "no better"]
    assert question.sessions[[0, 2]].tolist() == [6, 6]
    # An agent that scores 0 one time in 20 passes 58 in a row more often than 5% of the time.
    assert 59 <= question.sessions[1] <= 78


def test_an_agent_that_is_far_behind_stops_running_while_the_others_go_on():
    question = best([alike([0.0, 0.1]), alike([0.6, 1.0]), alike([0.55, 0.95])])
    assert question.sessions[0] < question.sessions[1:].min() / 2
    assert question.pick != 0


def test_an_agent_that_is_proven_behind_is_called_so():
    question = Best(2, SIX_TASKS, 0.05)
    scores = np.repeat([[1.0], [0.0]], 24, axis=1)
    question.add(Played(np.full(6, 4), scores, scores))
    question.add(Played(np.full(6, 4), scores, scores))
    assert statuses(question) == ["pick", "behind"]


def test_the_task_that_separates_gets_more_sessions_and_no_more_weight():
    strong, weak = (Simulated([[0.8]] * 5 + [last], [1.0] * 6) for last in ([1.0], [0.0]))
    question = best([strong, weak])
    counts = sum(played.counts for played in question.played)
    assert counts[5] > counts[:5].max()
    assert question.scores == pytest.approx([strong.score, weak.score])


def test_one_task_is_enough():
    field = [Simulated([[score]], [1.0]) for score in (0.5, 0.9)]
    assert race(Best(2, SIX_TASKS[:1], 0.05), field, np.random.default_rng(0)).pick == 1


def test_the_cheapest_that_reaches_the_bar_is_picked_and_dearer_ones_run_once():
    question = cheapest([alike([0.5, 0.7], 0.1), alike([0.9, 1.0], 1), alike([1.0], 10)], 0.9)
    assert statuses(question) == ["too weak", "pick", "no cheaper"]
    assert question.sessions[2] == 6


def test_none_may_be_good_enough():
    question = cheapest([alike([0.5]), alike([0.0, 1.0])], 0.9)
    assert (question.pick, statuses(question)) == (None, ["too weak"] * 2)


@pytest.mark.parametrize("prices", [(0, 0), (0, 1), (1, 1)])
def test_prices_that_tie_or_are_zero_end_the_race(prices):
    assert cheapest([alike([1.0], price) for price in prices], 1.0).pick in (0, 1)


@pytest.mark.slow
def test_published_fields_are_picked_rightly_in_few_sessions():
    agents = list(map(Simulated.published, published_agents()))
    sessions = []
    for seed in range(25):
        field = [agents[n] for n in np.random.default_rng(seed).choice(len(agents), 6, False)]
        question = best(field, seed)
        assert field[question.pick].score >= max(agent.score for agent in field) - 0.05
        sessions.append(question.sessions.sum())
    assert np.mean(sessions) < 160


@pytest.mark.thorough
def test_cheap_agents_with_rare_failures_just_past_the_margin_seldom_win():
    field = [alike([1.0], price=10), *[alike([0.0] * 3 + [1.0] * 11)] * 5]
    wrong = sum(best(field, seed, margin=0.2).pick != 0 for seed in range(600))
    assert 0 < wrong <= 600 * WRONG
