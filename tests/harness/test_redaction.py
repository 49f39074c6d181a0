"""Which values are secrets, and finding them however they are spelled or split."""

import base64
import json
import os
import subprocess
from itertools import pairwise
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.files import write_files
from pytest_nurb.harness.core.redaction import discovery, project
from pytest_nurb.harness.core.redaction.output import RedactedOutput
from pytest_nurb.harness.core.redaction.redactor import Redactor
from pytest_nurb.harness.core.redaction.session import SessionSecrets, redact_leftover, redactor_for

KEY = "sk-dummy-Zq81vLw0Tm4xKp7RbN2c"
AWKWARD = 'p@ss/w"ord\\é<9>+ x'
quickly = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.mark.parametrize(
    ("name", "value", "secrets"),
    [
        ("ANTHROPIC_API_KEY", f" {KEY}\r\n", {KEY}),
        ("WHATEVER", KEY, {KEY}),
        ("my_token_2", "dummy-refresh", {"dummy-refresh"}),
        ("AWS_SECRET_ACCESS_KEY", "/Jalr/K7MDENG+bPxRfi", {"/Jalr/K7MDENG+bPxRfi"}),
        ("API_KEY_WORK", "dummy-value", {"dummy-value"}),
        ("TOKEN_URL", "https://host/oauth/token", set()),
        ("PGPASSWORD", "hunter2", {"hunter2"}),
        ("DB_PASSWORD", "letmein", {"DB_PASSWORD=letmein"}),
        ("HTTPS_PROXY", "http://me:letmein@proxy:3128", {"me:letmein"}),
        ("https_proxy", "me:a/b#c@d9@proxy:3128", {"a/b#c@d9", "me:a/b#c@d9"}),
        (
            "DB",
            "postgres://u:a%40b9cdef@db/x",
            {"a%40b9cdef", "a@b9cdef", "u:a%40b9cdef", "u:a@b9cdef"},
        ),
        ("SERVER", "https://host/v1?model=long-name-1&api_key=dummy-value", {"dummy-value"}),
        ("CONFIG", '{"a": {"apiKey": "dummy-value", "url": "long-name-1"}}', {"dummy-value"}),
        ("CONFIG", '{"apiKey": "{env:SOME_KEY}"}', set()),
        *(
            ("OPENAI_API_KEY", value, set())
            for value in ("EMPTY", "ollama", "lm-studio", "sk-no-key-required", "dummy", "x", "")
        ),
        *(("OPENAI_API_KEY", value, set()) for value in ("12345678", "assistant", "0" * 30)),
        ("MAX_TOKENS", "100000", set()),
        ("SSH_AUTH_SOCK", "/tmp/ssh-XXXXab12/agent.1", set()),
        ("GIT_AUTHOR_NAME", "Somebody Else", set()),
        ("PWD", "/no/such/folder", set()),
        ("MODEL", "Qwen2.5-Coder-32B-Instruct-GPTQ", set()),
        ("HTTP_PROXY", "http://127.0.0.1:3128", set()),
    ],
)
def test_a_variable_gives_its_secrets_and_no_placeholder(name, value, secrets):
    assert discovery.in_variables({name: value}) == secrets


def test_secrets_are_found_in_commands_and_in_credential_files(tmp_path):
    command = """A_KEY=first-value agent --api-key 'second value' --key $X --model long-name-1"""
    assert discovery.in_words(["-c", command]) == {"first-value", "second value"}
    header = "curl -H 'Authorization: Bearer third-value' -H 'x-api-key: fourth-value'"
    assert discovery.in_words([header]) == {"third-value", "fourth-value"}
    code = "max(faces, key=face_area); HEX_KEY=make_key(); hex_key = some_length  # key dimensions"
    assert discovery.in_words([code]) == set()
    pem = "-----BEGIN PRIVATE KEY-----\nMIIEvQIBADANBg\n-----END PRIVATE KEY-----\n"
    files = {
        "aws/credentials": "\ufeff[a]\r\naws_secret_access_key = from/ini+1\r\nb = c\r\n",
        "aws/sso/a.json": json.dumps({"accessToken": "from-json", "token_type": "Bearer"}),
        "account.json": json.dumps({"private_key": pem, "project_id": "long-name-1"}),
        "token": "bare.token.1\n",
    }
    write_files(tmp_path, files)
    assert discovery.in_files([tmp_path / "aws", tmp_path / "gone"]) == {"from/ini+1", "from-json"}
    write_files(home := tmp_path / "home", {".cli.json": '{"primaryApiKey": "from-home"}'})
    (home / ".aws").symlink_to(tmp_path / "aws")
    assert discovery.in_home(home) == {"from-home", "from/ini+1", "from-json"}
    named = {"X_CREDENTIALS": f"{tmp_path}/account.json", "X_TOKEN_FILE": f"{tmp_path}/token"}
    assert discovery.in_variables(named) == {"\nMIIEvQIBADANBg\n", "bare.token.1"}


@pytest.mark.parametrize("secret", [KEY, AWKWARD, "hunter2"])
def test_a_secret_goes_however_it_is_escaped_and_the_json_stays_whole(secret):
    hide = Redactor([secret]).text
    once = json.dumps(f"a\n{secret}\nb")
    for text in (once, once.replace("/", "\\/"), json.dumps(f"a\n{secret}\nb", ensure_ascii=False)):
        assert json.loads(hide(text)) == "a\n<redacted>\nb"
        assert json.loads(json.loads(hide(json.dumps(text)))) == "a\n<redacted>\nb"
    assert hide(f"?k={quote(secret, safe='')}&") == "?k=<redacted>&"


@quickly
@given(st.binary(max_size=90), st.binary(max_size=9), st.sampled_from([KEY, AWKWARD]))
def test_a_secret_goes_from_anywhere_in_wrapped_base64(before, after, secret):
    wrapped = base64.encodebytes(before + secret.encode() + after).decode()
    for text in (wrapped, json.dumps(wrapped)):
        clean = Redactor([secret]).text(text)
        assert clean.count("<redacted>") == 1
        assert len(clean) - len("<redacted>") <= len(text) - len(secret) * 4 // 3 + 2


def test_most_of_a_secret_goes_too_but_not_its_well_known_beginning():
    hide = Redactor([KEY]).text
    assert hide(f"{KEY[:-5]}... ...{KEY[6:]}") == "<redacted>... ...<redacted>"
    assert hide(text := "keys begin with sk-dummy-") == text


def through_output(data, cuts, secret=KEY):
    output, cuts = RedactedOutput(Redactor([secret])), [0, *sorted(cuts), len(data)]
    written = [output.feed(data[a:b]) for a, b in pairwise(cuts)]
    return b"".join([*written, output.finish()])


@quickly
@given(st.lists(st.integers(0, 260), max_size=30))
def test_how_the_output_is_split_changes_nothing(cuts):
    encoded = base64.encodebytes(bytes(range(45)) + KEY.encode()).decode()
    text = f"A={KEY}\r\nsk\n{encoded}{json.dumps({'out': KEY})}\n{KEY}"
    assert through_output(text.encode(), cuts).decode() == Redactor([KEY]).text(text)


@quickly
@given(
    st.sets(st.integers(1, 70), min_size=1),
    st.sampled_from(
        [
            lambda piece: {"type": "text", "data": piece},
            lambda piece: {"type": "message", "role": "assistant", "content": piece, "delta": True},
        ]
    ),
)
def test_a_secret_that_the_model_says_in_pieces_goes(cuts, event):
    said, cuts = f"It is\n{KEY} {KEY}, it says", [0, *sorted(cuts), None]
    lines = [f"{json.dumps(event(said[a:b]))}\n" for a, b in pairwise(cuts)]
    ends = [len("".join(lines[:count])) for count in range(len(lines))]
    kept = list(map(json.loads, through_output("".join(lines).encode(), ends).splitlines()))
    assert "".join(e.get("data", e.get("content")) for e in kept) == Redactor([KEY]).text(said)
    assert len(kept) == len(lines)


def test_a_whole_event_is_written_at_once_and_an_endless_line_is_not_hoarded():
    output = RedactedOutput(Redactor([KEY]))
    assert output.feed(event := b'{"type":"result","text":"sk"}\n') == event
    assert len(output.feed(bytes(2**21))) > 2**21 - 1000


def test_a_project_keeps_its_sizes_modes_and_code(tmp_path, monkeypatch):
    monkeypatch.setattr(project, "_WINDOW", 4096)
    code = f"from x import RectangleRounded\nKEY = '{KEY}'  # RectangleRounded\n"
    files = {"parts/a.py": code, f"{KEY}/{KEY}.txt": "RectangleRounded", "locked/run": KEY}
    write_files(top := tmp_path / "project", files | {"big": bytes(4090) + KEY.encode()})
    (outside := tmp_path / "login").write_text(KEY)
    os.link(outside, top / "hard")
    (top / "soft").symlink_to(outside)
    for command in ("init -q", "add parts"):
        subprocess.run(["git", *command.split()], cwd=top, check=True)
    (top / "locked/run").chmod(0o111)
    (top / "locked").chmod(0)
    project.redact_project(top, Redactor([KEY, "RectangleRounded"]))
    mask = "REDACTED".ljust(len(KEY), "x")
    assert (top / "parts/a.py").read_text() == code.replace(KEY, mask)
    assert (top / mask / f"{mask}.txt").read_text() == "REDACTEDxxxxxxxx"
    assert (top / "big").read_bytes() == bytes(4090) + mask.encode()
    assert [(top / name).read_text() for name in ("hard", "locked/run", "soft")] == [
        mask,
        mask,
        KEY,
    ]
    assert os.access(top / "locked/run", os.X_OK)
    assert not list(top.glob(".git/objects/??/*"))


def test_secrets_are_known_again_after_a_crash_though_none_was_stored(tmp_path):
    write_files(tmp_path, {"prompt.txt": "Measure bundle_diameter.", "project/AGENTS.md": ""})
    SessionSecrets(top := tmp_path / "project", tmp_path / "prompt.txt", []).add(
        [KEY, "bundle_diameter"]
    )
    assert KEY[:8] not in (tmp_path / "redaction.json").read_text()
    (top / "left").write_text(f"bundle_diameter {KEY} {base64.b64encode(KEY.encode()).decode()}")
    redact_leftover(top)
    assert [word[:8] for word in (top / "left").read_text().split()] == [
        "bundle_d",
        *["REDACTED"] * 2,
    ]
    assert redactor_for(top, [f"bad key {KEY}"]).text(KEY) == "<redacted>"
