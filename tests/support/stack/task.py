from dataclasses import dataclass

from pytest_nurb import geometry as g
from pytest_nurb.task import Probe, Task, check, prints


@dataclass(frozen=True)
class Size:
    size: float = 10.0


@check("No two parts overlap.")
def apart(parts, size):
    return g.no_overlap([g.Body(f"part {n}", part) for n, part in enumerate(parts.parts, 1)])


task = Task(
    name="stack",
    kind="function",
    brief="Design anything.",
    size=Size(),
    parts=(2, 3),
    parameters=["size"],
    checks=[apart, prints(job=[apart])],
    probes=lambda size, dice: [Probe(size=12.5)],
    flex="It will be rebuilt at a larger `size`.",
)
