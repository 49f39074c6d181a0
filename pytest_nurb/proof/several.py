"""The cases that only a reference of several parts has, and which file the others change."""

from collections.abc import Iterator

from pytest_nurb.errors import BadInput
from pytest_nurb.proof.case import Case
from pytest_nurb.proof.source import Source
from pytest_nurb.task import Dice, Instance
from pytest_nurb.task.definition import REFERENCE_PARTS

# A new assembly round the reference's own, whose hinges must be returned as they are.
_AROUND = """from nurb import *


@assembly
def {name}({defaults}):
    body = use("{name}_as_designed"{arguments})
    return {result}
"""
_ALL_ROUND = "obstacle(Pos(body.bounding_box().center()) * Box(500, 500, 500))"


def printed_files(instance: Instance) -> list[str]:
    """The reference's files that model a part as it prints."""
    if not instance.task.several:
        return [instance.part_path]
    sources = {n: Source(text) for n, text in instance.solution().items() if n.endswith(".py")}
    if not (found := [name for name, source in sources.items() if source.is_printed]):
        raise BadInput(f"its parts must be files in {REFERENCE_PARTS}/, for the cases to change")
    return found


def corrupted_file(instance: Instance) -> str:
    """The seed picks one, so that the cases do not multiply with the parts."""
    dice = Dice(f"{instance.task.name}/selftest", instance.seed, instance.level)
    return dice.choose("corrupted part", printed_files(instance))


def rearranged(instance: Instance, offset: tuple[float, ...]) -> Iterator[Case]:
    results = {
        "translation": f"Pos{offset} * body",
        "reordered": "list(body.solids())[::-1]",
        "with_obstacle": f"body, {_ALL_ROUND}",
    }
    for kind, result in results.items():
        yield Case(kind, kind, _returning(instance, result), harmless=True)


def miscounted(instance: Instance) -> Iterator[Case]:
    """More than any count allows, and fewer."""
    count = instance.task.several
    assert count
    first = "max(body.solids(), key=lambda solid: solid.volume)"
    spares = f"body, [Pos(0, 0, 9 * n) * Box(8, 8, 8) for n in range({len(count)})]"
    yield Case("spare_part", "two_solids", _returning(instance, spares), ("gate",))
    if count[0] > 1:
        yield Case("one_part_alone", "missing_feature", _returning(instance, first), ("gate",))


def _returning(instance: Instance, result: str) -> dict[str, str]:
    files, task = instance.solution(), instance.task
    files[f"parts/{task.name}_as_designed.py"] = files[instance.part_path]
    files[instance.part_path] = _AROUND.format(
        name=task.name,
        defaults=", ".join(f"{name}={getattr(instance.size, name)!r}" for name in task.parameters),
        arguments="".join(f", {name}={name}" for name in task.parameters),
        result=result,
    )
    return files
