"""Holding a part against its description, and charging each difference to a feature.

Two gauges cover the whole part: what must be solid and what must be air. A feature's own gauges are
needed only where those two find something wrong.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, Axis, Box, Gauge, Part, Verdict, X, Y, Z

from .description import Feature, Outline, Prism, Size
from .gauges import Frame, find_plate
from .polish import ROUGH, polish_zones

_NEAR = 1.0
"""A fault this close to a feature's faces is that feature's."""

_NOTHING = 1e-8
_NARROW = 1.0, 1.0, 0.35
_SQUARE_ON = 0.99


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
        part, verdict = self._part, g.HOLDS
        if self._extra:
            elsewhere = self._air - self._all(self._features[1:], _NEAR)
            verdict = part.clear_of(elsewhere, "away from every feature")
        yield verdict
        if verdict and (self._extra or self._missing) and all(map(self.feature, self._features)):
            yield part.clear_of(self._air, "where features meet")
            yield part.fills(self._core, "where features meet", [self._polish])

    def _of_plate(self, plate: Feature) -> Iterator[Verdict]:
        wanted, box = (self._size.length, self._size.width, self._size.thickness), self._plate
        for axis in Axis:
            about = f"the plate along {axis.name}"
            yield g.equal(wanted[axis], box.along(axis).size, box.middle, about, _NARROW[axis])
        if self._touched(plate, self._missing):
            cuts = self._all((each for each in self._features if each.cut), _NEAR)
            yield self._part.fills(self._gauge(plate, -PLAY) - cuts, "the plate", [self._polish])

    def _of_feature(self, feature: Feature) -> Iterator[Verdict]:
        if self._touched(feature, self._missing):
            about = f"round {feature.name}" if feature.cut else feature.name
            yield self._part.fills(self._solid_for(feature), about, [self._polish])
        if self._touched(feature, self._extra):
            about = feature.name if feature.cut else f"round {feature.name}"
            yield self._part.clear_of(self._air_for(feature), about)
        # The gauges let each face stray by the tolerance, and a size may not stray by twice that.
        for prism in feature.prisms:
            for outline in filter(None, (prism.outline, prism.hollow)):
                yield from self._calipers(prism, outline, feature.name)

    def _solid_for(self, feature: Feature) -> Gauge:
        """Its own material, or the lining of a cut."""
        others = self._neighbours(feature)
        cuts = self._all((each for each in others if each.cut), _NEAR)
        bodies = [each for each in others if not each.cut]
        if feature.cut:
            lining = self._gauge(feature, _NEAR) - self._gauge(feature, PLAY)
            return (lining ^ self._all(bodies, -PLAY)) - cuts
        hosts = (each for each in bodies if self._order[each.name] < self._order[feature.name])
        return self._gauge(feature, -PLAY) - self._all(hosts, PLAY) - cuts

    def _air_for(self, feature: Feature) -> Gauge:
        """What it cuts away, or a skin of air round what it adds."""
        if feature.cut:
            return self._gauge(feature, -PLAY)
        skin = self._gauge(feature, _NEAR) - self._gauge(feature, PLAY)
        return skin - self._all(self._neighbours(feature), _NEAR)

    def _calipers(self, prism: Prism, outline: Outline, about: str) -> Iterator[Verdict]:
        """Wherever a level line meets two opposite faces of it squarely."""
        box = self._frame.box(prism, outline)
        for axis, across in ((X, Y), (Y, X)):
            span = box.along(axis)
            for height in (0.3, 0.55, 0.8):
                through = box.along(across).middle, box.z.at(height)
                low, high = (self._face_near(axis, end, through) for end in span)
                if low is not None and high is not None:
                    at, name = axis.point(high, through), f"{about} along {axis.name}"
                    yield g.equal(span.size, high - low, at, name, _NARROW[Z])
                    break

    def _face_near(self, axis: Axis, place: float, through: Sequence[float]) -> float | None:
        ends = (axis.point(place + step, through) for step in (-PLAY, PLAY))
        hits = self._part.body.ray_cast(*ends)
        return next((h.position[axis] for h in hits if abs(h.normal[axis]) > _SQUARE_ON), None)

    @cached_property
    def _core(self) -> Gauge:
        return self._whole(self._gauge, -PLAY)

    @cached_property
    def _envelope(self) -> Gauge:
        return self._whole(self._gauge, PLAY)

    @cached_property
    def _air(self) -> Gauge:
        return g.block(self._part.box.inset(-5 * _NEAR)) - self._envelope

    @cached_property
    def _extra(self) -> list[Box]:
        return _boxes(self._part.body - self._envelope)

    @cached_property
    def _gaps(self) -> Gauge:
        return self._core - self._part.body

    @cached_property
    def _missing(self) -> list[Box]:
        return _boxes(self._gaps - self._polish)

    @cached_property
    def _polish(self) -> Gauge:
        if not (gaps := _boxes(self._gaps)):
            return Gauge()
        return polish_zones(self._whole(replace(self._frame, chord=ROUGH).gauge, 0), gaps)

    @cached_property
    def _order(self) -> dict[str, int]:
        return {each.name: index for index, each in enumerate(self._features)}

    @cached_property
    def _reach(self) -> dict[str, Box]:
        bounds = {each.name: self._gauge(each, PLAY).bounding_box() for each in self._features}
        return {name: Box.from_bounds(each).inset(-2 * _NEAR) for name, each in bounds.items()}

    def _whole(self, gauge: Callable[[Feature, float], Gauge], by: float) -> Gauge:
        added = g.union(gauge(each, by) for each in self._features if not each.cut)
        return added - g.union(gauge(each, -by) for each in self._features if each.cut)

    def _gauge(self, feature: Feature, by: float) -> Gauge:
        if (feature.name, by) not in self._gauges:
            self._gauges[feature.name, by] = self._frame.gauge(feature, by)
        return self._gauges[feature.name, by]

    def _all(self, features: Iterable[Feature], by: float) -> Gauge:
        return g.union(self._gauge(each, by) for each in features)

    def _neighbours(self, feature: Feature) -> list[Feature]:
        box = self._reach[feature.name]
        return [
            each for each in self._features if each is not feature and self._touched(each, [box])
        ]

    def _touched(self, feature: Feature, boxes: Sequence[Box]) -> bool:
        return any(_meet(self._reach[feature.name], box) for box in boxes)


def _meet(one: Box, other: Box) -> bool:
    spans = (one.x, other.x), (one.y, other.y), (one.z, other.z)
    return all(a.low <= b.high and b.low <= a.high for a, b in spans)


def _boxes(faults: Gauge) -> list[Box]:
    if faults.volume() <= _NOTHING:
        return []
    return [Box.from_bounds(piece.bounding_box()) for piece in faults.decompose()]
