"""A shelf bracket that must be stiff for its weight. Its shape is free; what it does is graded."""

from collections.abc import Iterator

from pytest_nurb import geometry as g
from pytest_nurb.geometry import BACK, PLAY, SOLVER, Part, Span, Verdict, X, Y, Z
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, prints, shared

from .layout import POISSON, TOP, Layout, deflections
from .size import Size, adjust

EDGE = 3.0
"""How far an edge may taper beyond material of the least thickness."""
HOLE_SLACK = 0.4
"""With it, a hole may be of the coarse fit for each screw."""
STEPS = 1.01, 1.06, 1.15, 1.8
BUDGET = 1.25
REACH_RANGE, SPACING_RANGE = 10.0, 5.0


@check(
    "The part is at most {width} wide along Z, `reach` + {pad*0.5} long along X, and "
    "`screw_spacing` + {foot} tall along Y. The cabinet's space is empty: nothing is both more "
    "than {setback} from the wall and more than {headroom} below the top.",
    role="soundness",
)
def envelope(part: Part, size: Size) -> Iterator[Verdict]:
    at = Layout(part.box, size)
    outside = part.box.inset(-1)
    for axis, most in zip((X, Y, Z), at.largest, strict=True):
        yield part.stops_within(axis, most)
    cabinet = outside.but(
        x=Span(at.wall + size.setback + PLAY, outside.x.high),
        y=Span(outside.y.low, at.top - size.headroom - PLAY),
    )
    yield part.clear_of(g.block(cabinet), "the cabinet's space")


@check(
    "Two screws run along X, in the middle of the part's width: one {foot*0.5} below the top, and "
    "one `screw_spacing` below that. At each, a Ø{screw.bore} pin passes through the part, and the "
    "Ø{screw.head} ring under the head is solid from the wall out to {seat}. The hole in that ring "
    f"may be up to {HOLE_SLACK} larger in diameter than the pin, and may have a teardrop's 45° tip "
    "along Z."
)
def screws(part: Part, size: Size) -> Iterator[Verdict]:
    at, screw = Layout(part.box, size), size.screw
    for name, centre in at.screws.items():
        through = Span(at.wall - 1, at.wall + size.seat + PLAY)
        pin = g.pin(centre, screw.bore - PLAY, X, through)
        yield part.clear_of(pin, f"the {name} bore").showing(pin)
        ring = g.disc(centre, screw.head - PLAY) - at.widest_hole(centre, HOLE_SLACK)
        deep = Span(at.wall, at.wall + size.seat).inset(PLAY)
        yield part.fills(g.prism(ring, X, deep), f"the {name} seat")


@check(
    "For each screw, a Ø{screw.head} path for the head and the driver is clear from its seat, "
    "{seat} from the wall, all the way out along +X.",
    needs=[screws],
)
def driver_paths(part: Part, size: Size) -> Iterator[Verdict]:
    at = Layout(part.box, size)
    path = Span(at.wall + size.seat + PLAY, part.box.x.high + 1)
    for name, centre in at.screws.items():
        gauge = g.pin(centre, size.screw.head - PLAY, X, path)
        yield part.clear_of(gauge, f"the {name} driver's path").showing(gauge)


@check(
    "Each screw is in the middle of a foot: a band of the back face, {foot} tall along Y and as "
    "wide as the whole part, that is flat against the wall but for the screw's hole. The shelf "
    "lies on two flat pads in the top face, each {pad} square and in the middle of the width: one "
    "touches the wall, and the outer one's centre is `reach` from it. No chamfer or fillet cuts "
    "into a foot or a pad.",
    role="soundness",
)
def contact(part: Part, size: Size) -> Iterator[Verdict]:
    at = Layout(part.box, size)
    for name, centre in at.screws.items():
        band = g.rectangle(Span.around(centre[0], size.foot).inset(PLAY), part.box.z.inset(PLAY))
        yield part.flat_over(band - at.widest_hole(centre, HOLE_SLACK), BACK, 0, f"the {name} foot")
    for name, out in (("inner", size.pad / 2), ("outer", size.reach)):
        sides = (Span.around(c, size.pad).inset(PLAY) for c in (at.wall + out, at.middle))
        yield part.flat_over(g.rectangle(*sides), TOP, part.box.y.size, f"the {name} pad")


@check(
    "Walls, webs and struts are at least {thickness} thick, in this sense: every point of the "
    f"surface is within {EDGE} of the surface of a Ø{{thickness}} ball that lies wholly in the "
    "material. So corners, and edges that taper at 30° or more, meet this requirement.",
    needs=[envelope],
    role="soundness",
)
def thickness(part: Part, size: Size) -> Verdict:
    from .thinness import thick_throughout

    return thick_throughout(part, size.thickness, EDGE)


movements = shared(deflections)


def stiff(part: Part, size: Size, load: int, limit: float) -> Verdict:
    pad = g.block(Layout(part.box, size).pad) ^ part.body
    return movements(part, size).within(load, limit * size.stretch**3, "mm", part, pad)


SOUND = [envelope, screws, contact, thickness]


@check(
    "Under {load:g} N along −Y, the outer pad moves along Y by at most "
    "{sag} × (`reach` / {nominal_reach})³ mm.",
    weight=2,
    needs=SOUND,
)
def sag(part: Part, size: Size) -> Verdict:
    return stiff(part, size, 0, size.sag)


@check(
    "Under {push:g} N along Z alone, the outer pad moves along Z by at most "
    "{sway} × (`reach` / {nominal_reach})³ mm.",
    weight=2,
    needs=SOUND,
)
def sway(part: Part, size: Size) -> Verdict:
    return stiff(part, size, 1, size.sway)


WORKS = [driver_paths, sag, sway]


@check(
    f"The part's volume is at most {{reference_volume*{BUDGET}:.0f}} × `reach` / "
    "{nominal_reach} mm³, at every size.",
    needs=WORKS,
    role="preference",
)
def budget(part: Part, size: Size) -> Verdict:
    return g.volume_within(part, round(BUDGET * size.reference_volume) * size.stretch)


def probes(size: Size, dice: Dice) -> list[Probe]:
    return [
        Probe(
            reach=dice.nudge("reach", size.reach, way * REACH_RANGE),
            screw_spacing=dice.nudge("spacing", size.screw_spacing, -way * SPACING_RANGE),
        )
        for way in (1, -1)
    ]


task = Task(
    name="shelf_bracket",
    version=2,
    kind="function",
    suite="hard",
    brief="Design a bracket for a shelf just above a cabinet. It is fixed to the wall with two "
    "Ø{shank} pan-head screws, and prints lying on its side: the wall is at the part's minimum X, "
    "the top is at its maximum Y, gravity is −Y, and its width is its extent along Z. The shape is "
    "yours to choose. It must be stiff, with as little material as you can manage.\n\n"
    "Stiffness is judged by 3D linear elasticity on the solid as modelled: isotropic, with a "
    f"Young's modulus of {{modulus:g}} MPa and a Poisson's ratio of {POISSON}. The two feet "
    "described below are held fixed in all three directions where they touch the wall. Nothing "
    "else is supported, even if it touches the wall, and the part has no weight. Each load is "
    "spread evenly over the outer pad, and the pad's movement is its mean over that area. "
    f"{SOLVER}",
    size=Size(),
    adjust=adjust,
    measured={
        "reach": "tape, from the wall to where the shelf's load bears",
        "screw_spacing": "tape, between the centres of the two wall plugs",
    },
    parameters=["reach", "screw_spacing"],
    checks=[
        *(envelope, screws, driver_paths, contact, thickness, sag, sway),
        *(prints(job=[screws, sag, sway]), budget),
        *material_steps(STEPS, needs=WORKS),
    ],
    probes=probes,
    flex=f"The part will be rebuilt with `reach` up to {REACH_RANGE} and `screw_spacing` up to "
    f"{SPACING_RANGE} larger or smaller, and its shape must follow.",
)
