"""A tray for a circuit board that a datasheet describes. Its shape is free."""

from collections.abc import Iterator
from dataclasses import replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import NO_SUPPORTS, PLAY, Box, Part, Span, Verdict, Z
from pytest_nurb.task import Probe, Task, check, material_steps, prints, shared

from .bearing import AREA_PLAY, Bearing
from .board import FAR, Board, legs, nearest_to
from .datasheet import FILENAME, datasheet
from .dimensions import BRIDGE, LEAD_IN
from .layout import lay_out
from .overhangs import printable
from .placing import place
from .screws import Screw
from .shell import Shell
from .size import REVISIONS, Size

_PLUG_LENGTH = 20.0
"""Of a plug that is shown."""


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
def bearing(part: Part, size: Size) -> Bearing:
    return Bearing(part, seated(part, size), size)


def passes(part: Part, box: Box, swept: Box, about: str) -> Verdict:
    """All that a box sweeps is clear. If not, it is shown where it hits."""
    verdict = part.clear_of(g.block(swept.inset(PLAY)), about)
    return verdict.showing(g.block(nearest_to(verdict.at, box, swept))) if verdict.at else verdict


@check(
    "On the axis of each mounting hole, a standoff has a vertical Ø{pilot} screw hole, clear "
    "from its top to at least {screw_depth} down. It may go right through. The four tops are at "
    "one height, and the board rests on them: that is its place in all that follows.",
    weight=2,
)
def holes(part: Part, size: Size) -> Iterator[Verdict]:
    if not (board := found(part, size)):
        yield g.fault("screw holes in the board's pattern", "fewer than three", part.box.middle)
        return
    for index in range(len(board.holes)):
        yield Screw(part, board, size, index).goes_in()


@check(
    f"The screws cut their own thread. From {LEAD_IN} to {{screw_depth}} below its top, each hole "
    "is Ø{pilot}, with solid material at least {screw_wall} thick all round.",
    needs=[holes],
)
def screw_walls(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    for index in range(len(board.holes)):
        yield Screw(part, board, size, index).bites()


@check(
    "Within each mounting hole's pad, taken as a whole disc, the board rests on at least {seat} "
    "mm² of pillar. Material is pillar if a line straight down from it leaves the tray only once, "
    "through the underside. So a ledge with air between it and the floor is not.",
    needs=[holes],
)
def seats(part: Part, size: Size) -> Iterator[Verdict]:
    return map(bearing(part, size).seat, range(len(seated(part, size).holes)))


@check(
    "Plugs bend the board, so each port has a support: a Ø{prop} disc of the board's underside "
    "rests wholly on pillar. Seen from above, the disc's centre is within {reach} of the point "
    "where the port's centreline crosses the board's edge.",
    weight=2,
    needs=[holes],
)
def supports(part: Part, size: Size) -> Iterator[Verdict]:
    return map(bearing(part, size).support, seated(part, size).ports)


@check(
    "The solder side is live. In all, at most {contact} mm² of the board's underside has material "
    "within {clearance} straight below it, seats and supports included.",
    needs=[seats],
    role="soundness",
)
def contact(part: Part, size: Size) -> Verdict:
    board = seated(part, size)
    near = part.shadow(Z, Span(board.underside - size.clearance + PLAY, board.underside))
    near &= g.rectangle(board.slab.x.inset(PLAY), board.slab.y.inset(PLAY))
    if near.is_empty:
        return g.HOLDS
    at, about = Z.point(board.underside, g.spot(near)), "mm² under the board"
    verdict = g.at_most(size.contact, near.area, at, about, AREA_PLAY, size.contact / 2)
    return verdict or verdict.showing(bearing(part, size).under(near))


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
    role="soundness",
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
        yield passes(part, box, box, name)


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
            yield passes(part, box, swept, f"{name}, as it is {leg}")


@check(
    "Each plug's body, grown by {clearance} on all six sides, comes straight in from far outside "
    "and seats against its receptacle's mouth, clear of the tray.",
    weight=2,
    needs=[closed],
)
def plugs(part: Part, size: Size) -> Iterator[Verdict]:
    board = seated(part, size)
    for port in board.ports:
        plug, swept = (board.plug(port, far).inset(-size.clearance) for far in (_PLUG_LENGTH, FAR))
        yield passes(part, plug, swept, f"the plug of {port.name}")


@check(
    f"{NO_SUPPORTS} The face on the bed is exempt, and so is the roof of each window, which may "
    f"bridge at most {BRIDGE} from end to end, along the board's edge.",
    weight=2,
    needs=[closed],
    role="soundness",
)
def overhangs(part: Part, size: Size) -> Iterator[Verdict]:
    return printable(part, seated(part, size), size)


SOUND = [screw_walls, seats, supports, walls, way_in, plugs, overhangs]


@check(
    "The part's volume is at most {allowance} mm³, at every revision.",
    weight=2,
    needs=SOUND,
    role="preference",
)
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
        *(fit, way_in, plugs, overhangs, prints(job=[holes, seats, supports, closed]), allowance),
        *(replace(step, weight=2) for step in material_steps((1.003, 1.012), needs=SOUND)),
    ],
    probes=lambda size, dice: [Probe(revision=number) for number in REVISIONS],
    flex=f"The part must read `{FILENAME}` whenever it is built: it will be rebuilt with that file "
    "replaced by each of three later revisions of the board. A revision may move each mounting "
    "hole by up to 2 along each axis (and the datum with H1), move each port by up to 3 along its "
    "edge, and move J2 or J3 to the opposite edge. The keep-outs may move anywhere under the "
    "board. The four deepest keep their sizes, though they may turn or go to other edges; the "
    "shallow ones may be wholly different. All other sizes, and the file's keys and units, stay. "
    "On their way in, the grown keep-outs always leave room for each seat. They also stay at "
    "least 0.2 clear of each screw wall, and of one possible support for each port.",
)
