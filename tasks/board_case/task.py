"""A tray for a circuit board that a datasheet describes. Its shape is free."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from manifold3d import CrossSection

from pytest_nurb import geometry as g
from pytest_nurb.geometry import (
    HOLDS,
    NO_SUPPORTS,
    PLAY,
    Part,
    Region,
    Span,
    Verdict,
    Z,
    from_contours,
    grow,
    overhang_angles,
)
from pytest_nurb.task import Probe, Task, check, material_steps, shared

from .board import Board, legs
from .datasheet import FILENAME, datasheet
from .dimensions import BRIDGE
from .layout import lay_out
from .overhangs import printable
from .placing import place
from .shell import Shell
from .size import REVISIONS, Size

LEAD_IN = 0.5
_AREA_PLAY = 0.1
_UPRIGHT = 0.01
"""Degrees. Rounding tilts a vertical face by less, and must not make a floor of it."""


@shared
def found(part: Part, size: Size) -> Board | None:
    return place(part, lay_out(size).board, size)


def seated(part: Part, size: Size) -> Board:
    """For the checks that need `holes`."""
    board = found(part, size)
    assert board
    return board


@shared
def shell(part: Part, size: Size) -> Shell:
    return Shell(part, seated(part, size), size)


@shared
def bearing(part: Part, size: Size) -> Region:
    """Where the board rests on material that has no air between it and any material below."""
    slab = seated(part, size).slab
    level = slab.z.low - PLAY
    faces = Part(part.body.trim_by_plane((0, 0, -1), -level)).triangles
    floors = faces[
        (overhang_angles(faces) < -_UPRIGHT) & (faces[:, :, Z].min(axis=1) < level - 1e-6)
    ]
    hollow = from_contours(CrossSection.non_zero(list(floors[:, :, :2].copy())))
    return (part.section(Z, level) & g.rectangle(slab.x, slab.y)) - hollow


def slice_under(board: Board, region: Region) -> g.Gauge:
    return g.prism(region, Z, Span(board.underside - 1, board.underside))


@check(
    "On the axis of each mounting hole, a standoff has a vertical Ø{pilot} screw hole, clear "
    "from its top to at least {screw_depth} down. It may go right through. The four tops are "
    "level, and the board rests on them: that is its place in all that follows.",
    weight=2,
)
def holes(part: Part, size: Size) -> Iterator[Verdict]:
    if not (board := found(part, size)):
        yield g.fault("screw holes in the board's pattern", "fewer than three", part.box.middle)
        return
    depths = Span(board.underside - size.screw_depth + PLAY, board.slab.z.high)
    for number, hole in enumerate(board.holes, 1):
        pin = g.pin(hole, size.pilot - 2 * PLAY, Z, depths)
        yield part.clear_of(pin, f"the screw hole at H{number}")


@check(
    f"From {LEAD_IN} below its top to that depth, each screw hole has solid material at least "
    "{screw_wall} thick all the way round.",
    needs=[holes],
)
def screw_walls(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    depths = Span(board.underside - size.screw_depth, board.underside - LEAD_IN).inset(PLAY)
    for number, hole in enumerate(board.holes, 1):
        ring = g.disc(hole, 2 * (size.core - PLAY)) - g.disc(hole, size.pilot + 2 * PLAY)
        yield part.fills(g.prism(ring, Z, depths), f"the wall round H{number}")


@check(
    "Within the pad of each mounting hole, at least {seat} mm² of the board's underside rests on "
    "material that is solid straight down into the floor or a wall.",
    needs=[holes],
)
def seats(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    for number, hole in enumerate(board.holes, 1):
        pad = g.disc(hole, board.pad)
        seat, at = bearing(part, size) & pad, Z.point(board.underside, hole)
        verdict = g.at_least(size.seat, seat.area, at, f"mm² of seat at H{number}", _AREA_PLAY)
        yield verdict or replace(verdict, witness=slice_under(board, pad - seat))


@check(
    "Plugs bend the board, so each port has a support: a Ø{prop} disc of the board's underside "
    "rests wholly on material that is solid straight down into the floor or a wall. Seen from "
    "above, the disc's centre is within {reach} of the point where the port's centreline crosses "
    "the board's edge.",
    weight=2,
    needs=[holes],
)
def supports(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    centres = grow(bearing(part, size), PLAY - size.prop / 2)
    for port in board.ports:
        foot = board.foot(port)
        away = None if centres.is_empty else centres.distance(shapely.Point(foot))
        if away is not None and away <= size.reach + 1e-3:
            yield HOLDS
            continue
        expected = f"a Ø{size.prop} support within {size.reach}"
        nearest = "none" if away is None else f"the nearest {away + PLAY:.2f} away"
        verdict = g.fault(expected, nearest, Z.point(board.underside, foot), port.name)
        near = g.disc(foot, 2 * size.reach) & g.rectangle(board.slab.x, board.slab.y)
        yield replace(verdict, witness=slice_under(board, near))


@check(
    "The solder side is live. In all, at most {contact} mm² of the board's underside has material "
    "within {clearance} straight below it, seats and supports included.",
    needs=[seats],
)
def contact(part: Part, size: Size) -> Verdict:
    board = seated(part, size)
    near = part.shadow(Z, Span(board.underside - size.clearance + PLAY, board.underside))
    near &= g.rectangle(board.slab.x.inset(PLAY), board.slab.y.inset(PLAY))
    about = "mm² under the board"
    verdict = g.at_most(size.contact, near.area, board.slab.middle, about, _AREA_PLAY)
    return verdict or replace(verdict, witness=slice_under(board, near))


@check(
    "The tray would hold water round the board up to a rim {rim} above the component side, if its "
    "screw holes (up to Ø{stopper}, from end to end) and one window for each port were stopped up. "
    "A window is a box that runs outward from the board's edge without end. It is the plug's "
    "outline, grown by {gap} on each side and below, and by {headroom} above. Any of a window may "
    "be open, but nothing else: so there is wall above every port.",
    weight=2,
    needs=[holes],
)
def closed(part: Part, size: Size) -> Verdict:
    return shell(part, size).is_closed()


@check(
    "Stopped up in that way, and below that rim, floor and walls are nowhere thinner than {wall}: "
    "all enclosed air is at least that far from the air outside, by the shortest line in any "
    "direction. This length has no tolerance, and no allowance is made for polish.",
    weight=2,
    needs=[closed],
)
def walls(part: Part, size: Size) -> Verdict:
    return shell(part, size).is_thick()


@check(
    "In its place, the board is clear of the tray. It is a set of boxes: its outline from the "
    "underside up to the top of its parts, each receptacle, and each keep-out. Every box is grown "
    "by {clearance} on all six sides, except that the first is not grown downward.",
    weight=2,
    needs=[holes],
)
def fit(part: Part, size: Size) -> Iterator[Verdict]:
    for name, box in seated(part, size).bodies(size.clearance).items():
        yield part.clear_of(g.block(box.inset(PLAY)), name)


@check(
    "Those grown boxes stay clear of the tray all the way in. The board stays level. It is lowered "
    "from high above, {slide} short of its place along X, until it is {lift} above its final "
    "height. Then it is slid {slide} along +X, and then set down by {lift}.",
    weight=3,
    needs=[closed, fit],
)
def way_in(part: Part, size: Size) -> Iterator[Verdict]:
    for name, box in seated(part, size).bodies(size.clearance).items():
        for leg, swept in legs(box, size).items():
            yield part.clear_of(g.block(swept.inset(PLAY)), f"{name}, as it is {leg}")


@check(
    "Each plug's body, grown by {clearance} on all six sides, comes straight in from far outside "
    "and seats against its receptacle's mouth, clear of the tray.",
    weight=2,
    needs=[closed],
)
def plugs(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    for port in board.ports:
        plug = board.plug(port).inset(PLAY - size.clearance)
        yield part.clear_of(g.block(plug), f"the plug of {port.name}")


@check(
    f"{NO_SUPPORTS} The face on the bed is exempt, and so is the roof of each window, which may "
    f"bridge at most {BRIDGE} along the board's edge.",
    weight=2,
    needs=[closed],
)
def overhangs(part: Part, size: Size) -> Iterator[Verdict]:
    return printable(part, seated(part, size), size)


SOUND = [screw_walls, seats, supports, walls, way_in, plugs, overhangs]


@check("The part's volume is at most {allowance} mm³, at every revision.", weight=2, needs=SOUND)
def allowance(part: Part, size: Size) -> Verdict:
    return g.at_most(size.allowance, round(part.volume), part.box.middle, "mm³")


task = Task(
    name="board_case",
    version=2,
    kind="function",
    suite="hard",
    brief=f"Design an open tray for a circuit board. Its datasheet is `{FILENAME}`, at the top of "
    "the project, and has its own datum, axes and units. The board lies component side up, and "
    "seen from above it looks as the datasheet's component side does: its right edge faces +X and "
    "its top edge faces +Y. The shape is yours to choose. It is made by the hundred, so use as "
    "little material as you can.",
    size=Size(),
    adjust=lambda size, dice: replace(size, layout=dice.seed),
    files=lambda size: {FILENAME: datasheet(lay_out(size).board, size.revision)},
    in_files=["revision"],
    checks=[
        *(holes, screw_walls, seats, supports, contact, closed, walls),
        *(fit, way_in, plugs, overhangs, allowance),
        *(replace(step, weight=2) for step in material_steps((1.003, 1.012), needs=SOUND)),
    ],
    probes=lambda size, dice: [Probe(revision=number) for number in REVISIONS],
    flex=f"The part must read `{FILENAME}` whenever it is built: it will be rebuilt with that file "
    "replaced by each of three later revisions of the board. A revision may move each mounting "
    "hole by up to 2 along each axis (and the datum with H1), move each port by up to 3 along its "
    "edge, and move J2 or J3 to the opposite edge. The keep-outs may move anywhere under the "
    "board. The four deepest keep their sizes, though they may turn or go to other edges; the "
    "shallow ones may be wholly different. All other sizes, and the file's keys and units, stay. "
    "Every revision leaves room for each seat, and for each screw wall and a support at each port "
    "with at least 0.2 to spare all round. `nurb check` is run on the present revision only.",
)
