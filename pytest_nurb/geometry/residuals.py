"""How much too stiff each element is, from the stress that it leaves on the solid's free surface.

A free surface bears none. Where some is left, the element is hiding a hole, a notch, a neck or a
slit, however narrow. It is integrated exactly, so the facets make no difference.
"""

import itertools

import numpy as np

from pytest_nurb.geometry import elements
from pytest_nurb.geometry.cells import Pieces
from pytest_nurb.geometry.elements import CUBIC_PRODUCTS, NODES, TERMS
from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.structure import Structure

# How far a surface gives under a unit stress, as a share of its cell's side. It is what makes the
# estimate meet the error that benchmarks/calculix finds.
_GIVE = 0.27

_PAIRS = np.triu_indices(3)
_PAIR_OF = np.array([(0, 1, 2), (1, 3, 4), (2, 4, 5)])
_SAMPLES = np.array(list(itertools.product((0.11, 0.5, 0.89), repeat=3)))
_RATES = elements.shapes(_SAMPLES.T).transpose(2, 1, 0).reshape(-1, NODES)
_FIT = np.linalg.pinv(elements.cubics(_SAMPLES.T))


def free_areas(structure: Structure, pieces: Pieces) -> Points:
    """Each triangle's area, if it is free surface, times each product of its normal's parts."""
    areas = structure.areas(pieces) * structure.exposed(pieces)[:, None]
    normals = areas / np.linalg.norm(areas, axis=1, keepdims=True).clip(1e-30)
    return np.asarray(areas[:, _PAIRS[0]] * normals[:, _PAIRS[1]])


def hidden_work(
    structure: Structure, low: Points, size: Points, surface: Points, moves: Points
) -> Points:
    """For each element and column of movements, the work that it would do if it were free to."""
    count, columns = len(moves), moves.shape[-1]
    rates = (_RATES @ moves.reshape(count, NODES, -1)).reshape(count, len(_SAMPLES), 4, 3, columns)
    rates[:, :, :3] /= size[:, None, :, None, None]
    slopes = structure.slopes(low[:, None] + size[:, None] * _SAMPLES, rates)
    fitted = (_FIT @ slopes.reshape(count, len(_SAMPLES), -1)).reshape(count, TERMS, 9, columns)
    stress = (structure.law.reshape(9, 9) @ fitted).reshape(count, 3 * TERMS, 3 * columns)
    paired = surface.reshape(-1, len(CUBIC_PRODUCTS)) @ CUBIC_PRODUCTS
    paired = paired.reshape(count, -1, TERMS, TERMS)
    form = paired[:, _PAIR_OF].transpose(0, 3, 1, 4, 2).reshape(count, 3 * TERMS, -1)
    squares = (stress * (form @ stress)).reshape(count, -1, columns).sum(axis=1)
    return np.asarray(_GIVE * np.cbrt(size.prod(axis=1))[:, None] * np.abs(squares))
