"""What a branch changes, as git sees it. A contribution adds one folder, and no more."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.runs.layout import SUBMISSION
from pytest_nurb.submissions.findings import Finding

_VERBS = {"A": "adds", "D": "deletes"}
_PLAIN_FILE = "100644"


@dataclass(frozen=True)
class _Entry:
    path: Path
    status: str
    mode: str


class Change:
    """From where HEAD left `base` to HEAD, in the repository that holds `folder`."""

    def __init__(self, folder: Path, base: str) -> None:
        self._folder = folder
        self._top = Path(self._git("rev-parse", "--show-toplevel").removesuffix("\n")).resolve()
        try:
            commit = self._git("rev-parse", "--verify", "--end-of-options", f"{base}^{{commit}}")
            self._base = commit.strip()
            fork = self._git("merge-base", self._base, "HEAD").strip()
        except BadInput:
            raise BadInput(
                f"--base {base} is no commit that shares history with HEAD. Fetch it first"
            ) from None
        fields = self._git("diff-tree", "-r", "-z", "--no-renames", fork, "HEAD").split("\0")
        self._entries = [
            _Entry(self._top / name, about.split()[4], about.split()[1])
            for about, name in zip(fields[::2], fields[1::2], strict=False)
        ]

    def added_to(self, submissions: Path) -> list[Path]:
        added = (each.path for each in self._entries if each.status == "A")
        manifests = (path for path in added if path.name == SUBMISSION)
        ours = (path.parent for path in manifests if path.parent.parent == submissions.resolve())
        return [submissions / folder.name for folder in ours]

    def beyond(self, submission: Path | None) -> list[Finding]:
        """Whatever it does besides adding this folder."""
        own = submission and submission.parent.resolve() / submission.name
        found = []
        for each in self._entries:
            shown = Path(os.path.relpath(each.path))
            if each.status != "A" or not (own and each.path.is_relative_to(own)):
                verb = _VERBS.get(each.status, "edits")
                found.append(Finding(shown, f"the change {verb} this. It may only add one folder"))
            elif each.mode != _PLAIN_FILE:
                found.append(Finding(shown, "is committed as a link, a program or a submodule"))
        if submission and own:
            if self._git("ls-tree", "--full-tree", self._base, "--", str(own)):
                found.append(Finding(submission, "the base has this folder already"))
            elif self._git("status", "--porcelain", "--ignored", "-uall", "--", str(own)):
                found.append(Finding(submission, "is not committed just as it stands"))
        return found

    def _git(self, *arguments: str) -> str:
        command = ["git", "--literal-pathspecs", "--no-optional-locks", *arguments]
        done = subprocess.run(command, cwd=self._folder, capture_output=True, check=False)
        if done.returncode:
            raise BadInput(f"git failed in {self._folder}: {os.fsdecode(done.stderr).strip()}")
        return os.fsdecode(done.stdout)
