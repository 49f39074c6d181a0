"""Where this copy came from, and what to type to start it again."""

import shlex
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from pydantic import BaseModel


class _Vcs(BaseModel):
    vcs: str
    commit_id: str


class Origin(BaseModel):
    """What an installer records when it is given a URL or a folder."""

    url: str
    vcs_info: _Vcs | None = None

    @property
    def requirement(self) -> str:
        vcs = self.vcs_info
        return f"{vcs.vcs}+{self.url}@{vcs.commit_id}" if vcs else self.url


def origin() -> Origin | None:
    recorded = distribution("pytest-nurb").read_text("direct_url.json")
    return Origin.model_validate_json(recorded) if recorded else None


def own_command(*arguments: str | Path) -> str:
    """It starts this very version: a later one might not resume what this one began."""
    script = Path(sys.executable).with_name("pytest-nurb")
    words = ["pytest-nurb"]
    if _is_of_uvx(Path(sys.prefix)):
        source = origin()
        pinned = f"pytest-nurb=={distribution('pytest-nurb').version}"
        words = ["uvx", "--from", source.requirement if source else pinned, "pytest-nurb"]
    elif script.is_file() and Path(shutil.which("pytest-nurb") or "").resolve() != script.resolve():
        words = [str(script)]
    return shlex.join([*words, *map(str, arguments)])


def _is_of_uvx(environment: Path) -> bool:
    """uvx keeps its environments in its cache, and puts them on PATH only while they run."""
    buckets = (p for p in environment.parents if p.name.startswith(("archive-v", "environments-v")))
    return any(bucket.with_name("CACHEDIR.TAG").is_file() for bucket in buckets)
