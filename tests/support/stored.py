"""The run that format 1 stored."""

import shutil

from pytest_nurb.harness import find_harness
from pytest_nurb.runs.reader import read_run
from pytest_nurb.runs.revisions import session_revision
from pytest_nurb.task.discovery import find_task
from tests.support import TESTS

LABEL = "claude-scripted-default"


def copy_of_format_1(folder):
    """Three trials of cable_clip, which scored 1, 0 and 1. The first came after an outage."""
    return shutil.copytree(TESTS / "stored/format_1" / LABEL, folder / "results" / LABEL)


def given_todays_words(run, harness=None):
    """The run, as if its instruction had not changed since, so that it can be resumed."""
    was = read_run(run).rows[0].session_revision
    harness = harness or find_harness("claude")("scripted")
    now = session_revision(find_task("cable_clip").instance(13), harness)
    for file in run.rglob("*.json*"):
        file.write_text(file.read_text().replace(was, now))
    return run
