"""Finding material that is too thin: places that a ball inside the part cannot come near."""

import numpy as np
from scipy.spatial import KDTree

from pytest_nurb.geometry import HOLDS, PLAY, Part, Verdict, fault
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD

_FACET = 0.8
_STARTS_APART = 0.7
_NEIGHBOURS = 10
_PUSHES = 5


def thick_throughout(part: Part, thickness: float, reach: float) -> Verdict:
    """All of the surface is within `reach` of a ball of that diameter inside the part."""
    expected = f"material at least {thickness:.2f} thick"
    # Not even loose balls have this much surface. It also bounds the work below.
    if (area := part.body.surface_area()) > 6 * part.volume / (thickness - PLAY):
        return fault(expected, f"{2 * part.volume / area:.2f} on average", part.box.middle)
    mesh = part.body.refine_to_length(_FACET).to_mesh64()
    corners = np.asarray(mesh.vert_properties[:, :3])
    gaps = np.asarray(KDTree(_balls(corners[mesh.tri_verts], thickness)).query(corners)[0])
    if gaps.max() <= reach + thickness / 2 + PLAY:
        return HOLDS
    x, y, z = corners[gaps.argmax()].tolist()
    return fault(expected, f"none within {reach:.2f} of the surface", (x, y, z))


def _balls(triangles: Points, diameter: float) -> Points:
    """Where a ball fits. One starts under each bit of surface, and is pushed off what it cuts."""
    a, b, c = triangles.transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    lengths = np.linalg.norm(normals, axis=1)
    real = lengths > 1e-9
    middles, normals = triangles[real].mean(axis=1), normals[real] / lengths[real, None]
    surface = KDTree(middles)
    starts = middles - diameter / 2 * normals
    centres = starts[np.unique(np.floor(starts / _STARTS_APART), axis=0, return_index=True)[1]]
    found = []
    for _ in range(_PUSHES):
        distances, near = map(np.asarray, surface.query(centres, _NEIGHBOURS))
        depths = np.einsum("cni,cni->cn", middles[near] - centres[:, None], normals[near])
        # A facet stands as a small disc, which is exact where it lies square to the ball.
        aside = np.sqrt((distances**2 - depths**2).clip(0)) - _FACET / 2
        room = np.hypot(depths, aside.clip(0))
        worst = np.arange(len(centres)), room.argmin(axis=1)
        inside = depths[worst] > 0
        fits = room[worst] >= (diameter - PLAY) / 2
        found.append(centres[inside & fits])
        push = ((diameter - PLAY + CHORD) / 2 - room[worst])[:, None] * normals[near[worst]]
        centres = (centres - push)[inside & ~fits]
    return np.concatenate(found)
