"""Whole grades: valid designs score 1.0, and a part that does not follow its size loses flex."""

import csv

import pytest

from pytest_nurb.files import write_files
from pytest_nurb.grading.project import Project
from pytest_nurb.task.discovery import find_task
from tests.support import TESTS
from tests.support import variations as v
from tests.support.variations import TASKS, faults, public, sampled, varied

pytestmark = pytest.mark.slow

PARTS = TESTS / "parts"
PROJECTS = [
    row
    for index in sorted(PARTS.glob("*.tsv"))
    for row in csv.DictReader(index.read_text(encoding="utf-8").splitlines(), delimiter="\t")
]
SLOW = {"valve_knob-curved", "valve_knob-lean", "shelf_bracket-gusset_1"}

# The first parameter or measurement of each task, and where its reference starts to use it.
SIZES = {
    "cable_clip": ("bundle_diameter", "    channel ="),
    "bit_block": ("shank_diameter", "    pocket ="),
    "bundle_holder": ("bundle_diameter", "    channel, head ="),
    "pole_rest": ("pole_diameter", "    radius ="),
    "valve_knob": ("shaft_diameter", "    room ="),
}


def resized(task, expression, name=None):
    """The reference, with a size replaced by an expression of it and of its default."""
    instance = public(task)
    if task == "leg_cup":
        read = 'measured("leg_width")'
        return varied(instance, swap=(read, expression.format(read, instance.size.leg_width)))
    name, line = name or SIZES[task][0], SIZES[task][1]
    value = expression.format(name, getattr(instance.size, name))
    return varied(instance, swap=(line, f"    {name} = {value}\n{line}"))


def instance_of(row):
    level = int(row["level"]) if "level" in row else None
    return find_task(row["task"]).instance(int(row["seed"]), level)


def stored(row):
    name = f"{row['task']}-{row['name']}"
    slow = (name.endswith("_2") and row["score"] == "1.0") or name in SLOW
    slow |= row["task"] not in TASKS and not name.endswith("_1")
    slow |= row["name"].startswith("level_5")
    return pytest.param(row, id=name, marks=pytest.mark.thorough if slow else ())


def each_task_with(*changes, every):
    return sampled((pytest.param(task, c) for c in changes for task in TASKS), every)


@pytest.mark.parametrize("row", [stored(row) for row in PROJECTS])
def test_a_stored_project_gets_its_verdict(grader, snapshots, row):
    instance = instance_of(row)
    grade = grader.grade(instance, project := Project.of_folder(PARTS / row["task"] / row["name"]))
    verdict = [grade.score, *(f"{c.stage}.{c.name}" for c in grade.checks if not c.passed)]
    snapshots.check_verdict(f"parts/{row['name']}", instance, project, verdict)
    assert grade.score == float(row["score"]), faults(grade)
    failed = [c.name for c in grade.failures("dimension") if not c.message.startswith("needs ")]
    assert failed == row["fails"].split()


def test_every_stored_project_is_listed():
    on_disk = {(path.parent.name, path.name) for path in PARTS.glob("*/*")}
    assert on_disk == {(row["task"], row["name"]) for row in PROJECTS}


@pytest.mark.parametrize(
    ("task", "edit"), each_task_with("MIRRORED", "TRANSLATED", "WRAPPED", "THROUGH_STEP", every=5)
)
def test_the_reference_scores_one_however_it_is_placed_or_wrapped(grade, task, edit):
    result = grade(public(task), varied(public(task), getattr(v, edit)))
    assert result.score == 1.0, faults(result)


@pytest.mark.parametrize(("task", "edit"), each_task_with("AS_NURBS", "SPLIT_FACES", every=8))
def test_faces_of_another_kind_cost_nothing(grade, task, edit):
    result = grade(public(task), varied(public(task), getattr(v, edit)))
    assert result.score == 1.0, faults(result)


@pytest.mark.parametrize(
    ("expression", "task"),
    sampled(
        (pytest.param(e, t) for t in TASKS for e in ("{1}", "max({0}, {1})", "min({0}, {1})")), 2
    ),
)
def test_a_fixed_or_clamped_size_loses_flex_and_nothing_else(grade, task, expression):
    result = grade(public(task), resized(task, expression))
    assert (result.stages.lint, result.stages.dims) == (1.0, 1.0), faults(result)
    assert result.stages.flex < 1
    assert result.status == "fail"
    # A clamp still follows the probes on its other side.
    assert result.stages.flex > 0 or expression == "{1}"


@pytest.mark.parametrize("task", ["cable_clip", "bit_block", "leg_cup"])
def test_a_rounded_size_loses_flex(grade, task):
    result = grade(public(task), resized(task, "round({0} * 2) / 2"))
    assert result.stages.dims == 1.0
    assert result.stages.flex < 0.5


def test_a_parameter_that_changes_nothing_fails_even_when_the_shape_fits(grade):
    result = grade(
        public("valve_knob"), resized("valve_knob", "shaft_diameter - 1.6", "shaft_across_flat")
    )
    assert (result.stages.dims, result.stages.flex) == (1.0, 0.0)
    assert "shaft_across_flat: expected it to change the part" in faults(result)[0]


def test_a_parameter_that_only_moves_the_part_changes_nothing(grade):
    files = resized("bundle_holder", "10.0")
    source = files["parts/bundle_holder.py"].replace(
        "    bundle_diameter = 10", "    given = bundle_diameter\n    bundle_diameter = 10"
    )
    files["parts/bundle_holder.py"] = source.replace(
        "return body", "return Pos(given, 0, 0) * body"
    )
    result = grade(public("bundle_holder"), files)
    assert (result.stages.dims, result.stages.flex) == (1.0, 0.0)


@pytest.mark.parametrize(
    ("old", "new", "flex", "said"),
    [
        ("columns: int = COLUMNS", "columns=5.0", 1 / 3, "type int, found a default of type float"),
        ("= SHANK,", "= 6,", 1 / 3, "type float, found a default of type int"),
        (", columns: int = COLUMNS", "", 1 / 3, "found no such parameter"),
    ],
)
def test_a_missing_or_mistyped_parameter_fails_just_its_probes(grade, old, new, flex, said):
    block = public("bit_block")
    source = varied(block, swap=(old, new))[block.part_path]
    source = source.replace("range(columns)", "range(int(columns))").replace(
        "ROWS = 2", "ROWS, columns = 2, 5"
    )
    result = grade(block, {block.part_path: source})
    assert (result.stages.dims, result.stages.flex) == (1.0, round(flex, 4))
    assert said in faults(result)[-1]


def test_no_build_sees_what_an_earlier_one_imported_or_wrote(grader, tmp_path):
    cup = public("leg_cup")
    helper = "from nurb import measured\n\nWIDTH = measured('leg_width')\n"
    sizes = "__import__('lib.inner.sizes').inner.sizes"
    read = f"sys.path.append(os.path.dirname(__file__)) or {sizes}.WIDTH"
    marks = "for mark in ('mark', os.path.expanduser('~/mark')): open(mark, 'x').close()"
    files = varied(cup, marks, swap=('measured("leg_width")', f"({read})"))
    files[cup.part_path] = f"import os, sys\n{files[cup.part_path]}"
    (tmp_path / "parts/lib/inner").mkdir(parents=True)
    write_files(tmp_path, {**cup.fixture, **files, "parts/lib/inner/sizes.py": helper})
    result = grader.grade(cup, tmp_path)
    assert result.score == 1.0, faults(result)


def test_a_part_that_builds_only_once_in_a_process_loses_nothing(grade):
    clip = public("cable_clip")
    once = "import sys; assert not hasattr(sys, 'built'); sys.built = True"
    assert grade(clip, varied(clip, once)).score == 1.0


def test_a_crash_at_one_probe_loses_just_that_probe(grade):
    clip = public("cable_clip")
    result = grade(clip, varied(clip, "if bundle_diameter > 8: __import__('os').abort()"))
    assert (result.score, result.stages.flex) == (0.9, 0.5)
    assert "crashed with SIGABRT" in faults(result)[0]


def test_a_witness_is_the_offending_volume_itself(grade):
    clip = public("cable_clip")
    result = grade(clip, varied(clip, "body -= slab(0.5, 1.5, 3, 5, 4, 7)"))
    (walls,) = result.failures("dimension")
    assert walls.witness.kind == "region"
    assert (min(walls.witness.vertices), max(walls.witness.vertices)) == ((0.5, 3, 4), (1.5, 5, 7))
    assert all(bool(check.witness) != check.passed for check in result.checks)


def test_a_part_that_refuses_a_probe_loses_just_that_probe(grade):
    clip = public("cable_clip")
    result = grade(clip, varied(clip, "if bundle_diameter > 8: reject('too thick')"))
    assert (result.score, result.stages.flex) == (0.9, 0.5)
    assert "too thick" in faults(result)[0]


@pytest.mark.parametrize("record", [None, ("[lift]", "[shim]")])
def test_a_baked_in_lift_keeps_the_probe_that_moves_the_leg_alone(grade, record):
    cup = public("leg_cup")
    result = grade(cup, varied(cup, swap=('measured("lift")', "3.5"), record=record))
    assert result.stages.flex == round(1 / 3, 4)
    assert result.stages.dims == (round(14 / 17, 4) if record else 1.0)


def test_findings_cost_half_for_a_failure_and_a_quarter_for_a_warning(grade):
    rest = public("pole_rest")
    sliver = "body -= slab(12, 13, 9.5, 11, -1, 0.5)"
    shelf = "body += [slab(10, 20, -10, 10, 8, 10), slab(-20, -10, -10, 10, 8, 10)]"
    warned, failed = (grade(rest, varied(rest, edit)) for edit in (sliver, shelf))
    assert [(c.name, c.weight) for c in warned.failures("printability")] == [("sliver", 0.25)]
    assert (warned.stages.lint, warned.score) == (0.75, 0.925)
    assert {(c.name, c.weight) for c in failed.failures("printability")} == {
        ("overhang", 0.5),
        ("floating", 0.5),
    }
    # 0.3 for the findings, and the weight of `prints`, which a shelf in mid-air also fails.
    assert (failed.stages.lint, failed.score) == (0.0, 0.6412)


def test_a_dismissed_finding_stays_in_the_grade_and_costs_nothing(grade):
    clip = public("cable_clip")
    result = grade(clip, varied(clip, v.SPLIT_FACES))
    (kept,) = [check for check in result.checks if check.dismissed]
    assert (kept.stage, kept.name, kept.passed) == ("printability", "sliver", True)
    assert (result.score, result.reward) == (1.0, 1.0)
    assert result.model_dump_json().count('"dismissed"') == 1


@pytest.mark.parametrize(
    "edit",
    [
        "body += Pos(0, 0, 11) * Sphere(3)",
        "body -= rod('Y', 1.2, 6, 2.4)",
        "body -= slab(1, 2, 5, 6, 5, 6); body -= slab(0.2, 1, 4, 5, 5, 6)",
        "body += Pos(6, 6, 11) * Torus(5, 1)",
        "body = Box(0.01, 0.01, 0.01)",
        "body = Rot(10, 20, 30) * Box(250, 250, 0.5)",
        "body = Sphere(10)",
        "body += Pos(1, 6, 10) * extrude(Text('8', 3), 2)",
    ],
)
def test_awkward_geometry_gets_a_grade_and_no_error(grade, edit):
    result = grade(public("cable_clip"), varied(public("cable_clip"), edit))
    assert result.status == "fail"
    assert result.built or "solid" in result.error


def test_a_function_task_records_its_volume_ratio(grade):
    rest = public("pole_rest")
    assert grade(rest, rest.solution()).volume_ratio == pytest.approx(1.0, abs=0.001)
