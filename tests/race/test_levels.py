"""A race's decisions on a task with levels, on simulated agents."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.race.best import Best
from pytest_nurb.race.cheapest import Cheapest
from pytest_nurb.race.question import WRONG
from pytest_nurb.race.record import StoredRound
from pytest_nurb.report.task_level import TaskLevel
from tests.support.races import FIVE_LEVELS, Simulated, play, race

at_levels = Simulated.at_levels


def best(field, seed=0, tasks=FIVE_LEVELS, margin=0.05):
    return race(Best(len(field), tasks, margin), field, np.random.default_rng(seed))


def test_the_sessions_go_to_the_levels_at_which_agents_differ():
    question = best([at_levels([1, 1, 0.8, 0.3, 0]), at_levels([1, 1, 0.6, 0.3, 0])])
    spent = question.seen.sum(0)
    assert spent[2:4].min() > 2 * spent[[0, 1, 4]].max()
    later = question.played[-1].runs
    assert (later.sum(0).tolist(), later[question.pick].tolist()) == (
        [1, 1, 2, 2, 1],
        [1] * 4 + [0],
    )


def test_a_task_counts_once_however_many_levels_it_has():
    good_at_levels, good_at_the_task = (
        Simulated([[at_level]] * 5 + [[plain]], [1.0] * 6)
        for at_level, plain in ((1, 0.2), (0.6, 1))
    )
    question = best([good_at_levels, good_at_the_task], tasks=[*FIVE_LEVELS, TaskLevel("plain")])
    assert (question.pick, question.scores.tolist()) == (1, pytest.approx([0.6, 0.8]))


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from([0, 1]), min_size=5, max_size=5), min_size=2, max_size=3))
def test_whatever_is_left_out_it_ends_rightly_and_serves_the_other_question(rates):
    field, dice = [at_levels(each) for each in rates], np.random.default_rng(0)
    question, other = (
        Best(len(field), FIVE_LEVELS, 0.1),
        Cheapest(len(field), FIVE_LEVELS, 0.1, 0.5),
    )
    while not question.settled:
        assert question.sessions.sum() < 1000
        play(question, field, question.next_round(), dice)
        other.add(question.played[-1])
    assert field[question.pick].score == max(agent.score for agent in field)
    pick = race(other, field, dice).pick
    assert all(each.score < 0.5 for each in field) if pick is None else field[pick].score >= 0.4


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("better", "worse"),
    [([1] * 5, [0.47, 0.48, 1, 1, 1]), ([1, 1, 0, 0.53, 0.52], [1, 1, 0, 0, 0])],
)
def test_a_level_that_looked_like_a_tie_seldom_hides_the_winner(better, worse):
    field = [at_levels(better, price=10), at_levels(worse)]
    assert sum(best(field, seed, margin=0.2).pick != 0 for seed in range(400)) <= 400 * WRONG


def test_a_stored_round_gives_each_agent_its_own_trials_in_the_order_of_the_levels():
    instances = {"pegs-level10": 1, "pegs-level2": 2, "clip": 1}
    left = {"b": ["pegs-level2"]}
    planned = StoredRound(agents=["a", "b"], instances=instances, seeds=[7, 8], leaves_out=left)
    assert [(key.level, key.seed) for key in planned.keys("a")] == [
        (None, 7),
        (2, 7),
        (2, 8),
        (10, 7),
    ]
    assert [key.level for key in planned.keys("b")] == [None, 10]
    assert (planned.extra_seeds("a"), planned.extra_seeds("b")) == ([8], [7, 8])
