"""Holding a part against its description, and charging each difference to a feature.

Two gauges cover the whole part: what must be solid, and what may be. A feature's own gauges are
needed only where those two find something wrong.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Axis, Box, Gauge, Part, Verdict, Z

from .calipers import sizes_of
from .description import NARROW_MISS, Feature, Size
from .gauges import Frame, find_plate
from .polish import ROUGH, polish_zones

_NEAR = 1.0
"""A fault this close to a feature's faces is that feature's."""

_NOTHING = 1e-8


class _Faults:
    """All the material that a part lacks, or all that it has too much of."""

    def __init__(self, solid: Gauge, expected: str, found: str) -> None:
        self.solid, self._expected, self._found = solid, expected, found
        lumps = solid.decompose() if solid.volume() > _NOTHING else []
        self.boxes = [Box.from_bounds(each.bounding_box()) for each in lumps]

    def __bool__(self) -> bool:
        return bool(self.boxes)

    def outside(self, gauge: Gauge, about: str, heart: Gauge | None = None) -> Verdict:
        """None lies in the gauge. One that reaches the `heart` is fatal, however thin it is."""
        wrong = self.solid ^ gauge
        if wrong.volume() <= _NOTHING:
            return g.HOLDS
        size, at = g.largest_lump(lumps := wrong.decompose())
        verdict = g.fault(self._expected, f"{self._found} ({size})", at, about).showing(wrong)
        thickness = max(2 * each.volume() / (each.surface_area() or 1) for each in lumps)
        right = 1 - wrong.volume() / gauge.volume()
        verdict = verdict.missed_by(thickness / right if right > 1e-6 else math.inf, NARROW_MISS)
        deep = (
            heart is not None and verdict.margin >= g.NARROW and (wrong ^ heart).surface_area() > 1
        )
        return verdict.fatal() if deep else verdict


class Comparison:
    def __init__(self, part: Part, size: Size) -> None:
        self._part, self._size, self._features = part, size, size.description.features
        self._plate = find_plate(part, size)
        self._frame = Frame.of(self._plate, size)
        self._gauges: dict[tuple[str, float], Gauge] = {}
        self._verdicts: dict[str, Verdict] = {}

    def feature(self, feature: Feature) -> Verdict:
        if feature.name not in self._verdicts:
            judge = self._of_plate if feature is self._features[0] else self._of_feature
            self._verdicts[feature.name] = g.all_of(judge(feature))
        return self._verdicts[feature.name]

    def rest(self) -> Iterator[Verdict]:
        """Material away from every feature, and any fault that no feature has been charged with."""
        everywhere, verdict = g.block(self._part.box.inset(-1000)), g.HOLDS
        if self._extra:
            features = (each for each in self._near(self._extra.boxes) if each.kind != "plate")
            elsewhere = everywhere - self._all(features, _NEAR)
            verdict = self._extra.outside(elsewhere, "away from every feature")
        yield verdict
        if verdict and (self._extra or self._missing) and all(map(self.feature, self._features)):
            for faults in (self._extra, self._missing):
                yield faults.outside(everywhere, "where features meet")

    def _of_plate(self, plate: Feature) -> Iterator[Verdict]:
        wanted, box = (self._size.length, self._size.width, self._size.thickness), self._plate
        for axis in Axis:
            about, narrow = f"the plate along {axis.name}", NARROW_MISS if axis is Z else 1
            yield g.equal(wanted[axis], box.along(axis).size, box.middle, about, narrow)
        if self._missing:
            cuts = self._all((each for each in self._near(self._missing.boxes) if each.cut), _NEAR)
            solid = self._gauge(plate, -PLAY) - cuts
            yield self._missing.outside(solid, "the plate", self._gauge(plate, -_NEAR))

    def _of_feature(self, feature: Feature) -> Iterator[Verdict]:
        name, around = feature.name, f"round {feature.name}"
        if self._touches(feature, self._missing.boxes):
            about, heart = (around, None) if feature.cut else (name, self._gauge(feature, -_NEAR))
            yield self._missing.outside(self._solid_for(feature), about, heart)
        if self._touches(feature, self._extra.boxes):
            about, heart = (
                (name, self._frame.core(feature, _NEAR)) if feature.cut else (around, None)
            )
            yield self._extra.outside(self._air_for(feature), about, heart)
        yield from sizes_of(feature, self._frame, self._part)

    def _solid_for(self, feature: Feature) -> Gauge:
        """Its own material, or the lining of a cut."""
        others = self._neighbours(feature)
        cuts = self._all((each for each in others if each.cut), _NEAR)
        bodies = [each for each in others if not each.cut]
        if feature.cut:
            return (self._skin(feature) ^ self._all(bodies, -PLAY)) - cuts
        earlier = self._features[: self._features.index(feature)]
        hosts = self._all((each for each in bodies if each in earlier), PLAY)
        return self._gauge(feature, -PLAY) - hosts - cuts

    def _air_for(self, feature: Feature) -> Gauge:
        """What it cuts away, or a skin of air round what it adds."""
        if feature.cut:
            return self._gauge(feature, -PLAY)
        return self._skin(feature) - self._all(self._neighbours(feature), _NEAR)

    def _skin(self, feature: Feature) -> Gauge:
        return self._gauge(feature, _NEAR) - self._gauge(feature, PLAY)

    @cached_property
    def _extra(self) -> _Faults:
        return _Faults(self._part.body - self._whole(self._gauge, PLAY), "open space", "material")

    @cached_property
    def _missing(self) -> _Faults:
        words = "solid material", "a gap"
        if not (gaps := _Faults(self._whole(self._gauge, -PLAY) - self._part.body, *words)):
            return gaps
        rough = self._whole(replace(self._frame, chord=ROUGH).gauge, 0)
        return _Faults(gaps.solid - polish_zones(rough, gaps.boxes), *words)

    @cached_property
    def _reach(self) -> dict[str, Box]:
        bounds = {each.name: self._gauge(each, PLAY).bounding_box() for each in self._features}
        return {name: Box.from_bounds(each).inset(-_NEAR) for name, each in bounds.items()}

    def _whole(self, gauge: Callable[[Feature, float], Gauge], by: float) -> Gauge:
        added = g.union(gauge(each, by) for each in self._features if not each.cut)
        return added - g.union(gauge(each, -by) for each in self._features if each.cut)

    def _gauge(self, feature: Feature, by: float) -> Gauge:
        if (feature.name, by) not in self._gauges:
            self._gauges[feature.name, by] = self._frame.gauge(feature, by)
        return self._gauges[feature.name, by]

    def _all(self, features: Iterable[Feature], by: float) -> Gauge:
        return g.union(self._gauge(each, by) for each in features)

    def _near(self, boxes: Sequence[Box]) -> list[Feature]:
        return [each for each in self._features if self._touches(each, boxes)]

    def _neighbours(self, feature: Feature) -> list[Feature]:
        return [each for each in self._near([self._reach[feature.name]]) if each is not feature]

    def _touches(self, feature: Feature, boxes: Sequence[Box]) -> bool:
        return any(_meet(self._reach[feature.name], box) for box in boxes)


def _meet(one: Box, other: Box) -> bool:
    spans = (one.x, other.x), (one.y, other.y), (one.z, other.z)
    return all(a.low <= b.high and b.low <= a.high for a, b in spans)
