"""What the input drives, and how fast."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from pytest_nurb import geometry as g
from pytest_nurb.geometry import HOLDS, NARROW, Gear, Verdict, Z

from .size import Output
from .train import Train

# A display that is off by this much is still of use, if it is set right now and then.
_NARROW_PERCENT = 0.1


def outputs_turn(train: Train) -> Verdict:
    speeds = g.speeds_from(train.input, train.meshes)
    each = [_turns(train, output, speeds) for output in train.size.housing.outputs]
    verdict = g.all_of(each)
    if verdict.margin >= NARROW:
        return verdict
    # It does not work, but each output that it serves brings it nearer.
    served = sum(min(one.margin / NARROW, 1) * 0.9 + 0.1 * one.holds for one in each) / len(each)
    return replace(verdict, margin=served).fatal()


def _turns(train: Train, output: Output, speeds: dict[Gear, list[Fraction]]) -> Verdict:
    shaft, about = train.here(output.at), f"output {output.name}"
    at = Z.point(train.heights.middle, shaft)
    if not (gear := train.gear_on(output.at)):
        bare = g.pin(shaft, train.size.shaft, Z, train.heights.inset(-2))
        return g.fault("a gear on the shaft", "none", at, about).showing(bare)
    if gear not in speeds:
        return g.fault("drive from the input", "none", at, about).showing(gear.part.body)
    off = math.dist(gear.centre, shaft)
    centred = g.at_most(0, off, at, f"distance of the gear from {about}", narrow=0.1)
    verdicts = [centred, *_driven(train, output, speeds[gear], at)]
    return g.all_of(verdicts).showing(gear.part.body)


def _driven(
    train: Train, output: Output, way: Sequence[Fraction], at: g.Point
) -> Iterator[Verdict]:
    size, found, about = train.size, float(way[-1]), f"output {output.name}"
    if (miss := 100 * abs(found / output.turns - 1) - size.percent) > 0:
        verdict = g.fault(_in_words(output.turns), _in_words(found), at, about)
        yield verdict.missed_by(miss, _NARROW_PERCENT)
    if (stages := len(way) - 1) > size.stages:
        verdict = g.fault(f"at most {size.stages} meshes from the input", str(stages), at, about)
        yield verdict.missed_by(stages - size.stages, 2)


def _in_words(turns: float) -> str:
    return f"{abs(turns):.7g} turns in the {'same' if turns > 0 else 'opposite'} direction"


def one_route(train: Train) -> Iterator[Verdict]:
    driven = g.speeds_from(train.input, train.meshes)
    if idle := [gear for gear in train.gears if gear not in driven]:
        verdict = g.fault("drive from the input", "none", idle[0].middle, "a gear")
        yield verdict.missed_by(1, 1).showing(g.union(gear.part.body for gear in idle))
    joined = {gear: {gear} for gear in train.gears}
    for mesh in train.meshes:
        one, other = (joined[gear] for gear in mesh.gears)
        if one is other:
            verdict = g.fault("one route to each gear", "a loop", mesh.at, str(mesh))
            yield verdict.missed_by(1, 1).fatal().showing(mesh.zone)
        one |= other
        joined |= dict.fromkeys(other, one)
    yield HOLDS
