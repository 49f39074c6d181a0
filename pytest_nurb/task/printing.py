"""The requirement that a part prints, which any task can list among its checks."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

from pytest_nurb.geometry import (
    HOLDS,
    NARROW,
    Assembly,
    Box,
    Gauge,
    Part,
    Verdict,
    Z,
    fault,
    from_contours,
    spot,
)
from pytest_nurb.geometry.dropped import FEATHER, drop_thin
from pytest_nurb.geometry.layers import LAYER, LINE, Layers, joined
from pytest_nurb.geometry.support import BRIDGE, LEDGE, unsupported
from pytest_nurb.geometry.thickness import thinnest
from pytest_nurb.task.checks import UNMEASURABLE, Check
from pytest_nurb.task.measurements import Measurements

_SENTENCE = (
    f"Printed in {LAYER} layers of {LINE} lines, which drop anything under {LINE} thick, it is one "
    f"working piece. Only bridges up to {BRIDGE:g} and lone ledges up to {LEDGE:.1f} overhang past "
    "45°."
)
_LONG_BRIDGES = [BRIDGE + more for more in (1, 2, 4, 6)]


def prints(job: Sequence[Check]) -> Check:
    """A check that the part prints as one supported piece, and that the piece still meets `job`."""
    for each in job:
        if not isinstance(each, Check) or each.paperwork or each.whole_project:
            raise ValueError("the job of `prints` must list checks of the part's shape")

    def measure(part: Part, size: Any) -> Iterator[Verdict]:
        if not isinstance(part, Assembly):
            yield from _prints(part, part, lambda left: left, job, size)
            return
        for each in dict.fromkeys(part.on_bed):
            verdicts = _prints(each, part, partial(_with_printed, part, each), job, size)
            yield from map(partial(part.in_place, part.on_bed.index(each)), verdicts)

    return Check("prints", _SENTENCE, measure, weight=2, probed=False, role="soundness")


def _prints(
    part: Part, whole: Part, whole_with: Callable[[Part], Part], job: Sequence[Check], size: Any
) -> Iterator[Verdict]:
    """`whole` is what does the job: the part itself, or the assembly that it belongs to."""
    layers = Layers(part)
    yield (one := _one_piece(layers))
    if one and job and (dropped := drop_thin(layers)):
        left, lost = dropped
        if unmet := _unmet(job, whole_with(left), whole, size):
            yield _too_thin(f"a print that meets `{unmet.name}`", "one that does not", part, lost)
    yield _supported(layers)


def _with_printed(whole: Assembly, part: Part, printed: Part) -> Assembly:
    return Assembly([printed if each is part else each for each in whole.on_bed], whole.places)


def _one_piece(layers: Layers) -> Verdict:
    count = layers.piece_count
    if count == 1:
        return HOLDS
    part = layers.part
    if count == 0:
        return _too_thin("one printed piece", "nothing to lay down", part, part.body)
    return _too_thin("one printed piece", f"{count} pieces", part, layers.piece(1))


def _unmet(job: Sequence[Check], left: Part, whole: Part, size: Any) -> Check | None:
    try:
        for each in job:
            # What the whole part already lacks is that check's to report.
            printed = _margin(each, left, size)
            if printed < 1 and _is_worse(printed, _margin(each, whole, size)):
                return each
    finally:
        left.shared.clear()
    return None


def _margin(check: Check, part: Part, size: Any) -> float:
    try:
        return check.judge(part, size, Measurements()).margin
    except UNMEASURABLE:  # it relies on a check that it `needs`, and that one fails
        return 0.0


def _is_worse(printed: float, modelled: float) -> bool:
    return modelled == 1 or printed < NARROW <= modelled


def _too_thin(expected: str, found: str, part: Part, lost: Gauge) -> Verdict:
    box = Box.from_bounds(lost.bounding_box())
    neck = thinnest(part.body, box.inset(-FEATHER), 2 * LINE)
    thickness, at = neck or (LINE, box.middle)
    material = f"material {thickness:.2f} thick" if neck else "some material"
    verdict = fault(expected, f"{found}, since {material} is too thin to print", at)
    return verdict.missed_by(LINE + LAYER - thickness, LAYER).fatal().showing(lost)


def _supported(layers: Layers) -> Verdict:
    hanging = unsupported(layers)
    area = joined(hanging).area()
    if not area:
        return HOLDS
    worst = max(range(len(hanging)), key=lambda index: round(hanging[index].area(), 2))
    at = Z.point(layers.heights[worst], spot(from_contours(hanging[worst])))
    witness = layers.solid(hanging, high=3 * LAYER / 2) ^ layers.part.body

    def holds_with(bridge: float) -> bool:
        return all(region.is_empty() for region in unsupported(layers, bridge))

    if holds_with(_LONG_BRIDGES[-1]):
        span = next(span for span in _LONG_BRIDGES if holds_with(span))
        verdict = fault(f"a bridge of at most {BRIDGE:g}", f"one of up to {span:g}", at)
        return verdict.missed_by(span - BRIDGE, _LONG_BRIDGES[-1] - BRIDGE).showing(witness)
    expected = f"a slope of 45°, a bridge of at most {BRIDGE:g} or a lone ledge under each layer"
    verdict = fault(expected, f"{area:.1f} mm² laid on air", at)
    return verdict.missed_by(math.sqrt(area), 5).fatal().showing(witness)
