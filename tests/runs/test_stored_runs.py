"""What earlier releases stored. tests/stored holds a scripted command's run, as each wrote it."""

import json
import shutil

import pytest

from tests.support import TESTS
from tests.support.runs import CLIP, Run, agent, run

STORED = TESTS / "stored"
SAME = [*agent('test -z "$FAIL" && echo "no part today"'), "--model", "scripted"]


@pytest.fixture(params=sorted(path.name for path in STORED.glob("schema_*")))
def earlier(request, tmp_path):
    shutil.copytree(STORED / request.param, tmp_path / "results")
    return Run(tmp_path, 0, "")


def test_its_session_is_graded_again_and_not_run_again(earlier):
    (before,), errors = earlier.rows, earlier.errors
    done = run(earlier.folder, *SAME, *CLIP)
    (after,) = done.rows
    assert "1 of 1 sessions were finished earlier" in done.output
    assert {name for name in before if after[name] != before[name]} <= {"benchmark_revision"}
    assert (after["prior_attempts"], after["flags"]) == (1, [])
    assert done.errors == errors


def test_its_row_is_kept_as_it_is_beside_new_ones(earlier):
    (before,) = earlier.rows
    assert run(earlier.folder, *SAME, *CLIP, "--seeds", "14").rows[0] == before


def test_an_attempt_that_it_left_running_is_kept_aside(earlier):
    failed = earlier.trial("trial_1_error_1")
    attempt = json.loads((failed / "attempt.json").read_text()) | {"trial": 2, "session_id": "a"}
    (left := failed.with_name("trial_2")).mkdir()
    (left / "attempt.json").write_text(json.dumps(attempt))
    done = run(earlier.folder, *SAME, *CLIP, "--trials", "2")
    assert [row["prior_attempts"] for row in done.rows] == [1, 1]
    assert done.errors[-1]["folder"].endswith("trial_2_interrupted_1")
