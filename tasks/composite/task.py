"""A part composed from a grammar of features. Every dimension is given."""

from collections.abc import Iterator
from functools import partial

from pytest_nurb.geometry import POLISH, TOLERANCE, Part, Verdict
from pytest_nurb.task import Check, Dice, Drawn, Probe, Task, check, prints, shared

from .comparison import Comparison
from .description import FLEX, PARAMETERS, Feature, Size
from .grammar import LEVELS, compose


@shared
def comparison(part: Part, size: Size) -> Comparison:
    return Comparison(part, size)


def as_described(feature: Feature, part: Part, size: Size) -> Verdict:
    return comparison(part, size).feature(feature)


@check("Nothing else is added or cut away.", role="soundness")
def nothing_else(part: Part, size: Size) -> Iterator[Verdict]:
    return comparison(part, size).rest()


# The other checks fix every face, so a part that meets them has nothing thin to lose.
_LAST = nothing_else, prints(job=[])


def draw(dice: Dice) -> Drawn[Size]:
    description = compose(dice)
    checks = [
        Check(
            each.name,
            each.sentence,
            partial(as_described, each),
            role="soundness" if each.kind == "plate" else "function",
        )
        for each in description.features
    ]
    size = Size(*description.stated, description)
    return Drawn(size, [*checks, *_LAST], partial(_reference, size), partial(_cases, size, dice))


# An exported verifier leaves out what only these two import.
def _reference(size: Size) -> str:
    from .reference_source import reference

    return reference(size.description)


def _cases(size: Size, dice: Dice) -> dict[str, dict[str, object]]:
    from .reference_changes import cases

    return cases(size.description, dice)


def probes(size: Size, dice: Dice) -> list[Probe]:
    """Each parameter grows at one probe and shrinks at the other. The two sides never agree."""
    thicker = dice.choose("thicker", (1, -1))
    return [
        Probe(
            **{
                name: dice.nudge(name, getattr(size, name), way * sign * reach)
                for name, sign, reach in zip(PARAMETERS, (1, -1, thicker), FLEX, strict=True)
            }
        )
        for way in (1, -1)
    ]


_PUBLIC = draw(Dice("composite", 13, 1))

task = Task(
    name="composite",
    version=1,
    kind="spec",
    suite="generated",
    levels=len(LEVELS),
    brief=(
        "Design {description.purpose} from the features below. A feature's height or depth is "
        "measured from the surface that it stands on or is cut into. Errors may not add up: each "
        f"face lies within {TOLERANCE} of where the numbers put it. You may polish convex edges "
        f"that do not lie on the bed with chamfers or fillets of up to {POLISH}, and need not."
    ),
    size=_PUBLIC.size,
    checks=_PUBLIC.checks,
    draw=draw,
    parameters=PARAMETERS,
    pins_parameters=True,
    probes=probes,
    flex=(
        f"The part will be rebuilt with `length` and `width` up to {FLEX[0]:g} larger or smaller, "
        f"and `thickness` up to {FLEX[2]:g} either way. Every other stated number stays, so each "
        "feature moves with whatever it is placed from."
    ),
)
