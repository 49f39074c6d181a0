"""The one image that all tasks of an export can share, for loaders that build no Dockerfile."""

import gzip
import io
import re
import tarfile
from collections.abc import Iterable

from pytest_nurb.errors import BadInput
from pytest_nurb.export.harbor.carried import Files, files_digest, fixed_file, grader_files
from pytest_nurb.runtime.environment import LOCK

FOLDER = "image"
"""Its build context, beside the tasks."""

_HOME = "/opt/pytest-nurb"
VERIFIER_VARIABLES = {
    "PYTHON": f"{_HOME}/libraries/bin/python",
    "PYTEST_NURB_CACHE": f"{_HOME}/runtime",
    "PYTEST_NURB_IMAGE": "1",
}

_REGISTRY = r"(localhost(:\d+)?|[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)+(:\d+)?|[A-Za-z0-9-]+:\d+)/"
_WORD = r"[a-z0-9]+(([._]|__|-+)[a-z0-9]+)*"
_TAG = re.compile(rf"({_REGISTRY})?{_WORD}(/{_WORD})*(:\w[\w.-]{{0,127}})?", re.ASCII)


def check_tag(tag: str) -> None:
    if len(tag) > 255 or not _TAG.fullmatch(tag):
        raise BadInput(
            f"docker cannot build an image called {tag!r}. "
            "Give a lower-case name and a tag, such as nurb-tasks:1 or ghcr.io/you/nurb-tasks:1"
        )


def start_command(project: Files) -> str:
    return f"sh {_HOME}/start.sh {files_digest(project)}"


def image_files(projects: Iterable[Files]) -> Files:
    return grader_files() | {
        "Dockerfile": fixed_file("shared.Dockerfile"),
        "start.sh": fixed_file("start.sh"),
        "requirements.lock": LOCK.read_bytes(),
        "projects.tar.gz": _archive(projects),
    }


def _archive(projects: Iterable[Files]) -> bytes:
    """Each under its digest, so that an image from another export cannot give the wrong files."""
    packed = io.BytesIO()
    with (
        gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=1, mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as archive,
    ):
        for project in projects:
            folder = files_digest(project)
            for name, data in sorted(project.items()):
                entry = tarfile.TarInfo(f"{folder}/{name}")
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    return packed.getvalue()
