"""A machine that is short of something gives an error. A part that passes a limit gets its 0."""

import contextlib
import itertools
import resource
import sys

import psutil
import pytest

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.measuring import Solid, measure
from pytest_nurb.runtime.protocol import MB, Limits
from tests.support.processes import until
from tests.support.variations import public, varied

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="uses prlimit")]

CLIP = public("cable_clip")
WITHIN_THE_LIMIT = "room = bytes(1024 * 2**20)"


@pytest.fixture
def worker(grader, grade):
    grade(CLIP, CLIP.solution())
    with grader.borrow() as warm:
        pass
    return warm


@contextlib.contextmanager
def short_of_memory(server, spare):
    """As under `ulimit -v`, for the server and the child that waits for its next job."""
    process = psutil.Process(server.start().process.pid)
    before = process.rlimit(resource.RLIMIT_AS)

    def limit(soft):
        until(process.children)
        for each in (process, *process.children()):
            each.rlimit(resource.RLIMIT_AS, (soft, before[1]))

    limit(process.memory_info().vms + spare)
    try:
        yield
    finally:
        limit(before[0])


@pytest.mark.parametrize(
    "edit",
    [
        WITHIN_THE_LIMIT,
        "import mmap; room = mmap.mmap(-1, 1024 * 2**20)",
        f"try: {WITHIN_THE_LIMIT}\nexcept Exception as error: raise ValueError from error",
        f"try: {WITHIN_THE_LIMIT}\nexcept Exception: __import__('os').abort()",
    ],
    ids=["MemoryError", "OSError", "behind another error", "crash"],
)
def test_a_build_that_the_machine_cannot_hold_is_an_error(worker, grade, edit):
    with short_of_memory(worker.nurb, 600 * MB), pytest.raises(MeasurementFailed, match="2048 MB"):
        grade(CLIP, varied(CLIP, edit))
    assert grade(CLIP, varied(CLIP, edit)).score == 1.0


def test_a_short_machine_does_not_excuse_a_parts_own_mistake(worker, grade):
    with short_of_memory(worker.nurb, 600 * MB):
        assert grade(CLIP, varied(CLIP, "1 / 0")).gate_reason == "raised"


def test_a_brep_is_called_bad_only_with_memory_to_spare(worker, build_part):
    cut_short = Solid(build_part(CLIP, CLIP.solution())[1][:4000])
    given = worker.cadquery, Limits(), CLIP, CLIP.measurements, cut_short
    with short_of_memory(worker.cadquery, 100 * MB), pytest.raises(MeasurementFailed):
        measure(*given)
    assert "BREP" in measure(*given).rejected


def test_the_reader_lets_every_fault_of_the_machine_through(monkeypatch):
    from OCP.Standard import Standard_OutOfMemory

    from pytest_nurb.geometry import brep

    sample = brep.sample_brep()
    solid = brep.read_solid(sample)
    for fault in (MemoryError, Standard_OutOfMemory, OSError):

        def importing(_, fault=fault):
            raise fault

        monkeypatch.setattr(brep.cq.Shape, "importBin", importing)
        with pytest.raises(fault):
            brep.read_solid(sample)
        with pytest.raises(fault):
            brep.same_shape(solid, sample)


def test_a_job_that_the_kernel_kills_for_memory_is_an_error(grade, monkeypatch):
    monkeypatch.setattr("pytest_nurb.runtime.server.oom_kills", itertools.count().__next__)
    with pytest.raises(MeasurementFailed, match="ran out of memory"):
        grade(CLIP, varied(CLIP, "import os; os.kill(os.getpid(), 9)"))


def test_a_build_that_meets_a_full_disk_is_an_error(grade, monkeypatch):
    files = varied(CLIP, "raise OSError(28, 'No space left on device')")
    assert grade(CLIP, files).gate_reason == "os_error"
    monkeypatch.setattr("pytest_nurb.grading.building.has_room", lambda _: False)
    with pytest.raises(MeasurementFailed, match="is full"):
        grade(CLIP, files)
