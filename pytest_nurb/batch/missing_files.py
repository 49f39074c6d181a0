"""Telling a part's own failure from one that comes of files lost since its session."""

import contextlib
import re
import tomllib
from collections.abc import Mapping

from pytest_nurb.grading.grade import Grade
from pytest_nurb.runs.rows import Row, Session
from pytest_nurb.runs.stored_trial import NotRegradable
from pytest_nurb.task import Instance, Measurements
from pytest_nurb.task.measurements import FILENAME

_READS = re.compile(r"""(?m)^[^#\n]*?\bmeasured\(\s*['"](\w+)['"]""")


def check_nothing_lost(
    was: Session, grade: Grade, instance: Instance, texts: Mapping[str, str]
) -> None:
    """Raises `NotRegradable` if the grade is lower for want of something that the session had."""
    # A session that was never graded is one of ours, and those keep their whole project.
    if grade.status == "pass" or not isinstance(was, Row):
        return
    if lacking := _lost_entries(was, grade, instance, texts):
        raise NotRegradable(
            f"its part reads {', '.join(lacking)} from {FILENAME}, which was not stored with it"
        )
    if was.built and lacks_a_file(grade):
        raise NotRegradable(f"it was built from a file that was not stored with it: {grade.error}")
    paperwork = {check.name for check in instance.task.checks if check.paperwork}
    failing = paperwork & {check.name for check in grade.failures("dimension")}
    if was.checks or was.session_id:
        failing &= {check.name for check in was.checks if check.passed}
    if failing and FILENAME not in texts:
        raise NotRegradable(f"the check {min(failing)} reads its {FILENAME}, which was not stored")


def lacks_a_file(grade: Grade) -> bool:
    return grade.gate_reason in ("no_part", "missing_module", "missing_file")


def _lost_entries(
    was: Row, grade: Grade, instance: Instance, texts: Mapping[str, str]
) -> list[str]:
    if (asked := grade.missing_measurement) is not None:
        # Our sessions keep their whole project. For others, only the same failure is evidence.
        its_own = not was.built and (was.session_id or was.missing_measurement == asked)
        return [] if its_own else [asked]
    # A part can catch nurb's error, and go on to build something else.
    if not was.session_id and grade.score < was.score:
        with contextlib.suppress(tomllib.TOMLDecodeError):
            entries = Measurements((instance.fixture | dict(texts))[FILENAME]).entries()
            return sorted(set(_READS.findall(texts.get(instance.part_path, ""))) - set(entries))
    return []
