"""A replacement knob for a valve's D-shaped stem. Its shape is free; what it does is graded."""

import math
from dataclasses import dataclass, replace

from pytest_nurb.geometry import DOWN, NARROW, POLISH, Part, Verdict, Z
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, prints, shared, vary

from .bore import OVERLAP, Socket, find_sockets, why_not
from .grip import FINGER, SLITS, Grip
from .stem import Stem
from .strength import joined
from .stretch import WALL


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
    def length(self) -> float:
        """Of the stem that the bore must hold, and of the grip."""
        return round(self.height / 4 + 1, 1)

    @property
    def bite(self) -> float:
        """A bore halfway from `slip` to `jam` gives more than this, on the shallowest flat."""
        return round(0.015 * self.turn, 2)

    @property
    def climb(self) -> float:
        """A little less than an oval has, if it only just meets `lobes`."""
        return round(0.9 * (self.lobes - 1) * self.across, 1)

    @property
    def grip_reach(self) -> float:
        return self.across / 2 - POLISH

    @property
    def side_cut(self) -> float:
        """A narrower grip takes more force for the same torque."""
        return round(93 / self.across, 1)

    @property
    def reference_volume(self) -> float:
        return math.pi * (self.across + 4) ** 2 / 4 * (self.height + 2)


@shared
def socket(part: Part, size: Size) -> Socket:
    """The opening that works as a bore, or else the likeliest one."""
    stem = Stem(size.shaft_diameter, size.shaft_across_flat, size.depth)
    tried = []
    for each in find_sockets(part, stem, size.slip):
        tried.append(each)
        if each.admits.margin >= NARROW and _drives(each, size).margin >= NARROW:
            return each
    return tried[0]


@shared
def grip(part: Part, size: Size) -> Grip:
    centre = socket(part, size).centreline
    return Grip(part, centre, size.across, size.length, size.lobes, size.climb)


def _drives(bore: Socket, size: Size) -> Verdict:
    return bore.drives(size.turn, size.bite, size.length)


@check("The knob is at least {height} tall.", role="preference")
def height(part: Part, size: Size) -> Verdict:
    return part.reaches(Z, size.height)


@check("At least {bed_area:g} mm² of it lies flat on the bed.", role="preference")
def bed(part: Part, size: Size) -> Verdict:
    return part.rests_on(DOWN, size.bed_area)


@check(
    "The stem, grown by {slip} (its radius and its flat each move out {slip*0.5}), goes straight "
    "down into the bore to {depth} below the top of the knob.",
    weight=3,
)
def stem_fits(part: Part, size: Size) -> Verdict:
    return why_not(part, socket(part, size))


@check(
    "Over {length} of that depth, the bare stem has at most {jam} of play along X and Y.",
    weight=2,
    needs=[stem_fits],
)
def jam(part: Part, size: Size) -> Verdict:
    return socket(part, size).snug(size.jam, size.length)


@check(
    "Over {length} of that depth, the grown stem, turned {turn:g}° either way, cuts at least "
    f"{{bite}} into the wall, and a round rod {OVERLAP} thinner than the stem jams.",
    weight=3,
    needs=[stem_fits],
)
def torque(part: Part, size: Size) -> Verdict:
    return _drives(socket(part, size), size)


@check(
    "At some height the outer outline is at least {across} across: nowhere nearer than "
    "{across*0.5} to the centreline. The grip, no nearer than {grip_reach}, is at least {length} "
    f"tall. Slits into the bore, {SLITS:g} wide in all, are allowed.",
    role="soundness",
)
def grip_width(part: Part, size: Size) -> Verdict:
    return grip(part, size).wide()


@check(
    "Over {length} of the grip, the outline's widest reach from its own centroid is at least "
    f"{{lobes}} times the narrowest. Once round, with gaps under {FINGER:g} filled, the reach "
    "rises at least {climb} in all.",
    weight=2,
    role="soundness",
)
def grip_lobes(part: Part, size: Size) -> Verdict:
    return grip(part, size).lobed()


@check(
    "It takes a cut of {side_cut*3} mm² or more to part the grip from the bore, and {side_cut} "
    "from one side of it.",
    needs=[torque],
    role="soundness",
)
def strength(part: Part, size: Size) -> Verdict:
    bore = socket(part, size)
    if (driven := _drives(bore, size)).margin < NARROW:
        return driven
    return joined(grip(part, size), bore, size.turn, 3 * size.side_cut, size.side_cut)


def adjust(size: Size, dice: Dice) -> Size:
    flat = round(size.shaft_diameter - dice.between("flat", size.least_flat, 2.0), 1)
    size = replace(size, shaft_across_flat=6.4 if flat == Size.shaft_across_flat else flat)
    # With more play than this, a bore that is even all round lets the stem slip past its flat.
    most = round(size.shaft_diameter - size.shaft_across_flat - OVERLAP, 2)
    size = replace(size, jam=min(size.jam, 0.95 if most == Size.jam else most))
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
    "+X. Its centreline is the bore's axis. The shape is yours, polish included; use little "
    f"material. In the bore and the grip, walls under {WALL} thick do not count.",
    size=Size(),
    adjust=adjust,
    measured={
        "shaft_diameter": "calipers across the round of the stem",
        "shaft_across_flat": "calipers from the flat to the opposite side",
    },
    parameters=["shaft_diameter", "shaft_across_flat"],
    checks=[
        *(height, bed, stem_fits, jam, torque, grip_width, grip_lobes),
        replace(strength, probed=False),
        prints(job=[jam, torque, grip_width, grip_lobes, strength]),
        *material_steps((1.2, 1.8, 2.6), needs=[torque]),
    ],
    probes=probes,
    flex="The part will be rebuilt with each parameter up to {flex_range} larger or smaller, by "
    "different amounts, always leaving a flat at least {least_flat} deep. The bore must follow "
    "both.",
)
