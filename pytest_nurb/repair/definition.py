"""A repair task, and the instance of it that one seed gives."""

import itertools
import textwrap
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pytest_nurb.files import read_text
from pytest_nurb.geometry import Part, Verdict
from pytest_nurb.repair.checks import rebuilds, repair_checks
from pytest_nurb.repair.design import Design
from pytest_nurb.repair.reading import read_card
from pytest_nurb.repair.repaired import Repaired
from pytest_nurb.repair.start import FILENAME, Start
from pytest_nurb.task import Check, Dice, Instance, Measurements, Probe, Task
from pytest_nurb.task.checks import fill
from pytest_nurb.task.delivery import Delivery, Rebuild

if TYPE_CHECKING:
    from pytest_nurb.repair.injection.faults import Faults

STATES = ("script", "doc", "joint", "clean")
# Each fits every state, and the seed draws it apart from the state.
COMPLAINTS = (
    "I printed this again from the files, and it is not what I was expecting. I cannot tell "
    "whether that is the model, my notes or my printer.",
    "A friend made one of these from my project and says that something is off, but not what. He "
    "may just have misread it.",
    "Somebody was working in this project while I was away, and I no longer trust it. I need to "
    "print a batch tomorrow.",
    "I went by the card to order some of these, and the shop has sent a query that I do not "
    "understand. Is the mistake mine or theirs?",
    "I restored this project from two backups, and now I have a feeling that it does not add up.",
    "The last one that I printed gave me trouble. It might have been the filament, but I would "
    "like to rule the project out.",
)


@dataclass(frozen=True, kw_only=True, eq=False)
class RepairTask(Task[Any]):
    design: Design
    state_offset: int
    """Tasks with different offsets are in different states on one seed."""

    def instance(self, seed: int, level: int | None = None) -> "RepairInstance":
        self.at_level(level)
        task, dice = replace(self.design.base, folder=self.folder), Dice(self.name, seed)
        # Another seed's size, so that the project is no answer to the base task on this one.
        avoided = task.instance(seed).size
        others = (dice.choose(f"size {n}", range(10**6, 10**9)) for n in itertools.count())
        base = next(each for each in map(task.instance, others) if each.size != avoided)
        return RepairInstance(self, seed, base.size, base.probes, base)


@dataclass(frozen=True, eq=False, repr=False)
class RepairInstance(Instance):
    task: RepairTask
    base: Instance
    """The base task's instance that has this size."""

    @property
    def design(self) -> Design:
        return self.task.design

    @property
    def dice(self) -> Dice:
        return Dice(self.task.name, self.seed)

    @property
    def part_path(self) -> str:
        return self.base.part_path

    @property
    def state(self) -> str:
        """Seeds 1 to 4, 5 to 8 and so on each give all four."""
        block, place = divmod(self.seed - 1, len(STATES))
        order = Dice("repair", block).choose("states", list(itertools.permutations(STATES)))
        return order[(place + self.task.state_offset) % len(STATES)]

    @property
    def measurements(self) -> Measurements:
        return self.design.measurements(self.size)

    @property
    def fixture(self) -> dict[str, str]:
        return {**super().fixture, **self.faults.files(self.faults.script, self.faults.card)}

    def solution(self) -> dict[str, str]:
        return self.faults.files(None, None)

    def rebuilds(self, texts: Mapping[str, str]) -> list[Rebuild]:
        return rebuilds(self.design, self.size, self.probes, texts)

    def judge(
        self,
        part: Part,
        measurements: Measurements,
        probe: Probe | None = None,
        delivery: Delivery | None = None,
    ) -> Iterator[tuple[Check, Verdict]]:
        failed: dict[str, Verdict] = {}
        if delivery:
            delivery = Repaired(
                **vars(delivery), start=self.start, probes=self.probes, failed=failed
            )
        for check, verdict in super().judge(part, measurements, probe, delivery):
            if not verdict:
                failed[check.name] = verdict
            yield check, verdict

    def mended(self, failed: Collection[str], texts: Mapping[str, str]) -> int | None:
        card = read_card(texts.get(self.design.card_path, ""))
        return self.start.mended(failed, card, self.design.card(self.size))

    @cached_property
    def start(self) -> Start:
        if (exported := self.task.folder / FILENAME).is_file():
            return Start.model_validate_json(read_text(exported))
        return self.faults.start

    @property
    def for_verifier(self) -> dict[str, str]:
        return {FILENAME: self.start.model_dump_json(indent=2) + "\n"}

    # These two import the faults, which an exported verifier lacks.
    @cached_property
    def faults(self) -> "Faults":
        from pytest_nurb.repair.injection.faults import Faults

        return Faults(self.design, self.base, self.state, self.dice)

    def own_cases(self) -> list[Any]:
        from pytest_nurb.repair.injection.cases import repair_cases

        return list(repair_cases(self))

    def _opening(self) -> str:
        complaint = self.dice.choose("complaint", COMPLAINTS)
        return (
            f"{complaint}\n\nThe project holds a part, `{self.part_path}`, and its card, "
            f"`{self.design.card_path}`. Either may be at fault, or both, or neither. Put right "
            "whatever misses a requirement below, and keep whatever is right. The part was made "
            f"for this request:\n\n{textwrap.indent(fill(self.task.brief, self.size), '> ')}\n\n"
            f"The part stays in `{self.part_path}`{self._signature()}"
            f"{', among others' if self.task.parameters else ''}."
        )


def repair_task(design: Design, state_offset: int, version: int | None = None) -> RepairTask:
    base = design.base
    # This part has more parameters than the probes move.
    probed = " and ".join(f"`{name}`" for name in base.parameters)
    return RepairTask(
        name=f"repair_{base.name}",
        kind="repair",
        suite="repair",
        brief=base.brief,
        size=base.size,
        checks=[*base.checks, *repair_checks(design)],
        measured=base.measured,
        parameters=base.parameters,
        probes=base.probes,
        flex=base.flex.replace("each parameter", f"each of {probed}"),
        graded_files=[design.card_path],
        version=version,
        base=base,
        design=design,
        state_offset=state_offset,
    )
