"""The taskset, under verifiers' own `vf-eval`."""

import pytest

from tests.support.batches import lines
from tests.support.extras import needs
from tests.support.runners import (
    FAULTY,
    RIGHT,
    SEED,
    SERVER,
    WRONG,
    asked,
    run_with_model,
    task_folders,
)

pytestmark = [pytest.mark.slow, needs("verifiers")]


def evaluate(home, *arguments, **options):
    client = ("--client.base-url", f"{SERVER}/v1", "--client.api-key-var", "MOCK_API_KEY")
    quiet = ("--no-push", "--no-rich", "--run.name", "run")
    command = ("vf-eval", "pytest-nurb-taskset", "--model", "mock", *client, *quiet)
    return run_with_model(home, *command, *arguments, **options)


def episodes(home):
    found = lines(home / "outputs/run/traces.jsonl")
    return {episode["task"]["key"]: episode for episode in found}


def test_a_right_reply_earns_one_a_wrong_one_less_and_a_fault_nothing(tmp_path):
    done = evaluate(
        tmp_path,
        *("--env.taskset.tasks", *task_folders(tmp_path)),
        *("--env.taskset.seeds", f"{SEED},15", "--env.taskset.split", "train"),
        *("--env.taskset.levels", "2-3", "--env.taskset.task.workers", 1),
    )
    assert done.returncode == 0, done.stderr
    found = episodes(tmp_path)
    assert {key: each["ok"] for key, each in found.items()} == {
        RIGHT.id: True,
        WRONG.id: True,
        FAULTY: False,
    }
    right, wrong, faulty = (found[key]["traces"][0] for key in (RIGHT.id, WRONG.id, FAULTY))
    assert right["rewards"]["reward"]["score"] == 1
    assert right["metrics"] == {"score": 1, "passed": 1, "built": 1}
    assert 0 < wrong["rewards"]["reward"]["score"] == wrong["info"]["grade"]["reward"] < 0.99
    assert faulty["rewards"].get("reward") is None
    assert "a bug" in faulty["errors"][-1]["message"]
    assert RIGHT.messages in [request["messages"] for request in asked(tmp_path)]


@pytest.mark.thorough
def test_a_fault_of_the_model_server_is_no_reward(tmp_path):
    evaluate(tmp_path, "--env.taskset.tasks", "cable_clip", reply={"status": 401})
    (trace,) = episodes(tmp_path)["cable_clip-seed13"]["traces"]
    assert (trace["errors"][-1]["type"], trace["rewards"]) == ("ProviderError", {})


@pytest.mark.thorough
def test_no_model_gets_a_shell_beside_the_solutions(tmp_path):
    done = evaluate(tmp_path, "--env.agent.harness.id", "bash")
    assert done.returncode != 0
    assert "holds the tasks' solutions" in done.stderr
    assert asked(tmp_path) == []
