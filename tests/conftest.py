"""Imports nothing beyond the plugin's own dependencies: `pytest --harness` loads this file too."""

import pytest

from pytest_nurb.grading.building import Recipe, build, nurb_launch
from pytest_nurb.grading.candidate import Candidate
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.measuring import Solid, cadquery_launch, measure
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.runtime.server import Server
from pytest_nurb.trial.workspace import write_files


@pytest.fixture(scope="session")
def grader():
    with Grader() as warm:
        yield warm


@pytest.fixture
def grade(grader, tmp_path_factory):
    """Grade files written over an instance's starting project."""

    def run(instance, files):
        project = tmp_path_factory.mktemp("project")
        write_files(project, {**instance.fixture, **files})
        return grader.grade(instance, project)

    return run


@pytest.fixture(scope="session")
def build_part(tmp_path_factory):
    """Build files written over an instance's starting project. Gives the candidate and its BREP."""
    server = Server("nurb", nurb_launch)

    def run(instance, files):
        project = tmp_path_factory.mktemp("project")
        write_files(project, {**instance.fixture, **files})
        candidate = Candidate(instance, project)
        return candidate, build(
            server, Limits(), candidate, Recipe({}, candidate.measurements)
        ).brep

    yield run
    server.close()


@pytest.fixture(scope="session")
def failed_checks(build_part):
    """The dimension stage alone: printability and flex would make it five times slower."""
    server = Server("cadquery", cadquery_launch)

    def run(instance, files):
        candidate, brep = build_part(instance, files)
        measured = measure(server, Limits(), instance, candidate.measurements, Solid(brep))
        assert not measured.rejected, measured.rejected
        return {check.name: check for check in measured.checks if not check.passed}

    yield run
    server.close()
