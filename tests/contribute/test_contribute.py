"""The wizard, from a terminal and from a script, with real git and gh."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pexpect
import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.contribute.agents import Menu
from pytest_nurb.contribute.contribution import Contribution, unpublished
from pytest_nurb.contribute.repository import Repository, usual_repository
from pytest_nurb.errors import BadInput
from pytest_nurb.harness import find_harness
from pytest_nurb.submissions.paid_runs.own_command import own_command
from pytest_nurb.task.discovery import select_tasks
from tests.support.batches import contents, lines
from tests.support.clis import User, needs_clis
from tests.support.contributors import (
    AGENT,
    GIVES_UP,
    NURB,
    ROOT,
    Contributor,
    GitHub,
    git,
    needs_gh,
)
from tests.support.runs import run, writes
from tests.support.stand_in import fails

DOWN, ENTER = "\x1b[B", "\r"
SCRIPTED = [*AGENT, "--trials", "1", "-n", "1"]
TO_BOARD = ["--pr", "yes", "--repo", "board/bench"]


def plain(text):
    return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", text)


def converse(terminal, *turns):
    for question, keys in turns:
        terminal.expect_exact(question)
        terminal.send(keys)


def ending(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus, plain(terminal.before)


def wait_for(condition):
    deadline = time.monotonic() + 600
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def fake_uvx(folder):
    (folder / "uvx").write_text(
        f'#!/bin/sh\necho "$@" > {folder}/asked\nshift 5\nexec {NURB[0]} "$@"'
    )
    (folder / "uvx").chmod(0o755)


@pytest.fixture(scope="module")
def first_time(tmp_path_factory):
    """Piped into sh, in another project's checkout; Ctrl-C in the third session; then resumed."""
    folder = tmp_path_factory.mktemp("first")
    github = GitHub(folder)
    user = Contributor(folder, f'echo "$HOME $PWD"; [ $n = 3 ] && sleep 600; {GIVES_UP}', github)
    fake_uvx(folder / "bin")
    for name in ("conftest.py", "pytest.py"):
        (user.here / name).write_text("raise SystemExit('the project got in')")
    (user.home / "pytest.ini").write_text("[pytest]\naddopts = --nonsense\n")
    (user.home / ".gitconfig").write_text("[commit]\ngpgsign = true\n[core]\nautocrlf = true\n")
    git(user.here, "init", "-q")
    user.environment |= {"PYTEST_ADDOPTS": "-x", "GIT_DIR": str(user.here / ".git")}
    before = contents(user.here), (user.home / ".gitconfig").read_text()

    piped = f"cat {ROOT}/bench.sh | sh -s -- --repo board/bench -n 1 --isolation none"
    terminal = user.at_terminal("sh", "-c", piped)
    converse(
        terminal,
        ("Which agent?", ENTER),
        ("Shpigford/nurb-benchmarks", ""),
        ("Which model?", ""),
        ("published: score 0.90 to 1.00, $0.84 to $2.10 a session", DOWN + ENTER),
        ("Which effort?", DOWN + ENTER),
        ("steadier", ""),
        ("How many rounds?", f"{ENTER}n{ENTER}"),  # the keys too many must not answer "Start?"
        ("github.com/board/bench, as ada", ""),
        ("published trials of claude-sonnet-5", ""),
    )
    unpaid = user.sessions
    converse(terminal, ("Start 6 sessions?", ENTER), ("Running", ""))
    wait_for(lambda: user.sessions == 3)
    terminal.sendintr()
    terminal.expect(r"2 of 6 sessions are done.*?\n(.*?)\n")
    terminal.close()

    terminal = user.at_terminal(*shlex.split(plain(terminal.match[1])))
    # Keys pressed during the run must not answer the question that follows it.
    converse(terminal, ("Running", f"n{ENTER}"), ("pull request on github.com/board/bench?", ENTER))
    status, output = ending(terminal)
    [folder] = user.out.iterdir()
    return SimpleNamespace(**locals())


@pytest.fixture
def copy_run(first_time):
    """A finished run whose pull request is still to be opened."""

    def copy(user):
        folder = shutil.copytree(first_time.folder, user.out / first_time.folder.name)
        copied = Contribution.open(folder)
        copied.choices.url = copied.choices.pr = None
        copied.save()
        return folder

    return copy


@pytest.mark.slow
@needs_gh
def test_answers_at_a_terminal_end_in_a_pull_request(first_time):
    assert first_time.status == 0, first_time.output
    [pull], [submission] = first_time.github.pulls, (first_time.folder / "submissions").iterdir()
    assert pull["html_url"] in first_time.output
    assert (pull["baseRefName"], pull["headRefName"]) == ("trunk", f"submission/{submission.name}")
    assert submission.name.startswith("claude-sonnet-high-")
    upstream, branch = first_time.github.upstream, pull["headRefName"]
    added = git(upstream, "diff", "--name-status", "trunk", branch).splitlines()
    files = sorted(path.relative_to(first_time.folder) for path in contents(submission))
    assert sorted(added) == sorted(f"A\t{file}" for file in files)
    assert git(upstream, "log", "-1", "--format=%ae", branch) == "7+ada@users.noreply.github.com"
    assert not any(b"/tmp/nurb-trial" in data for data in contents(submission).values())


@pytest.mark.slow
@needs_gh
def test_ctrl_c_costs_only_the_session_under_way_and_the_retry_shows(first_time):
    assert (first_time.unpaid, first_time.user.sessions) == (0, 7)
    [errors] = first_time.folder.glob("submissions/*/errors.jsonl")
    assert [error["cause"] for error in lines(errors)] == ["interrupted"]


@pytest.mark.slow
@needs_gh
def test_the_checkout_and_git_config_are_left_alone(first_time):
    user = first_time.user
    assert (contents(user.here), (user.home / ".gitconfig").read_text()) == first_time.before
    assert "--from git+https://github.com/board/bench " in (user.folder / "bin/asked").read_text()


@pytest.mark.slow
@needs_gh
def test_without_push_access_it_forks_and_a_failed_gh_loses_nothing(tmp_path, copy_run):
    github = GitHub(tmp_path, push=False, broken=["/graphql"])
    user = Contributor(tmp_path, github=github)
    failed = user.run("--resume", folder := copy_run(user), *TO_BOARD)
    assert (failed.status, github.pulls) == (2, []), failed.output
    assert "`gh pr` failed" in failed.output

    transcript = next(folder.glob("submissions/*/leg_cup/*/trial_1/transcript.txt"))
    transcript.write_text(transcript.read_text().replace("<workspace>", "redacted by hand"))
    github.set(push=False)
    opened = user.follow(failed.output)
    [pull] = github.pulls
    assert (opened.status, user.sessions) == (0, 0), opened.output
    assert pull["html_url"] in opened.output
    assert pull["headRefName"] == f"ada:{git(github.fork, 'branch', '--list', 'submission/*')}"
    assert git(github.upstream, "branch", "--list", "submission/*") == ""
    assert "by hand" in git(github.fork, "show", pull["headRefName"].removeprefix("ada:"))


@needs_gh
@pytest.mark.thorough
def test_a_failed_push_to_a_stale_fork_is_resumed_and_one_pull_request_is_opened(
    tmp_path, copy_run
):
    github = GitHub(tmp_path, push=False, broken=["git-receive-pack"])
    git(tmp_path, "clone", "-q", "--bare", github.upstream, github.fork)
    github.commit({"later.md": "The fork lacks this.\n"})
    user = Contributor(tmp_path, github=github)
    failed = user.run("--resume", folder := copy_run(user), *TO_BOARD)
    assert "`git push` failed" in failed.output
    github.set(push=False)
    assert user.follow(failed.output).status == 0
    # As if it had been killed before it could note the URL.
    killed = Contribution.open(folder)
    killed.choices.url = None
    killed.save()
    again = user.follow(failed.output)
    [pull] = github.pulls
    assert pull["html_url"] in again.output


@pytest.mark.slow
@needs_gh
def test_the_same_flags_with_pr_yes_do_not_pay_again_for_a_run_that_was_held_back(
    tmp_path, copy_run
):
    held_back = Contribution.open(copy_run(SimpleNamespace(out=tmp_path)))
    held_back.choices.pr = False
    held_back.save()
    flags = ["--harness", "claude", "--model", "sonnet", "--effort", "high", "--trials", "1"]
    refused = CliRunner().invoke(app, ["contribute", "--out", str(tmp_path), *flags, *TO_BOARD])
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [held_back.folder])
    assert f"--resume {held_back.folder} " in refused.output


@pytest.mark.slow
@needs_gh
def test_a_run_that_this_release_cannot_resume_is_named_and_not_offered(tmp_path, copy_run):
    stale = Contribution.open(copy_run(SimpleNamespace(out=tmp_path)))
    stale.choices.effort = "vast"
    stale.save()
    refused = CliRunner().invoke(app, ["contribute", "--resume", str(stale.folder), "--pr", "no"])
    assert (refused.exit_code, list(unpublished(tmp_path))) == (2, [])
    assert "unknown effort 'vast'" in refused.output


@needs_gh
@pytest.mark.thorough
def test_in_a_clone_of_a_fork_the_pull_request_goes_to_the_leaderboard(tmp_path, copy_run):
    github = GitHub(tmp_path, push=False)
    user = Contributor(tmp_path, github=github)
    git(user.here, "init", "-q")
    git(user.here, "remote", "add", "origin", "git@github.com:ada/bench-1.git")
    for name in ("pytest_nurb", "tasks"):
        (user.here / name).mkdir()
    copied = Contribution.open(copy_run(user))
    copied.choices.repo = None
    copied.save()
    opened = user.run("--resume", copied.folder, "--pr", "yes")
    assert [pull["headRefName"][:4] for pull in github.pulls] == ["ada:"], opened.output
    assert Contribution.open(copied.folder).choices.repo == "github.com/board/bench"


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.thorough)


@pytest.mark.slow
@needs_gh
@pytest.mark.parametrize(
    ("state", "said"),
    [
        ({"git_rejects_token": True}, "`git push` failed"),
        slow({"broken": ["/user"], "status": 401}, "gh auth login"),
        slow({"broken": ["/bench"], "status": 404}, "ada cannot read github.com/board/bench"),
        slow({"scopes": "gist"}, "gh auth refresh"),
        slow({"repository": {"archived": True}}, "is archived"),
        slow({"push": False, "repository": {"allow_forking": False}}, "nor fork"),
        slow({"without": "gh"}, "gh is not on PATH"),
        slow({"without": "GH_TOKEN"}, "gh auth login"),
    ],
)
def test_what_would_stop_the_pull_request_is_found_before_anything_is_paid(tmp_path, state, said):
    user = Contributor(tmp_path, github=GitHub(tmp_path, **state))
    (tmp_path / "bin" / state.get("without", "nothing")).unlink(missing_ok=True)
    user.environment.pop(state.get("without"), None)
    # Where git could ask for a password.
    status, output = ending(user.at_terminal(*NURB, "contribute", *SCRIPTED, *TO_BOARD))
    assert (status, user.sessions, user.out.exists()) == (2, 0, False), output
    assert said in output


@needs_gh
@pytest.mark.thorough
@pytest.mark.parametrize("warned", [False, True])
def test_a_plan_goes_by_the_leaderboards_rows_and_grader(tmp_path, first_time, warned):
    github, snapshot = GitHub(tmp_path), "tests/snapshots/benchmark_revisions.json"
    revisions = json.loads((ROOT / snapshot).read_text())
    revisions["claude" if warned else "codex"]["leg_cup"] = "0123456789ab"
    github.commit({snapshot: json.dumps(revisions), "pytest_nurb/grading/grade.py": "# edited\n"})
    earlier = next(first_time.folder.glob("submissions/*/results.jsonl")).read_text()
    github.commit({"submissions/claude-sonnet-high-0/results.jsonl": earlier})
    user = Contributor(tmp_path, github=github)
    planned = user.run(*SCRIPTED, *TO_BOARD, "--model", "sonnet", "--effort", "high", "--plan")
    assert (planned.status, user.sessions, user.out.exists()) == (0, 0, False), planned.output
    assert ("differ from this copy's" in planned.output) == warned
    assert "and $1.50" in planned.output


@needs_gh
@pytest.mark.thorough
def test_two_runs_at_once_are_valid_and_merge_in_either_order(tmp_path):
    solutions = [task.instance(13).solution() for task in select_tasks([], "core")]
    parts = writes(
        {name: text for each in solutions for name, text in each.items() if ".py" in name}
    )
    github = GitHub(tmp_path)
    user = Contributor(tmp_path, f"{parts}; {GIVES_UP}", github)
    with ThreadPoolExecutor() as pool:
        runs = list(pool.map(lambda n: user.run(*AGENT, "--trials", n, *TO_BOARD), (1, 2)))
    assert [each.status for each in runs] == [0, 0], runs[0].output + runs[1].output
    branches = [f"origin/{pull['headRefName']}" for pull in github.pulls]
    assert (len(set(branches)), user.sessions) == (2, 18)
    git(tmp_path, "clone", "-q", github.upstream, clone := tmp_path / "clone")
    trees = set()
    for order in (branches, branches[::-1]):
        git(clone, "checkout", "-q", "--detach", "origin/trunk")
        for branch in order:
            git(clone, "merge", "--no-edit", branch)
        trees.add(git(clone, "rev-parse", "HEAD^{tree}"))
    assert len(trees) == 1
    short, long = sorted(map(lines, clone.glob("submissions/*/results.jsonl")), key=len)
    assert ({row["seed"] for row in short}, len({row["seed"] for row in long})) == ({13}, 2)
    assert sum(row["status"] == "pass" for row in short) >= 5
    git(clone, "checkout", "-q", "--detach", branches[0])
    checked = run(clone, "validate", "submissions", "--base", "origin/trunk", program=NURB)
    assert checked.status == 0, checked.output


@pytest.mark.thorough
def test_after_a_usage_limit_the_same_flags_resume_and_a_finished_run_is_not_reused(tmp_path):
    user = Contributor(tmp_path, f"if [ $n = 4 ]; then {fails(402)}; else {GIVES_UP}; fi")
    stopped = user.run(*SCRIPTED, "--pr", "no")
    assert stopped.status == 2, stopped.output
    assert "3 of 6 sessions are done" in stopped.output
    resumed = user.run(*SCRIPTED, "--pr", "no")
    assert (resumed.status, user.sessions) == (0, 7), resumed.output
    assert "--pr yes --repo OWNER/NAME" in resumed.output
    planned = user.run(*SCRIPTED, "--plan")
    assert "$1.50" in planned.output
    assert "Resuming" not in planned.output


@pytest.mark.thorough
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_to_the_wizard_alone_stops_the_run_and_says_how_to_go_on(tmp_path, number):
    user = Contributor(tmp_path, f"[ $n = 2 ] && sleep 600; {GIVES_UP}")
    command = user.offline([*NURB, "contribute", *SCRIPTED, "--pr", "no"])
    with subprocess.Popen(command, env=user.environment, stdout=subprocess.PIPE, text=True) as it:
        wait_for(lambda: user.sessions == 2)
        [folder] = user.out.iterdir()
        second = user.run("--resume", folder, "--isolation", "none")
        assert "another contribute is writing" in second.output
        it.send_signal(number)
        output = it.communicate(timeout=300)[0]
    assert (it.returncode, user.sessions) == (130, 2), output
    assert "1 of 6 sessions are done" in output


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        (
            [],
            "--harness NAME, --model MODEL, --effort EFFORT (or default), --trials N, --pr yes|no",
        ),
        ([*AGENT, "--pr", "no"], "ask on. Give --trials N\n"),
        ([*SCRIPTED, "--pr", "yes"], "Give --repo OWNER/NAME\n"),
        ([*SCRIPTED, "--pr", "yes", "--repo", "bench"], "is no GitHub repository"),
        ([*SCRIPTED, "--pr", "no", "--effort", "vast"], "unknown effort 'vast'"),
        (["--harness", "reference", "--trials", "1", *TO_BOARD], "refuses `reference` rows"),
        (["--resume", "."], "has no contribution.json"),
    ],
)
def test_with_no_terminal_it_names_what_is_missing(tmp_path, monkeypatch, flags, said):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pytest_nurb.contribute.repository.CHECKOUT", None)
    refused = CliRunner().invoke(app, ["contribute", "--out", "runs", *flags])
    assert (refused.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert said in refused.output


@pytest.mark.slow
@needs_gh
def test_a_resumed_run_keeps_its_model(first_time, monkeypatch):
    monkeypatch.chdir(first_time.folder)
    flags = ["--out", "..", "--resume", ".", "--model", "opus"]
    assert "begun with --model sonnet" in CliRunner().invoke(app, ["contribute", *flags]).output


@pytest.mark.parametrize(
    "text",
    [
        "a-b/c.d",
        " github.com/a-b/c.d/\n",
        "https://www.GitHub.com/a-b/c.d.git",
        "git+https://me:secret@github.com/a-b/c.d",
        "git@github.com:a-b/c.d.git",
        "ssh://git@github.com:22/a-b/c.d.git",
    ],
)
def test_a_repository_is_read_however_it_is_written(text, monkeypatch):
    monkeypatch.delenv("GH_HOST", raising=False)
    assert str(Repository.parse(text)) == "github.com/a-b/c.d"


@pytest.mark.parametrize("text", ["", "a/..", "-a/b", "/srv/b.git", "../b", "file:///a/b", "a/b?c"])
def test_what_is_no_repository_is_refused(text):
    with pytest.raises(BadInput):
        Repository.parse(text)


def test_only_a_checkout_of_this_project_lends_its_remote(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("pytest_nurb.contribute.repository.CHECKOUT", None)
    git(tmp_path, "init", "-q")
    git(tmp_path, "remote", "add", "origin", "git@example.com:ada/bench.git")
    git(tmp_path, "remote", "add", "upstream", "https://example.com/board/bench")
    assert usual_repository() is None
    for name in ("pytest_nurb", "tasks"):
        (tmp_path / name).mkdir()
    assert str(usual_repository()) == "example.com/board/bench"


def test_efforts_follow_the_model():
    menu = Menu(find_harness("gemini"))
    assert menu.efforts("gemini-3.8-flash") == ["minimal", "low", "medium", "high"]
    assert menu.efforts("gemini-2.5-pro") == []


@needs_clis
@pytest.mark.thorough
@pytest.mark.parametrize("name", ["codex", "grok", "opencode"])
def test_a_real_cli_is_found_and_lists_its_models(tmp_path, name):
    user = User(name, tmp_path)
    asks = (
        "import json; from pytest_nurb.contribute.agents import *;"
        f"menu = Menu(find_harness({name!r}));"
        "ready = [a.name for a in find_agents() if not a.problem];"
        f"print(json.dumps([ready, menu.models, menu.efforts({user.cli.model!r})]))"
    )
    user.environment["PYTHONPATH"] = str(ROOT)
    output = user._run([], [NURB[0].replace("pytest-nurb", "python"), "-c", asks]).output
    ready, models, efforts = json.loads(output.splitlines()[-1])
    assert set(ready) == {name, "opencode", "api"}
    assert user.cli.model in models
    assert "high" in efforts


@pytest.mark.parametrize(
    ("repo", "source"),
    [
        ("a/b.c", "git+https://github.com/a/b.c"),
        ("example.com/a/b", "git+https://example.com/a/b"),
        ("git+https://example.com/a/b", "git+https://example.com/a/b"),
        ("git@example.com:a/b.git", "git+ssh://git@example.com/a/b.git"),
    ],
)
def test_the_script_installs_from_the_repository_however_it_is_written(tmp_path, repo, source):
    (tmp_path / "uvx").write_text('#!/bin/sh\necho "$4"')
    (tmp_path / "uvx").chmod(0o755)
    asked = subprocess.check_output(
        ["sh", "-s", "--", "--repo", repo],
        input=(ROOT / "bench.sh").read_text(),
        env={"PATH": f"{tmp_path}:/usr/bin:/bin"},
        text=True,
    )
    assert asked.strip() == source


@pytest.mark.slow
def test_a_download_that_is_cut_short_runs_nothing(tmp_path):
    (tmp_path / "uvx").write_text("#!/bin/sh\necho ran")
    (tmp_path / "uvx").chmod(0o755)
    script = (ROOT / "bench.sh").read_bytes().rstrip()
    environment = {"PATH": f"{tmp_path}:/usr/bin:/bin", "PYTEST_NURB_FROM": "anywhere"}

    def output(length):
        cut = script[:length]
        return subprocess.run(["sh"], input=cut, env=environment, capture_output=True).stdout

    assert output(len(script)) == b"ran\n"
    lengths = {*range(0, len(script), 23), *range(len(script) - 80, len(script))}
    assert set(map(output, lengths)) == {b""}


@pytest.mark.parametrize(("prefix", "by_uvx"), [("archive-v0/x1", True), ("py311", False)])
def test_only_uvs_own_cache_resumes_through_uvx(tmp_path, monkeypatch, prefix, by_uvx):
    (tmp_path / "CACHEDIR.TAG").touch()  # tox has one too
    monkeypatch.setattr("sys.prefix", str(tmp_path / prefix))
    assert own_command("contribute").startswith("uvx ") == by_uvx
