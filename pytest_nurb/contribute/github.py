"""Branch, commit, push and pull request, in a bare clone that belongs to one run."""

import contextlib
import re
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar
from urllib.parse import urlencode

from pydantic import AliasPath, BaseModel, Field, RootModel, ValidationError

from pytest_nurb.contribute.git_and_gh import ToolFailed, gh, git
from pytest_nurb.contribute.repository import Repository
from pytest_nurb.errors import BadInput
from pytest_nurb.files import walk
from pytest_nurb.runs.layout import RESULTS
from pytest_nurb.runs.reader import read_file
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.rows import Row
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task

Reply = TypeVar("Reply", bound=BaseModel)
# GitHub answers before a new fork exists.
_FORK_WAITS_S = (1, 2, 4, 8, 16, 32)
_SAMPLED = 3
_GH_NEEDS_LOGIN = 4
# Each harness's revision of each task, on the public seed.
_REVISIONS = "tests/snapshots/benchmark_revisions.json"


class _User(BaseModel):
    login: str
    id: int = 0


class _Repo(BaseModel):
    full_name: str
    clone_url: str
    default_branch: str
    may_push: bool = Field(False, validation_alias=AliasPath("permissions", "push"))
    private: bool = False
    archived: bool = False
    allow_forking: bool = True
    parent: str | None = Field(None, validation_alias=AliasPath("parent", "full_name"))


class _Pull(BaseModel):
    html_url: str


@dataclass(frozen=True)
class Upstream:
    host: str
    user: _User
    repo: _Repo
    clone: Path

    @classmethod
    def reach(cls, repository: Repository, scratch: Path) -> "Upstream":
        """Raises `BadInput` for whatever is known to stop a pull request. Changes nothing there."""
        host = repository.host
        try:
            reply = gh("api", "--hostname", host, "--include", "user")
        except ToolFailed as error:
            if error.status != _GH_NEEDS_LOGIN and not re.match(r"HTTP/\S+ 401", error.output):
                raise
            raise BadInput(f"gh is not logged in. Run `gh auth login --hostname {host}`") from None
        headers, _, body = reply.partition("\r\n\r\n")
        user = _parse(_User, body)
        try:
            repo = _parse(_Repo, gh("api", "--hostname", host, f"repos/{repository.path}"))
        except ToolFailed as error:
            raise BadInput(f"{user.login} cannot read {repository}: {error}") from None
        if repo.parent and repository.may_be_own_fork:
            return cls.reach(Repository(host, repo.parent), scratch)
        _check_access(host, repo, headers)
        upstream = cls(host, user, repo, Path(tempfile.mkdtemp(dir=scratch)))
        only_base = ("--bare", "--single-branch", "--no-tags", "--origin", "origin", "--template=")
        git(upstream.clone, "clone", *only_base, "--filter=blob:none", "--", repo.clone_url, ".")
        if not git(upstream.clone, "for-each-ref", upstream.base).strip():
            raise BadInput(f"{repository} has no commit on {repo.default_branch}")
        if repo.may_push:  # the account's rights may be more than its token's
            upstream._push(repo, f"{upstream.base}:refs/heads/submission/check", "--dry-run")
        return upstream

    @property
    def base(self) -> str:
        return f"refs/heads/{self.repo.default_branch}"

    @property
    def name(self) -> str:
        return f"{self.host}/{self.repo.full_name}"

    @property
    def route(self) -> str:
        way = "a branch of its own" if self.repo.may_push else "your fork"
        return f"{self.name}, as {self.user.login}, from {way}"

    def grades_as_we_do(self, harness: str, tasks: Sequence[str]) -> bool:
        """Or else our rows would not pool with its own. True if it does not say."""
        ours = {t: benchmark_revision(find_task(t).instance(PUBLIC_SEED), harness) for t in tasks}
        try:
            theirs = RootModel[dict[str, dict[str, str]]].model_validate_json(
                self._read(_REVISIONS)
            )
        except (ToolFailed, ValidationError):
            return True
        return ours.items() <= theirs.root.get(harness, {}).items()

    def rows_of(self, label: str) -> list[Row]:
        """Some that others have submitted, for the time and cost that they took."""
        listed = git(self.clone, "ls-tree", "-z", "--name-only", self.base, "submissions/")
        alike = [name for name in listed.split("\0") if name.startswith(f"submissions/{label}-")]
        with (copy := self.clone / RESULTS).open("w", encoding="utf-8") as file:
            for name in alike[:_SAMPLED]:
                with contextlib.suppress(ToolFailed):
                    print(self._read(f"{name}/{RESULTS}"), file=file)
        return read_file(copy, brief=True).rows

    def propose(self, submission: Path, title: str, body: str) -> str:
        """Gives the pull request's URL. After a failure at any step, it may be called again."""
        branch = f"submission/{re.sub(r'[.]+', '.', submission.name)}"
        ours = f"repos/{self.repo.full_name}"
        target = self.repo
        if not target.may_push:  # an existing fork is given back as it is
            target = self._api(_Repo, f"{ours}/forks", "--method", "POST")
        head = f"{target.full_name.partition('/')[0]}:{branch}"
        query = urlencode({"head": head, "state": "all"})
        if pulls := self._api(RootModel[list[_Pull]], f"{ours}/pulls?{query}").root:
            return pulls[0].html_url
        if target is not self.repo:
            self._wait_for(target)
        self._commit(submission, branch, title)
        # By force: an earlier attempt may have pushed what has been redacted by hand since.
        self._push(target, f"+refs/heads/{branch}:refs/heads/{branch}")
        where = ["--repo", self.name, "--base", self.repo.default_branch]
        what = ["--head", branch if target is self.repo else head, "--title", title]
        created = gh("pr", "create", *where, *what, "--body-file", "-", stdin=body.encode())
        return created.strip().rpartition("\n")[2]

    def _read(self, name: str) -> str:
        return git(self.clone, "cat-file", "blob", f"{self.base}:{name}")

    def _wait_for(self, fork: _Repo) -> None:
        for wait in _FORK_WAITS_S:
            with contextlib.suppress(ToolFailed):
                git(self.clone, "ls-remote", "--exit-code", "--heads", "--", fork.clone_url)
                return
            time.sleep(wait)

    def _commit(self, submission: Path, branch: str, title: str) -> None:
        """fast-import takes the bytes as they are, past any ignore rule, filter or signing key."""
        # The account's public address: the one in the user's git config may be private.
        address = f"{self.user.id}+{self.user.login}@users.noreply.{self.host}"
        header = f"commit refs/heads/{branch}\ncommitter {self.user.login} <{address}> now\n"
        stream = [header.encode(), _data(f"{title}\n".encode()), f"from {self.base}\n".encode()]
        for file in (path for path in walk(submission) if path.is_file()):
            name = bytes("submissions" / file.relative_to(submission.parent))
            quoted = b"".join(b"\\%03o" % byte for byte in name)
            stream += [b'M 100644 inline "%s"\n' % quoted, _data(file.read_bytes())]
        git(self.clone, "fast-import", "--quiet", "--date-format=now", stdin=b"".join(stream))

    def _push(self, target: _Repo, refspec: str, *flags: str) -> None:
        git(self.clone, "push", "--quiet", "--no-signed", *flags, "--", target.clone_url, refspec)

    def _api(self, kind: type[Reply], *arguments: str) -> Reply:
        return _parse(kind, gh("api", "--hostname", self.host, *arguments))


def _check_access(host: str, repo: _Repo, headers: str) -> None:
    if repo.archived:
        raise BadInput(f"{repo.full_name} is archived, and takes no pull request")
    if not (repo.may_push or repo.allow_forking):
        raise BadInput(f"you can neither push to {repo.full_name} nor fork it")
    # Only a classic token lists its scopes.
    listed = re.search(r"(?im)^x-oauth-scopes:(.*)$", headers)
    enough = {"repo"} if repo.private else {"repo", "public_repo"}
    if listed and not enough & set(re.findall(r"[\w:]+", listed[1])):
        raise BadInput(f"gh's token may not push. Run `gh auth refresh -h {host} --scopes repo`")


def _parse(kind: type[Reply], text: str) -> Reply:
    try:
        return kind.model_validate_json(text)
    except ValidationError:
        raise BadInput(f"gh gave an answer that is not GitHub's: {text[:200]!r}") from None


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)
