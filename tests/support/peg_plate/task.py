"""A task with levels that is quick to grade: level N has N holes."""

from dataclasses import dataclass, replace

from pytest_nurb import geometry as g
from pytest_nurb.geometry import PLAY, X, Z
from pytest_nurb.task import Probe, Task, check, vary


@dataclass(frozen=True)
class Size:
    length: float = vary(40.0, 36.0, 48.0)
    holes: int = 1


@check("It is `length` long, along X.")
def long(part, size):
    return part.measures(X, size.length)


@check("It has {holes} holes 4 across, along Z, 8 apart on its centre line from 8 past its -X end.")
def holes(part, size):
    pins = (
        g.pin((part.box.x.low + 8 * n, part.box.middle[1]), 4 - PLAY, Z, part.box.z.inset(-1))
        for n in range(1, size.holes + 1)
    )
    return g.all_of(part.clear_of(pin, "a hole") for pin in pins)


task = Task(
    name="peg_plate",
    kind="function",
    levels=3,
    brief="Design a plate for pegs, {length} long.",
    size=Size(),
    adjust=lambda size, dice: replace(size, holes=dice.level),
    parameters=["length"],
    checks=[long, holes],
    probes=lambda size, dice: [Probe(length=dice.nudge("length", size.length, 1))],
    flex="It will be rebuilt with `length` up to 1 larger.",
)
