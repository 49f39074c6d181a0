"""Linear elasticity on quadratic tetrahedra, by the programs gmsh and ccx (CalculiX).

It shares no code with the graders' solver.
"""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cadquery as cq
import numpy as np

from pytest_nurb.geometry import Points

INSTALLED = all(map(shutil.which, ("gmsh", "ccx")))

# The corners at the ends of each mid-side node, in CalculiX's order.
_EDGES = np.array([(0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)])
_FACES = np.array([(0, 1, 2, 4, 5, 6), (0, 1, 3, 4, 8, 7), (1, 2, 3, 5, 9, 8), (0, 2, 3, 6, 9, 7)])
_GAUSS = 0.1381966 + 0.4472136 * np.eye(4)
_LARGEST = 3.0

_SCRIPT = """
SetFactory("OpenCASCADE");
Merge "part.step";
{marks}
Physical Volume(1) = Volume{{:}};
Mesh.MeshSizeMax = {largest};
Mesh.MeshSizeFromCurvature = 7;
Mesh.MeshSizeExtendFromBoundary = 0;
Mesh.ElementOrder = 2;
"""


class Tetrahedra(NamedTuple):
    nodes: Points
    elements: np.ndarray

    @property
    def volumes(self) -> Points:
        return np.asarray(np.linalg.det(self.slopes(self.nodes, _GAUSS)).mean(axis=1) / 6)

    def slopes(self, values: Points, places: Points) -> Points:
        """Of a vector on the nodes, along each element's own axes, at barycentric places."""
        corners = np.eye(4) * (4 * places - 1)[:, None]
        first, second = _EDGES.T
        sides = np.eye(4)[first] * places[:, second, None]
        sides += np.eye(4)[second] * places[:, first, None]
        rates = np.concatenate([corners, 4 * sides], axis=1)
        return np.asarray(
            values[self.elements].swapaxes(1, 2)[:, None] @ (rates[..., 1:] - rates[..., :1])
        )

    def over_faces(self, on: np.ndarray) -> Points:
        """Each node's share of a load that is spread over the faces whose nodes are all `on`."""
        faces = self.elements[:, _FACES].reshape(-1, 6)
        faces = faces[on[faces].all(axis=1)]
        a, b, c = self.nodes[faces[:, :3]].swapaxes(0, 1)
        areas = np.linalg.norm(np.cross(b - a, c - a), axis=1)
        return self._shares(faces[:, 3:], np.outer(areas, np.ones(3)))

    def through_elements(self, within: np.ndarray) -> Points:
        """The same for one that is spread through the elements whose corners are all `within`."""
        chosen = within[self.elements[:, :4]].all(axis=1)
        return self._shares(
            self.elements[chosen], np.outer(self.volumes[chosen], [-1] * 4 + [4] * 6)
        )

    def _shares(self, nodes: np.ndarray, amounts: Points) -> Points:
        return np.asarray(
            np.bincount(nodes.ravel(), amounts.ravel(), len(self.nodes)) / amounts.sum()
        )


@dataclass(frozen=True)
class LoadCase:
    solid: cq.Shape
    marks: Sequence[cq.Shape]
    """Faces or solids within it, whose outlines the mesh must follow."""
    held: Callable[[Tetrahedra], np.ndarray]
    forces: Callable[[Tetrahedra], Sequence[Points]]
    """Each load, of one unit in all, by node and axis."""
    poisson: float


class Solution(NamedTuple):
    elements: int
    compliance: Points
    """Each load's work, at a modulus of 1."""


def solutions(case: LoadCase, counts: Sequence[int]) -> Iterator[Solution]:
    """On meshes of about these sizes. Each is graded by the errors of the one before."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pieces = case.solid.split(*case.marks) if case.marks else case.solid
        pieces.exportStep(str(folder / "part.step"))
        several = len(pieces.Solids()) > 1
        script = _SCRIPT.format(marks="Coherence;" if several else "", largest=_LARGEST)
        (folder / "part.geo").write_text(script, encoding="utf-8")
        mesh = _meshed(folder)
        _, errors = _solved(folder, mesh, case)
        for count in counts:
            _write_sizes(folder / "sizes.pos", mesh, errors, count)
            mesh = _meshed(folder, "-bgm", "sizes.pos")
            compliance, errors = _solved(folder, mesh, case)
            yield Solution(len(mesh.elements), compliance)


def _run(folder: Path, *command: str) -> None:
    one_thread = os.environ | {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    done = subprocess.run(command, cwd=folder, env=one_thread, capture_output=True, text=True)
    if done.returncode or "*ERROR" in done.stdout:
        raise RuntimeError(f"{command[0]} failed: {done.stdout[-1000:]}{done.stderr[-1000:]}")


def _meshed(folder: Path, *options: str) -> Tetrahedra:
    _run(folder, "gmsh", "-3", "part.geo", "-o", "mesh.inp", *options)
    text = (folder / "mesh.inp").read_text(encoding="utf-8")

    def table(heading: str, columns: int) -> Points:
        blocks = re.findall(rf"(?m)^\*{heading}.*\n([^*]+)", text)
        return np.array(" ".join(blocks).replace(",", " ").split(), float).reshape(-1, columns)

    nodes, elements = table("NODE", 4), table("ELEMENT, type=C3D10", 11)
    mesh = Tetrahedra(nodes[:, 1:], np.searchsorted(nodes[:, 0], elements[:, 1:]))
    # A curved side can turn a flat element inside out. Such an element is made straight.
    for _ in range(10):
        turned = np.linalg.det(mesh.slopes(mesh.nodes, np.r_[_GAUSS, np.eye(4)])).min(axis=1) <= 0
        straight = mesh.elements[turned]
        mesh.nodes[straight[:, 4:]] = mesh.nodes[straight[:, _EDGES]].mean(axis=2)
    return mesh


def _solved(folder: Path, mesh: Tetrahedra, case: LoadCase) -> tuple[Points, Points]:
    """Each load's work, and each element's share of the error in it."""
    loads = case.forces(mesh)
    lines = ["*NODE, NSET=ALL"]
    lines += [f"{n}, {x:.12g}, {y:.12g}, {z:.12g}" for n, (x, y, z) in enumerate(mesh.nodes, 1)]
    lines += ["*ELEMENT, TYPE=C3D10, ELSET=PART"]
    lines += [", ".join(map(str, [n, *each])) for n, each in enumerate(mesh.elements + 1, 1)]
    lines += ["*MATERIAL, NAME=UNIT", "*ELASTIC", f"1.0, {case.poisson}"]
    lines += ["*SOLID SECTION, ELSET=PART, MATERIAL=UNIT", "*BOUNDARY"]
    lines += [f"{n + 1}, 1, 3" for n in np.flatnonzero(case.held(mesh))]
    for load in loads:
        lines += ["*STEP", "*STATIC", "*CLOAD, OP=NEW"]
        lines += [f"{n + 1}, {axis + 1}, {load[n, axis]:.9e}" for n, axis in np.argwhere(load)]
        lines += ["*NODE PRINT, NSET=ALL", "U", "*END STEP"]
    (folder / "job.inp").write_text("\n".join(lines) + "\n", encoding="utf-8")
    _run(folder, "ccx", "job")
    printed = (folder / "job.dat").read_text(encoding="utf-8")
    numbers = np.array(re.sub("displacements.*", "", printed).split(), float)
    moves = numbers.reshape(len(loads), -1, 4)[:, :, 1:]
    work = (moves * loads).sum(axis=(1, 2))
    return work, np.sum([_errors(mesh, each) / by for each, by in zip(moves, work, strict=True)], 0)


def _errors(mesh: Tetrahedra, moves: Points) -> Points:
    """Zienkiewicz and Zhu's: how far each element's strain is from the mean at its corners."""
    inward = 0.9 * np.eye(4) + 0.025
    gradients = mesh.slopes(moves, inward) @ np.linalg.inv(mesh.slopes(mesh.nodes, inward))
    strains, corners = gradients + gradients.swapaxes(2, 3), mesh.elements[:, :4]
    totals, weights, volumes = np.zeros((len(moves), 3, 3)), np.zeros(len(moves)), mesh.volumes
    np.add.at(totals, corners, strains * volumes[:, None, None, None])
    np.add.at(weights, corners, volumes[:, None])
    means = totals[corners] / weights[corners, None, None]
    return np.asarray(((strains - means) ** 2).sum(axis=(1, 2, 3)) * volumes)


def _write_sizes(path: Path, mesh: Tetrahedra, errors: Points, count: int) -> None:
    """The sizes that would give about `count` elements an equal error."""
    shares = errors ** (3 / 6)
    children = (count * shares / shares.sum()).clip(0.3, 200)
    # gmsh's tetrahedra have about a fifth of the cube of the size that it is asked for.
    wanted = np.cbrt(5 * mesh.volumes / children)
    corners = mesh.elements[:, :4]
    totals = np.bincount(corners.ravel(), (children * np.log(wanted)).repeat(4))
    sizes = np.exp(totals[corners] / np.bincount(corners.ravel(), children.repeat(4))[corners])
    rows = np.c_[mesh.nodes[corners].reshape(-1, 12), sizes]
    form = f"SS({','.join(['%.6f'] * 12)}){{{','.join(['%.4f'] * 4)}}};"
    np.savetxt(path, rows, form, header='View "sizes" {', footer="};", comments="")
