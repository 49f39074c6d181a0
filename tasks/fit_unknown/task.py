"""One plate for machines of unknown sizes, on a printer of unknown errors. See README.md."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from pytest_nurb.geometry import (
    HOLDS,
    POLISH,
    UP,
    Part,
    Points,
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
    Check,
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

from .contact import Print
from .planting import plant
from .printer import distortion
from .size import CRUSH, GRIP_HEIGHT, LEVELS, MISPRINT, OVERSIZE, PEG_HEIGHT, RING, Size

FORUM = "forum.txt"

_FLAT_SHARE = 0.4
_NARROW_FIT, _NARROW_RING = 0.05, 0.4
_ALL_MACHINES = 12
"""The weight that they share."""

_FITS = (
    "As my printer prints it, it fits machine A, at some place and turned to some angle about Z. "
    "That means three things. It goes straight down over the pegs until its bed side lies on the "
    "floor. It settles where the walls' pushes balance, and no peg then squeezes a wall by more "
    f"than {CRUSH}: the filament is stiff and brittle, so not even a rib or a spring bends. Next, "
    f"every peg is gripped, so that none can buzz: over at least {GRIP_HEIGHT:g} of its height it "
    "touches or squeezes walls on opposite sides, or at places that leave no half of its outline "
    f"untouched. Last, no socket can split: over at least {GRIP_HEIGHT:g} of its height, each peg "
    f"has solid plate all round it, from {RING.low:g} to {RING.high:g} beyond its outline. These "
    "limits have no tolerance."
)


@check(
    "As modelled, it is at most {length} along X and {width} along Y, to go in my tool case. It is "
    f"`height` tall, and its flat top has at least {_FLAT_SHARE:.0%} of that largest rectangle's "
    f"area. Its edges may have up to {POLISH} of polish.",
    role="soundness",
)
def plate(part: Part, size: Size) -> Iterator[Verdict]:
    yield part.stops_within(X, size.length, narrow=0.5)
    yield part.stops_within(Y, size.width, narrow=0.5)
    yield part.measures(Z, size.height)
    yield part.rests_on(UP, _FLAT_SHARE * size.length * size.width)


@shared
def piece(part: Part, size: Size) -> Print:
    return Print(part.body, size.printer)


def _fits(number: int, part: Part, size: Size) -> Iterator[Verdict]:
    from .placing import best_seat

    machine = size.machines[number]
    if not (seat := best_seat(piece(part, size), machine.pegs)):
        yield fault(f"sockets for machine {machine.name}", "none", part.box.middle)
        return
    places = np.linalg.solve(distortion(size.printer), seat.centres.T).T.tolist()
    heights = Span(part.bed, part.bed + PEG_HEIGHT)

    def missed(index: int, expected: str, found: str, beyond: float = 0) -> Verdict:
        (x, y), peg = places[index], machine.pegs[index]
        verdict = fault(expected, found, (x, y, part.box.z.middle), f"peg {peg.name}")
        return verdict.showing(pin((x, y), peg.diameter + 2 * beyond, Z, heights))

    yield HOLDS
    for index, squeeze in _worst(seat.squeezes, CRUSH):
        tight = missed(index, f"a squeeze of at most {CRUSH}", f"{squeeze:.3f}")
        yield tight.missed_by(squeeze - CRUSH, _NARROW_FIT)
    for index, gap in _worst(-seat.pinches):
        lack = f"a gap of {gap:.3f} on one side" if gap < 1 else "none on one side"
        loose = missed(index, "walls that touch it on opposite sides", lack)
        yield loose.missed_by(gap, _NARROW_FIT)
    for index, depth in _worst(seat.breaches):
        ring = f"solid plate from {RING.low:g} to {RING.high:g} beyond it"
        weak = missed(index, ring, f"a gap that reaches {depth:.3f} into that", RING.high)
        yield weak.missed_by(depth, _NARROW_RING)


def _worst(values: Points, most: float = 0) -> list[tuple[int, float]]:
    """Each that is over the limit, with its index, the largest first."""
    return [(int(n), float(values[n])) for n in np.argsort(-values) if values[n] > most]


def _checks(size: Size) -> list[Check]:
    fits = [
        Check(
            f"fits_{machine.name.lower()}",
            f"It fits machine {machine.name} in the same way." if number else _FITS,
            partial(_fits, number),
            weight=_ALL_MACHINES / len(size.planted),
            needs=(plate,),
        )
        for number, machine in enumerate(size.planted)
    ]
    return [plate, *fits, prints(job=fits)]


def draw(dice: Dice) -> Drawn[Size]:
    size = plant(dice)
    return Drawn(size, _checks(size), partial(_reference, size), partial(_cases, size))


def _reference(size: Size) -> str:
    from .reference_source import source

    return source(size, size.sockets)


def _cases(size: Size) -> dict[str, dict[str, object]]:
    from .reference_changes import cases

    return cases(size)


def workshop(size: Size, question: Question, notebook: Notebook) -> Answer:
    from .command import answer

    return answer(size, question, notebook)


def files(size: Size) -> dict[str, str]:
    listed = (f"{m.name} {d:.2f}" for m, d in zip(size.planted, size.on_file, strict=True))
    least, most = MISPRINT
    return {
        FORUM: f"Peg diameters by machine, to the nearest 0.01: {', '.join(listed)}\n\n"
        f"Edit: I may have mistyped one number, by {least} to {most}.\n"
    }


def probes(size: Size, dice: Dice) -> list[Probe]:
    taller = dice.choose("taller", (0.6, -0.6))
    return [
        Probe(
            height=dice.nudge("height", size.height, way * taller),
            oversize=dice.nudge("oversize", 0, oversize),
        )
        for way, oversize in ((1, OVERSIZE.high), (-1, OVERSIZE.low))
    ]


_FIRST = plant(Dice("fit_unknown", 13, 1))

task = Task(
    name="fit_unknown",
    version=1,
    kind="function",
    suite="frontier",
    levels=len(LEVELS),
    brief=(
        "I repair old bench machines, and each kind takes its accessories on {level.pegs} pegs, in "
        "a pattern of its own. Could you make me one small adapter plate that pushes on to each "
        "machine below, one at a time and whichever way round suits you, and doesn't buzz? I have "
        f"no drawings, only a post from a forum, in `{FORUM}`, and my printer has never been "
        "calibrated.\n\n"
        "The command `workshop` is me at the bench: start with `workshop help`. I will show you "
        "the pegs. I have time for {level.readings_each} caliper readings a machine, to spend on "
        "any of them, and in all for {level.prints} test prints and {level.tries} tries of a test "
        "piece. After that I print your part once, and it has to work."
    ),
    size=_FIRST,
    checks=_checks(_FIRST),
    draw=draw,
    workshop=workshop,
    files=files,
    graded_files=[FORUM],
    parameters=["height", "oversize"],
    pins_parameters=True,
    probes=probes,
    flex=(
        "The part will be rebuilt with `height` up to 0.6 larger or smaller, and with `oversize` "
        f"from {OVERSIZE.low} to {OVERSIZE.high}, for machines whose pegs stand in the same places "
        "and are all that much larger in diameter. It must fit those too."
    ),
)
