"""Which repository holds the leaderboard."""

import contextlib
import os
import re
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from pytest_nurb.contribute.git_and_gh import git
from pytest_nurb.errors import BadInput
from pytest_nurb.submissions.paid_runs.own_command import origin
from pytest_nurb.trial.answer_key import CHECKOUT

VARIABLE = "PYTEST_NURB_REPO"
_NAME = re.compile(
    r"(?:(?:[a-z+]+://)?(?:[^/@]+@)?(?P<host>[\w-]+(?:\.[\w-]+)+)(?::\d+(?=/.+/))?[:/])?"
    r"(?P<owner>\w[\w-]*)/(?P<name>[\w.-]+?)(?:\.git)?/?",
    re.ASCII | re.IGNORECASE,
)


@dataclass(frozen=True)
class Repository:
    host: str
    path: str
    may_be_own_fork: bool = False
    """Nobody named it: it is where a checkout was cloned from."""

    def __str__(self) -> str:
        return f"{self.host}/{self.path}"

    @classmethod
    def parse(cls, text: str) -> "Repository":
        if not (parts := _NAME.fullmatch(text.strip())) or not parts["name"].strip("."):
            raise BadInput(f"{text!r} is no GitHub repository. Write OWNER/NAME, or its URL")
        host = parts["host"] or os.environ.get("GH_HOST") or "github.com"
        return cls(host.lower().removeprefix("www."), f"{parts['owner']}/{parts['name']}")


def usual_repository() -> Repository | None:
    """From the environment, from where this copy was installed, or from a checkout's remote."""
    if named := os.environ.get(VARIABLE):
        return Repository.parse(named)
    source = origin()
    if source and source.vcs_info:
        with contextlib.suppress(BadInput):
            return Repository.parse(source.url)
    folders = [Path.cwd(), *Path.cwd().parents, *([CHECKOUT] if CHECKOUT else [])]
    if source and source.vcs_info and source.url.startswith("file:"):
        folders.append(Path(url2pathname(urlsplit(source.url).path)))
    # The folder that the user happens to be in is most often another project's.
    for checkout in filter(_is_checkout, folders):
        for remote in ("upstream", "origin"):
            with contextlib.suppress(BadInput):
                found = Repository.parse(git(checkout, "config", f"remote.{remote}.url"))
                return replace(found, may_be_own_fork=remote == "origin")
    return None


def _is_checkout(folder: Path) -> bool:
    return all(os.path.lexists(folder / name) for name in (".git", "pytest_nurb", "tasks"))
