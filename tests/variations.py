"""Parts made by changing a task's reference part."""

import re
import textwrap
import tomllib

from pytest_nurb.task.discovery import BUILTIN, find_task

TASKS = sorted(path.parent.name for path in BUILTIN.glob("*/task.py"))

HELPERS = """
import math, pathlib
from nurb import *


def slab(x0, x1, y0, y1, z0, z1):
    return Pos(x0, y0, z0) * Box(x1 - x0, y1 - y0, z1 - z0, align=Align.MIN)


def rod(axis, u, v, diameter, start=-60, end=60):
    middle = (start + end) / 2
    place = {
        "X": Pos(middle, u, v) * Rot(0, 90, 0),
        "Y": Pos(u, middle, v) * Rot(90, 0, 0),
        "Z": Pos(u, v, middle),
    }
    return place[axis] * Cylinder(diameter / 2, end - start)


def edges_at(body, **levels):
    def lies(edge):
        box = edge.bounding_box()
        ends = [(getattr(p, a.upper()), v) for a, v in levels.items() for p in (box.min, box.max)]
        return all(abs(found - level) < 1e-4 for found, level in ends)

    return body.edges().filter_by(lies)
"""

AS_NURBS = """
from OCP.BRepBuilderAPI import BRepBuilderAPI_NurbsConvert
body = Compound.cast(BRepBuilderAPI_NurbsConvert(body.wrapped, True).Shape())
"""
SPLIT_FACES = """
from OCP.BRepAlgoAPI import BRepAlgoAPI_Fuse
plane = Plane(body.bounding_box().center(), z_dir=(1, 2, 3))
halves, faces = body.split(plane, keep=Keep.BOTH), len(body.faces())
halves = [Compound(half) if isinstance(half, list) else half for half in halves]
body = Compound.cast(BRepAlgoAPI_Fuse(halves[0].wrapped, halves[1].wrapped).Shape())
assert len(body.faces()) > faces
"""
THROUGH_STEP = 'export_step(body, "part.step")\nbody = import_step("part.step")'
TRANSLATED = "body = Pos(-713.37, 91.1, -48.25) * body"
MIRRORED = "body = mirror(body, Plane.XZ)"
WRAPPED = "body = Compound([Compound([body.solid()])])"


def public(task):
    return find_task(task).instance(13)


def replaced(text, old, new):
    assert old in text, f"nothing to replace: {old!r}"
    return text.replace(old, new, 1)


def varied(instance, edit="", set=None, swap=None, record=None, value=None):
    """The reference's files, with constants set, text swapped and `edit` run on its `body`."""
    files = instance.solution()
    source = files[instance.part_path]
    for name, expression in (set or {}).items():
        source, count = re.subn(rf"(?m)^{name} = .*", f"{name} = {expression}", source)
        assert count == 1, name
    if swap:
        source = replaced(source, *swap)
    head, _, result = source.rpartition("    return ")
    ending = textwrap.indent(f"body = {result}{edit}\nreturn body\n", "    ")
    files[instance.part_path] = f"{HELPERS}\nV = {value}\n{head}{ending}"
    if record:
        files["measurements.toml"] = replaced(files["measurements.toml"], *record)
    return files


def cases(task):
    return tomllib.loads((BUILTIN / task / "cases.toml").read_text(encoding="utf-8"))


def labelled(task):
    """Each case, and each side of a pair: its name, its changes, and the checks that it fails."""
    for name, case in cases(task).items():
        changes = {key: case[key] for key in ("edit", "set", "swap", "record") if key in case}
        if "inside" in case:
            inside, outside = (changes | {"value": case[side]} for side in ("inside", "outside"))
            yield f"{name}-inside", inside, case.get("inside_fails", [])
            yield f"{name}-outside", outside, case["fails"]
        else:
            yield name, changes, case.get("fails", [])


def faults(grade):
    return [f"{check.stage} {check}" for check in grade.checks if not check.passed]
