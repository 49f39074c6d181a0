"""Finding material that is too thin: surface that no ball inside the part comes near."""

import numpy as np
from scipy.spatial import KDTree

from pytest_nurb.geometry import HOLDS, PLAY, Box, Part, Points, Span, Verdict, block, fault

_FACET = 0.8
_STARTS_APART = 0.7
_NEIGHBOURS = 10
_PUSHES = 6
_APPROACHES = 4
_HALVINGS = 6
_NARROW = 0.3


class _Surface:
    """A part's surface in small facets, so that the nearest few say whether a ball fits."""

    def __init__(self, part: Part) -> None:
        mesh = part.body.refine_to_length(_FACET).to_mesh64()
        self.corners: Points = np.asarray(mesh.vert_properties[:, :3])
        facets = self.corners[mesh.tri_verts]
        sides = np.roll(facets, -1, axis=1) - facets
        normals = np.cross(sides[:, 0], sides[:, 1])
        lengths = np.linalg.norm(normals, axis=1)
        real = lengths > 1e-9
        self.middles: Points = facets[real].mean(axis=1)
        self.normals: Points = normals[real] / lengths[real, None]
        self._inward = np.cross(self.normals[:, None], sides[real])
        self._rims = np.einsum("fsi,fsi->fs", self._inward, facets[real])
        self._tree = KDTree(self.middles)

    def settle(self, centres: Points, diameter: float) -> Points:
        """Push balls off what they cut, and give those that come to fit."""
        found = []
        for _ in range(_PUSHES):
            distances, near = map(np.asarray, self._tree.query(centres, _NEIGHBOURS))
            offsets = self.middles[near] - centres[:, None]
            depths = np.einsum("cni,cni->cn", offsets, self.normals[near])
            within = np.einsum("cnsi,ci->cns", self._inward[near], centres) - self._rims[near]
            # Exact under a facet. Beside one it is too much, which errs in the part's favour.
            room = np.where((within > -1e-9).all(axis=2), np.abs(depths), distances)
            worst = np.arange(len(centres)), room.argmin(axis=1)
            fits = (room[worst] >= (diameter - PLAY) / 2) & (depths > 0).all(axis=1)
            found.append(centres[fits])
            push = (diameter - 0.9 * PLAY) / 2 - room[worst]
            pushed = centres - push[:, None] * self.normals[near[worst]]
            centres = pushed[~fits & (depths[worst] > 0)]
        return np.concatenate(found)

    def out_of_reach(self, far: Points, diameter: float, reach: float) -> Points:
        """Those of these points that no ball inside comes near, the furthest first."""
        starts, limit = self.middles - diameter / 2 * self.normals, reach + diameter / 2 + PLAY
        starts = starts[np.unique(np.floor(starts / _STARTS_APART), axis=0, return_index=True)[1]]
        if len(far) < len(self.corners):
            near = KDTree(far).query(starts, distance_upper_bound=2 * limit)[0]
            starts = starts[np.isfinite(near)]
        if not len(centres := self.settle(starts, diameter)):
            return far
        for _ in range(_APPROACHES):
            gaps, nearest = map(np.asarray, KDTree(centres).query(far))
            missed = gaps > limit
            far, gaps, balls = far[missed], gaps[missed], centres[nearest[missed]]
            # The starts are a sample, so roll the nearest ball towards whatever is out of reach.
            steps = np.minimum(gaps - limit + PLAY, _STARTS_APART) / gaps
            if not len(far):
                break
            centres = np.r_[centres, self.settle(balls + steps[:, None] * (far - balls), diameter)]
        return np.asarray(far[np.argsort(-gaps)])


def thick_throughout(part: Part, thickness: float, reach: float) -> Verdict:
    """All of the surface is within `reach` of a ball of that diameter inside the part."""
    expected = f"material at least {thickness:.2f} thick"
    # Not even loose balls have this much surface. It also bounds the work below.
    if (area := part.body.surface_area()) > 6 * part.volume / (thickness - PLAY):
        return fault(expected, f"{2 * part.volume / area:.2f} on average", part.box.middle)
    surface = _Surface(part)
    if not len(far := surface.out_of_reach(surface.corners, thickness, reach)):
        return HOLDS
    fits, too_thick = 0.0, thickness
    for _ in range(_HALVINGS):
        tried = (fits + too_thick) / 2
        if len(left := surface.out_of_reach(far, tried, reach)):
            far, too_thick = left, tried
        else:
            fits = tried
    x, y, z = far[0].tolist()
    around = block(Box(*(Span.around(each, 2 * reach) for each in (x, y, z))))
    verdict = fault(expected, f"{max(too_thick - PLAY, 0):.2f}", (x, y, z))
    return verdict.missed_by(thickness - fits, _NARROW).showing(around ^ part.body)
