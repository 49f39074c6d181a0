"""`--skill` and `--nurb`: another skill or another nurb is another row."""

import json
import shutil
import subprocess
import uuid

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.other_nurb import OtherNurb, find_nurb
from pytest_nurb.trial.variants import read_skill
from tests.support import TESTS
from tests.support.clis import CLIS, DONE, SKILL, User, model_requests, needs_clis
from tests.support.runs import CLIP, agent, run, writes
from tests.support.stand_in import StandIn, finishes
from tests.support.variations import public, varied

SLIVER = "body -= slab(22.7, 24, 11.5, 13, 2.5, 4)"
REVISIONS = ("session_revision", "benchmark_revision")


def regrade(folder):
    done = run(folder, "regrade", "results", program=["pytest-nurb"])
    return done.lines("regraded.jsonl"), done.output


@pytest.mark.slow
def test_a_skill_is_given_as_it_was_when_the_run_began_and_is_a_row_of_its_own(tmp_path):
    (skill := tmp_path / "mine.md").write_bytes("\ufeffMeasure twice: Ø.\r\n".encode())
    claude = StandIn(tmp_path, f"cat ../skill.md > told; echo edited > {skill}; {finishes()}")
    done = claude.run("--skill", "mine.md", "--trials", "2", "-n", "1")
    for name in ("told", "AGENTS.md"):
        given = (done.trial("trial_2") / "project" / name).read_bytes()
        assert given == "Measure twice: Ø.\n".encode()
    mine = done.rows[0]
    assert done.trial().parents[2].name == f"claude-scripted-default-skill-{mine['skill']}"
    skill.write_text("Measure twice: Ø.")
    assert "1 of 1 sessions were finished earlier" in claude.run("--skill", skill).output
    stock = claude.run().rows[0]
    assert not {"skill", "nurb_requirement"} & set(stock)
    assert all(stock[name] != mine[name] for name in REVISIONS)
    assert len(claude.starts) == 3
    again, _ = regrade(tmp_path)
    assert [[row[name] for name in REVISIONS] for row in again] == [
        [row[name] for name in REVISIONS] for row in done.rows
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "flag",
    [
        "--skill",
        "--out",
        *(pytest.param(each, marks=pytest.mark.thorough) for each in ("--nurb", "--expose")),
    ],
)
def test_the_settings_are_the_users_and_not_those_of_the_checkout(tmp_path, flag):
    for folder, options in (("mine", "--trials 2"), ("nurb", "--trials 5 --cov=nurb")):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "pytest.ini").write_text(f"[pytest]\naddopts = {options}\n")
    (tmp_path / "nurb/conftest.py").write_text("import nurb\n")
    (tmp_path / "nurb/agents.md").write_text("Mine.")
    path, said = {
        "--skill": ("../nurb/agents.md", "12 sessions would run"),
        "--out": ("../nurb", "12 sessions would run"),
        "--expose": ("../nurb", "12 sessions would run"),
        "--nurb": ("../nurb", "ERROR: --nurb ../nurb: "),  # it is no package
    }[flag]
    done = run(tmp_path / "mine", "--harness", "reference", flag, path, "--plan")
    assert (said in done.output, "warning" in done.output.lower()) == (True, False), done.output


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (None, "no such file"),
        (b"\r\n", "is empty"),
        ("é".encode("utf-16"), "not UTF-8"),
        (b"x" * 2**20, "limit of 256"),
    ],
    ids=["missing", "empty", "utf-16", "long"],
)
def test_a_bad_skill_is_refused(tmp_path, content, said):
    if content:
        (tmp_path / "skill.md").write_bytes(content)
    with pytest.raises(BadInput, match=said):
        read_skill(tmp_path / "skill.md")


@pytest.mark.parametrize("asked", ["", "my-nurb", "-e .", "../nowhere", f"nurb-1.0-{'0' * 12}"])
def test_what_names_no_nurb_is_refused_and_never_looked_up(tmp_path, asked):
    with pytest.raises(BadInput, match="Give a version"):
        find_nurb(asked, tmp_path)


@pytest.mark.slow
def test_a_row_of_a_nurb_that_is_not_here_is_not_judged_by_the_pinned_one(tmp_path):
    shutil.copytree(TESTS / "stored" / "schema_1", tmp_path / "results")
    for file in (*tmp_path.rglob("results.jsonl"), *tmp_path.rglob("row.json")):
        row = json.loads(file.read_text()) | {"nurb_requirement": f"nurb-9.0-{'0' * 12}"}
        file.write_text(json.dumps(row))
    rows, output = regrade(tmp_path)
    assert rows == []
    assert "written for nurb-9.0-000000000000, which this machine lacks" in output


@pytest.mark.slow
@needs_clis
@pytest.mark.parametrize(
    "name", [n if n == "claude" else pytest.param(n, marks=pytest.mark.thorough) for n in CLIS]
)
def test_the_given_skill_reaches_the_model_once_and_the_stock_one_never(name, tmp_path):
    lines = 2900 if name == "codex" else 23_000  # nearly the longest that each is given
    skill = "".join(["FIRST-WORDS\n", *(f"Rule {n:05}\n" for n in range(lines)), "LAST-WORDS\n"])
    (tmp_path / "mine.md").write_text(skill)
    user = User(name, tmp_path)
    done = user.pytest([DONE], "--skill", "mine.md")
    assert done.rows[0]["isolation"] == "bwrap", done.output
    first = model_requests(user)[0]
    assert [first.count(words) for words in ("FIRST-WORDS", "LAST-WORDS", SKILL)] == [1, 1, 0]


@pytest.mark.thorough
def test_a_skill_that_codex_would_cut_short_is_refused(tmp_path):
    (tmp_path / "long.md").write_text("x" * 40_000)
    done = run(tmp_path, "--harness", "codex", "--skill", "long.md")
    assert (done.status, "codex reads only 32768 bytes" in done.output) == (4, True)


@needs_clis
@pytest.mark.thorough
def test_codex_does_cut_a_skill_at_that_very_byte(tmp_path):
    (tmp_path / "mine.md").write_text("LAST-WORDS".rjust(32 * 1024, "x") + "-AND-MORE")
    (tmp_path / "conftest.py").write_text(
        "from pytest_nurb.harness.codex import Codex\nCodex.max_skill_bytes *= 2\n"
    )
    user = User("codex", tmp_path)
    done = user.pytest([DONE], "--skill=mine.md")
    assert done.rows, done.output
    first = model_requests(user)[0]
    assert ("LAST-WORDS" in first, "LAST-WORDS-" in first) == (True, False)


@pytest.fixture
def checkout(tmp_path):
    """The installed nurb, with a new word, a new dependency, no rules and another skill."""
    top, packages = tmp_path / "my nurb", ensure_runtime().packages
    shutil.copytree(packages / "nurb", top / "nurb", ignore=shutil.ignore_patterns("__pycache__"))
    (top / "pyproject.toml").write_text(
        '[build-system]\nrequires = ["hatchling"]\nbuild-backend = "hatchling.build"\n'
        '[project]\nname = "nurb"\nversion = "9.1+mine"\nscripts = {nurb = "nurb.cli:main"}\n'
        'dependencies = ["build123d", "trimesh", "watchdog", "websockets", "iniconfig"]\n'
    )
    (top / "nurb/novelty.py").write_text(f"import iniconfig  # {uuid.uuid4()}\n")
    (top / "nurb/agents.md").write_text("Its own skill.\n")
    with (top / "nurb/checks.py").open("a") as checks:
        checks.write("\nRULES.clear()\n")
    yield top
    for home in OtherNurb("nurb-9.1_mine").home.parent.glob("runtime-nurb-9.1_mine-*"):
        shutil.rmtree(home)


@pytest.mark.thorough
def test_another_nurb_is_the_agents_and_builds_the_part_but_does_not_judge_it(tmp_path, checkout):
    pinned = ensure_runtime()
    ((name, text),) = varied(public("cable_clip"), SLIVER).items()
    work = writes({name: f"import nurb.novelty\n{text}"})
    options = [*agent(f"{work} && nurb --version"), *CLIP, "--isolation", "bwrap"]
    done = run(tmp_path, *options, "--nurb", "my nurb", "-n", "2")
    (row,) = done.rows
    assert (row["nurb_version"], row["built"]) == ("9.1+mine", True), done.output
    assert row["stages"]["lint"] < 1
    assert "9.1+mine" in (done.trial() / "transcript.txt").read_text()
    assert (done.trial() / "project/AGENTS.md").read_text() == "Its own skill.\n"
    label = row["nurb_requirement"]
    assert done.trial().parents[2].name.endswith(label)
    assert str(tmp_path) not in json.dumps(row)
    assert ensure_runtime() == pinned

    moved = shutil.copytree(checkout, tmp_path / "elsewhere")
    (moved / "nurb/agents.md").write_bytes(b"Its own skill.\r\n")
    assert find_nurb(str(moved), tmp_path).label == label
    commit = "git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm all"
    subprocess.run(commit, shell=True, cwd=moved, check=True)
    assert find_nurb(f"git+{moved.as_uri()}", tmp_path).label == label
    (checkout / "nurb/novelty.py").write_text("")
    assert find_nurb("my nurb", tmp_path).label != label
    assert (
        "1 of 1 sessions were finished"
        in run(tmp_path, *options, f"--nurb={moved}", "-n", "2").output
    )
    (again,), _ = regrade(tmp_path)
    assert [again[each] for each in ("score", *REVISIONS)] == [
        row[each] for each in ("score", *REVISIONS)
    ]
    away = run(tmp_path, *options, "--nurb", label, "--trials", "2", "--tx=popen//chdir=away")
    same = ("score", "nurb_version", *REVISIONS)
    assert [away.rows[1][each] for each in same] == [row[each] for each in same], away.output
