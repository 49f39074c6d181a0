"""`from pytest_nurb import Grader`"""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pytest_nurb import BadInput, Grade, Grader, MeasurementFailed
from pytest_nurb.files import write_files
from pytest_nurb.task.discovery import find_task
from tests.support.batches import (
    BRICK,
    BROKEN,
    CLIP,
    GOOD_CLIP,
    borrowing,
    task_with_a_faulty_check,
)
from tests.support.levels import PEG_PLATE


@pytest.fixture
def api(grader):
    with borrowing(grader), Grader(workers=2) as public:
        yield public


@pytest.mark.slow
def test_importing_the_package_imports_nothing_else():
    code = "import sys; a = set(sys.modules); import pytest_nurb; print(set(sys.modules) - a)"
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "{'pytest_nurb'}\n"


@pytest.mark.slow
def test_a_source_is_graded_with_its_measurements_on_its_seed(api):
    cup = find_task("leg_cup").instance(7)
    source, measurements = cup.solution().values()
    whole = api.submit("leg_cup", source=source, measurements=measurements, seed=7)
    bare = api.grade(cup.task.folder, source=source, seed=7)
    assert isinstance(bare, Grade)
    assert (whole.result().status, whole.result().score) == ("pass", 1)
    assert (bare.status, bare.score) == ("fail", 0)
    assert "nothing measured called 'lift'" in bare.error


@pytest.mark.slow
def test_threads_that_share_it_each_get_their_own_grade(api, tmp_path):
    def attempt(number):
        write_files(tmp_path / str(number), {CLIP.part_path: f"raise ValueError({number})"})
        return api.grade("cable_clip", str(tmp_path / str(number))).error

    with ThreadPoolExecutor(4) as threads:
        errors = list(threads.map(attempt, range(4)))
    assert [error.split()[1] for error in errors] == ["0", "1", "2", "3"]


@pytest.mark.parametrize("source", ["", "\ud800", "\0"])
@pytest.mark.slow
def test_text_that_is_no_part_scores_0(api, source):
    assert api.grade("cable_clip", source=source).score == 0


@pytest.mark.slow
def test_a_fault_in_a_check_is_an_error_and_spoils_no_other_grade(api, tmp_path):
    faulty = api.submit(task_with_a_faulty_check(tmp_path / "task"), source=BRICK)
    other = api.submit("cable_clip", source=BROKEN)
    assert isinstance(faulty.exception(), MeasurementFailed)
    assert "a bug" in str(pickle.loads(pickle.dumps(faulty.exception())))
    assert "SUM(A1)" in other.result().error


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ({"task": "cable", "source": BRICK}, "unknown task 'cable'"),
        ({}, "give either"),
        ({"project": ".", "source": BRICK}, "give either"),
        ({"project": GOOD_CLIP}, "text as source="),
        ({"project": {CLIP.part_path: BRICK}}, "as files="),
        ({"project": ".", "completion": BRICK}, "give either"),
        ({"completion": BRICK, "source": BRICK}, "not both"),
        ({"completion": BRICK.encode()}, "one reply"),
        ({"completion": [BRICK, BRICK]}, "one reply"),
        ({"completion": CLIP.messages}, "role `assistant`"),
        ({"files": [BRICK]}, "mapping"),
        ({"files": {"a.py": None}}, "str or bytes"),
        ({"files": {"a.py": "", "./a.py": ""}}, "twice"),
        ({"files": {CLIP.part_path: ""}, "source": BRICK}, "twice"),
        ({"files": {"parts": ""}}, "both a file and a folder"),
        *(
            ({"files": {name: ""}}, "inside the project")
            for name in ("../a", "parts/../../a", "/a", "", ".", "a\0", "a\\b", "a/", "a" * 256, 3)
        ),
        ({"source": BRICK, "level": 2}, "no levels"),
        ({"task": PEG_PLATE, "source": BRICK, "level": 0}, "no level 0"),
        ({"task": CLIP, "source": BRICK, "seed": 14}, "its own seed"),
        ({"source": BRICK.encode()}, "not a bytes"),
        ({"source": BRICK, "seed": 1.5}, "whole number"),
        ({"source": BRICK, "seed": -1}, "cannot read the seed"),
    ],
)
def test_a_mistaken_call_is_refused_at_once(call, message):
    with Grader() as unstarted, pytest.raises(BadInput, match=message):
        unstarted.submit(**{"task": "cable_clip"} | call)


def test_it_needs_a_worker_and_is_no_use_once_closed():
    with pytest.raises(BadInput, match="from 1 to"):
        Grader(workers=0)
    (closed := Grader()).close()
    with pytest.raises(BadInput, match="closed"):
        closed.grade("cable_clip", source=BRICK)


@pytest.mark.thorough
def test_its_workers_stay_warm_and_end_with_it():
    def servers():
        return set(psutil.Process().children()) - others

    others = set(psutil.Process().children())
    with Grader(workers=2) as own:
        futures = [own.submit("cable_clip", source=GOOD_CLIP) for _ in range(4)]
        assert [future.result().score for future in futures] == [1] * 4
        warm = servers()
        assert own.grade("cable_clip", source=BRICK).status == "fail"
        assert warm
        assert servers() == warm
    assert not servers()
