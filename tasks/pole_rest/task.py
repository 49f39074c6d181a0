"""A bench rest for a freshly finished pole. Its shape is free; what it does is graded."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from pytest_nurb.geometry import DOWN, Nearest, Part, Verdict, Y
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, prints, shared, vary

from .cradle import Cradle, Pole, Support
from .feet import LEG, stands


@dataclass(frozen=True)
class Size:
    pole_diameter: float = vary(20.0, 18.0, 24.0)
    # Far enough from seed 13 that no cradle serves both heights.
    axis_height: float = vary(18.0, 16.0, 20.0, gap=0.6)
    length: float = vary(20.0, 15.0, 25.0)
    bed_area: float = vary(200.0, 150.0, 250.0, step=1)
    gap: float = vary(0.1, 0.08, 0.14, step=0.01, gap=0.01)
    within: float = vary(0.4, 0.3, 0.5, step=0.02, gap=0.02)
    thickness: float = vary(1.2, 1.0, 1.5, step=0.05)
    arc: float = vary(120.0, 100.0, 140.0, step=1)
    flank: float = vary(40.0, 35.0, 45.0, step=1)
    inset: float = vary(4.0, 3.5, 4.5)
    flex_range: float = 1.5

    @property
    def cradle(self) -> Cradle:
        return Cradle(self.arc, self.flank, self.within, self.thickness, share=2 / 3)

    @property
    def reference_volume(self) -> float:
        """A block with a half-round cradle, its walls twice the least thickness."""
        radius = self.pole_diameter / 2 + self.gap
        block = (2 * radius + 4 * self.thickness) * self.axis_height
        return self.length * (block - math.pi * radius**2 / 2)


def pole(part: Part, size: Size) -> Pole:
    return Pole(part, (part.box.x.middle, part.bed + size.axis_height), size.pole_diameter)


@shared
def arc_of_support(part: Part, size: Size) -> Nearest[Support] | None:
    return pole(part, size).support(size.cradle)


@check("The part is at least {length} long along Y.", role="preference")
def length(part: Part, size: Size) -> Verdict:
    return part.reaches(Y, size.length)


@check("At least {bed_area:g} mm² of it lies flat on the bed.", role="preference")
def bed(part: Part, size: Size) -> Verdict:
    return part.rests_on(DOWN, size.bed_area)


@check(
    "The pole clears the part by at least {gap}. One continuous {arc:g}° arc of it, reaching at "
    "least {flank:g}° each side of its lowest point, lies within {within} of material at least "
    "{thickness} thick, over two thirds of the part's length.",
    weight=6,
)
def support(part: Part, size: Size) -> Iterator[Verdict]:
    resting = pole(part, size)
    yield resting.clears(size.gap)
    yield resting.supported(arc_of_support(part, size), size.cradle)


@check(
    "The pole drops straight into its place from above.",
    weight=2,
    needs=[support],
    role="soundness",
)
def drop_in(part: Part, size: Size) -> Verdict:
    return pole(part, size).drops_in()


@check(
    "It stands when empty. Seen from above, the pole's axis, midway along the support, is at least "
    "{inset} inside the feet's convex outline. Feet and legs are at least "
    f"{LEG} thick.",
    weight=2,
    needs=[support],
)
def stable(part: Part, size: Size) -> Iterator[Verdict]:
    carried = arc_of_support(part, size)
    assert carried, "it needs support"
    x, z = pole(part, size).centre
    return stands(part, (x, carried.found.along.middle, z - size.pole_diameter / 2), size.inset)


def probes(size: Size, dice: Dice) -> list[Probe]:
    return [
        Probe(pole_diameter=dice.nudge("pole", size.pole_diameter, reach))
        for reach in (size.flex_range, -size.flex_range)
    ]


task = Task(
    name="pole_rest",
    version=2,
    kind="function",
    brief="Design a bench rest that cradles a pole, {pole_diameter} across, while its finish "
    "cures. The pole's axis runs along Y, {axis_height} above the bed, and is centred in X on the "
    "part's bounding box. The shape is yours to choose, polish included; use little material.",
    size=Size(),
    measured={"pole_diameter": "calipers across the pole"},
    parameters=["pole_diameter"],
    checks=[
        *(length, bed, support, drop_in, stable),
        prints(job=[support, stable]),
        *material_steps((1.4, 2, 3), needs=[support]),
    ],
    probes=probes,
    flex="The part will be rebuilt with `pole_diameter` up to {flex_range} larger or smaller, and "
    "its shape must follow. The height of the axis stays.",
)
