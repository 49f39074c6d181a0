"""Linear elasticity of a part that is held and loaded on its faces, by the finite cell method."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from manifold3d import Manifold

from pytest_nurb.geometry import Axis, Box, Facing, Movements, Points, elements
from pytest_nurb.geometry.elements import DEGREE, ELEMENT, NODES, Indices, Pieces
from pytest_nurb.geometry.stiffness import Flags, Structure, settled

_MOST_ELEMENTS = 12_000


@dataclass(frozen=True)
class Patch:
    """The surface in a box that looks one way. The box's sides lie on grid planes."""

    box: Box
    facing: Facing

    def triangles(self, pieces: Pieces) -> Indices:
        found = np.flatnonzero(pieces.areas[:, self.facing.axis] * self.facing.sign > 1e-12)
        for axis in Axis:
            (low, high), middles = self.box.along(axis), pieces.placed[found, :, axis].mean(axis=1)
            found = found[(low < middles) & (middles < high)]
        return found


@dataclass(frozen=True)
class _OnPatches(Structure):
    fixed: Sequence[Patch]
    loaded: Patch

    def held(self, pieces: Pieces) -> Flags:
        held = np.zeros((len(pieces), NODES), dtype=bool)
        for patch in self.fixed:
            side = elements.side(patch.facing.axis, patch.facing.sign > 0)
            held[pieces.owner[patch.triangles(pieces), None], side] = True
        return held

    def exposed(self, pieces: Pieces) -> Flags:
        exposed = super().exposed(pieces)
        for patch in [*self.fixed, self.loaded]:
            exposed[patch.triangles(pieces)] = False
        return exposed

    def shares(self, pieces: Pieces, weights: Points) -> Points:
        chosen, axis = self.loaded.triangles(pieces), self.loaded.facing.axis
        owner = pieces.owner[chosen]
        areas = pieces.areas[chosen, axis] * pieces.size[owner][:, list(axis.across)].prod(axis=1)
        points, rule = elements.points_on(pieces.triangles[chosen], DEGREE)
        values = np.stack([ELEMENT.lbasis(points, n)[0] @ rule for n in range(NODES)], axis=1)
        shares = np.zeros((len(pieces), NODES))
        np.add.at(shares, owner, values * areas[:, None])
        return shares


def compliance(
    body: Manifold,
    lines: Sequence[Points],
    held: Sequence[Patch],
    loaded: Patch,
    poisson: float,
    axes: Sequence[Axis],
) -> Movements:
    """How far `loaded` moves on average along each of those axes, at a modulus of 1."""
    return settled(_OnPatches(poisson, held, loaded), body, lines, axes, _MOST_ELEMENTS)
