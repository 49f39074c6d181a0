"""A task of several parts, through the whole grader, with real nurb."""

import dataclasses
import io

import cadquery as cq
import numpy as np
import pytest
from OCP.gp import gp_Trsf
from OCP.TopLoc import TopLoc_Location

from pytest_nurb.geometry.brep import NotOneSolid, sample_brep
from pytest_nurb.geometry.brep_parts import read_parts
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.written import written_project
from pytest_nurb.proof.runner import prove
from pytest_nurb.proof.selection import Selection
from pytest_nurb.task import Drawn
from pytest_nurb.task.chat import fenced
from tests.support.assemblies import BOX, JAMMING, STACK

CUP = """from nurb import *


@part
def cup(size=10.0):
    return Box(size, 45, 12) + Pos(0, 0, -7) * Box(size + 40, 85, 2)
"""
HEAD = "import random\nfrom nurb import *\n\n\n@assembly\ndef stack(size=10.0):\n    "


def stack(grader, body, **files):
    source = HEAD + body.replace("; ", "\n    ")
    return grader.grade(STACK, files={STACK.part_path: source, "parts/cup.py": CUP, **files})


@pytest.mark.parametrize("parts", [0, 101, (3, 2), (1, 2, 3), "3", 2.0])
def test_a_count_that_makes_no_sense_is_refused(parts):
    with pytest.raises(ValueError, match="parts must be a count"):
        dataclasses.replace(STACK.task, parts=parts)


def test_the_instruction_and_the_primer_say_how_parts_are_given():
    assert "`@assembly` in `parts/stack.py`" in STACK.instruction
    assert "return 2 to 3 valid solids" in STACK.instruction
    assert "# An assembly" in STACK.primer
    assert "assembl" not in dataclasses.replace(STACK.task, parts=1).instance(13).primer


def test_a_generated_task_draws_its_count_and_its_reference_parts():
    def draw(dice):
        return Drawn(STACK.size, STACK.task.checks, str, None, dice.level + 1, lambda: {"cup": CUP})

    instance = dataclasses.replace(STACK.task, levels=3, draw=draw).instance(13, 3)
    assert "return 4 valid solids" in instance.instruction
    assert instance.solution()["parts/cup.py"] == CUP


@pytest.mark.parametrize("name", [str, lambda path: path.removeprefix("parts/"), None])
@pytest.mark.parametrize("order", [list, reversed])
def test_a_reply_gives_every_file_with_or_without_its_path(name, order):
    files = BOX.solution()
    blocks = [fenced(name(p), t) if name else f"```python\n{t}```" for p, t in files.items()]
    texts = written_project(BOX, "\n\n".join(order(blocks))).own_texts(BOX)
    assert {path: texts[path].strip() for path in files} == {p: t.strip() for p, t in files.items()}


def test_the_assemblys_file_stands_for_its_project(tmp_path):
    Project.of_texts(BOX, BOX.solution()).write(tmp_path)
    assert "parts/lid.py" in Project.read(BOX, tmp_path / BOX.part_path).files


@pytest.mark.parametrize("scale", [2, -1])
def test_a_part_cannot_be_scaled_or_mirrored_into_its_place(scale):
    tube, move = cq.Shape.importBin(io.BytesIO(sample_brep())), gp_Trsf()
    move.SetScaleFactor(scale)
    forged = cq.Shape.cast(tube.wrapped.Located(TopLoc_Location(move), False))
    cq.Compound.makeCompound([tube, forged]).exportBin(stream := io.BytesIO())
    with pytest.raises(NotOneSolid):
        read_parts(stream.getvalue(), range(2, 3))


@pytest.mark.slow
def test_a_lid_that_jams_fails_where_it_does_and_keeps_most_of_its_reward(grader):
    grade = grader.grade(BOX, files=JAMMING)
    (opens,) = grade.failures("dimension")
    assert "the box and the lid touching after" in opens.message
    assert 0.3 < grade.reward < 0.9
    box, lid, pin = opens.motion.movers
    assert (box.part, box.poses, lid.part, pin.part) == (0, [], 1, 2)
    angle = np.degrees(np.arccos(lid.poses[-1][5]))
    assert 90 < angle < 110
    assert f"after {angle:.1f}°" in opens.message
    assert all(check.motion for check in grade.failures("flex"))
    assert not grade.unrepeatable


@pytest.mark.slow
@pytest.mark.parametrize(
    "upper",
    [
        "Pos(0, 0, 30) * Rot(180, 0, 0) * use('cup', size=size)",
        "hinge(use('cup', size=size), Axis((0, 0, 15), (1, 0, 0)), (0, 360), at=180)",
    ],
)
def test_a_part_prints_as_its_file_models_it_however_it_is_placed(grader, upper):
    grade = stack(grader, f"return use('cup', size=size), {upper}, obstacle(Box(99, 99, 99))")
    assert grade.status == "pass", grade


@pytest.mark.slow
def test_a_solid_that_is_changed_in_the_assembly_prints_as_it_stands(grader):
    upper = "Pos(0, 0, 30) * Rot(180, 0, 0) * (use('cup', size=size) - Cylinder(3, 50))"
    grade = stack(grader, f"return use('cup', size=size), {upper}")
    overhang = next(each for each in grade.failures("printability") if each.name == "overhang")
    (prints,) = grade.failures("dimension")
    for check in (overhang, prints):
        assert check.message.startswith("part 2 by size, as it lies on the bed: ")
        assert check.at[2] == pytest.approx(36, abs=0.3)


@pytest.mark.slow
def test_a_fault_on_the_bed_is_shown_in_its_place_and_counts_once_for_all_copies(grader):
    hooked = CUP.replace("return ", "return Pos(10, 0, 5) * Box(20, 9, 2) + ")
    cups = "[Pos(0, 0, z) * Rot(180, 0, 0) * use('cup', size=size) for z in (100, 130)]"
    grade = stack(grader, f"return {cups}", **{"parts/cup.py": hooked})
    (overhang,) = (each for each in grade.failures("printability") if each.name == "overhang")
    for check in (overhang, *grade.failures("dimension")):
        assert check.at[2] == pytest.approx(96, abs=0.3)
        assert np.mean(check.witness.vertices, axis=0)[2] == pytest.approx(96, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "error"),
    [
        ("return use('cup')", "expected 2 to 3 solids, found 1"),
        ("return [Pos(0, 0, 20 * n) * use('cup') for n in range(4)]", "2 to 3 solids, found 4"),
        ("return use('cup'), Box(5, 5, 5), Rectangle(3, 3)", "found a loose face"),
        ("return use('cup'), Pos(9000, 0, 0) * use('cup')", "mm apart, over the limit"),
        ("return use('cup'), use('saucer')", "no part named 'saucer'"),
    ],
)
def test_the_gate_says_what_is_wrong(grader, body, error):
    assert error in stack(grader, body).error


@pytest.mark.slow
def test_a_part_may_return_several_solids_and_must_follow_its_parameter(grader):
    source = (
        HEAD.replace("@assembly", "@part") + "return Box(9, 9, 9) + Pos(0, 0, 20) * Box(9, 9, 5)"
    )
    grade = grader.grade(STACK, source=source)
    assert (grade.stages.lint, grade.stages.dims) == (1, 1)
    assert "found no change" in grade.failures("flex")[0].message


@pytest.mark.slow
def test_a_part_that_wanders_is_unrepeatable_and_moving_one_is_a_change(grader):
    grade = stack(grader, "return Box(9, 9, 9), Pos(0, 0, size + random.random()) * Box(9, 9, 5)")
    assert grade.status == "pass"
    assert "a part in places" in grade.unrepeatable


@pytest.mark.thorough
def test_the_hinged_boxs_selftest_is_clean():
    proof = prove(Selection([BOX.task], [13]))
    assert proof.holds, [each.case.name for each in proof.outcomes if each.wrong or each.misplaced]
