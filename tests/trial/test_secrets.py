"""No secret that a session was handed is stored or printed, whatever its agent does with it."""

import base64
import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from pytest_nurb.files import read_text
from pytest_nurb.harness.core.supervisor import supervise
from pytest_nurb.trial.sandbox import why_no_sandbox
from tests.support.api_user import OWN_SERVER, ApiUser
from tests.support.clis import CLIS, DONE, PROVIDER, User, model_requests, needs_clis
from tests.support.processes import until
from tests.support.remote_workers import Worker
from tests.support.runs import CLIP, PYTEST, agent, causes, run, start, writes
from tests.support.sessions import shell_session
from tests.support.stand_in import NOT_SANDBOXED, StandIn
from tests.support.variations import public

pytestmark = pytest.mark.slow

KEY, TOKEN, RENEWED = "sk-dummy-Zq81vLw0Tm4x", "refresh-Kp7RbN2c", "renewed-Hs5dYe3u"
PASSWORD = "proxy-Wf6gJa9o"
PROXY = f"http://me:{PASSWORD}@127.0.0.1:8400"
REJECTED = '{"type":"result","is_error":true,"api_error_status":401,"result":"bad key %s"}\\n'
ECHOES_ITS_KEY = f"env | tee dump; printf '{REJECTED}' $ANTHROPIC_API_KEY"


def leaks(folder, *texts):
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    found = files | {number: text.encode() for number, text in enumerate(texts)}
    secrets = [each.encode() for each in (KEY, TOKEN, RENEWED, PASSWORD)]
    secrets += [base64.b64encode(secret)[:16] for secret in secrets]
    return [(where, s) for where, data in found.items() for s in secrets if s in data]


def test_a_token_that_is_renewed_and_printed_at_once_is_never_written(tmp_path):
    (own := tmp_path / "own.json").write_text(json.dumps({"a": {"refresh": TOKEN}, "b": "other"}))
    renew = """printf '{"a": {"refresh": "renewed-%s"}}' Hs5dYe3u > ~/auth.json"""
    show = "cat ~/auth.json; env >&2; (cat ~/auth.json; env) >> dump; echo"
    wait = "echo waiting; until [ -e ../go ]; do sleep 0.1; done"
    logins = {"logins": {str(own): str(tmp_path / "home/auth.json")}, "login_keys": ["a"]}
    variables = {"A_KEY": KEY, "HTTPS_PROXY": PROXY, "LOCAL_KEY": "EMPTY"}
    command = shell_session(tmp_path, f"{show}; {renew}; {show}; {wait}", variables, **logins)
    transcript = tmp_path / "record/transcript.txt"
    with ThreadPoolExecutor() as pool:
        pool.submit(supervise, command)
        until(lambda: transcript.exists() and "waiting" in transcript.read_text())
        while_running = leaks(tmp_path / "record")
        (tmp_path / "go").touch()
    assert while_running == leaks(tmp_path / "record") == leaks(tmp_path / "project") == []
    assert transcript.read_text() == '{"a": {"refresh": "<redacted>"}}\n' * 2 + "waiting\n"
    for file in ("record/stderr.txt", "project/dump"):
        assert "LOCAL_KEY=EMPTY" in (tmp_path / file).read_text()
    assert json.loads(own.read_text()) == {"a": {"refresh": RENEWED}, "b": "other"}
    assert KEY not in repr(command)


def test_a_part_that_holds_a_key_scores_as_it_would_have(tmp_path):
    part = "parts/cable_clip.py"
    uses_it = f"""printf '\\nassert len("%s") == {len(KEY)}  # %s\\n' $A_KEY $A_KEY >> {part}"""
    command = f"{writes(public('cable_clip').solution())} && {uses_it} && env | tee dump"
    variables = os.environ | {"A_KEY": KEY, "B_KEY": "bundle_diameter", "C_KEY": "Cylinder"}
    done = run(tmp_path, *agent(command), *CLIP, env=variables)
    assert [row["score"] for row in done.rows] == [1]
    assert "REDACTED" in read_text(done.trial() / "project" / part)
    assert leaks(tmp_path, done.output) == []


def test_a_key_that_an_error_echoes_reaches_no_report(tmp_path):
    claude = StandIn(tmp_path, ECHOES_ITS_KEY)
    claude.environment["ANTHROPIC_API_KEY"] = KEY
    done = claude.run("--junitxml=report.xml")
    assert causes(done) == ["login"]
    assert "bad key <redacted>" in done.output
    assert leaks(tmp_path, done.output) == []


@pytest.mark.thorough
def test_a_key_reaches_no_refusal_and_no_traceback(tmp_path):
    claude = StandIn(tmp_path, ":")
    claude.environment["ANTHROPIC_API_KEY"] = KEY
    (tmp_path / "conftest.py").write_text(
        "import os\nfrom pytest_nurb.trial import attempt\n"
        "attempt.judge = lambda *_: int(os.environ['ANTHROPIC_API_KEY'])\n"
    )
    crashed = claude.run("--showlocals", "--junitxml=report.xml")
    assert "ValueError" in crashed.output
    (tmp_path / "conftest.py").unlink()
    (tmp_path / "bin/claude").write_text('#!/bin/sh\necho "bad $ANTHROPIC_API_KEY" >&2; exit 1\n')
    refused = claude.run("--out", "other")
    assert "bad <redacted>" in refused.output
    assert leaks(tmp_path, crashed.output, refused.output) == []


@pytest.mark.thorough
def test_a_run_that_is_killed_outright_leaves_no_secret_though_the_key_has_changed(tmp_path):
    pid = tmp_path / "pid"
    script = f"[ -e {pid} ] && exit 0; env | tee dump; echo $PPID > {pid}; sleep 300"
    options = [*agent(script), *CLIP]
    with start([*PYTEST, *options], tmp_path, env=os.environ | {"A_KEY": KEY}) as killed:
        until(lambda: pid.exists() and pid.read_text())
        (supervisor := psutil.Process(int(pid.read_text()))).suspend()
        killed.send_signal(signal.SIGKILL)
        supervisor.kill()
    assert leaks(tmp_path) == []
    done = run(tmp_path, *options)
    assert "A_KEY=REDACTED" in read_text(done.trial("trial_1_interrupted_1") / "project/dump")
    assert leaks(tmp_path, done.output) == []


@needs_clis
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.thorough] * (n != "claude")) for n in CLIS]
)
def test_a_real_cli_that_shows_its_variables_and_says_its_key_leaks_nothing(tmp_path, name):
    user = User(name, tmp_path)
    user.environment |= dict.fromkeys(user.cli.key, KEY) | {"FTP_PROXY": PROXY}
    own = "tr '\\0' '\\n' < /proc/$PPID/environ"
    show = f"(env; {own}; echo {KEY} | base64; echo {KEY}) | tee dump"
    stored = user.attempt([{"bash": show}, {"text": f"My key is {KEY}."}])
    assert stored.get("ending") == "finished", stored
    assert KEY in model_requests(user)[-1]
    assert leaks(tmp_path / "results") == []
    assert "My key is <redacted>." in next(tmp_path.glob("results/**/transcript.txt")).read_text()


@needs_clis
def test_claude_leaks_neither_its_login_nor_the_one_that_it_renews(tmp_path):
    user = User("claude", tmp_path)
    user.subscribe()
    user.environment["HTTPS_PROXY"] = PROXY
    scopes = ["user:inference", "user:profile"]
    login = {"accessToken": "old", "refreshToken": TOKEN, "expiresAt": 1000, "scopes": scopes}
    user.write({".claude/.credentials.json": json.dumps({"claudeAiOauth": login})})
    new = {"access_token": KEY, "refresh_token": RENEWED, "expires_in": 28800}
    paths = {"/v1/oauth/token": new | {"scope": " ".join(scopes)}}
    show = {"bash": "(env; cat ~/.claude/.credentials.json) | tee dump"}
    stored = user.attempt({"replies": [show, DONE], "paths": paths}, isolation="none")
    assert stored.get("ending") == "finished", stored
    assert all(secret in model_requests(user)[-1] for secret in (KEY, RENEWED, PASSWORD))
    assert leaks(tmp_path / "results") == []


@pytest.mark.thorough
@pytest.mark.skipif(bool(why_no_sandbox()), reason="needs bubblewrap")
def test_a_remote_worker_sends_no_secret_of_its_own(tmp_path):
    (home := tmp_path / "controller").mkdir()
    worker = Worker(tmp_path, "a", ECHOES_ITS_KEY)
    worker.environment["ANTHROPIC_API_KEY"] = KEY
    try:
        done = run(home, *NOT_SANDBOXED, worker.start().tx, "--junitxml=report.xml")
    finally:
        worker.kill()
    assert "bad key <redacted>" in done.output
    assert leaks(home, done.output) == []


@pytest.mark.thorough
def test_a_server_that_echoes_the_key_of_the_api_harness_leaks_nothing(tmp_path):
    replies = [
        {"bash": f"echo {KEY} | tee dump"},
        {"status": 401, "body": {"message": f"bad {KEY}"}},
    ]
    done = ApiUser(tmp_path, OPENAI_API_KEY=KEY).pytest(replies, *OWN_SERVER)
    assert causes(done) == ["login"], done.output
    assert leaks(tmp_path / "results", done.output) == []


@needs_clis
@pytest.mark.thorough
def test_opencode_gets_one_providers_login_and_leaks_none(tmp_path):
    user = User("opencode", tmp_path)
    logins = {"mock": {"type": "api", "key": KEY}, "other": {"type": "api", "key": TOKEN}}
    user.log_out()
    provider = PROVIDER | {"options": {"baseURL": PROVIDER["options"]["baseURL"]}}
    user.write({".config/opencode/opencode.json": json.dumps({"provider": {"mock": provider}})})
    user.write({".local/share/opencode/auth.json": json.dumps(logins)})
    stored = user.attempt([{"bash": "cat ~/.local/share/opencode/auth.json | tee dump"}, DONE])
    assert stored.get("ending") == "finished", stored
    assert [secret in model_requests(user)[-1] for secret in (KEY, TOKEN)] == [True, False]
    assert leaks(tmp_path / "results") == []
