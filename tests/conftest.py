"""Imports nothing beyond the plugin's own dependencies: `pytest --harness` loads this file too."""

import pytest


@pytest.fixture(scope="session")
def grader():
    from pytest_nurb.grading.grader import Grader

    with Grader() as warm:
        yield warm


@pytest.fixture
def grade(grader, tmp_path_factory):
    """Grade files written over an instance's starting project."""
    from pytest_nurb.trial.workspace import write_files

    def run(instance, files):
        project = tmp_path_factory.mktemp("project")
        write_files(project, {**instance.fixture, **files})
        return grader.grade(instance, project)

    return run
