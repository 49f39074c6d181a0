"""What is left of a part once the material that is too thin to print is gone."""

from typing import NamedTuple

import numpy as np
from manifold3d import CrossSection

from pytest_nurb.geometry.gauges import Gauge, union
from pytest_nurb.geometry.layers import (
    LAYER,
    LINE,
    NOTHING,
    ROUGH,
    Layers,
    Stack,
    above,
    below,
    each,
    joined,
    overlap,
    shadow,
    widened,
    without,
)
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.space import Z

FEATHER = 2 * LINE
"""Every sharp edge thins to nothing. Thin material stays for this far from where it joins thick."""

_FEATHER_LAYERS = round(FEATHER / LAYER) - 1
_TOUCH = 5 * ROUGH
_DOWNWARD = 0.1


class Dropped(NamedTuple):
    left: Part
    """With its true surfaces, and not the layers' steps."""
    lost: Gauge


def drop_thin(layers: Layers) -> Dropped | None:
    """None if the part loses nothing but the tips of its edges."""
    part, laid = layers.part, layers.laid
    near = below(laid), laid, above(laid)
    roots = each(_roots, layers.thin, *near)
    shifts = range(1, _FEATHER_LAYERS + 1)
    around = [roots, *(shift(roots, by) for by in shifts for shift in (below, above))]
    lost = each(_beyond, layers.thin, *around)
    lost = each(lambda *regions: joined(regions), lost, _foils_between_planes(layers))
    if all(region.is_empty() for region in lost):
        return None
    spared = each(lambda lost, *near: NOTHING if lost.is_empty() else joined(near), lost, *near)
    cutters = _banded(each(_cutter, lost, spared), spared)
    cut, rest = part.body.split(layers.solid(cutters, -LAYER, LAYER))
    if cut.is_empty():
        return None
    # A sealed cavity comes apart as a body too, with a negative volume.
    bodies = sorted(rest.decompose(), key=lambda body: -body.volume())
    crumbs = union(body for body in bodies[1:] if body.volume() > 0)
    return Dropped(Part(rest - crumbs, part.may_overhang), cut)


def _roots(thin: CrossSection, *laid: CrossSection) -> CrossSection:
    """Where thin material joins what is laid. To be near it across a gap is not enough."""
    if thin.is_empty():
        return NOTHING
    around = widened(thin, _TOUCH).simplify(ROUGH)
    return joined(around ^ region for region in laid).simplify(ROUGH / 10)


def _beyond(thin: CrossSection, *roots: CrossSection) -> CrossSection:
    for root in roots:
        if not (thin.is_empty() or root.is_empty()):
            thin = without(thin, root.offset(FEATHER, quality=12))
    return thin


def _cutter(lost: CrossSection, spared: CrossSection) -> CrossSection:
    """Wider than what is lost, since that may lean between one slicing plane and the next."""
    return without(widened(lost, LAYER + _TOUCH).simplify(ROUGH), widened(spared, _TOUCH))


def _banded(cutters: Stack, spared: Stack) -> Stack:
    """Layers share one cutter while it misses all that they spare. Many prisms are slow to join."""
    banded: Stack = []
    band, clear = NOTHING, NOTHING
    for index, (cutter, keep) in enumerate(zip(cutters, spared, strict=True)):
        if index and cutter is cutters[index - 1]:
            continue
        if cutter.is_empty() or band.is_empty() or overlap(cutter, clear) or overlap(band, keep):
            banded += [band] * (index - len(banded))
            band, clear = cutter, keep
        else:
            band, clear = (band + cutter).simplify(ROUGH), (clear + keep).simplify(ROUGH)
    return banded + [band] * (len(cutters) - len(banded))


def _foils_between_planes(layers: Layers) -> Stack:
    """No section shows these. Each has an underside with nothing laid near it."""
    laid, undersides = layers.laid, layers.part.triangles[layers.facing_up < -_DOWNWARD]
    middles = undersides.mean(axis=1, keepdims=True)
    points = np.concatenate([middles, 0.9 * undersides + 0.1 * middles], axis=1).reshape(-1, 3)
    levels = np.searchsorted(layers.heights, points[:, Z]).clip(max=len(laid) - 1)
    order = np.argsort(levels, kind="stable")
    found, firsts = np.unique(levels[order], return_index=True)
    foils = [NOTHING] * len(laid)
    for level, loose in zip(found.tolist(), np.split(order, firsts[1:]), strict=False):
        loose = loose[np.equal(layers.sections[level].winding_number(points[loose, :2]), 0)]
        for region in laid[max(level - 1, 0) : level + 2][::-1]:
            if len(loose):
                near = widened(region, FEATHER)
                loose = loose[np.equal(near.winding_number(points[loose, :2]), 0)]
        if len(loose):
            foils[level] = shadow(undersides[np.unique(loose // 4)])
    return foils
