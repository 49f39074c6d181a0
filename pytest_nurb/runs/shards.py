"""Dividing a run's trials among machines, and the note by which the shares are joined again."""

import contextlib
import math
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field, ValidationError, field_serializer

from pytest_nurb.errors import BadInput
from pytest_nurb.files import write_whole
from pytest_nurb.grading.grade import Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.layout import MERGED, SHARD, Key
from pytest_nurb.runs.store import RunFolder, Stored, load


@dataclass(frozen=True)
class Shard:
    index: int
    """From 1."""
    count: int

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"

    def share(self, selection: Iterable[Key]) -> set[Key]:
        """Dealt round by round, so that a larger --trials moves no trial to another shard."""
        keys = sorted(selection, key=lambda key: (key.trial, key.seed, key.level or 0, key.task))
        # Six tasks dealt plainly to three shards would give each the same two every time.
        lap = math.lcm(len({(key.task, key.level) for key in keys}), self.count)
        return {key for n, key in enumerate(keys) if (n + n // lap) % self.count + 1 == self.index}


class ShardNote(Record):
    schema_version: int = 1
    index: int
    count: int
    indexes: list[int] = Field(default_factory=list)
    """Every shard of this selection that was run into the folder. `index` is the latest."""
    trials: list[Key]
    """The whole selection, before it was divided."""

    @field_serializer("trials")
    def _with_levels_only_where_there_are_any(self, trials: list[Key]) -> list[tuple[object, ...]]:
        return [key[:3] if key.level is None else key[:] for key in trials]


class MergeNote(Record):
    """What the shards so far were shares of, for the merges that follow."""

    schema_version: int = 1
    selections: list[ShardNote]


def read_selections(run: Path) -> list[ShardNote]:
    """What a shard, or a merged run, was meant to hold."""
    merged = _note(MergeNote, run / MERGED).selections if (run / MERGED).exists() else []
    return [*merged, *([_note(ShardNote, run / SHARD)] if (run / SHARD).exists() else [])]


def note_shard(folder: RunFolder, shard: Shard, selection: Iterable[Key]) -> None:
    path, trials, indexes = folder.path / SHARD, sorted(selection), {shard.index}
    with folder.lock("shard"):
        with contextlib.suppress(FileNotFoundError, ValueError):
            earlier = load(ShardNote, path)
            if (earlier.count, earlier.trials) == (shard.count, trials):
                indexes |= {earlier.index, *earlier.indexes}
        note = ShardNote(
            index=shard.index, count=shard.count, indexes=sorted(indexes), trials=trials
        )
        write_whole(path, note.model_dump_json() + "\n")


def _note(kind: type[Stored], path: Path) -> Stored:
    try:
        return kind.model_validate_json(read_input(path, most_mb=512))
    except ValidationError as error:
        raise BadInput(f"{path} is damaged: {complaints(error)[0]}") from None
