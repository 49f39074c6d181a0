"""A task's author is told of a mistake by name, and checks can share a measurement."""

import gc
import weakref
from dataclasses import dataclass, replace

import pytest

from pytest_nurb import geometry as g
from pytest_nurb.errors import BadInput
from pytest_nurb.task import Measurements, Probe, Task, check, shared, vary
from pytest_nurb.task.discovery import find_task
from tests.support.variations import HARD, TASKS


@dataclass(frozen=True)
class Size:
    height: float = vary(10.0, 8.0, 12.0)


@check("It is {height} tall.")
def tall(part, size):
    return part.measures(g.Z, size.height)


def a_task(**changes):
    usual = {"name": "post", "kind": "spec", "brief": "", "flex": "", "size": Size()}
    return Task(**usual | {"checks": [tall], "probes": lambda *_: [Probe(height=9.0)]} | changes)


def a_part():
    return g.Part(g.pin((0, 0), 5, g.Z, g.Span(0, 10)))


@pytest.mark.parametrize("name", TASKS + HARD)
def test_a_built_in_task_declares_its_version(name):
    assert find_task(name).version >= 1


@pytest.mark.parametrize(("declared", "version"), [("", None), ("version=7", 7)])
def test_a_task_made_from_another_does_not_inherit_its_version(tmp_path, declared, version):
    (file := tmp_path / "task.py").write_text(
        "from dataclasses import replace\n"
        "from pytest_nurb.task.discovery import find_task\n"
        f"task = replace(find_task('cable_clip'), name='mine', {declared})\n"
    )
    task = find_task(str(tmp_path))
    assert (task.version, task.file, task.has_reference) == (version, file.resolve(), False)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        *(({"version": each}, "version must be a whole number") for each in (0, 1.0, "1", True)),
        ({"size": Size}, r"size=Size\(\)"),
        ({"size": {"height": 10.0}}, "instance of a dataclass"),
        ({"parameters": "height"}, "parameters must list fields"),
        ({"measured": {"hight": "calipers"}}, "measured must list fields.*hight"),
        ({"in_files": ["scan"]}, "in_files must list fields.*scan"),
        ({"checks": [tall.measure]}, "tall needs `@check"),
    ],
)
def test_a_mistake_in_a_task_is_named(mistake, said):
    with pytest.raises(ValueError, match=said):
        a_task(**mistake)


def test_a_probe_of_no_field_is_refused_before_anything_is_graded():
    with pytest.raises(BadInput, match="probes hight, which is no field"):
        a_task(probes=lambda *_: [Probe(hight=9.0)]).instance(13)


def test_a_range_with_no_value_is_named():
    @dataclass(frozen=True)
    class Backwards:
        height: float = vary(10.0, 12.0, 8.0)

    with pytest.raises(BadInput, match="the range of height has no value"):
        a_task(size=Backwards()).instance(4)


@pytest.mark.parametrize("result", [True, None, [g.HOLDS, False]])
def test_a_check_that_gives_no_verdict_is_named(result):
    with pytest.raises(TypeError, match="check tall must give a Verdict"):
        replace(tall, measure=lambda *_: result).judge(a_part(), Size(), Measurements())


def sharing():
    """An instance whose two checks share a result that refers to the part, and its runs."""
    runs = []

    @shared
    def found(part, size):
        runs.append(size.height)
        return [part]

    def measure(part, size):
        return found(part, size)[0].reaches(g.Z, size.height)

    checks = [replace(tall, name=name, measure=measure) for name in ("one", "other")]
    return a_task(checks=checks).instance(13), runs


def test_a_shared_measurement_runs_once_for_each_part_and_size():
    (instance, runs), part = sharing(), a_part()
    for each, probe in ((part, None), (part, instance.probes[0]), (a_part(), None)):
        assert [bool(v) for _, v in instance.judge(each, Measurements(), probe)] == [True, True]
    assert runs == [10.0, 9.0, 10.0]


def test_a_shared_measurement_never_answers_for_another_size_or_function():
    height, double = shared(lambda _, size: size.height), shared(lambda _, size: 2 * size.height)
    part, size = a_part(), Size(1.0)
    assert [height(part, size), double(part, size), height(part, Size(3.0))] == [1, 2, 3]


@pytest.mark.parametrize("probe", [None, Probe(height=99.0)], ids=["passing", "failing"])
def test_a_judged_part_is_freed_at_once(probe):
    (instance, _), part = sharing(), a_part()
    alive = weakref.ref(part)
    gc.disable()
    try:
        list(instance.judge(part, Measurements(), probe))
        del part
        assert alive() is None
    finally:
        gc.enable()


def test_a_generator_cannot_be_shared():
    """The second check to call it would find it used up."""

    def verdicts(part, size):
        yield g.HOLDS

    with pytest.raises(TypeError, match="must return and not yield"):
        shared(verdicts)
