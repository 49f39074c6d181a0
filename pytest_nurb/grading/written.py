"""A project that is given as texts or as a model's reply, and not as a folder."""

import os
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from pytest_nurb.errors import BadInput
from pytest_nurb.grading.completion import Completion, answer_in, files_in
from pytest_nurb.grading.project import Project, text_of
from pytest_nurb.task import Instance
from pytest_nurb.task.measurements import FILENAME

Files = Mapping[str, str | bytes]

# In bytes: what file systems allow for one name, and what leaves room for the copy's own folder.
_LONGEST_NAME = 255
_LONGEST_PATH = 700


def written_project(
    instance: Instance,
    completion: Completion | None = None,
    files: Files | None = None,
    source: str | None = None,
    measurements: str | None = None,
) -> Project:
    """The starting project, then the files that are given outright, then those of the reply."""
    if completion is not None and source is not None:
        raise BadInput("give the part either in completion= or as source=, and not both")
    texts = _checked({} if files is None else files)
    for name, text in ((instance.part_path, source), (FILENAME, measurements)):
        if text is None:
            continue
        if not isinstance(text, str):
            raise BadInput(f"source= and measurements= take a str, not a {type(text).__name__}")
        if name in texts:
            raise BadInput(f"{name} is given twice, in files= and on its own")
        texts[name] = text
    project = Project.of_texts(instance, texts)
    folders = _folders([*project.files, instance.part_path])
    if both := sorted(folders & {*project.files}):
        raise BadInput(f"in files=, {both[0]} would be both a file and a folder")
    if completion is None:
        return project
    return answered_project(instance, project, answer_in(completion))


def answered_project(instance: Instance, project: Project, answer: str) -> Project:
    if not answer.strip():
        # Or thinking that was cut short would pass each repair that needs no change.
        return Project({n: s for n, s in project.files.items() if n != instance.part_path})
    read = (name for name in (instance.part_path, FILENAME) if name in project.files)
    replied = files_in(answer, instance, {name: text_of(project.files[name]) for name in read})
    folders = _folders(project.files)
    fitting = {
        name: text.encode(errors="surrogatepass")
        for name, text in replied.items()
        if name not in folders and project.files.keys().isdisjoint(_folders([name]))
    }
    return Project({**project.files, **fitting})


def _checked(files: Files) -> dict[str, str | bytes]:
    if not isinstance(files, Mapping):
        raise BadInput(f"files= takes a mapping of paths to texts, not a {type(files).__name__}")
    checked: dict[str, str | bytes] = {}
    for given, content in files.items():
        if (name := _in_project(given)) in checked:
            raise BadInput(f"files= names {name} twice")
        if not isinstance(content, str | bytes):
            raise BadInput(
                f"in files=, {name} needs a str or bytes, not a {type(content).__name__}"
            )
        checked[name] = content
    return checked


def _in_project(given: object) -> str:
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if isinstance(name, str) and name.isprintable() and "\\" not in name:
        path = PurePosixPath(name)
        inside = path.parts and not (path.is_absolute() or ".." in path.parts or name[-1] == "/")
        short = all(len(step.encode()) <= _LONGEST_NAME for step in path.parts)
        if inside and short and len(name.encode()) <= _LONGEST_PATH and name[1:3] != ":/":
            return str(path)
    raise BadInput(
        f"files= cannot hold {repr(given)[:200]}. Each name must be a file's path inside the "
        "project, such as parts/cable_clip.py"
    )


def _folders(names: Collection[str]) -> set[str]:
    return {str(folder) for name in names for folder in PurePosixPath(name).parents}
