"""Imports nothing beyond the plugin's own dependencies: `pytest --harness` loads this file too."""

import pytest
from threadpoolctl import threadpool_limits

from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.measuring import Solid, measure
from pytest_nurb.grading.project import Project


@pytest.fixture(scope="session", autouse=True)
def _separate_caches():
    """Under tox, every pytest that a test starts would share one record of what `--lf` selects."""
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("TOX_ENV_DIR", raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _one_thread():
    """As in the grader's servers. On a busy machine, numpy's threads take ten times as long."""
    with threadpool_limits(1):
        yield


@pytest.fixture(scope="session")
def grader():
    with Grader() as warm:
        yield warm


@pytest.fixture
def grade(grader):
    """Grade files written over an instance's starting project."""
    return lambda instance, files: grader.grade(instance, Project.of_texts(instance, files))


@pytest.fixture(scope="session")
def build_part(grader):
    """Build files written over an instance's starting project. Gives the candidate and its BREP."""

    def run(instance, files):
        project = Project.of_texts(instance, files)
        with grader.borrow() as worker:
            (built,) = worker.build(instance, project)
        if isinstance(built, Rejected):
            raise built
        return Candidate(instance, project), built.brep

    return run


@pytest.fixture(scope="session")
def failed_checks(grader, build_part):
    """The dimension stage alone: printability and flex would make it five times slower."""

    def run(instance, files):
        candidate, brep = build_part(instance, files)
        with grader.borrow() as worker:
            given = worker.cadquery, worker.limits, instance, candidate.measurements
            measured = measure(*given, Solid(brep))
        assert not measured.rejected, measured.rejected
        return {check.name: check for check in measured.checks if not check.passed}

    return run
