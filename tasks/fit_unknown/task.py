"""A plate for pegs of unknown sizes, on a printer of unknown errors. `workshop` finds them out."""

from collections.abc import Iterator
from dataclasses import astuple
from functools import partial

import numpy as np

from pytest_nurb.geometry import (
    HOLDS,
    POLISH,
    UP,
    Gauge,
    Part,
    Point,
    Span,
    Verdict,
    X,
    Y,
    Z,
    fault,
    pin,
)
from pytest_nurb.task import (
    Answer,
    Dice,
    Drawn,
    Notebook,
    Probe,
    Question,
    Task,
    check,
    prints,
    shared,
)

from .contact import Print, Seat
from .holds import Line
from .placing import best_seat
from .planting import plant
from .printer import distortion
from .size import CRUSH, GRIP_HEIGHT, GRIP_WALL, LEVELS, MISPRINT, PEG_HEIGHT, SHIFT, Size

FORUM = "forum.txt"

_FLAT_SHARE = 0.7
_NARROW_FIT = 0.04


@shared
def seat(part: Part, size: Size) -> Seat | None:
    return best_seat(Print(part.body, size.printer), size.pegs)


@check(
    "As modelled, it is {length} along X, {width} along Y and `height` tall, and at least "
    f"{_FLAT_SHARE:.0%} of that rectangle is flat top. Its edges may have up to {POLISH} of "
    "polish.",
    role="soundness",
)
def plate(part: Part, size: Size) -> Iterator[Verdict]:
    yield part.measures(X, size.length, narrow=2)
    yield part.measures(Y, size.width, narrow=2)
    yield part.measures(Z, size.height)
    yield part.rests_on(UP, _FLAT_SHARE * size.length * size.width)


@check(
    "As my printer prints it, it goes straight down over all the pegs until its bed side lies on "
    "the floor, with X and Y as in `workshop look`. It settles where the walls' pushes balance, "
    f"and no peg then squeezes a wall by more than {CRUSH}, with no tolerance. The filament is "
    "stiff and brittle, so that holds for ribs and springs too: nothing bends.",
    weight=3,
)
def goes_on(part: Part, size: Size) -> Iterator[Verdict]:
    if not (found := seat(part, size)):
        yield fault("room for every peg", "no place with that", part.box.middle)
        return
    for index in np.argsort(-found.squeezes):
        squeeze, (at, peg) = found.squeezes[index], _peg(part, size, found, index)
        about = f"peg {size.pegs[index].name}"
        tight = fault(f"a squeeze of at most {CRUSH}", f"{squeeze:.3f}", at, about).showing(peg)
        yield HOLDS if squeeze <= CRUSH else tight.missed_by(squeeze - CRUSH, _NARROW_FIT)


@check(
    f"There, every peg is gripped, so that none can buzz: over at least {GRIP_HEIGHT:g} of its "
    f"height, it touches or squeezes walls at least {GRIP_WALL} thick, on opposite sides or at "
    "places that leave no half of its outline untouched. A gap of any size is no touch.",
    weight=3,
    needs=[goes_on],
)
def grips(part: Part, size: Size) -> Iterator[Verdict]:
    found = seat(part, size)
    assert found
    for index in np.argsort(found.pinches):
        gap, (at, peg) = -found.pinches[index], _peg(part, size, found, index, GRIP_WALL)
        lack = f"a gap of {gap:.3f} on one side" if gap < 1 else "none on one side"
        about = f"peg {size.pegs[index].name}"
        loose = fault("thick walls that touch it on opposite sides", lack, at, about).showing(peg)
        yield HOLDS if gap <= 0 else loose.missed_by(gap, _NARROW_FIT)


@check(
    f"It does not rely on friction to stay put: it cannot be slid or turned by more than {SHIFT} "
    f"at any peg before some wall is squeezed by {CRUSH}.",
    weight=2,
    needs=[goes_on],
)
def steady(part: Part, size: Size) -> Verdict:
    from .play import shifts

    found = seat(part, size)
    assert found
    moves = shifts(found)
    index = int(moves.argmax())
    if moves[index] <= SHIFT:
        return HOLDS
    at, peg = _peg(part, size, found, index)
    about = f"peg {size.pegs[index].name}"
    verdict = fault(f"a shift of at most {SHIFT}", f"{moves[index]:.2f}", at, about)
    return verdict.missed_by(moves[index] - SHIFT, SHIFT / 2).showing(peg)


def _peg(part: Part, size: Size, found: Seat, index: int, wall: float = 0) -> tuple[Point, Gauge]:
    """Where a peg stands in the model, and its volume with that of a wall round it."""
    x, y = np.linalg.solve(distortion(size.printer), found.centres[index]).tolist()
    heights = Span(part.bed, part.bed + PEG_HEIGHT)
    return (x, y, heights.middle), pin((x, y), 2 * (found.radii[index] + wall), Z, heights)


_CHECKS = plate, goes_on, grips, steady, prints(job=[grips])


def draw(dice: Dice) -> Drawn[Size]:
    size = plant(dice)
    return Drawn(size, _CHECKS, partial(_reference, size), partial(_cases, size))


def _reference(size: Size) -> str:
    from .design import planted, source

    return source(size.length, size.width, size.height, planted(size))


def _cases(size: Size) -> dict[str, dict[str, object]]:
    """With all its slots along Y, it grips every peg and can still slide."""
    from .design import planted

    slots = planted(size, [Line((index,), 0) for index in range(len(size.pegs))])
    swap = ["in SOCKETS:", f"in {np.round(list(map(astuple, slots)), 3).tolist()}:"]
    return {"slides": {"kind": "dimension_off", "swap": swap, "fails": ["steady"]}}


def workshop(size: Size, question: Question, notebook: Notebook) -> Answer:
    from .command import answer

    return answer(size, question, notebook)


def files(size: Size) -> dict[str, str]:
    listed = (f"{peg.name} {d:.2f}" for peg, d in zip(size.pegs, size.on_file, strict=True))
    least, most = MISPRINT
    return {
        FORUM: f"Peg diameters, by micrometer, to the nearest 0.01: {', '.join(listed)}\n\n"
        f"Edit: I may have mistyped one of them, by {least} to {most}. I no longer know which.\n"
    }


def probes(size: Size, dice: Dice) -> list[Probe]:
    taller = dice.choose("taller", (1, -1))
    return [
        Probe(
            height=dice.nudge("height", size.height, way * taller * 0.6),
            oversize=dice.nudge("oversize", 0, way * 0.3),
        )
        for way in (1, -1)
    ]


task = Task(
    name="fit_unknown",
    version=1,
    kind="function",
    suite="frontier",
    levels=len(LEVELS),
    brief=(
        "The cup stand in my coffee machine broke, and I threw it out: it was a plain plate that "
        "pushed down on to {level.pegs} pegs on the floor of the bay. Could you make me one that "
        "goes on by hand and doesn't buzz when the pump runs? I have no drawing, only a post from "
        f"a forum, in `{FORUM}`, and my printer has never been calibrated.\n\n"
        "The command `workshop` is me at the bench: start with `workshop help`. I will show you "
        "the pegs, and I have time for {level.readings} caliper readings, {level.prints} test "
        "prints and {level.tries} tries of a test piece on the machine. After that I print your "
        "part once, and it has to work."
    ),
    size=plant(Dice("fit_unknown", 13, 1)),
    checks=_CHECKS,
    draw=draw,
    workshop=workshop,
    files=files,
    graded_files=[FORUM],
    parameters=["height", "oversize"],
    pins_parameters=True,
    probes=probes,
    flex=(
        "The part will be rebuilt with `height` up to 0.6 larger or smaller, and with `oversize` "
        "up to 0.3 either way, for a machine whose pegs stand in the same places and are all that "
        "much larger in diameter."
    ),
)
