"""Linear elasticity of a wheel that repeats, from one sector of it, by the finite cell method.

The sector is unrolled: X is the radius, Y the arc on a circle of `_UNROLLED_AT`, and Z the height.
"""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from manifold3d import Manifold
from numpy.polynomial import legendre
from scipy.sparse import csr_array
from skfem.models.elasticity import lame_parameters

from pytest_nurb.geometry import Points, X, Y, elements
from pytest_nurb.geometry.elements import ELEMENT, NODES, Indices, Pieces, cut

from .waves import work

_UNROLLED_AT = 15.0
# A facet's side this short is still straight when it is unrolled, to 0.008.
_SIDE = 0.6
_BATCH = 256


def unrolled(sector: Manifold) -> Manifold:
    """It lies about +X, and off the Z axis."""

    def polar(points: Points) -> Points:
        x, y, z = points.T
        return np.stack([np.hypot(x, y), _UNROLLED_AT * np.arctan2(y, x), z], axis=1)

    return sector.refine_to_length(_SIDE).warp_batch(polar)


def compliance(
    sector: Manifold, count: int, lines: Sequence[Points], tip: float, face: float, poisson: float
) -> Points:
    """How far a unit load moves the material that it is spread in: round the axis, and along it.

    That material is beyond `tip` and below `face`, and the modulus is 1. `lines` are radii, angles
    and heights, with `tip` and `face` among them. The wheel is held at the first radius. The angles
    span one of its `count` sectors, in two cells or more.
    """
    radii, angles, heights = lines
    flat = unrolled(sector).trim_by_plane((1, 0, 0), radii[0])
    for way, angle in ((1, angles[0]), (-1, angles[-1])):
        flat = flat.trim_by_plane((0, way, 0), way * _UNROLLED_AT * angle)
    if flat.is_empty():
        return np.full(2, math.inf)
    pieces = cut(flat, [radii, _UNROLLED_AT * angles, heights])
    middles = pieces.low + pieces.size / 2
    loaded = (middles[:, 0] > tip) & (middles[:, 2] < face)
    held = pieces.owner[pieces.on_side(X, 0) & (pieces.cell[pieces.owner, X] == 0)]
    if not loaded.any() or not len(held):
        return np.full(2, math.inf)
    nodes, joints = elements.numbered(pieces), _next_sector(pieces, len(angles) - 1)
    same = elements.joined(nodes, {Y: joints})
    nodes = elements.free_of(nodes, nodes[np.isin(same, same[held][:, elements.side(X, 0)])])
    matrix, shares = _system(pieces, nodes, loaded, poisson)
    forces = np.kron((shares / shares.sum())[:, None], np.eye(3)[:, 1:])
    return work(matrix, forces, *_unknowns(pieces, nodes, same, joints), count)


def _next_sector(pieces: Pieces, columns: int) -> Indices:
    """The pairs of pieces, last column then first, that meet once the sector is repeated."""
    rolled = pieces.cell.copy()
    rolled[:, Y] = (rolled[:, Y] + 1) % columns
    joints = replace(pieces, cell=rolled).joints(Y)
    return np.asarray(joints[rolled[joints[:, 0], Y] == 0])


def _unknowns(
    pieces: Pieces, nodes: Indices, same: Indices, joints: Indices
) -> tuple[Indices, Indices, np.ndarray]:
    """What `work` needs to know of each. `same` numbers nodes as one wherever those joints meet."""
    free = nodes >= 0
    columns, twins = np.zeros((2, nodes.max() + 1), dtype=np.intp)
    np.maximum.at(columns, nodes[free], pieces.cell[np.nonzero(free)[0], Y])
    twins[nodes[free]] = same[free]
    beyond = np.isin(np.arange(len(twins)), nodes[joints[:, 0]][:, elements.side(Y, 1)])
    return columns.repeat(3), (3 * twins[:, None] + np.arange(3)).ravel(), beyond.repeat(3)


def _system(
    pieces: Pieces, nodes: Indices, loaded: np.ndarray, poisson: float
) -> tuple[csr_array, Points]:
    """The matrix, and each free node's share of the loaded volume."""
    points, weights = elements.rule(pieces)
    bases = [ELEMENT.lbasis(points, n) for n in range(NODES)]
    values, slopes = map(np.array, zip(*bases, strict=True))
    radii = pieces.low[:, :1] + pieces.size[:, :1] * points[0]
    weights = weights * pieces.size.prod(axis=1, keepdims=True) / _UNROLLED_AT
    # The rule is exact for the squares of cubics. Strains are fitted by those, so none has a
    # negative energy.
    degrees = np.array(list(itertools.product(range(3), repeat=3)))
    x, y, z = 2 * points - 1
    cubics = legendre.legvander3d(x, y, z, [2] * 3)[:, degrees.sum(axis=1) <= 3]
    fit, law = np.linalg.pinv(cubics).T, _law(poisson)
    matrix = elements.springs(nodes)
    for batch in elements.batches(np.arange(len(pieces)), _BATCH):
        radius = radii[batch, None, None]
        rates = slopes / pieces.size[batch, None, :, None]
        rates[:, :, 1:2] *= _UNROLLED_AT / radius
        rates = np.concatenate([rates, values[:, None] / radius], axis=2) * np.sqrt(radius)
        rates = rates.reshape(len(batch), 4 * NODES, -1) @ fit
        paired = rates @ (cubics.T * weights[batch, None] @ cubics) @ rates.swapaxes(1, 2)
        paired = paired.reshape(-1, NODES, 4, NODES, 4)
        local = np.einsum("eaibj,minj->eambn", paired, law, optimize=True)
        matrix = matrix + elements.assembled(local, nodes[batch], matrix.shape[0])
    shares = (weights * radii)[loaded] @ values.T
    return matrix, elements.gathered(shares, nodes[loaded], nodes.max() + 1)


def _law(poisson: float) -> Points:
    """Hooke's, between each movement's three slopes and its ratio to the radius."""
    gradient = np.einsum("pm,qi->pqmi", np.eye(3), np.eye(3, 4))
    gradient[1, 1, 0, 3], gradient[0, 1, 1, 3] = 1, -1
    strain = (gradient + gradient.swapaxes(0, 1)) / 2
    lame, shear = lame_parameters(1.0, poisson)
    swelling = np.einsum("ppmi,qqnj->minj", strain, strain)
    return np.asarray(lame * swelling + 2 * shear * np.einsum("pqmi,pqnj->minj", strain, strain))
