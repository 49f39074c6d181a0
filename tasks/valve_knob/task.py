"""A replacement knob for a valve's D-shaped stem. Its shape is free; what it does is graded."""

import math
from dataclasses import dataclass, replace

from pytest_nurb.geometry import DOWN, Part, Verdict, Z, at_least, fault
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, shared, vary

from .stem import Outline, Socket, Stem, find_sockets, outline_about


@dataclass(frozen=True)
class Size:
    shaft_diameter: float = vary(8.0, 6.0, 10.0)
    shaft_across_flat: float = 6.5
    height: float = vary(12.0, 9.0, 15.0)
    bed_area: float = vary(300.0, 225.0, 375.0, step=1)
    slip: float = vary(0.3, 0.22, 0.38, step=0.02, gap=0.02)
    jam: float = vary(1.0, 0.75, 1.25, step=0.05)
    turn: float = vary(20.0, 16.0, 25.0, step=1)
    across: float = vary(28.0, 22.0, 35.0)
    lobes: float = vary(1.12, 1.09, 1.15, step=0.01, gap=0.01)
    flex_range: float = 1.0
    least_flat: float = 1.0

    @property
    def depth(self) -> float:
        return self.height - 2

    @property
    def reference_volume(self) -> float:
        return math.pi * (self.across + 4) ** 2 / 4 * (self.height + 2)


@shared
def socket(part: Part, size: Size) -> Socket:
    """The opening that works as a bore, or else the most central one."""
    found = find_sockets(part, Stem(size.shaft_diameter, size.shaft_across_flat, size.depth))
    works = (
        each
        for each in found
        if each.admits(size.slip) and each.jams(size.jam) and each.drives(size.slip, size.turn)
    )
    return next(works, found[0])


@shared
def outline(part: Part, size: Size) -> Outline:
    return outline_about(part, socket(part, size).centreline, part.box.z.middle)


@check("The knob is at least {height} tall.")
def height(part: Part, size: Size) -> Verdict:
    return part.reaches(Z, size.height)


@check("At least {bed_area:g} mm² of it lies flat on the bed.")
def bed(part: Part, size: Size) -> Verdict:
    return part.rests_on(DOWN, size.bed_area)


@check(
    "The stem, grown by {slip} (its radius and its flat each move out {slip*0.5}), goes straight "
    "down into the bore to {depth} below the top of the knob.",
    weight=3,
)
def stem_fits(part: Part, size: Size) -> Verdict:
    return socket(part, size).admits(size.slip)


@check("Grown by {jam} in the same way, it jams.", weight=2, needs=[stem_fits])
def jam(part: Part, size: Size) -> Verdict:
    return socket(part, size).jams(size.jam)


@check(
    "Grown by {slip} and turned {turn:g}° either way, it collides with the knob. A round bore "
    "fails.",
    weight=3,
    needs=[stem_fits],
)
def torque(part: Part, size: Size) -> Verdict:
    return socket(part, size).drives(size.slip, size.turn)


@check(
    "At half its height the knob's outer outline is at least {across} across: it is nowhere "
    "nearer than {across*0.5} to the centreline."
)
def grip_width(part: Part, size: Size) -> Verdict:
    grip = outline(part, size)
    return at_least(size.across / 2, grip.nearest, grip.nearest_at, "from the centreline")


@check(
    "At half its height, the widest reach from the centreline is at least {lobes} times the "
    "narrowest, so that wet fingers can turn it.",
    weight=2,
)
def grip_lobes(part: Part, size: Size) -> Verdict:
    grip = outline(part, size)
    if grip.nearest == 0:
        return fault("an outline round the centreline", "none", grip.nearest_at)
    return at_least(size.lobes * grip.nearest, grip.furthest, grip.furthest_at, "widest reach")


def adjust(size: Size, dice: Dice) -> Size:
    flat = round(size.shaft_diameter - dice.between("flat", size.least_flat, 2.0), 1)
    size = replace(size, shaft_across_flat=6.4 if flat == Size.shaft_across_flat else flat)
    # Most requirements are minimums, which one generous knob would meet on many seeds. So every
    # seed asks for either a much wider grip or a much longer stem than seed 13 does.
    if dice.choose("demand", (True, False)):
        return replace(size, across=dice.between("wide", 33.0, 35.0))
    return replace(size, height=dice.between("tall", 15.0, 16.0))


def probes(size: Size, dice: Dice) -> list[Probe]:
    """Both up, then both down. The flat gets deeper each time, so it is never too shallow."""
    diameter, flat, reach = size.shaft_diameter, size.shaft_across_flat, size.flex_range
    return [
        Probe(
            shaft_diameter=dice.unround("diameter up", diameter + 0.75 * reach, diameter + reach),
            shaft_across_flat=dice.unround("flat up", flat + 0.4 * reach, flat + 0.65 * reach),
        ),
        Probe(
            shaft_diameter=dice.unround(
                "diameter down", diameter - 0.4 * reach, diameter - 0.65 * reach
            ),
            shaft_across_flat=dice.unround("flat down", flat - 0.75 * reach, flat - reach),
        ),
    ]


task = Task(
    name="valve_knob",
    version=2,
    kind="function",
    brief="Design a replacement knob for a valve. Its stem is D-shaped, {shaft_diameter} in "
    "diameter and {shaft_across_flat} from the flat to the opposite side, and stands {height} "
    "proud of the valve. Model the knob with its bore opening upward and the stem's flat facing "
    "+X. The knob's centreline is the bore's axis. The shape is yours to choose, polish included; "
    "use little material.",
    size=Size(),
    adjust=adjust,
    measured={
        "shaft_diameter": "calipers across the round of the stem",
        "shaft_across_flat": "calipers from the flat to the opposite side",
    },
    parameters=["shaft_diameter", "shaft_across_flat"],
    checks=[
        *(height, bed, stem_fits, jam, torque, grip_width, grip_lobes),
        *material_steps((1.2, 1.8, 2.6), needs=[stem_fits, torque]),
    ],
    probes=probes,
    flex="The part will be rebuilt with each parameter up to {flex_range} larger or smaller, by "
    "different amounts, always leaving a flat at least {least_flat} deep. The bore must follow "
    "both.",
)
