"""Changes to where a solid stands and how it is stored, which leave its shape alone."""

from collections.abc import Iterator, Sequence

from pytest_nurb.proof.case import Case
from pytest_nurb.proof.several import printed_files, rearranged
from pytest_nurb.proof.source import Source
from pytest_nurb.task import Dice, Instance

# The conversion can leave a face invalid. `fix` mends that, and does nothing to a valid solid.
AS_NURBS = """
from OCP.BRepBuilderAPI import BRepBuilderAPI_NurbsConvert
body = Compound.cast(BRepBuilderAPI_NurbsConvert(body.wrapped, True).Shape()).fix()
"""
# The kernel's own fuse, because build123d's would merge the faces again.
SPLIT_FACES = """
from OCP.BRepAlgoAPI import BRepAlgoAPI_Fuse
plane = Plane(body.bounding_box().center(), z_dir=(1, 2, 3))
halves, faces = body.split(plane, keep=Keep.BOTH), len(body.faces())
halves = [Compound(half) if isinstance(half, list) else half for half in halves]
body = Compound.cast(BRepAlgoAPI_Fuse(halves[0].wrapped, halves[1].wrapped).Shape())
assert len(body.faces()) > faces
"""
THROUGH_STEP = 'export_step(body, "part.step")\nbody = import_step("part.step")'


def harmless(instance: Instance, dice: Dice, mirrors: Sequence[str]) -> Iterator[Case]:
    yield Case("reference", "reference", instance.solution(), harmless=True)
    offset = tuple(dice.unround(f"translation {axis}", -750, 750) for axis in "xyz")
    edits = {}
    if instance.task.several:
        yield from rearranged(instance, offset)
    else:
        edits["translation"] = f"body = Pos{offset} * body"
        if mirrors:
            edits["mirror"] = f"body = mirror(body, Plane.{dice.choose('mirror', mirrors)})"
    edits |= {"split_faces": SPLIT_FACES, "nurbs": AS_NURBS, "step_round_trip": THROUGH_STEP}
    for kind, edit in edits.items():
        files = instance.solution()
        for name in printed_files(instance):
            files[name] = Source(files[name]).finished_with(edit).with_imports().text
        yield Case(kind, kind, files, harmless=True)
