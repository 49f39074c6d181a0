"""A cradle for a remote that is known only from a noisy scan. The true surface is graded."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pytest_nurb.geometry import DOWN, Part, Verdict
from pytest_nurb.task import Dice, Probe, Task, check, material_steps, prints, shared

from .size import FOOTING, SCANS, Size

if TYPE_CHECKING:
    from .seat import Seat

SCAN = "scans/remote.obj"


@shared
def seat(part: Part, size: Size) -> "Seat":
    from .seat import Seat

    return Seat(part, size)


def files(size: Size) -> dict[str, str]:
    from .remote import Remote
    from .scanner import scan

    return {SCAN: scan(Remote.numbered(size.scan, size.length), size.scan, size.noise)}


@check("At least {bed_area:g} mm² of the cradle lies flat on the bed.", role="preference")
def bed(part: Part, size: Size) -> Verdict:
    return part.rests_on(DOWN, size.bed_area)


@check(
    "In its place the remote cuts into no material, and at least {share:g}% of its underside is "
    "within {loose} of the cradle, along the normal.",
    weight=2,
)
def seats(part: Part, size: Size) -> Verdict:
    return seat(part, size).seats()


@check(
    "The remote clears the cradle by at least {clearance} everywhere, and at least {share:g}% of "
    "its underside is supported: along the normal there, material starts within {snug} and runs "
    "on unbroken for at least {wall}.",
    weight=4,
    needs=[seats],
)
def fits(part: Part, size: Size) -> Verdict:
    return seat(part, size).fits()


@check(
    "At least {hollow_share:g}% of the hollows' area is supported in the same way. The hollows "
    "are all of the underside that lies more than {hollow_depth} inside the remote's convex hull, "
    "along the normal.",
    weight=2,
    needs=[fits],
)
def hollows(part: Part, size: Size) -> Verdict:
    return seat(part, size).fills_hollows()


@check(
    "The remote cannot roll or rock. Seen from above, its centre is the centroid of its outline. "
    "Beyond every straight line that passes {stance} from there, at least {bearing:g} mm² of it "
    "has the cradle within {loose} straight below.",
    weight=2,
    needs=[seats],
)
def balanced(part: Part, size: Size) -> Verdict:
    return seat(part, size).is_balanced()


@check("The remote lifts straight up and out, cutting into nothing.", weight=2, needs=[seats])
def lifts_out(part: Part, size: Size) -> Verdict:
    return seat(part, size).lifts_out()


@check(
    "Jolted {jolt} straight up from its place, the remote is still caged: at that height it runs "
    "into the cradle before its centre has slid {slide} in any level direction, and before it has "
    "turned {turn}° either way about the vertical through its centre, however sliding and turning "
    "are combined. It is stopped only by material that is part of an upright pin, Ø{stop} and "
    "{stop} tall, wholly inside the cradle.",
    weight=3,
    needs=[seats],
)
def holds(part: Part, size: Size) -> Verdict:
    return seat(part, size).holds()


@check(
    "The remote's lowest point is at least {above_bed} above the bed, and the cradle's highest "
    "point is at least {below_face} below the remote's face at its centre.",
    needs=[seats],
    role="soundness",
)
def heights(part: Part, size: Size) -> Verdict:
    return seat(part, size).stands_proud()


@check(
    "Pressing a button does not tip the cradle. Seen from above, both buttons' centres are inside "
    "the convex hull of what lies flat on the bed, and the remote's centre is at least {stance} "
    f"inside it. The same holds for the cradle's section {FOOTING:g} above the bed.",
    needs=[seats],
    role="soundness",
)
def steady(part: Part, size: Size) -> Verdict:
    return seat(part, size).is_steady()


def probes(size: Size, dice: Dice) -> list[Probe]:
    """A longer remote and a shorter one. Three decimals keep a length from being in a scan."""
    return [
        Probe(
            scan=dice.choose(f"scan{way}", SCANS),
            length=round(dice.nudge("length", size.length, 6 * way) + 0.003, 3),
        )
        for way in (1, -1)
    ]


task: Task[Any] = Task(
    name="scan_cradle",
    version=2,
    kind="function",
    suite="hard",
    brief="Design a desk cradle for a hand-held remote control. Nobody has measured it: you have "
    f"only a phone scan, `{SCAN}`, in mm. The cradle is judged against the remote's true "
    "surface, which you do not have. Choose any shape, and use little material. The true "
    "volume counts: on large spline faces, the kernel's `volume` can be 10% off or more.\n\n"
    "The remote has one flat face, with two round buttons of different sizes standing 2 proud of "
    "it. The rest is one smooth, sculpted surface with no symmetry, and with hollows for the "
    "fingers in its flanks. It is widest some way below the face, along a line that is not level. "
    "Its underside is all that can be seen of it from straight below when it lies face up, and "
    "shares of that are by surface area.\n\n"
    "The scan lies at any angle and anywhere. Its vertices are off the true surface by unbiased, "
    "independent noise with a standard deviation of {noise}, and about one in fifty is a spike of "
    "up to 3 either way. The remote was propped at a slant, with its back on a stub of putty up to "
    "14 across and at least 5 tall. So the mesh also holds that putty, which hides the surface "
    "under it and joins the remote to a piece of the table. Stray blobs float nearby, and there "
    "are holes of up to about 12 across in the back and flanks.\n\n"
    "In the cradle the remote lies face up and level, and the line from the centre of the small "
    "button to the centre of the large one points along +X. The grader finds its place itself. It "
    "may shift the remote anywhere, tilt it by up to {tilt_slack:g}° about X and about Y, and turn "
    "it by up to {heading_slack:g}° about Z. It takes the place where the gap under the remote is "
    "most evenly half way between {clearance} and {snug}, and moves on from there, by about a "
    "millimetre at most, only if `seats`, `fits` or `hollows` needs it. All requirements are "
    "judged at that one place.",
    size=Size(),
    files=files,
    in_files=["scan", "length"],
    graded_files=[SCAN],
    checks=[
        *(bed, seats, fits, hollows, balanced, lifts_out, holds, heights, steady),
        prints(job=[seats, balanced, holds, steady]),
        *(
            replace(step, weight=2)
            for step in material_steps((1.0, 1.25, 1.7), needs=[fits, lifts_out, holds])
        ),
    ],
    probes=probes,
    rules_cpu_s=600,
    # The band is tenths of a mm wide, and a cradle is nearly all splines.
    stray=0.01,
    flex=f"The part must read `{SCAN}` each time it is built; numpy, scipy and trimesh are there. "
    "A build may take 60 s of CPU time and 2 GB of memory, and log 4 MB. The files that it reads "
    "may hold 256 MB. "
    "The solid may be 2,000 across, have 5,000 faces and fill 32 MB as a binary BREP. Past "
    "any of those it counts as not built. The part will be rebuilt with the scan replaced by "
    "scans of other remotes, up to 9% longer or shorter, with other proportions, curves and "
    "hollows, for either hand. They are written in the same way, and all that is said above holds "
    "for them too. But the angle, the putty, the piece of table (which may be larger or smaller "
    "than the face), the blobs and the holes differ from scan to scan.",
)
