"""The task, under Inspect's own `inspect eval`."""

import json

import pytest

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

pytestmark = [pytest.mark.slow, needs("inspect_ai"), needs("anthropic")]


def test_a_right_reply_scores_one_a_wrong_one_less_and_a_fault_nothing(tmp_path):
    done = run_with_model(
        tmp_path,
        *("inspect", "eval", "pytest_nurb/design", "--model", "anthropic/claude-sonnet-4-5"),
        # Inspect's OpenAI providers want a newer `openai` than verifiers allows.
        *("--model-base-url", SERVER, "-M", "streaming=false", "--max-tokens", 4000),
        *("-T", f"task={','.join(task_folders(tmp_path))}", "-T", f"seeds={SEED},15"),
        *("-T", "levels=2-3", "-T", "split=train", "-T", "workers=1"),
        *("--no-fail-on-error", "--log-format", "json", "--display", "plain"),
    )
    assert done.returncode == 0, done.stdout + done.stderr
    (file,) = tmp_path.glob("logs/*design*.json")
    log = json.loads(file.read_text())
    samples = {sample["id"]: sample for sample in log["samples"]}
    assert samples.keys() == {RIGHT.id, WRONG.id, FAULTY}
    right, wrong = (samples[each.id]["scores"]["grade"] for each in (RIGHT, WRONG))
    assert right["value"] == {"score": 1, "reward": 1, "passed": 1}
    assert 0 < wrong["value"]["reward"] == wrong["metadata"]["reward"] < 0.99
    assert "dimension: " in wrong["explanation"]
    assert not samples[FAULTY].get("scores")
    assert "a bug" in samples[FAULTY]["error"]["message"]
    means = {each["name"]: each["metrics"]["mean"]["value"] for each in log["results"]["scores"]}
    assert means["passed"] == 0.5
    sent = [json.dumps(request) for request in asked(tmp_path)]
    assert any(all(json.dumps(m["content"]) in each for m in RIGHT.messages) for each in sent)
