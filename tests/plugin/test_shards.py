"""`--shard`: every trial runs on exactly one machine."""

import json
import random
from collections import Counter
from itertools import product

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.plugin.settings import _shard
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.shards import Shard
from tests.support.runs import run
from tests.support.stand_in import StandIn, finishes


def keys_of(*choices):
    return [Key(*each) for each in product(*choices)]


def shares(keys, count):
    return [Shard(index + 1, count).share(keys) for index in range(count)]


def test_shards_are_an_even_partition_that_more_trials_leave_alone():
    dice = random.Random(1)
    for _ in range(300):
        tasks, seeds = "abcdefg"[: dice.randint(1, 7)], dice.sample(range(99), dice.randint(1, 4))
        count, rounds = dice.randint(1, 12), dice.randint(1, 5)
        levels = dice.choice([[None], [1], [1, 2, 5]])
        keys = keys_of(tasks, seeds, range(1, rounds + 1), levels)
        dealt = shares(keys, count)
        assert sorted(key for share in dealt for key in share) == sorted(keys)
        assert max(map(len, dealt)) - min(map(len, dealt)) <= 1
        assert shares(dice.sample(keys, len(keys)), count) == dealt
        more = shares([*keys, *keys_of(tasks, seeds, [rounds + 1], levels)], count)
        assert all(before <= after for before, after in zip(dealt, more, strict=True))


@pytest.mark.parametrize("count", [2, 3, 4, 6])
def test_every_shard_gets_the_same_mix_of_tasks(count):
    for share in shares(keys_of("abcdef", [13], range(1, count + 1)), count):
        assert Counter(key.task for key in share) == Counter("abcdef")


@pytest.mark.parametrize("count", [2, 3, 5])
def test_every_shard_gets_the_same_mix_of_levels(count):
    for share in shares(keys_of("a", range(count), [1], range(1, 6)), count):
        assert sorted(key.level for key in share) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("text", ["", "1", "0/2", "3/2", "1/0", "-1/2", "1/2/3", "a/b", "1.0/2"])
def test_a_bad_shard_is_refused(text):
    with pytest.raises(BadInput, match="I from 1 to N"):
        _shard(text)


@pytest.mark.slow
def test_shards_divide_what_k_selects_and_each_has_its_own_budget(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    options = ["--task", "leg_cup", "--trials", "3", "-k", "leg_cup", "--fail-under", "0"]
    first = claude.run(*options, "--shard", "2/2", "-n", "1")
    assert (first.status, [row["trial"] for row in first.rows]) == (0, [2, 3]), first.output
    second = claude.run(*options, "--shard", "1/2", "--max-cost", "1")
    assert (second.status, len(second.rows), len(claude.starts)) == (0, 3, 3), second.output
    assert json.loads(next(tmp_path.glob("results/*/shard.json")).read_text()) == {
        "schema_version": 1,
        "index": 1,
        "count": 2,
        "indexes": [1, 2],
        "trials": [["leg_cup", 13, number] for number in (1, 2, 3)],
    }


@pytest.mark.slow
def test_an_empty_shard_succeeds_and_leaves_its_note(tmp_path):
    done = run(tmp_path, "--harness", "reference", "--shard", "19/20", "--fail-under", "1")
    assert (done.status, done.rows) == (0, [])
    assert len(done.lines("shard.json")[0]["trials"]) == 18


@pytest.mark.thorough
def test_a_shard_plans_resumes_and_may_be_empty_under_xdist(tmp_path):
    claude = StandIn(tmp_path, finishes(1))
    options = ["--trials", "4", "--shard", "2/2"]
    assert "2 sessions would run" in claude.run(*options, "--plan").output
    assert not (tmp_path / "results").exists()
    claude.run(*options)
    assert "2 of 3 sessions were finished earlier" in claude.run(*options, "--trials", "6").output
    assert claude.run("--shard", "2/2", "-n", "2").status == 0
    assert claude.run("--shard", "2/2", "-k", "nothing").status == 5
    assert len(claude.starts) == 3
