"""A train of printed gears that drives given shafts at stated ratios, inside a given housing."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, Assembly, Gear, Span, Verdict, Z
from pytest_nurb.task import Dice, Drawn, Probe, Task, check, prints, shared

from . import drive, rooms
from .plant import LEVELS, Plant, plant
from .size import FILE, Size
from .train import Train

FINE = 0.01
FLEX = 0.5


@shared
def found_in(parts: Assembly, size: Size) -> list[Gear | None]:
    return g.find_gears(parts)


@shared
def train_in(parts: Assembly, size: Size) -> Train:
    return Train([each for each in found_in(parts, size) if each], size)


@check(
    "Every solid is a gear with a round bore right through it along Z, and with one or two rings "
    "of straight, external spur teeth round that bore. Any tooth form will do."
)
def gears(parts: Assembly, size: Size) -> Iterator[Verdict]:
    for part, gear in zip(parts.parts, found_in(parts, size), strict=True):
        if not gear:
            yield g.fault("a round bore along Z", "none", part.box.middle).showing(part.body)
        elif len(gear.rings) not in (1, 2):
            verdict = g.fault("one or two rings of teeth", str(len(gear.rings)), gear.middle)
            yield verdict.showing(part.body).missed_by(1, 0.9 * bool(gear.rings))
    yield HOLDS


@check(
    "However it prints, a gear's bore is no tighter than `shaft`, and over at least {face} of its "
    f"length it is at most {{bore_play}} wider than that. This holds within {FINE}.",
    needs=[gears],
)
def bores(parts: Assembly, size: Size) -> Iterator[Verdict]:
    error = 2 * size.tolerance
    widest = size.shaft + size.bore_play - error + FINE
    for gear in train_in(parts, size).gears:
        at, shaft = gear.middle, g.pin(gear.centre, size.shaft, Z, gear.part.box.z)
        fat, thin = "bore if it prints fat", "bore if it prints thin"
        yield g.at_least(size.shaft, gear.bore - error, at, fat, FINE, error).showing(shaft)
        most = size.shaft + size.bore_play
        yield (close := g.at_most(most, gear.bore + error, at, thin, FINE).showing(shaft))
        if close:
            length = gear.bearing(widest + FINE)
            yield g.at_least(size.face, length, at, "length of close bore").showing(shaft)


@check(
    "Two rings mesh where their tip circles overlap at the same height. They then share at least "
    "{face} of their height, and those circles overlap by at least {depth}. The module, which is "
    "twice the centre distance over the sum of the teeth, is at least {module}, within "
    f"{FINE}. From its root to its pitch circle, every tooth is at least {{tooth}} thick. All "
    "this is as modelled.",
    needs=[gears],
)
def teeth(parts: Assembly, size: Size) -> Iterator[Verdict]:
    if not (meshes := train_in(parts, size).meshes):
        yield g.fault("gears that mesh", "none", parts.box.middle)
    for mesh in meshes:
        at = mesh.at
        verdict = g.all_of(
            [
                g.at_least(size.face, mesh.face, at, f"height that {mesh} share", narrow=1.5),
                g.at_least(size.depth, mesh.depth, at, f"overlap of {mesh}"),
                g.at_least(size.module, mesh.module, at, f"module of {mesh}", FINE, 0.2),
                g.at_least(size.tooth, mesh.thinnest, at, f"thinnest of {mesh}"),
            ]
        )
        yield verdict or verdict.showing(mesh.zone)


@check(
    "Every mesh turns, with its gears centred on their shafts. At every position its backlash "
    "along the pitch circle is at least {least_backlash} if both print fat, and at most "
    "{most_backlash} if both print thin. Thin, it also drives evenly either way: the driven gear's "
    "lead on the exact ratio varies by at most {unevenness} along that circle. These hold within "
    f"{FINE}.",
    needs=[gears],
    weight=2,
)
def turns(parts: Assembly, size: Size) -> Verdict:
    if not (train := train_in(parts, size)).meshes:
        return g.fault("gears that mesh", "none", parts.box.middle)
    backlash = Span(size.least_backlash, size.most_backlash)
    each = {mesh: mesh.runs(size.tolerance, backlash, size.unevenness) for mesh in train.meshes}
    failed = next((mesh for mesh, verdict in each.items() if not verdict), None)
    shown = failed.until_it_jams(size.tolerance) if failed else g.turning(train.input, train.meshes)
    return replace(g.all_of(each.values()), motion=shown)


@check(
    "A gear is centred on the input and on each output. The input drives every gear, by one route "
    "only. It drives each output in its `direction`, at its `turns` within {percent}%, and the "
    "number of meshes between them is at most {stages}.",
    needs=[gears],
    weight=6,
)
def ratios(parts: Assembly, size: Size) -> Iterator[Verdict]:
    yield drive.outputs_turn(train_in(parts, size))
    yield from drive.one_route(train_in(parts, size))


@check(
    "All through its turn, each gear as modelled keeps {gap} from the sleeve of every other "
    "shaft, and from all that every other gear sweeps. Only two rings that mesh come nearer.",
    needs=[gears],
    weight=2,
    role="soundness",
)
def clear(parts: Assembly, size: Size) -> Iterator[Verdict]:
    return rooms.between_gears(train_in(parts, size))


@check(
    "All through its turn, each gear as modelled keeps {gap} from the housing's floor, lid and "
    "wall, and from every keep-out. Each sleeve keeps as much from the wall and the keep-outs.",
    needs=[gears],
    weight=2,
    role="soundness",
)
def fits(parts: Assembly, size: Size) -> Iterator[Verdict]:
    return rooms.to_the_housing(train_in(parts, size))


@check(
    "As they stand in the assembly, no teeth are in each other. There is an order in which the "
    "gears can be lowered down their shafts, one at a time and without turning, even if they "
    "print fat.",
    needs=[gears],
    role="soundness",
)
def goes_together(parts: Assembly, size: Size) -> Iterator[Verdict]:
    return rooms.go_together(train_in(parts, size))


@check("There are at most {gears} gears.", needs=[ratios], weight=2, role="preference")
def few_gears(parts: Assembly, size: Size) -> Verdict:
    return _at_most(size.gears, len(parts.parts), "gears", parts)


@check(
    "I keep a spare of each different gear, so there are at most {kinds} different ones. Copies "
    "of one solid count once, whichever way up they stand.",
    needs=[ratios],
    weight=2,
    role="preference",
)
def few_kinds(parts: Assembly, size: Size) -> Verdict:
    kinds: list[Gear] = []
    for gear in train_in(parts, size).gears:
        if not any(map(gear.is_copy_of, kinds)):
            kinds.append(gear)
    return _at_most(size.kinds, len(kinds), "different gears", parts)


def _at_most(most: int, count: int, what: str, parts: Assembly) -> Verdict:
    verdict = g.fault(f"at most {most} {what}", str(count), parts.box.middle)
    return verdict.missed_by(count - most, most / 4) if count > most else HOLDS


_EVERY = gears, bores, teeth, turns, ratios, clear, fits, goes_together, few_gears
# `teeth` leaves nothing thin enough to be lost in printing.
_PRINTS = prints(job=[])
# The gate allows more than `few_gears` does, so that a near miss still earns something.
_MOST_SOLIDS, _OVER_THE_LIMIT = 40, 5


def draw(dice: Dice) -> Drawn[Size]:
    size, train = plant(dice)
    checks = [*_EVERY, *[few_kinds] * (size.kinds < size.gears), _PRINTS]
    source, parts = partial(_reference, train, size), partial(_reference_parts, train, size)
    count = 2, max(_MOST_SOLIDS, size.gears + _OVER_THE_LIMIT)
    return Drawn(size, checks, source, partial(_cases, train, size), count, parts)


# An exported verifier leaves out what only these import.
def _reference(train: Plant, size: Size) -> str:
    from .reference_source import assembly

    return assembly(train, size)


def _reference_parts(train: Plant, size: Size) -> dict[str, str]:
    from .reference_source import parts

    return parts(train, size)


def _cases(train: Plant, size: Size) -> dict[str, dict[str, object]]:
    from .reference_changes import cases

    return cases(train, size)


_PUBLIC = draw(Dice("gear_train", 13, 1))

task = Task(
    name="gear_train",
    version=1,
    kind="function",
    suite="frontier",
    levels=len(LEVELS),
    brief=(
        f"Design the gears for a clockwork display. `{FILE}` describes its housing, which I have, "
        "with the input shaft, the output shafts and the ratio for each. All shafts are steel rods "
        "`shaft` across, which run along Z from the floor to the lid, and I will add more wherever "
        "you put a gear. Each shaft carries one gear, which I glue on if the shaft is the input or "
        "an output. Sleeves {sleeve} across fill the rest of each shaft, and so hold its gear at "
        "any height that you choose. Model only the gears. My printer may put any of their "
        "surfaces up to {tolerance} off: they print fat or thin."
    ),
    size=_PUBLIC.size,
    checks=_PUBLIC.checks,
    draw=draw,
    parts=(2, _MOST_SOLIDS),
    files=lambda size: {FILE: size.housing.text()},
    parameters=["shaft"],
    pins_parameters=True,
    probes=lambda size, dice: [
        Probe(shaft=dice.nudge("shaft", size.shaft, way * FLEX)) for way in (1, -1)
    ],
    flex=f"It will be rebuilt with `shaft` up to {FLEX} larger or smaller, and all else the same.",
)
