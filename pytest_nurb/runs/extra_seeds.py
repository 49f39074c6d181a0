"""The seeds that a race gave to only some tasks. It names them before they are run."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from pydantic import ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.grade import Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runs.store import RunFolder, save

EXTRA_SEEDS = "extra_seeds.json"


class ExtraSeeds(Record):
    schema_version: int = 1
    seeds: list[int]


def note_extra_seeds(folder: RunFolder, seeds: Iterable[int]) -> None:
    with folder.lock("extra-seeds"):
        if new := set(seeds) - (noted := extra_seeds(folder.path)):
            save(ExtraSeeds(seeds=sorted(noted | new)), folder.path / EXTRA_SEEDS)


def extra_seeds(run: Path) -> set[int]:
    if not (path := run / EXTRA_SEEDS).exists():
        return set()
    try:
        return set(ExtraSeeds.model_validate_json(read_input(path, most_mb=64)).seeds)
    except ValidationError as error:
        raise BadInput(f"{path} is damaged: {complaints(error)[0]}") from None


def without_extra_seeds(run: StoredRun) -> StoredRun:
    """What is left gives every task the same seeds, as any other run does."""
    extra = extra_seeds(run.path)
    return replace(
        run,
        trials=[each for each in run.trials if each.line.record.seed not in extra],
        errors=[each for each in run.errors if each.record.seed not in extra],
        folders=[each for each in run.folders if each.key.seed not in extra],
    )
