"""A replacement for a broken spur gear. A virtual mate is turned past every tooth."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, Part, Region, Span, Verdict, Z, fault
from pytest_nurb.geometry.regions import grow
from pytest_nurb.task import Task, check, material_steps

from .bending import Beam, beams, beside
from .gear import Gear
from .ideal import LAND_DEPTH, twist
from .meshing import SIDES, Mesh
from .size import Size, adjust, probes
from .wheel import solid_rings

FINE = 0.005
"""The tolerance on play, and on the contact ratio."""

SHARE = 0.005
"""The tolerance on stress and on give."""

AXIS = (0.0, 0.0)


@lru_cache(maxsize=1)
def gear_in(part: Part, size: Size) -> Gear:
    return Gear(part, size.pair, size.face, size.mate_top)


@lru_cache(maxsize=1)
def mesh_of(part: Part, size: Size) -> Mesh:
    return Mesh(gear_in(part, size))


@lru_cache(maxsize=1)
def beams_of(part: Part, size: Size) -> list[Beam]:
    return beams(gear_in(part, size))


def shaft(size: Size, grown: float, square: bool = False) -> Region:
    """The shaft and its key. `square` keeps the key's corners sharp as it grows."""
    radius, more = size.shaft_diameter / 2, grown if square else 0
    key = g.rectangle(
        Span(0, radius + size.key_height + more), Span.around(0, size.key_width + 2 * more)
    )
    return g.disc(AXIS, 2 * (radius + grown)).union(key if square else grow(key, grown))


@check(
    "The shaft and its key, grown by {slip} all round, pass right through the gear.",
    weight=2,
)
def bore(part: Part, size: Size) -> Verdict:
    gauge = gear_in(part, size).gauge(shaft(size, size.slip - PLAY), part.box.z.inset(-1))
    return part.clear_of(gauge, "the shaft and key")


@check(
    "The hub grips them: from the bed up to {hub_length}, everything between {loose} and "
    "{hub_wall} away from the shaft and key is solid. The keyway's corners may be square, with "
    "its sides up to {loose} from the key's.",
    needs=[bore],
)
def hub(part: Part, size: Size) -> Verdict:
    wall = shaft(size, size.hub_wall - PLAY) - shaft(size, size.loose + PLAY, square=True)
    heights = Span(part.bed, part.bed + size.hub_length).inset(PLAY)
    return part.fills(gear_in(part, size).gauge(wall, heights), "the hub")


@check(
    "It has `teeth` teeth, counted where the mate's pitch circle comes nearest, and they have no "
    "hole or hollow within the face."
)
def tooth_count(part: Part, size: Size) -> Iterator[Verdict]:
    gear = gear_in(part, size)
    if gear.count != size.teeth:
        yield fault(f"{size.teeth} teeth", str(gear.count), gear.at(gear.mid_depth, 0), "the face")
    hollows = grow(gear.outline, -PLAY) - gear.core - g.disc(AXIS, 2 * (gear.root + PLAY))
    hollow = hollows.area > 1e-6
    yield part.fills(gear.gauge(hollows, gear.face.inset(PLAY)), "a tooth") if hollow else HOLDS


@check("The whole gear is at most {room} tall.", needs=[tooth_count])
def height(part: Part, size: Size) -> Verdict:
    verdict = g.at_most(size.room, part.box.z.size, part.box.middle, "along Z")
    above = g.block(part.box.but(z=Span(part.bed + size.room, part.top)))
    return verdict or replace(verdict, witness=above ^ part.body)


@check(
    "It turns without interference: at every position the backlash is at least {least_backlash}.",
    weight=2,
    needs=[tooth_count],
)
def turns(part: Part, size: Size) -> Iterator[Verdict]:
    mesh = mesh_of(part, size)
    gear, plays = mesh.gear, mesh.fouling
    yield within(gear, size.pair.headroom, "the mate's root circle")
    position = int(plays.least.sum(axis=0).argmin())
    found = plays.least[:, position].sum()
    if found < size.least_backlash - FINE:
        # The side that is further from its usual play is the one at fault.
        side = int((plays.least[:, position] - plays.least.max(axis=1)).argmin())
        touch = plays.touch(side, position)
        said = f"{found:.3f}" if found >= 0 else f"an interference of {-found:.3f}"
        verdict = fault(f"a backlash of at least {size.least_backlash}", said, touch.at)
        mate = plays.mate(side, position, touch.play + size.least_backlash - found)
        yield replace(verdict, witness=gear.gauge(mate, gear.beside_mate) ^ part.body)


@check("At every position the backlash is at most {most_backlash}.", needs=[turns])
def backlash(part: Part, size: Size) -> Verdict:
    plays = mesh_of(part, size).driving
    position = int(plays.least.sum(axis=0).argmax())
    found = plays.least[:, position].sum()
    if found <= size.most_backlash + FINE:
        return HOLDS
    at = plays.touch(int(plays.least[:, position].argmax()), position).at
    return fault(f"a backlash of at most {size.most_backlash:.2f}", apart(found), at)


@check(
    "Contact is never lost, driving either way: over a whole turn, each side's play stays within "
    "{lag} of the least that it ever has. Trapezoid teeth fail.",
    weight=2,
    needs=[turns],
)
def contact(part: Part, size: Size) -> Iterator[Verdict]:
    mesh = mesh_of(part, size)
    for side, way in enumerate(("anticlockwise", "clockwise")):
        touch = mesh.driving.touch(side, int(mesh.driving.least[side].argmax()))
        found = touch.play - mesh.fouling.least[side].min()
        lost = fault(f"a lag of at most {size.lag}", apart(found), touch.at, f"driving {way}")
        yield HOLDS if found <= size.lag + FINE else lost


@check(
    "The contact ratio is at least {contact_ratio} on both flanks of every tooth. That is the "
    "longest unbroken stretch of the line of action, in base pitches, along which the flank's play "
    "where it crosses that line is within {lag} of its side's least. The stretch lies inside the "
    "mate's outside circle, and ends at the gear's base circle if it gets that far.",
    weight=2,
    needs=[contact],
)
def contact_ratio(part: Part, size: Size) -> Iterator[Verdict]:
    mesh, pair = mesh_of(part, size), size.pair
    for number, angle in enumerate(mesh.gear.angles):
        for side, sign in enumerate(SIDES):
            start, end = mesh.contact(side, number, size.lag + FINE)
            radius = math.hypot(pair.base, end)
            at = mesh.gear.at(radius, angle + sign * float(pair.involute(radius)))
            found = (end - start) / pair.base_pitch
            about = f"contact from radius {math.hypot(pair.base, start):.2f} to {radius:.2f}"
            short = fault(f"at least {size.contact_ratio}", f"{found:.3f}", at, about)
            yield HOLDS if found >= size.contact_ratio - FINE else short


@check(
    "Up to {mate_top} above the bed, the gear keeps {clearance} from the mate's root circle. With "
    "a tooth of the mate centred in any gap, it also keeps {clearance} from the middle of that "
    "tooth's tip, over those same heights.",
    needs=[tooth_count],
)
def clearance(part: Part, size: Size) -> Iterator[Verdict]:
    gear, pair, least = gear_in(part, size), size.pair, size.clearance - PLAY
    yield within(gear, pair.headroom - least, "clearance from the mate's root circle")
    tips = g.union(
        g.pin(gear.at(pair.reach, angle + pair.pitch / 2)[:2], 2 * least, Z, gear.beside_mate)
        for angle in gear.angles
    )
    yield part.clear_of(tips, "clearance from the mate's tips")


@check(
    f"No tooth is pointed: on the circle {LAND_DEPTH} inside its tip, each is at least {{land}} "
    "across.",
    needs=[tooth_count],
)
def tip_land(part: Part, size: Size) -> Iterator[Verdict]:
    gear = gear_in(part, size)
    for tooth, angle, tip in zip(gear.driving, gear.angles, gear.tips, strict=True):
        radius = tip - LAND_DEPTH
        filled = np.interp(radius, gear.radii, np.nan_to_num(tooth.high - tooth.low))
        yield g.at_least(size.land, 2 * radius * math.sin(filled / 2), gear.at(radius, angle))


@check(
    "Every tooth bears {load:g} N sideways at its tip. Cut it anywhere from the root circle to its "
    "tip, by a plane square to its centreline and h short of the tip: {load:g}·h / S is at most "
    f"{{stress:g}} MPa, within {SHARE:.1%}. The printed layers bend side by side, so S is "
    "the integral of t²/6 over the cut's whole height, above the face too, where t is the cut's "
    "widest unbroken width at that height, between the middles of the two gaps.",
    weight=2,
    needs=[tooth_count],
)
def strength(part: Part, size: Size) -> Verdict:
    gear = gear_in(part, size)
    beam = max(beams_of(part, size), key=lambda each: each.stresses.max())
    found, distance = size.load * beam.stresses.max(), beam.distances[beam.stresses.argmax()]
    if found <= size.stress * (1 + SHARE):
        return HOLDS
    at = gear.at(distance, beam.angle)
    verdict = fault(f"at most {size.stress:g} MPa", f"{found:.4g} MPa", at, "bending")
    return replace(verdict, witness=beside(gear, beam.angle, distance))


@check(
    f"Under that load F, no tooth's tip gives more than {{give}}, within {SHARE:.1%}. Its give is "
    "its own bending plus the wheel's twist. The bending is the integral of F·h² / (E·I) over h, "
    "for those same cuts, where I is the integral of t³/12 over a cut's height and E is "
    "{modulus:g} MPa. The twist is the integral of F·R² / (2π·G·r³·w) over the radius r, from "
    "the hub's {hub_radius} to the root circle. R is the tip's distance from the axis, G is "
    "{shear_modulus:g} MPa, and w is how far up from the bed the whole circle of radius r is "
    "solid, counting no more than {hub_length}. The keyway counts as solid.",
    weight=2,
    needs=[tooth_count],
)
def stiffness(part: Part, size: Size) -> Verdict:
    gear = gear_in(part, size)
    rings = solid_rings(gear, shaft(size, size.hub_wall - PLAY), size.hub_radius, size.hub_length)

    def gives(beam: Beam) -> tuple[float, float]:
        twisted = twist(beam.tip, *rings) / size.shear_modulus
        return size.load * beam.bending / size.modulus, size.load * twisted

    beam = max(beams_of(part, size), key=lambda each: sum(gives(each)))
    bent, twisted = gives(beam)
    if bent + twisted <= size.give * (1 + SHARE):
        return HOLDS
    found = f"{bent + twisted:.4f} ({bent:.4f} of bending and {twisted:.4f} of twist)"
    return fault(f"a give of at most {size.give}", found, gear.at(beam.tip, beam.angle))


@check(
    "A rim backs the teeth: the ring from the root circle to {rim} inside it is solid, from the "
    "bed up to the highest point of anything outside the root circle.",
    needs=[tooth_count],
)
def rim(part: Part, size: Size) -> Verdict:
    gear = gear_in(part, size)
    teeth = part.body - gear.gauge(g.disc(AXIS, 2 * (gear.root + PLAY)), part.box.z.inset(-1))
    ring = g.disc(AXIS, 2 * (gear.root - PLAY)) - g.disc(AXIS, 2 * inside_rim(gear, size, PLAY))
    heights = Span(part.bed, teeth.bounding_box()[5]).inset(PLAY)
    return part.fills(gear.gauge(ring - shaft(size, size.hub_wall), heights), "the rim")


@check(
    "A web with no holes joins the hub to the rim: it is solid from the bed up to {web} at least.",
    needs=[tooth_count],
)
def web(part: Part, size: Size) -> Verdict:
    gear = gear_in(part, size)
    plate = g.disc(AXIS, 2 * inside_rim(gear, size)) - shaft(size, size.hub_wall)
    heights = Span(part.bed, part.bed + size.web).inset(PLAY)
    return HOLDS if plate.is_empty else part.fills(gear.gauge(plate, heights), "the web")


def inside_rim(gear: Gear, size: Size, play: float = 0.0) -> float:
    return max(gear.root - size.rim + play, PLAY)


def within(gear: Gear, radius: float, about: str) -> Verdict:
    corners = shapely.get_coordinates(gear.shadow) @ (1, 1j)
    furthest = corners[np.abs(corners).argmax()]
    if abs(furthest) <= radius:
        return HOLDS
    at = gear.at(abs(furthest), float(np.angle(furthest)))
    verdict = fault(f"a radius of at most {radius:.2f}", f"{abs(furthest):.2f}", at, about)
    beyond = gear.gauge(gear.shadow - g.disc(AXIS, 2 * radius), gear.beside_mate)
    return replace(verdict, witness=beyond ^ gear.part.body)


def apart(play: float) -> str:
    return f"{play:.3f}" if play < 10 else "no tooth in mesh"


SOUND = [hub, height, backlash, contact_ratio, clearance, tip_land, strength, stiffness, rim, web]


@check(
    "At every size, the volume is within a budget. Where `centre_distance` is {budgets_at} from "
    "the standard one, that is, in mm³: {budgets}. It is linear in between.",
    needs=SOUND,
)
def budget(part: Part, size: Size) -> Verdict:
    if part.volume <= (limit := size.budget) + 0.5:
        return HOLDS
    return fault(f"at most {limit:.0f} mm³", f"{part.volume:.0f} mm³", part.box.middle)


task = Task(
    name="spur_gear",
    kind="function",
    suite="hard",
    brief="Design a replacement for a broken spur gear. Its mate survives: a standard full-depth "
    "involute gear of {mate_teeth} teeth, {mate_diameter} across its tips, with a pressure "
    "angle of {pressure_angle:g}°. The mate's addendum is 1 module and its dedendum 1.25; its "
    "teeth fill half of its pitch circle, have sharp corners, and are radial inside its base "
    "circle. The ratio is {mate_teeth}:{teeth}, and the two shafts are fixed {centre_distance} "
    "apart. The gear's shaft is {shaft_diameter} across, with a key {key_width} wide whose "
    "flat top stands {key_height} beyond the shaft's radius. The shape is yours to choose; use "
    "little material.\n\n"
    "Model it with its axis along Z and the key towards +X; the teeth may stand at any angle to "
    "the key. Its axis is that of the bore's round side. Its face is the first {face} above the "
    "bed. The mate runs level with the face and can ride {ride} higher, so material at any height "
    "up to {mate_top} can foul it. Only material that runs through the whole face drives it. That "
    "outline gives the tips, and the root circle touches its deepest gap. A tooth's flanks are the "
    "ends of its widest unbroken stretch on each circle, so a fin beside it does not drive. No "
    "allowance is made for polish.\n\n"
    "The pair is turned through a whole turn of the gear at exactly the ratio. At each position, a "
    "flank's play is how far the gear alone could turn before that flank touched the mate, as an "
    "arc on the gear's standard pitch circle (`teeth` modules across). A side's play is the least "
    "among all the clockwise flanks, or all the anticlockwise ones, and the backlash is the sum of "
    f"the two. Play, backlash and the contact ratio are held to within {FINE}, not the usual "
    "tolerance.",
    size=Size(),
    adjust=adjust,
    measured={
        "centre_distance": "calipers over both shafts, less their radii",
        "mate_diameter": "calipers across the mate's tips",
        "shaft_diameter": "calipers across the shaft",
        "key_width": "calipers across the key",
        "key_height": "calipers over the shaft and key, less the shaft",
    },
    parameters=["teeth", "centre_distance"],
    checks=[
        *(bore, hub, tooth_count, height, turns, backlash, contact, contact_ratio),
        *(clearance, tip_land, strength, stiffness, rim, web, budget),
        *(replace(step, weight=3) for step in material_steps((1.015, 1.06, 1.2), needs=SOUND)),
    ],
    probes=probes,
    flex="The part will be rebuilt for other ratios, with `teeth` up to {flex_range} more or fewer "
    "and a new `centre_distance`: anywhere from {closer} less to {further} more than the standard "
    "centre distance for that count. The mate, the shaft and every limit above stay the same.",
)
