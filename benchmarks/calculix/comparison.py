"""What each of the two solvers finds for a specimen."""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.calculix import loads
from benchmarks.calculix.specimens import Figures, Specimen
from benchmarks.calculix.tetrahedra import solutions
from pytest_nurb.geometry import Part, Points
from pytest_nurb.geometry.brep import read_solid, to_part
from tasks.shelf_bracket.layout import deflections
from tasks.spur_gear.task import movements_of

MESHES = 9_000, 24_000
"""The numbers of elements to aim at. gmsh gives up to twice as many."""


def faceted(specimen: Specimen, brep: bytes) -> Part:
    task = specimen.instance.task
    return to_part(read_solid(brep), task.stray, task.top_stray)


def by_the_grader(specimen: Specimen, part: Part) -> Points | None:
    """None if it refuses the part."""
    solve = movements_of if specimen.task == "spur_gear" else deflections
    found = solve(part, specimen.instance.size)
    return None if found.unsettled else found.along


def by_calculix(
    specimen: Specimen, brep: bytes, meshes: Sequence[int] = MESHES
) -> Iterator[Figures]:
    part, size = faceted(specimen, brep), specimen.instance.size
    load_case, unit = (loads.gear, 1000) if specimen.task == "spur_gear" else (loads.bracket, 1)
    forces = unit * np.array([size.load, size.push]) / size.modulus
    for elements, compliance in solutions(load_case(read_solid(brep), part, size), meshes):
        yield Figures(str(specimen), part.volume, elements, *(forces * compliance))
