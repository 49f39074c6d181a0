"""A train of printed gears that drives given shafts at stated ratios, inside a given housing."""

import graphlib
import itertools
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, PLAY, Assembly, Drum, Gear, Span, Verdict, Z
from pytest_nurb.task import Dice, Drawn, Probe, Task, check, prints, shared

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
    f"{FINE}. From its root to its pitch circle, every tooth is at least {{tooth}} thick.",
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
def turns(parts: Assembly, size: Size) -> Iterator[Verdict]:
    if not (meshes := train_in(parts, size).meshes):
        yield g.fault("gears that mesh", "none", parts.box.middle)
    for mesh in meshes:
        backlash = Span(size.least_backlash, size.most_backlash)
        yield mesh.runs(size.tolerance, backlash, size.unevenness)


@check(
    "A gear is centred on the input and on each output. The input drives every gear, by one route "
    "only. It drives each output in its `direction`, at its `turns` within {percent}%, and the "
    "number of meshes between them is at most {stages}.",
    needs=[gears],
    weight=6,
)
def ratios(parts: Assembly, size: Size) -> Verdict:
    train, housing = train_in(parts, size), size.housing
    first = train.gear_on(housing.input)
    assert first
    speeds = g.speeds_from(first, train.meshes)
    height = parts.box.z

    def output(name: str, shaft: g.Point2, turns: float) -> Verdict:
        at, about = Z.point(height.middle, train.here(shaft)), f"output {name}"
        shown = g.pin(train.here(shaft), size.shaft, Z, height.inset(-2))
        if not (gear := train.gear_on(shaft)):
            return g.fault("a gear on the shaft", "none", at, about).showing(shown)
        if gear not in speeds:
            return g.fault("drive from the input", "none", at, about).showing(gear.part.body)
        found, off = float(speeds[gear][-1]), math.dist(gear.centre, train.here(shaft))
        miss = 100 * abs(found / turns - 1) - size.percent
        wrong = g.fault(_in_words(turns), _in_words(found), at, about).missed_by(miss, 0.1)
        stages = len(speeds[gear]) - 1
        many = g.fault(f"at most {size.stages} meshes from the input", str(stages), at, about)
        verdicts = [
            g.at_most(0, off, at, f"distance of the gear from output {name}", narrow=0.1),
            wrong if miss > 0 else HOLDS,
            many.missed_by(stages - size.stages, 1) if stages > size.stages else HOLDS,
        ]
        return g.all_of(verdicts).showing(gear.part.body)

    each = [output(out.name, out.at, out.turns) for out in housing.outputs]
    if not (verdict := g.all_of(each)):
        # A train that serves most outputs is on its way, though it does not work.
        served = sum(min(one.margin / g.NARROW, 1) for one in each) / len(each)
        verdict = replace(
            verdict, margin=verdict.margin if served == 1 else served * 0.98 * g.NARROW
        )
    return g.all_of([verdict, *_one_route(train, set(speeds))])


def _in_words(turns: float) -> str:
    return f"{abs(turns):.7g} turns in the {'same' if turns > 0 else 'opposite'} direction"


def _one_route(train: Train, driven: set[Gear]) -> Iterator[Verdict]:
    for gear in train.gears:
        if gear not in driven:
            verdict = g.fault("drive from the input", "none", gear.middle)
            yield verdict.missed_by(1, 1).showing(gear.part.body)
    joined = {gear: {gear} for gear in train.gears}
    for mesh in train.meshes:
        one, other = (joined[gear] for gear in mesh.gears)
        if one is other:
            verdict = g.fault("one route to each gear", "a loop", mesh.at, str(mesh))
            yield verdict.missed_by(1, 1).fatal().showing(mesh.zone)
        one |= other
        joined |= dict.fromkeys(other, one)


def _kept(size: Size, room: float, drum: Drum, at: g.Point, about: str) -> Verdict:
    verdict = g.at_least(size.gap, room, at, about, narrow=size.gap - 2 * size.tolerance - PLAY)
    return verdict or verdict.showing(drum.gauge)


@check(
    "All through its turn, each gear as modelled keeps {gap} from the sleeve of every other "
    "shaft, and from all that every other gear sweeps. Only two rings that mesh come nearer.",
    needs=[gears],
    weight=2,
    role="soundness",
)
def clear(parts: Assembly, size: Size) -> Iterator[Verdict]:
    train = train_in(parts, size)
    meshed = {frozenset(mesh.rings) for mesh in train.meshes}
    for one, other in itertools.permutations(train.gears, 2):
        sleeve = train.sleeve(other)
        others = other.tiers if train.gears.index(one) < train.gears.index(other) else []
        for tier, drum in itertools.product(one.tiers, [sleeve, *others]):
            if (room := tier.room_to(drum)) < size.gap and {tier, drum} not in meshed:
                about = f"room to {'a sleeve' if drum is sleeve else 'another gear'}"
                yield _kept(size, room, tier, tier.nearest(drum.centre, drum.span), about)
    yield HOLDS


@check(
    "All through its turn, each gear as modelled keeps {gap} from the housing's floor, lid and "
    "wall, and from every keep-out. Each sleeve keeps as much from the wall and the keep-outs.",
    needs=[gears],
    weight=2,
    role="soundness",
)
def fits(parts: Assembly, size: Size) -> Iterator[Verdict]:
    train, housing = train_in(parts, size), size.housing
    inside = Span(train.floor, train.floor + housing.height)
    for gear in train.gears:
        for drum in [*gear.tiers, sleeve := replace(train.sleeve(gear), span=inside)]:
            what = "a sleeve" if drum is sleeve else "a gear"
            room, wall = train.to_the_wall(drum)
            yield _kept(size, room, drum, drum.nearest(wall, inside), f"{what} to the wall")
            for number, out in enumerate(housing.keep_outs, 1):
                heights = Span(*(train.floor + each for each in out.heights))
                if (room := g.room(train.across(drum, out), drum.span, heights)) < size.gap:
                    at = drum.nearest(train.here(out.at), heights)
                    yield _kept(size, room, drum, at, f"{what} to keep-out {number}")
        low, high = gear.tiers[0], gear.tiers[-1]
        at = Z.point(low.span.low, gear.centre)
        yield _kept(size, low.span.low - inside.low, low, at, "a gear to the floor")
        at = Z.point(high.span.high, gear.centre)
        yield _kept(size, inside.high - high.span.high, high, at, "a gear to the lid")


@check(
    "As they stand in the assembly, no teeth are in each other. There is an order in which the "
    "gears can be lowered down their shafts, one at a time and without turning.",
    needs=[gears],
    role="soundness",
)
def goes_together(parts: Assembly, size: Size) -> Iterator[Verdict]:
    train = train_in(parts, size)
    for mesh in train.meshes:
        if not (clash := mesh.clash(PLAY)).is_empty():
            verdict = g.fault("teeth in gaps", "teeth in each other", mesh.at, str(mesh))
            yield verdict.missed_by(1, 2).showing(clash)
    meshed = {frozenset(mesh.rings) for mesh in train.meshes}
    under: dict[Gear, dict[Gear, g.Tier]] = {gear: {} for gear in train.gears}
    for upper, lower in itertools.permutations(train.gears, 2):
        for one, other in itertools.product(upper.tiers, lower.tiers):
            if (
                one.span.low > other.span.high - PLAY
                and math.dist(one.centre, other.centre) < one.radius + other.radius
                and {one, other} not in meshed
                and one.outline().intersects(other.outline())
            ):
                under[upper][lower] = other
    try:
        graphlib.TopologicalSorter(under).prepare()
    except graphlib.CycleError as error:
        lower, upper, *_ = loop = error.args[1]
        found = f"{len(loop) - 1} gears that each lie under another of them"
        tier = under[upper][lower]
        verdict = g.fault("an order of assembly", found, tier.nearest(upper.centre, tier.span))
        yield verdict.missed_by(1, 1).showing(g.union(gear.part.body for gear in loop[1:]))
    yield HOLDS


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


def draw(dice: Dice) -> Drawn[Size]:
    size, train = plant(dice)
    checks = [*_EVERY, *[few_kinds] * (size.kinds < size.gears), _PRINTS]
    source, parts = partial(_reference, train, size), partial(_reference_parts, train, size)
    return Drawn(size, checks, source, reference_parts=parts)


# An exported verifier leaves out what only these import.
def _reference(train: Plant, size: Size) -> str:
    from .reference_source import assembly

    return assembly(train, size)


def _reference_parts(train: Plant, size: Size) -> dict[str, str]:
    from .reference_source import parts

    return parts(train, size)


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
    parts=(2, 40),
    files=lambda size: {FILE: size.housing.text()},
    parameters=["shaft"],
    pins_parameters=True,
    probes=lambda size, dice: [
        Probe(shaft=dice.nudge("shaft", size.shaft, way * FLEX)) for way in (1, -1)
    ],
    flex=f"It will be rebuilt with `shaft` up to {FLEX} larger or smaller, and all else the same.",
)
