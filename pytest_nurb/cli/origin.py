"""Which instance a project was made for, so that `grade` does not take it for another level's."""

from pathlib import Path

from pydantic import Field, ValidationError

from pytest_nurb.errors import BadInput
from pytest_nurb.files import write_whole
from pytest_nurb.grading.grade import Record
from pytest_nurb.inputs import complaints, read_input
from pytest_nurb.runs.layout import PROJECT, parse_folder
from pytest_nurb.task import Instance

NOTE = ".pytest-nurb.json"


class Origin(Record):
    task: str
    seed: int = Field(ge=0)
    level: int = Field(ge=1)


class _Pointer(Record):
    kept_in: Path | None = None


def note_origin(project: Path, instance: Instance, aside: Path | None = None) -> None:
    """With `aside`, the project only points to that folder, and does not show its seed."""
    if instance.level:
        origin = Origin(task=instance.task.name, seed=instance.seed, level=instance.level)
        write_whole((aside or project) / NOTE, origin.model_dump_json() + "\n")
        if aside:
            write_whole(project / NOTE, _Pointer(kept_in=aside).model_dump_json() + "\n")


def origin_of(project: Path) -> Origin | None:
    """By its trial's folder, which no agent can have written, or else by the note of `new`."""
    *above, name = project.resolve().parts
    key, _ = parse_folder("/".join(above[-4:])) or (None, None)
    if name == PROJECT and key and key.level:
        return Origin(task=key.task, seed=key.seed, level=key.level)
    if not (note := project / NOTE).is_file():
        return None
    try:
        text = read_input(note, most_mb=1)
        if aside := _Pointer.model_validate_json(text).kept_in:
            if not (aside / NOTE).is_file():
                raise BadInput(f"{aside} is gone. Delete {note}, and give --seed and --level")
            text = read_input(aside / NOTE, most_mb=1)
        return Origin.model_validate_json(text)
    except ValidationError as error:
        said = f"{note} is damaged: {complaints(error)[0]}"
        raise BadInput(f"{said}. Delete it, and give --seed and --level") from None
