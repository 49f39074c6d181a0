"""A replacement for a broken spur gear. A virtual mate is turned past every tooth."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    HOLDS,
    NO_SUPPORTS,
    PLAY,
    SOLVER,
    Movements,
    Part,
    Region,
    Span,
    Verdict,
    Z,
    fault,
    grow,
    no_overhang,
    too_steep,
)
from pytest_nurb.task import Task, check, material_steps, prints, shared

from .gear import Gear
from .ideal import LAND_DEPTH
from .loads import LOADED, POISSON, loaded, movements
from .meshing import SIDES, Mesh
from .size import Size, adjust, probes

FINE = 0.005
"""The tolerance on play, and on the contact ratio."""

STEPS = 1.01, 1.06, 1.2

AXIS = (0.0, 0.0)
_ADRIFT = 1e6
# The widest misses with which it still runs: in height between the bearings, in backlash, in lag,
# and in a tip's land.
_TALL, _LOOSE, _LATE, _POINTED = 0.3, 0.3, 0.06, 0.5


@shared
def gear_in(part: Part, size: Size) -> Gear:
    return Gear(part, size.pair, size.face, size.mate_top)


@shared
def mesh_of(part: Part, size: Size) -> Mesh:
    return Mesh(gear_in(part, size))


@shared
def movements_of(part: Part, size: Size) -> Movements:
    return movements(gear_in(part, size), size, shaft(size, size.hub_wall - PLAY))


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
    return part.clear_of(gauge, "the shaft and key").showing(gauge)


@check(
    "The hub grips them: from the bed up to {room}, everything between {loose} and "
    "{hub_wall} away from the shaft and key is solid. The keyway's corners may be square, with "
    "its sides up to {loose} from the key's.",
    needs=[bore],
)
def hub(part: Part, size: Size) -> Verdict:
    wall = shaft(size, size.hub_wall - PLAY) - shaft(size, size.loose + PLAY, square=True)
    heights = Span(part.bed, part.bed + size.room).inset(PLAY)
    return part.fills(gear_in(part, size).gauge(wall, heights), "the hub")


@check(
    "It has `teeth` teeth, counted where the mate's pitch circle comes nearest, and they have no "
    "hole or hollow within the face, outside the root circle."
)
def tooth_count(part: Part, size: Size) -> Iterator[Verdict]:
    gear = gear_in(part, size)
    if gear.count != size.teeth:
        verdict = fault(f"{size.teeth} teeth", str(gear.count), part.box.middle, "the face")
        yield verdict.missed_by(abs(gear.count - size.teeth), 1).fatal()
    hollows = grow(gear.outline, -PLAY) - gear.core - g.disc(AXIS, 2 * (gear.root + PLAY))
    hollow = hollows.area > 1e-6
    yield part.fills(gear.gauge(hollows, gear.face.inset(PLAY)), "a tooth") if hollow else HOLDS


@check(
    "It runs between two bearings, so it is at most {room} tall.",
    needs=[tooth_count],
    role="soundness",
)
def height(part: Part, size: Size) -> Verdict:
    return part.stops_within(Z, size.room, _TALL)


@check(
    "It turns without interference: at every position the backlash is at least {least_backlash}.",
    weight=2,
    needs=[tooth_count],
)
def turns(part: Part, size: Size) -> Iterator[Verdict]:
    mesh = mesh_of(part, size)
    gear, plays = mesh.gear, mesh.fouling
    yield within(gear, size.pair.headroom, "the mate's root circle").fatal()
    position = int(plays.least.sum(axis=0).argmin())
    found = plays.least[:, position].sum()
    if found < size.least_backlash - FINE:
        # The side that is further from its usual play is the one at fault.
        side = int((plays.least[:, position] - plays.least.max(axis=1)).argmin())
        touch = plays.touch(side, position)
        said = f"{found:.3f}" if found >= 0 else f"an interference of {-found:.3f}"
        verdict = fault(f"a backlash of at least {size.least_backlash}", said, touch.at)
        mate = plays.mate(side, position, touch.play + size.least_backlash - found)
        verdict = verdict.showing(gear.gauge(mate, gear.beside_mate))
        # With any backlash at all, it turns.
        yield verdict.missed_by(size.least_backlash - FINE - found, size.least_backlash - FINE)


@check("At every position the backlash is at most {most_backlash}.", needs=[turns])
def backlash(part: Part, size: Size) -> Verdict:
    plays = mesh_of(part, size).driving
    position = int(plays.least.sum(axis=0).argmax())
    found = plays.least[:, position].sum()
    if found <= size.most_backlash + FINE:
        return HOLDS
    at = plays.touch(int(plays.least[:, position].argmax()), position).at
    verdict = fault(f"a backlash of at most {size.most_backlash:.2f}", apart(found), at)
    return verdict.missed_by(found - size.most_backlash - FINE, _LOOSE)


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
        miss = found - size.lag - FINE
        yield HOLDS if miss <= 0 else lost.missed_by(miss, _LATE)


@check(
    "The contact ratio is at least {contact_ratio} on both flanks of every tooth. That is the "
    "longest unbroken stretch of the line of action, in base pitches, along which the play of the "
    "flank's point on that line is within {lag} of its side's least. The stretch lies inside the "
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
            enough = found >= size.contact_ratio - FINE
            yield HOLDS if enough else short.missed_by(shortfall(mesh, size, side, number), 1)


def shortfall(mesh: Mesh, size: Size, side: int, number: int) -> float:
    """Of a flank's contact ratio: under 1 if, with a lag that is narrowly missed, it reaches 1."""
    extras = np.linspace(0, _LATE, 13)
    stretches = [mesh.contact(side, number, size.lag + FINE + extra) for extra in extras]
    misses = size.contact_ratio - FINE - np.diff(stretches)[:, 0] / size.pair.base_pitch
    return float((misses.clip(0) / (size.contact_ratio - 1) + extras / _LATE).min())


@check(
    "Up to {mate_top} above the bed, the gear keeps {clearance} from the mate's root circle. With "
    "a tooth of the mate centred in any gap, it also keeps {clearance} from the middle of that "
    "tooth's tip, over those same heights.",
    needs=[tooth_count],
    role="soundness",
)
def clearance(part: Part, size: Size) -> Iterator[Verdict]:
    gear, pair, least = gear_in(part, size), size.pair, size.clearance - PLAY
    yield within(gear, pair.headroom - least, "clearance from the mate's root circle", least)
    tips = g.union(
        g.pin(gear.at(pair.reach, angle + pair.pitch / 2)[:2], 2 * least, Z, gear.beside_mate)
        for angle in gear.angles
    )
    yield part.clear_of(tips, "clearance from the mate's tips", least)


@check(
    f"No tooth is pointed: on the circle {LAND_DEPTH} inside its tip, each is at least {{land}} "
    "across.",
    needs=[tooth_count],
    role="soundness",
)
def tip_land(part: Part, size: Size) -> Iterator[Verdict]:
    gear = gear_in(part, size)
    for tooth, angle, tip in zip(gear.driving, gear.angles, gear.tips, strict=True):
        radius = tip - LAND_DEPTH
        filled = np.interp(radius, gear.radii, np.nan_to_num(tooth.high - tooth.low))
        across = 2 * radius * math.sin(filled / 2)
        yield g.at_least(size.land, across, gear.at(radius, angle), "a tip", narrow=_POINTED)


@check(
    f"{NO_SUPPORTS} Only the face on the bed is exempt: nothing may bridge.",
    needs=[tooth_count],
    role="soundness",
)
def overhangs(part: Part, size: Size) -> Verdict:
    return no_overhang(too_steep(part))


@check(
    "Under {load:g} N round the axis, a tip moves that way by at most `give`.",
    weight=2,
    needs=[height],
)
def give(part: Part, size: Size) -> Verdict:
    return stiff(part, size, 0, size.limits.give)


@check(
    "Under {push:g} N along Z alone, a tip moves along Z by at most `tilt`.",
    weight=2,
    needs=[height],
)
def tilt(part: Part, size: Size) -> Verdict:
    return stiff(part, size, 1, size.limits.tilt)


def stiff(part: Part, size: Size, load: int, limit: float) -> Verdict:
    found, tip = movements_of(part, size), loaded(gear_in(part, size))
    verdict = found.within(load, limit, "µm", part, tip)
    if found.along[load] < _ADRIFT:
        return verdict
    return fault("a tip that is held", "no repeating material that holds it", verdict.at).showing(
        tip
    )


def within(gear: Gear, radius: float, about: str, narrow: float = _LOOSE) -> Verdict:
    corners = shapely.get_coordinates(gear.shadow) @ (1, 1j)
    furthest = corners[np.abs(corners).argmax()]
    if abs(furthest) <= radius:
        return HOLDS
    at = gear.at(abs(furthest), float(np.angle(furthest)))
    verdict = fault(f"a radius of at most {radius:.2f}", f"{abs(furthest):.2f}", at, about)
    beyond = gear.gauge(gear.shadow - g.disc(AXIS, 2 * radius), gear.beside_mate)
    return verdict.missed_by(abs(furthest) - radius, narrow).showing(beyond ^ gear.part.body)


def apart(play: float) -> str:
    return f"{play:.3f}" if play < 10 else "no tooth in mesh"


SOUND = [hub, backlash, contact_ratio, clearance, tip_land, overhangs, give, tilt]


@check("At every size, the volume is at most `budget`.", needs=SOUND, role="preference")
def budget(part: Part, size: Size) -> Verdict:
    return g.volume_within(part, size.limits.volume)


task = Task(
    name="spur_gear",
    version=2,
    kind="function",
    suite="hard",
    brief="Design a replacement for a broken spur gear. Its mate survives: a standard full-depth "
    "involute gear of {mate_teeth} teeth, {mate_diameter} across its tips, with a pressure "
    "angle of {pressure_angle:g}°. The mate's addendum is 1 module and its dedendum 1.25; its "
    "teeth fill half of its pitch circle, have sharp corners, and are radial inside its base "
    "circle. The ratio is {mate_teeth}:{teeth}, and the two shafts are fixed {centre_distance} "
    "apart. The gear's shaft is {shaft_diameter} across, with a key {key_width} wide whose "
    "flat top stands {key_height} beyond the shaft's radius. The shape is yours to choose, "
    "sealed hollows included. It must be stiff, with as little material as you can manage.\n\n"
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
    "tolerance.\n\n"
    "Stiffness is judged by 3D linear elasticity: isotropic, with a Young's modulus of "
    f"{{modulus:g}} MPa and a Poisson's ratio of {POISSON}. Every tooth takes its turn, so only "
    "material that repeats at every tooth counts: what is still there however many pitches the "
    "gear is turned. The keyway counts as solid. Everything within {hub_radius} of the axis is "
    "held fixed, and nothing else is. Each load acts on one tooth, spread evenly through its "
    f"material that is in the face and within {LOADED} of the tip circle, and the tip's movement "
    f"is the mean over that material. {SOLVER}\n\n"
    "The limits `give` and `tilt`, in µm, and `budget`, in mm³, depend on `teeth` and on the "
    "spread, which is `centre_distance` less the standard centre distance for that count. They are "
    "linear between these spreads:\n\n{table}",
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
        *(clearance, tip_land, overhangs, give, tilt),
        *(prints(job=[hub, contact_ratio, give, tilt]), budget),
        *(replace(step, weight=3) for step in material_steps(STEPS, needs=SOUND)),
    ],
    probes=probes,
    rules_cpu_s=600,
    # A sculpted top is slow to facet, and is neither a flank nor an overhang.
    top_stray=0.02,
    flex="The part will be rebuilt for other ratios, with `teeth` up to {flex_range} more or fewer "
    "and a new `centre_distance`: anywhere from {closer} less to {further} more than the standard "
    "centre distance for that count. The mate, the shaft and the loads stay the same.",
)
