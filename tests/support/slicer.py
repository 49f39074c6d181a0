"""A real slicer's toolpaths, to hold the print model against."""

import os
import shutil
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
import shapely
from manifold3d import Manifold
from scipy.cluster.hierarchy import DisjointSet

from pytest_nurb.geometry import Part, from_contours, pieces, triangles_of, union
from pytest_nurb.geometry.layers import LAYER, LINE, Layers

SLICER = shutil.which("prusa-slicer")
needs_slicer = pytest.mark.skipif(
    not SLICER and not os.environ.get("CI"), reason="install prusa-slicer first"
)

_CELL, _COLUMNS = 70, 8
_SETTINGS = {
    "layer_height": LAYER,
    "first_layer_height": LAYER,
    "nozzle_diameter": LINE,
    **{
        f"{kind}extrusion_width": LINE
        for kind in ("", "first_layer_", "perimeter_", "external_perimeter_", "solid_infill_")
    },
    # Lines of one width, and none of the thinner ones that it can squeeze out for a foil.
    "perimeter_generator": "classic",
    "thin_walls": 0,
    "fill_density": "100%",
    "fill_pattern": "rectilinear",
    "skirts": 0,
    "use_relative_e_distances": 1,
    "layer_gcode": "G92 E0",
    "bed_shape": "0x0,600x0,600x600,0x600",
    "threads": 1,
}
SUPPORTS = {"support_material": 1, "support_material_threshold": 40, "dont_support_bridges": 1}
"""It props up all that leans more than 50° from vertical, but for what it can bridge."""

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


@dataclass
class Toolpaths:
    """Of one part, in its own X and Y."""

    strokes: dict = field(default_factory=lambda: defaultdict(list))
    """For each layer, the ends and the width of every stroke."""
    propped: bool = False

    def covered(self, layer):
        strokes = np.array(self.strokes[layer]).reshape(-1, 5)
        lines = shapely.linestrings(strokes[:, :4].reshape(-1, 2, 2))
        beads = shapely.buffer(lines, strokes[:, 4] / 2 + 0.01, quad_segs=2)
        return shapely.union_all(beads)

    def piece_count(self) -> int:
        """Beads hold together where they overlap on two layers running."""
        levels = [pieces(self.covered(layer)) for layer in range(max(self.strokes, default=-1) + 1)]
        links = DisjointSet((z, n) for z, level in enumerate(levels) for n in range(len(level)))
        for z, n in list(links):
            for m, lower in enumerate(levels[z - 1] if z else []):
                if lower.intersection(levels[z][n]).area > LINE**2 / 2:
                    links.merge((z, n), (z - 1, m))
        return links.n_subsets


def sliced(bodies: list[Manifold], folder: Path, **settings: object) -> list[Toolpaths]:
    """The toolpaths of each body, from one run of the slicer."""
    shifts = [_shift(index, body) for index, body in enumerate(bodies)]
    plate = triangles_of(union(body.translate(by) for body, by in zip(bodies, shifts, strict=True)))
    facets = np.zeros(len(plate), _FACET)
    # A face exactly on a slicing plane is a tie, which the model settles downwards.
    facets["corners"] = plate * (1, 1, 1 - 1e-4)
    (folder / "plate.stl").write_bytes(
        bytes(80) + np.uint32(len(plate)).tobytes() + facets.tobytes()
    )
    lines = [f"{name} = {value}\n" for name, value in (_SETTINGS | settings).items()]
    (folder / "settings.ini").write_text("".join(lines))
    options = "--datadir data --load settings.ini --dont-arrange -g -o plate.gcode plate.stl"
    subprocess.run(
        [SLICER, *options.split()],
        cwd=folder,
        env={"HOME": str(folder)},
        check=True,
        capture_output=True,
        timeout=300,
    )
    found = [Toolpaths() for _ in bodies]
    for kind, height, width, start, end in _strokes((folder / "plate.gcode").read_text()):
        index = int(end[0] // _CELL + _COLUMNS * (end[1] // _CELL))
        if kind.startswith("Support"):
            found[index].propped = True
        else:
            ends = np.array([start, end]) - shifts[index][:2]
            found[index].strokes[round(height / LAYER) - 1].append([*ends.ravel(), width])
    return found


def disagreement(body, toolpaths):
    """In mm² over all layers: what we lay, what only we lay, and what only the slicer lays."""
    ours = only_ours = only_theirs = 0.0
    for layer, region in enumerate(Layers(Part(body)).laid):
        laid, covered = from_contours(region), toolpaths.covered(layer)
        ours += laid.area
        # Beads are round, and leave nicks between them and at every corner.
        only_ours += laid.difference(covered.buffer(LINE / 2)).area
        only_theirs += covered.difference(laid.buffer(LINE / 2)).area
    return ours, only_ours, only_theirs


def _shift(index, body):
    box = Part(body).box
    assert max(box.x.size, box.y.size) < _CELL - 5
    row, column = divmod(index, _COLUMNS)
    return _CELL * (column + 0.5) - box.x.middle, _CELL * (row + 0.5) - box.y.middle, -box.z.low


def _strokes(gcode):
    notes, at = {}, (0.0, 0.0)
    for line in gcode.splitlines():
        if line.startswith(";"):
            name, _, notes[name] = line[1:].partition(":")
        elif line.startswith("G1 "):
            words = {word[0]: float(word[1:]) for word in line.partition(";")[0].split()[1:]}
            to = words.get("X", at[0]), words.get("Y", at[1])
            if to != at and words.get("E", 0) > 0:
                yield notes["TYPE"], float(notes["Z"]), float(notes["WIDTH"]), at, to
            at = to
