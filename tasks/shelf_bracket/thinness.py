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
        a, b, c = self.corners.take(mesh.tri_verts.T.astype(np.intp), axis=0)
        normals = np.cross(b - a, c - b)
        lengths = np.linalg.norm(normals, axis=1)
        real = np.flatnonzero(lengths > 1e-9)
        self.middles: Points = ((a + b + c) / 3).take(real, axis=0)
        self.normals: Points = normals.take(real, axis=0) / lengths[real, None]
        self._facets = mesh.tri_verts[real]
        self._tree = KDTree(self.middles, balanced_tree=False, compact_nodes=False)

    def settle(self, centres: Points, diameter: float) -> Points:
        """Push balls off what they cut, and give those that come to fit."""
        found = []
        for _ in range(_PUSHES):
            distances, near = map(np.asarray, self._tree.query(centres, _NEIGHBOURS))
            offsets = self.middles[near] - centres[:, None]
            depths = np.einsum("cni,cni->cn", offsets, self.normals[near])
            # Exact under a facet. Beside one it is too much, which errs in the part's favour.
            room = np.where(self._is_under(centres, near), np.abs(depths), distances)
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
        starts = _thinned(starts, _STARTS_APART)
        if len(far) < len(self.corners):
            starts = starts[_within(2 * limit, starts, far)]
        elif not len(far := self._left_by_a_few(far, starts, diameter, limit)):
            return far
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

    def _is_under(self, centres: Points, near: np.ndarray) -> np.ndarray:
        """For each centre, whether it lies straight behind or before each of its facets."""
        distinct, each = np.unique(near, return_inverse=True)
        facets = self.corners[self._facets[distinct]]
        inward = np.cross(self.normals[distinct, None], np.roll(facets, -1, axis=1) - facets)
        rims = np.einsum("fsi,fsi->fs", inward, facets)
        within = np.einsum("cnsi,ci->cns", inward[each], centres) - rims[each]
        return np.asarray((within > -1e-9).all(axis=2))

    def _left_by_a_few(self, far: Points, starts: Points, diameter: float, limit: float) -> Points:
        """Balls from a few of the starts reach most points, and then the others are not needed."""
        tried = _thinned(starts, 0.8 * limit)
        for _ in range(2):
            far = far[~_within(limit, far, self.settle(tried, diameter))]
            tried = starts[_within(limit, starts, far)]
        return far


def _thinned(points: Points, apart: float) -> Points:
    """The first in each cell of a grid."""
    cells = np.floor(points / apart).astype(int)
    cells -= cells.min(axis=0)
    return points[np.unique(np.ravel_multi_index(cells.T, cells.max(axis=0) + 1), True)[1]]


def _within(distance: float, points: Points, others: Points) -> np.ndarray:
    return np.isfinite(KDTree(others).query(points, distance_upper_bound=distance)[0])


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
