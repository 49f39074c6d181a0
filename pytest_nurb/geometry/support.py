"""Which of a part's layers would be laid on air.

Firm material spreads upwards from the bed at 45°, and across bridges. A ledge may stand out beyond
it, and is firm only once that slope has caught up with it, so ledges cannot add up.
"""

import math
from collections.abc import Iterator

import numpy as np
from manifold3d import CrossSection

from pytest_nurb.geometry.bridges import bridged
from pytest_nurb.geometry.layers import (
    LAYER,
    LINE,
    NOTHING,
    ROUGH,
    Layers,
    Stack,
    each,
    joined,
    overlap,
    shadow,
    widened,
    without,
)
from pytest_nurb.geometry.space import Z

BRIDGE = 30.0
LEDGE = 1.42 * 1.15
"""The longest bridge and the widest ledge that nurb's `overhang` rule allows. Its doctrine says
1.0 for a ledge, but the rule lets through the band of a polish chamfer as well."""

_TOUCH = 3 * ROUGH
# An outline can be out by `ROUGH` on each of two layers.
_STEP = LAYER + 2 * ROUGH
_STEEP = math.sin(math.atan(_STEP / LAYER))
_EDGE_STEP = 2 * LINE
_LEVEL = math.cos(math.radians(1))
_DUST = 0.01
# In mm². A patch this small in the air leaves a rough spot, and no more.
_BLEMISH = 0.8
# A keel or a rib may start this many layers under the bridge or the ledge that carries it.
_RELIEF = 4
# So much is in the air by then that more would tell nothing.
_MOST_FAULTY_LAYERS = 40


def unsupported(layers: Layers, bridge: float = BRIDGE, ledge: float = LEDGE) -> Stack:
    """What is in the air on each layer. Material straight above that is not listed again."""
    laid = layers.laid
    found = [NOTHING] * len(laid)
    firm, ledges, known, faulty = laid[0], NOTHING, NOTHING, 0
    arch, crown = NOTHING, 0
    for index, (layer, steep) in enumerate(zip(laid, _steep(layers), strict=True)):
        if steep.is_empty() and ledges.is_empty():
            firm = layer
            continue
        firm = layer ^ widened(firm, _STEP)
        ledges = _without_dust(without(joined([ledges, steep]) ^ layer, firm)).simplify(ROUGH / 10)
        # What leans on no ledge is firm, though the slope may never catch up with its corners.
        leaning = joined(piece for piece in (layer - firm).decompose() if overlap(piece, ledges))
        firm = without(layer, leaning).simplify(ROUGH / 10)
        if steep.is_empty() and known.is_empty():
            continue
        hanging = _past_ledges(without(layer, known), layer, firm, ledge)
        if hanging.is_empty():
            continue
        spanned, rest = _bridge(hanging, layer, firm, bridge, ledge)
        if not rest.is_empty():
            if index >= crown:
                arch, crown = _arch(layers, index, firm, bridge)
            roof = joined([arch, *laid[index : index + 1 + _RELIEF]])
            hanging = _past_ledges(hanging, roof, firm, ledge)
            spanned, rest = _bridge(hanging, roof, firm, bridge, ledge)
        firm = spanned ^ layer
        if not rest.is_empty():
            found[index], known = rest, joined([known, widened(rest, _TOUCH)])
            if (faulty := faulty + 1) == _MOST_FAULTY_LAYERS:
                break
    patches = joined(patch for patch in known.decompose() if patch.area() > _BLEMISH)
    return each(lambda region: region ^ patches, found)


def _steep(layers: Layers) -> Iterator[CrossSection]:
    """What stands out on each layer by more than 45°.

    The edge between two sound faces is flatter than they are: a hip, or the rim of a hole through
    a slope. It counts only where it is nearly level.
    """
    laid, facets = layers.laid, layers.part.triangles[layers.facing_up < -_STEEP]
    lows, highs = facets[:, :, Z].min(axis=1), facets[:, :, Z].max(axis=1)
    for height, under, layer in zip(layers.heights, [laid[0], *laid], laid, strict=False):
        beyond = NOTHING if layer is under else _without_dust(without(layer, widened(under, _STEP)))
        if not beyond.is_empty():
            # A face that starts too thin to lay is some layers under what it carries.
            faces = shadow(facets[(lows <= height) & (highs >= height - _RELIEF * LAYER)])
            edges = widened(under, _EDGE_STEP)
            beyond = joined(
                piece
                for piece in beyond.decompose()
                if max((piece ^ faces).area(), (piece - edges).area()) > _DUST
                or not overlap(widened(piece, _STEP + _TOUCH), under)
            )
        yield beyond


def _without_dust(region: CrossSection) -> CrossSection:
    return joined(piece for piece in region.decompose() if piece.area() > _DUST)


def _past_ledges(
    region: CrossSection, layer: CrossSection, firm: CrossSection, ledge: float
) -> CrossSection:
    """A ledge is measured from where it joins firm material, and never across a gap."""
    beyond = []
    for overhang in without(layer, firm).decompose():
        if overhang.area() > _DUST:
            root = overhang ^ widened(firm, _TOUCH)
            beyond.append(without(overhang, widened(root, ledge - LAYER)))
    return _without_dust(joined(beyond) ^ region)


def _arch(
    layers: Layers, index: int, firm: CrossSection, bridge: float
) -> tuple[CrossSection, int]:
    """The underside that runs on steeply from a layer's, as a round hole's does, and its top.

    nurb takes such a ceiling for a bridge, if it closes. Level steps are no arch, and nor is a
    belly that starts in the air.
    """
    laid, treads = layers.laid, layers.part.triangles[layers.facing_up < -_LEVEL]
    levels = np.searchsorted(layers.heights, treads[:, :, Z].mean(axis=1))
    steps: Stack = []
    front = joined(island for island in laid[index].decompose() if overlap(island, firm))
    for level in range(index, min(len(laid), index + math.ceil(bridge / LAYER))):
        flat = shadow(treads[levels == level])
        not_steep = widened(laid[level - 1], _STEP), widened(flat, _TOUCH)
        step = joined(
            piece
            for piece in without(laid[level], laid[level - 1]).decompose()
            if overlap(piece, front) and without(piece, *not_steep).area() > _DUST
        )
        if step.is_empty():
            break
        steps.append(step)
        front = widened(step, _TOUCH)
    top = index + len(steps)
    if steps and top < len(laid):
        # A rounded corner runs into a flat ceiling.
        steps.append(without(laid[top], laid[top - 1]))
    return widened(joined(steps), ROUGH), top


def _bridge(
    hanging: CrossSection, roof: CrossSection, firm: CrossSection, bridge: float, ledge: float
) -> tuple[CrossSection, CrossSection]:
    """What is firm, and what still hangs, once every bridge is laid."""
    for beside_openings in (False, True):
        anchors = firm
        for gap in without(roof, anchors).decompose():
            if not overlap(gap, hanging):
                continue
            # The side of a window in a roof spans from one bridge to the next.
            if beside_openings and without(widened(gap, _TOUCH), roof).is_empty():
                continue
            for spanned in bridged(gap, anchors, bridge):
                firm = joined([firm, spanned ^ widened(gap, _TOUCH) ^ roof]).simplify(ROUGH / 10)
                if overlap(widened(spanned, ledge), hanging):
                    hanging = _past_ledges(hanging, roof, firm, ledge)
                if not overlap(gap, hanging):
                    break
        if anchors is firm or hanging.is_empty():
            break
    return firm, hanging
