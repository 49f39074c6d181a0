"""The module that pytest collects: one item for each trial."""

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.stages import describe, stage_outcomes
from pytest_nurb.plugin.benchmark import BENCHMARK, RESULT, RUN_TRIAL, asserted_stages
from pytest_nurb.trial.agents import Job
from pytest_nurb.trial.runner import NotStarted, Result


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    benchmark = metafunc.config.stash[BENCHMARK]
    marks = {task.name: benchmark.marks(task) for task in benchmark.settings.tasks}
    cases = [pytest.param(j, id=str(j), marks=marks[j.trial.key.task]) for j in benchmark.jobs]
    metafunc.parametrize("job", cases)


@pytest.fixture
def result(job: Job, request: pytest.FixtureRequest) -> Result:
    """The agent's session, graded and on disk before anything is asserted."""
    try:
        request.node.stash[RESULT] = finished = request.config.stash[RUN_TRIAL](job)
    except NotStarted:
        pytest.skip("not started")
    except (BadInput, MeasurementFailed, OSError) as error:
        reason = str(error)
    else:
        return finished
    # Outside the handler, or pytest would print the chain of exceptions.
    pytest.fail(reason, pytrace=False)


def test_trial(result: Result, request: pytest.FixtureRequest) -> None:
    outcomes = stage_outcomes(result.row, asserted_stages(request.node))
    if failed := [each.stage for each in outcomes if each.outcome == "failed"]:
        capped = ", at the time limit" if result.row.censored else ""
        pytest.fail(
            f"{', '.join(failed)} (score {result.row.score:.3f}{capped})\n\n{describe(outcomes)}"
            f"\n\nTo grade it again: {result.grade_again}",
            pytrace=False,
        )
