"""A wall-mounted holder for a bundle of cables. Its shape is free; what it does is graded."""

import math
from dataclasses import dataclass, replace

from pytest_nurb.geometry import BACK, NARROW, Part, Screw, Verdict, Y
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, prints, shared, vary

from .mounts import Mount, find_mounts, misdirected, no_mount
from .retention import Bundle, holds, retains

WALL = 1.0
"""The least thickness that counts. It is nurb's thinnest wall, and so the same on every seed."""


@dataclass(frozen=True)
class Size:
    bundle_diameter: float = vary(8.0, 6.0, 12.0)
    length: float = vary(10.0, 8.0, 12.5)
    back_area: float = vary(100.0, 75.0, 125.0, step=1)
    clearance: float = vary(0.4, 0.3, 0.5, step=0.02)
    nudge: float = vary(1.0, 0.8, 1.25, step=0.05)
    squeeze: float = vary(0.9, 0.88, 0.92, step=0.01, gap=0.01)
    lift: float = vary(0.35, 0.32, 0.38, step=0.01, gap=0.01)
    intrusion: float = vary(2.0, 1.5, 2.5)
    seat: float = vary(2.4, 1.8, 3.0)
    shank: float = 4.0
    flex_range: float = 2.0

    @property
    def screw(self) -> Screw:
        return Screw(self.shank)

    @property
    def bundle(self) -> Bundle:
        return Bundle(
            diameter=self.bundle_diameter,
            clearance=self.clearance,
            nudge=self.nudge,
            squeeze=self.squeeze,
            lift=self.lift,
            thickness=WALL,
            share=1 / 3,
            intrusion=self.intrusion,
        )

    @property
    def reference_volume(self) -> float:
        """A J-hook with walls as thick as the seat. On seed 13, 28.8 × (2.5 d + 19.2)."""
        length = max(self.length, self.screw.head + 1.6) + 2
        strip = 2.5 * self.bundle_diameter + self.screw.head + 2 * self.clearance + 10
        return length * self.seat * strip


@shared
def mount(part: Part, size: Size) -> Mount | None:
    """The screw, in whichever bore serves best."""

    mounts = find_mounts(part, size.screw)
    if len(mounts) < 2:
        return next(iter(mounts), None)

    def merit(mount: Mount) -> float:
        serves = mount.goes_through(), mount.seated(size.seat, WALL)
        return math.prod(0.01 + each.margin for each in (*serves, mount.driver_reaches()))

    merits = [merit(each) for each in mounts]
    best = [each for each, found in zip(mounts, merits, strict=True) if found == max(merits)]
    return next((each for each in best if holds(part, size.bundle, each)), best[0])


@check("The part is at least {length} long along Y.", role="preference")
def length(part: Part, size: Size) -> Verdict:
    return part.reaches(Y, size.length)


@check(
    "The back face, at minimum X, has at least {back_area:g} mm² flat against the wall.",
    role="soundness",
)
def back_face(part: Part, size: Size) -> Verdict:
    return part.rests_on(BACK, size.back_area, narrow=size.back_area / 2)


@check(
    "The bundle has a clear, straight run along Y through the whole part: a cylinder of "
    "`bundle_diameter` + {clearance} cuts neither the part nor the wall. From there it has no way "
    "out: even squeezed to {squeeze} of its diameter, its underside sinks at most {nudge}, and "
    "must rise by {lift} of its diameter before it can leave. A lip that high, a narrower mouth or "
    f"a closed tunnel will do. Besides the wall, it is held only by material at least {WALL} "
    "thick, joined as thickly to the screw's seat, that it meets over a third of the part's "
    "length. The installed screw (shank Ø{shank}, head Ø{screw.head} and {screw.head_height} tall) "
    "reaches at most {intrusion} into the bundle.",
    weight=4,
)
def retention(part: Part, size: Size) -> Verdict:
    return retains(part, size.bundle, mount(part, size))


@check(
    "A Ø{screw.bore} through-bore runs along X and opens on the back face. It admits a "
    "Ø{screw.fine} pin, and is at most Ø{screw.coarse} over half its circumference, so a teardrop "
    "is fine.",
    weight=3,
)
def bore(part: Part, size: Size) -> Verdict:
    screw = mount(part, size)
    verdict = screw.goes_through() if screw else no_mount(part, size.screw)
    if verdict.margin >= NARROW or (screw and screw.bore.fits(size.screw)):
        return verdict
    elsewhere = misdirected(part, size.screw)
    return verdict if elsewhere else replace(elsewhere, margin=verdict.margin)


@check(
    "The head seats where the bore ends, on solid material at least {seat} thick along X. That "
    f"material goes all the way round the bore, at least {WALL} wide before polish (an open "
    "slot fails), and lies behind at least half of the area that the head bears on.",
    needs=[bore],
)
def seat(part: Part, size: Size) -> Verdict:
    screw = mount(part, size)
    return screw.seated(size.seat, WALL) if screw else no_mount(part, size.screw)


@check(
    "A Ø{screw.head} path for the head and the driver is clear from the seat out along +X.",
    weight=2,
    needs=[bore],
)
def driver_path(part: Part, size: Size) -> Verdict:
    screw = mount(part, size)
    return screw.driver_reaches() if screw else no_mount(part, size.screw)


def other_screw(size: Size, dice: Dice) -> Size:
    return replace(size, shank=dice.choose("screw", (3.0, 3.5, 5.0)))


def probes(size: Size, dice: Dice) -> list[Probe]:
    return [
        Probe(bundle_diameter=dice.nudge("bundle", size.bundle_diameter, reach))
        for reach in (size.flex_range, -size.flex_range)
    ]


task = Task(
    name="bundle_holder",
    version=2,
    kind="function",
    brief="Design a holder for a bundle of cables, {bundle_diameter} across, that runs level along "
    "a wall. It is fixed with one M{shank:g} pan-head screw. The wall is at the part's minimum X, "
    "the bundle runs along Y, and down is −Z. The shape is yours to choose, polish included; use "
    "little material.",
    size=Size(),
    adjust=other_screw,
    measured={"bundle_diameter": "calipers across the bundle"},
    parameters=["bundle_diameter"],
    checks=[
        *(length, back_face, retention, bore, seat, driver_path),
        prints(job=[retention, bore, seat]),
        *material_steps((1.4, 2, 3), needs=[retention, bore]),
    ],
    probes=probes,
    flex="The part will be rebuilt with `bundle_diameter` up to {flex_range} larger or smaller, "
    "and its shape must follow.",
)
