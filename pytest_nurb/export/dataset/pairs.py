"""Preference pairs: each failing part, against one that passes the same instance."""

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import starmap

from pydantic import BaseModel

from pytest_nurb.export.dataset.records import SCHEMA_VERSION, PartRecord
from pytest_nurb.export.dataset.samples import Origin
from pytest_nurb.task.chat import fenced
from pytest_nurb.task.measurements import FILENAME


class Pair(BaseModel):
    schema_version: int = SCHEMA_VERSION
    task: str
    seed: int
    level: int
    prompt: str
    chosen: str
    rejected: str
    reason: str
    fault: str
    chosen_id: str
    rejected_id: str
    chosen_origin: Origin
    rejected_origin: Origin
    chosen_score: float
    rejected_score: float
    rejected_reward: float


def make_pairs(records: Sequence[PartRecord]) -> Iterator[Pair]:
    by_instance = defaultdict(list)
    for record in records:
        by_instance[record.task, record.seed, record.level].append(record)
    for group in by_instance.values():
        passing = [each for each in group if each.status == "pass"]
        failing = {_answer(each): each for each in reversed(group) if each.status == "fail"}
        for number, rejected in enumerate(reversed(failing.values()) if passing else ()):
            closest = _closest(passing, rejected)
            yield _pair(closest[number % len(closest)], rejected)


def _closest(passing: Sequence[PartRecord], rejected: PartRecord) -> list[PartRecord]:
    """Those in the most similar style, so that a pair differs in its fault and not its author."""
    if rejected.origin == "corruption":
        return [each for each in passing if each.origin == "reference"] or list(passing)
    alike = [each for each in passing if each.origin == rejected.origin]
    return [each for each in alike if each.model == rejected.model] or alike or list(passing)


def _pair(chosen: PartRecord, rejected: PartRecord) -> Pair:
    failed = (each for each in rejected.verdicts if not each.passed)
    return Pair(
        task=chosen.task,
        seed=chosen.seed,
        level=chosen.level,
        prompt="\n".join(filter(None, (chosen.instruction, chosen.given_in_brief))),
        chosen=_answer(chosen),
        rejected=_answer(rejected),
        reason="\n".join(f"{each.stage}/{each.name}: {each.message}" for each in failed),
        fault=rejected.fault,
        chosen_id=chosen.id,
        rejected_id=rejected.id,
        chosen_origin=chosen.origin,
        rejected_origin=rejected.origin,
        chosen_score=chosen.score,
        rejected_score=rejected.score,
        rejected_reward=rejected.reward,
    )


def _answer(record: PartRecord) -> str:
    """A silent guess, or a wrong card, differs from a good answer only in another file."""
    if record.files_of_several:
        return "\n\n".join(starmap(fenced, record.files_of_several.items())) + "\n"
    on_file = f"{FILENAME}:\n{record.measurements.strip()}" if record.measurements_changed else ""
    quoted = [textwrap.indent(each, "# ") for each in (on_file, record.graded_files) if each]
    return "\n\n\n".join([record.source.rstrip(), *quoted]) + "\n" if quoted else record.source
