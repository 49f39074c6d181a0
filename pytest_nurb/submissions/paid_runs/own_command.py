"""Where this copy came from, and what to type to start it again."""

import json
import shlex
import shutil
import sys
from importlib.metadata import distribution
from pathlib import Path

from packaging.direct_url import DirectUrl


def origin() -> DirectUrl | None:
    """What an installer records when it is given a URL or a folder."""
    recorded = distribution("pytest-nurb").read_text("direct_url.json")
    return DirectUrl.from_dict(json.loads(recorded)) if recorded else None


def own_command(*arguments: str | Path) -> str:
    """It starts this very version: a later one might not resume what this one began."""
    script = Path(sys.executable).with_name("pytest-nurb")
    words = ["pytest-nurb"]
    if _is_of_uvx(Path(sys.prefix)):
        words = ["uvx", "--from", _requirement(), "pytest-nurb"]
    elif script.is_file() and Path(shutil.which("pytest-nurb") or "").resolve() != script.resolve():
        words = [str(script)]
    return shlex.join([*words, *map(str, arguments)])


def _requirement() -> str:
    if not (source := origin()):
        return f"pytest-nurb=={distribution('pytest-nurb').version}"
    vcs = source.vcs_info
    return f"{vcs.vcs}+{source.url}@{vcs.commit_id}" if vcs else source.url


def _is_of_uvx(environment: Path) -> bool:
    """uvx keeps its environments in its cache, and puts them on PATH only while they run."""
    buckets = (p for p in environment.parents if p.name.startswith(("archive-v", "environments-v")))
    return any(bucket.with_name("CACHEDIR.TAG").is_file() for bucket in buckets)
