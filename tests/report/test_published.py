import csv
from importlib.resources import files
from statistics import fmean

import pytest

from pytest_nurb.report.published import published_agents, published_efforts

TASKS = ["bit_block", "bundle_holder", "cable_clip", "leg_cup", "pole_rest", "valve_knob"]


def test_each_line_s_scores_give_the_mean_and_count_that_the_source_states():
    text = files("pytest_nurb.report").joinpath("published.csv").read_text()
    for line in csv.DictReader(text.splitlines()):
        scores = [float(score) for score in line["scores"].split()]
        assert len(scores) == int(line["trials"]), line
        # The source rounds both the scores and their mean to three places.
        assert fmean(scores) == pytest.approx(float(line["mean_score"]), abs=0.001), line


def test_every_agent_stands_once_with_all_six_tasks():
    agents = published_agents()
    assert len({agent.label for agent in agents}) == len(agents) == 34
    assert all([each.task for each in agent.tasks] == TASKS for agent in agents)
    assert sum(agent.trials for agent in agents) == 912


def test_versions_are_pooled_by_their_number_of_trials():
    clip = published_efforts("claude-opus-5")[0].on("cable_clip")
    assert sorted(clip.scores) == [0.745, 1, 1, 1]
    assert clip.pass_rate == 0.75
    assert clip.cost_usd == pytest.approx((1.08 + 3 * 0.99) / 4)
    assert clip.seconds == pytest.approx((288 + 3 * 259) / 4)


@pytest.mark.parametrize("name", ["opus", "Opus", "claude-opus-5", "anthropic/claude-opus-5"])
def test_a_model_is_found_under_the_names_that_people_type(name):
    found = [(agent.model, agent.effort) for agent in published_efforts(name)]
    assert found == [("claude-opus-5", each) for each in ("low", "medium", "high", "xhigh", "max")]


def test_another_model_of_the_family_is_not_taken_for_it():
    assert published_efforts("claude-opus-4-1") == []
