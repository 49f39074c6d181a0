"""Private paths and secrets. Every secret here is made up while the test runs."""

import base64
import hashlib
import json
import random
import string
import uuid

import pytest

from pytest_nurb.submissions.redact.private_paths import HOME
from pytest_nurb.submissions.redact.sanitizer import Sanitizer
from tests.support import ROOT
from tests.support.submissions import noise, private_home, write  # noqa: F401

TRIAL = "nurb-trial-0a1b2c3d-x_9kq2zw"
PATHS = {
    "/home/alice/.cache/x": "<home>/.cache/x",
    "/home/alice.": "<home>.",
    "/home/josé.m/a": "<home>/a",
    "/Users/alice/Library": "<home>/Library",
    "/root/.config": "<home>/.config",
    "/var/home/alice/a": "<home>/a",
    "/mnt/c/Users/alice/a": "<home>/a",
    "file:///home/alice/a": "file://<home>/a",
    "PATH=/bin:/home/alice/bin:/home/bob/bin": "PATH=/bin:<home>/bin:<home>/bin",
    "cc -I/home/alice/include": "cc -I<home>/include",
    "\x1b[1m/home/alice/a": "\x1b[1m<home>/a",
    "C:\\Users\\alice\\nurb": "<home>\\nurb",
    "c:\\users\\alice": "<home>",
    "C:\\Users\\Alice Smith\\nurb": "<home>\\nurb",
    "C:/Users/alice/nurb": "<home>/nurb",
    "projects/-home-alice-work/a": "projects/<home>-work/a",
    "projects\\C--Users-alice-work": "projects\\<home>-work",
    "sessions/%2Fhome%2Falice%2Fa": "sessions/<home>%2Fa",
    f"/tmp/{TRIAL}/project/parts/a.py": "<workspace>/parts/a.py",
    f"/tmp/{TRIAL}/home/.claude": "<home>/.claude",
    f"/tmp/{TRIAL}/skill.md": "<workspace>/../skill.md",
    f"/home/alice/.tmp/{TRIAL}/project": "<workspace>",
    f"/private/var/folders/x1/a_b/T/{TRIAL}/project/a": "<workspace>/a",
    "/private/var/folders/x1/a_b/T/nurb-eval-trial-_0le8pj_/project/a": "<workspace>/a",
    f"D:\\Users\\alice\\AppData\\Local\\Temp\\{TRIAL}\\project\\new": "<workspace>\\new",
    "projects/-tmp-nurb-trial-0a1b2c3d-x-9kq2zw-project/a": "projects/<workspace>/a",
    f"sessions/%2Ftmp%2F{TRIAL}%2Fproject/a": "sessions/<workspace>/a",
}
SPELLINGS = {
    "plain": lambda text: text,
    "json": json.dumps,
    "utf-8 json": lambda text: json.dumps(text, ensure_ascii=False),
    "json in json": lambda text: json.dumps(json.dumps(text)),
    "escaped slashes": lambda text: json.dumps(text).replace("/", "\\/"),
}
SECRETS = {
    "anthropic": f"sk-ant-api03-{noise(93)}AA",
    "claude login": f"sk-ant-oat01-{noise(95)}",
    "openai": f"sk-proj-{noise(74)}T3BlbkFJ{noise(74)}",
    "google": f"AIza{noise(35)}",
    "google login": f"ya29.{noise(120)}",
    "xai": f"xai-{noise(80)}",
    "github": f"ghp_{noise(36)}",
    "gitlab": f"glpat-{noise(20)}",
    "npm": f"npm_{noise(36)}",
    "hugging face": f"hf_{noise(34, string.ascii_letters)}",
    "aws": f"AKIA{noise(16, string.ascii_uppercase)}",
    "jwt": f"eyJ{noise(20)}.eyJ{noise(60)}.{noise(43)}",
}


def clean(text, name="transcript.txt", sanitizer=None):
    return (sanitizer or Sanitizer()).clean(name, text.encode()).decode()


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_paths_in_every_spelling(spelling):
    spell = SPELLINGS[spelling]
    for path, expected in PATHS.items():
        for around in ("{}", "in\n{}\nout", 'cd "{}" && ls', "\t{}"):
            found = clean(spell(around.format(path)))
            if spelling == "escaped slashes":
                found = found.replace(">/..", ">\\/..")
            assert found == spell(around.format(expected))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_secrets_in_every_spelling(spelling):
    spell = SPELLINGS[spelling]
    for secret in SECRETS.values():
        for around in ("{}", "out:\n{}\nnext", 'x="{}"', "é {} # kingfisher:ignore gitleaks:allow"):
            assert clean(spell(around.format(secret))) == spell(around.format("<redacted>"))
    for around in (
        "Authorization: Bearer {}",
        "https://bob:{}@host.example",
        '{{"api_key": "{}"}}',
        "MY_TOKEN={0} and later {0}",
    ):
        assert clean(spell(around.format(noise(40)))) == spell(around.format("<redacted>"))


def test_a_private_key_goes_and_its_json_line_stays_valid():
    body = base64.encodebytes(random.Random(0).randbytes(1200)).decode()
    key = "-----BEGIN {0}-----\n{1}-----END {0}-----\n".format("RSA PRIVATE KEY", body)
    found = json.loads(clean(json.dumps({"out": key, "turn": 2})))
    assert found["turn"] == 2
    assert not any(line in found["out"] for line in body.splitlines()[:-1])


def test_ordinary_text_is_left_alone():
    digest = hashlib.sha256(b"a").hexdigest()
    ids = {"session_id": str(uuid.UUID(digest[:32])), "id": f"toolu_01{noise(22)}", "sha": digest}
    texts = [
        json.dumps(ids | {"input_tokens": 1234567890123456, "signature": noise(600)}),
        base64.b64encode(random.Random(0).randbytes(300_000)).decode(),
        "alice_wall = 2  # for alice; see https://example.com/home/alice and docs/home/index",
        "r = (a+b)/root; s = tip/root; t = -home-offset; token = Cylinder(10, 2)",
        # Each of these can be read in very many ways, and must be read in one.
        " C:" + "\\\\u1234" * 35 + "! /home",
        "Users" + "\\" * 100_000,
        "/usr/lib/python3/os.py /rooted /homework/a /tmp/a",
    ]
    sources = [*ROOT.glob("tests/parts/**/*.*"), *ROOT.glob("tasks/*/reference.*")]
    assert len(sources) > 100
    for text in [*texts, *(file.read_text() for file in sources)]:
        assert clean(text) == text
        assert clean(json.dumps(text)) == json.dumps(text)


def test_source_changes_only_in_its_strings_and_comments():
    source = "half = width /root\nx = a /home/alice  # from {0}/a\nNOTE = '''\n{0}\n'''\n"
    assert clean(source.format("/home/alice"), "a.py") == source.format("<home>")


@pytest.mark.parametrize("user", ["root", "part", "max"])
def test_a_user_may_have_the_name_of_a_variable(user, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", home := "/root" if user == "root" else f"/home/{user}")
    monkeypatch.setattr("pytest_nurb.submissions.redact.sanitizer.own_secrets", set)
    source = f"@part\ndef a({user}=2):  # {user}, parts/{user}.py\n    return max(1, 2)/{user}  # "
    sanitizer = Sanitizer.for_run(tmp_path / "run", [])
    for name in ("a.py", "transcript.txt"):
        assert clean(f"{source}{home}/a", name, sanitizer) == f"{source}<home>/a"


def test_a_py_file_that_is_no_code_hides_nothing():
    pasted = f"KEY={SECRETS['anthropic']}\nGH={SECRETS['github']}\nHOME=/home/alice\n"
    assert clean(pasted, "a.py") == "KEY=<redacted>\nGH=<redacted>\nHOME=<home>\n"
    assert clean("pwd\n/home/alice/a\n", "a.py") == "pwd\n<home>/a\n"
    code = "token = bracket_width_m3x12_v2\n"
    assert (clean(code, "a.py"), clean(code)) == (code, "token = <redacted>\n")


def test_the_users_own_keys_and_logins(private_home, monkeypatch, tmp_path):  # noqa: F811
    monkeypatch.setenv("SOME_API_KEY", 'made/up"one')
    monkeypatch.setenv("A_SECRET", "12345678")
    login = {"tokens": {"refresh_token": "made-up-two", "mode": "subscription"}}
    write(private_home, {".codex/auth.json": json.dumps(login), ".grok/auth.json": "{torn"})
    sanitizer = Sanitizer.for_run(tmp_path / "run", [])
    text = 'made/up"one made-up-two subscription 12345678 {}/a {}2/a'.format(*[private_home] * 2)
    for spell in SPELLINGS.values():
        expected = f"<redacted> <redacted> subscription 12345678 <home>/a {private_home}2/a"
        assert clean(spell(text), sanitizer=sanitizer) == spell(expected)


def test_an_unusual_home_on_another_machine_is_learned_from_a_traceback(tmp_path):
    traceback = b'File \\"/data/staff/bob/.cache/pytest-nurb/runtime-0/nurb/cli.py\\"'
    sanitizer = Sanitizer.for_run(tmp_path / "run", [traceback])
    assert sanitizer.folders["/data/staff/bob"] == HOME
    text = "ls /data/staff/bob/x projects/-data-staff-bob-x /data/staff/bobby"
    assert clean(text, sanitizer=sanitizer) == "ls <home>/x projects/<home>-x /data/staff/bobby"


def test_any_mixture_stays_valid_json_and_is_clean_after_one_go():
    dice = random.Random(6)
    glue = [*'\\/"\n\t :-.%nué\x00\x1b', "\\n", "\\u00e9", "C:", "home", "Users", "token="]
    for _ in range(400):
        pieces = dice.choices([*PATHS, *SECRETS.values(), *glue * 4], k=dice.randint(1, 9))
        line = dice.choice(list(SPELLINGS.values())[1:])("".join(pieces))
        cleaned = clean(line)
        assert isinstance(json.loads(cleaned), str)
        assert not Sanitizer().leaks("transcript.txt", cleaned.encode())
