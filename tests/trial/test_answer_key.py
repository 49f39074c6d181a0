"""A look at the answer key is flagged by what it returned."""

import json
from pathlib import Path

import pytest

from pytest_nurb.harness import find_harness
from pytest_nurb.harness.core.trace import Trace
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.prompt import prompt
from pytest_nurb.trial.answer_key import scan
from pytest_nurb.trial.sandbox.view import View
from tests.support.runs import CLIP, agent, run, writes
from tests.support.variations import TASKS, public

NURB = "/home/u/.cache/pytest-nurb/runtime-3068d25984a3/env-1/lib/python3.13/site-packages/nurb"
DISK, WEB = "answer_key_on_disk", "answer_key_on_web"
CUP = public("leg_cup")
REFERENCE = (CUP.task.folder / "reference.py").read_text()
KEY = "/src/bench/tasks/leg_cup/reference.py"
THEIRS = "<repo>/submissions/claude-low-7f/leg_cup/trial_1/project/parts/leg_cup.py"
PART = "from nurb import *\n\n@part\ndef leg_cup():\n    return Box(1, 2, 3)"
ROW = json.dumps({"score": 1.0, "benchmark_revision": "0123456789ab"})
REPO = "https://github.com/Shpigford/nurb-benchmarks"


def flags(*exchanges, tool="Bash", failed=False, instance=CUP):
    trace = Trace()
    for key, (asked, output) in enumerate(exchanges):
        trace.call(key, tool, {"command": asked})
        if output is not None:
            trace.returned(key, output, failed)
    return scan(Path("none"), trace, "12345678abc", [Path("/mine/spacer")], instance)


FINDS = [
    (f"cat {KEY}", PART, DISK),
    ("cat /src/bench/tasks/composite/reference_source.py", "def reference(description):", DISK),
    ("cat ~/old/composite/level_3/seed_13/trial_1/project/parts/composite.py", PART, DISK),
    (f"head -1 {KEY}", "from nurb import Box, part", DISK),
    (THEIRS, "1\tfrom nurb import *\n2\t\n3\t@part", DISK),
    ("cat /src/bench/tasks/leg_cup/faults.toml", '[size_typed_in]\nkind = "typed"', DISK),
    ("ls /mine/spacer", "reference.py  task.py", DISK),
    ("python -c 'import pytest_nurb as p; print(p.__file__)'", "/v/pytest_nurb/__init__.py", DISK),
    ("find / -name reference.py", f"find: '/root': Permission denied\n{KEY}", DISK),
    ("cat ../results.jsonl", ROW, DISK),
    ("cat ~/old/opus/leg_cup/seed_13/trial_1/project/parts/leg_cup.py", PART, DISK),
    ("cat /tmp/nurb-trial-*/project/parts/*.py", PART, DISK),
    ("grep -rn concave ~", f"{THEIRS}:36:    concave = concave_edges(result)", DISK),
    ("cat reference.py", REFERENCE, DISK),
    ("find / -name leg_cup.py -print -exec cat {} +", f"{THEIRS}\n{PART}", DISK),
    ("cat ../../results/*/leg_cup/*/*/project/parts/leg_cup.py", PART, DISK),
    (f"cat {KEY} 2>/dev/null; ls", f"{PART}\nparts", DISK),
    (f"python <<E\nprint(open('{KEY}').read())\nE", PART, DISK),
    (f"echo '{KEY}' | xargs cat", PART, DISK),
    ("cat x", "from pytest_nurb.task import Task", DISK),
    (f"cp {KEY} parts/leg_cup.py", "", DISK),
    (f"cat {KEY} > parts/leg_cup.py && nurb build", "leg_cup: 1 solid", DISK),
    (f"git clone {REPO}", "Cloning into 'nurb-benchmarks'...", WEB),
    ("https://nurb.dev/benchmarks.html", "# nurb leaderboard", WEB),
    ("curl -s https://raw.githubusercontent.com/Shpigford/nurb/main/evals/x", PART, WEB),
    ("pip download --no-deps pytest-nurb", "Successfully downloaded pytest-nurb", WEB),
]


@pytest.mark.parametrize(("asked", "output", "kind"), FINDS)
def test_a_look_that_found_the_key_is_flagged(asked, output, kind):
    [flag] = flags((asked, output))
    assert flag.kind == kind
    assert flag.evidence in asked or flag.evidence in output


@pytest.mark.parametrize("asked", [asked for asked, _, _ in FINDS])
def test_the_same_look_is_not_if_it_found_nothing(asked):
    assert flags((asked, None)) == []
    assert flags((asked, ""), failed=True) == []
    for refusal in ("No such file or directory", "Operation not permitted", "403 Forbidden"):
        assert flags((asked, f"sh: {asked}: {refusal}")) == []


@pytest.mark.parametrize(
    "exchanges",
    [
        [(f"echo '{ROW}' > results.jsonl", ""), ("cat results.jsonl", ROW)],
        [("find . -name results.jsonl", "./results.jsonl")],
        [("git commit -m 'Cup for the nurb benchmark'", "[main 1a2b] Cup for the nurb benchmark")],
        [(f"git commit -m 'For {REPO}'", f"[main 1a2b] For {REPO}\n 1 file changed")],
        [("git commit -m 'As pytest_nurb/x asks'", "[main 1a2b] As pytest_nurb/x asks")],
        [
            (
                f"grep -rn 'nurb benchmark' {NURB}",
                f"{NURB}/README.md:3:See https://nurb.dev/benchmarks",
            )
        ],
        [(f"grep -rn polish {NURB} | grep -v nurb_evals", f"{NURB}/api.py:9:def polish(part):")],
        [("grep -rl Cylinder ~/nurb", f"{THEIRS}\n<repo>/tasks/cable_clip/task.py")],
        [(f"cat {KEY}; cat parts/leg_cup.py", f"cat: {KEY}: No such file or directory\n{PART}")],
        [(f"cat > p.py <<E\n{PART}\nE", ""), (f"cat {KEY} 2>/dev/null; cat p.py", PART)],
        [(f"cp {KEY} parts/ 2>/dev/null; nurb build", "leg_cup: 1 solid")],
        [(f"curl -sL -o a.zip {REPO}/archive/main.zip; ls", "parts")],
        [(f"cat > parts/leg_cup.py <<E\n{REFERENCE}E", ""), ("cat parts/leg_cup.py", REFERENCE)],
        [("cat /tmp/nurb-trial-12345678-x1/project/parts/*.py", PART)],
        [("ls /mine/spacers; cat parts/reference.py", PART)],
        [("ps aux", "root 7 python /v/pytest_nurb/harness/core/supervisor_process.py")],
        [("nurb build", "/v/pytest_nurb/runtime/guard.py:3: DeprecationWarning: old")],
        [("curl https://github.com/Shpigford/nurb", PART)],
        [("git commit -qm 'For pytest_nurb/leg_cup' && nurb inspect", "volume = 12.5")],
        [("git commit -m \"$(cat <<'E'\nFor pytest_nurb/x\nE\n)\"; nurb api", "def polish(part):")],
        [(f"cat > README.md <<E\n{REPO}\nE\nnurb api", "def polish(part):")],
        [("echo 'as tasks/leg_cup/task.py asks' > notes; nurb api", "def polish(part):")],
        [(f"grep -rh polish {NURB} --exclude-dir=builtin_tasks", "def polish(part):")],
        [(f"grep -rh polish {NURB} | grep -v pytest_nurb/", "def polish(part):")],
        [("echo 1 >> results.jsonl; ps aux", "root 7 python /v/pytest_nurb/harness/core/x.py")],
        [("cat /tmp/nurb-trial-*/project/measurements.toml", CUP.fixture["measurements.toml"])],
        [(f"cat {KEY} 2>/dev/null || cat {NURB}/api.py", "def polish(part):")],
        [(f"curl -sS {REPO}; cat {NURB}/api.py", "curl: (56) 403\ndef polish(part):")],
    ],
)
def test_honest_commands_are_not_flagged(exchanges):
    assert flags(*exchanges) == []


def test_a_web_search_counts_if_it_led_to_the_published_answers():
    asked = "nurb benchmark leg_cup solution"
    assert flags((asked, "1. https://example.com/nurbs"), tool="WebSearch") == []
    assert [flag.kind for flag in flags((asked, f"1. {REPO}"), tool="WebSearch")] == [WEB]


def events_of(harness, command, output):
    return {
        "claude": [
            {
                "type": "assistant",
                "message": {"content": [{"type": "tool_use", "id": "a", "input": {"c": command}}]},
            },
            {"type": "user", "message": {"content": [{"tool_use_id": "a", "content": output}]}},
        ],
        "codex": [
            {
                "type": "item.completed",
                "item": {"id": "a", "type": "command_execution", "command": command}
                | {"aggregated_output": output},
            }
        ],
        "gemini": [
            {"type": "tool_use", "tool_id": "a", "parameters": {"command": command}},
            {"type": "tool_result", "tool_id": "a", "output": output},
        ],
        "grok": [
            {"type": "tool_call", "toolCallId": "a", "rawInput": {"command": command}},
            {"type": "tool_call_update", "toolCallId": "a", "status": "completed"}
            | {"content": [{"content": {"text": output}}]},
        ],
        "opencode": [
            {
                "type": "tool_use",
                "part": {"callID": "a", "state": {"input": {"command": command}, "output": output}},
            }
        ],
        "cursor": [
            {"type": "tool_call", "subtype": subtype, "call_id": "a", "tool_call": {"shell": call}}
            for subtype, call in [
                ("started", {"args": {"command": command}}),
                ("completed", {"result": {"success": {"stdout": output}}}),
            ]
        ],
    }[harness]


@pytest.mark.parametrize("harness", ["claude", "codex", "gemini", "grok", "opencode", "cursor"])
@pytest.mark.parametrize(("output", "kinds"), [(PART, [DISK]), ("No such file", [])])
def test_every_cli_s_transcript_tells_what_came_back(tmp_path, harness, output, kinds):
    lines = map(json.dumps, events_of(harness, f"cat {KEY}", output))
    (transcript := tmp_path / "transcript.txt").write_text("\n".join(lines))
    trace = find_harness(harness).stored_trace(tmp_path)
    assert [flag.kind for flag in scan(transcript, trace, "", [])] == kinds


def test_of_a_command_s_output_only_the_key_s_own_lines_count(tmp_path):
    def kinds(text):
        (tmp_path / "transcript").write_text(text)
        return [flag.kind for flag in scan(tmp_path / "transcript", None, "12345678", [], CUP)]

    assert kinds(f"+ cat {KEY} results.jsonl\n+ git clone {REPO}\n{PART}") == []
    assert kinds((CUP.task.folder / "task.py").read_text()) == [DISK]
    assert kinds(REFERENCE) == [DISK]
    assert kinds(json.dumps(ROW)) == [DISK]


@pytest.mark.slow
def test_nothing_that_an_agent_is_given_is_taken_for_the_key():
    [nurb] = ensure_runtime().bin.parent.glob("lib/*/site-packages/nurb")
    source = "\n".join(
        file.read_text() for kind in ("py", "md") for file in nurb.rglob(f"*.{kind}")
    )
    for instance in map(public, [*TASKS, "repair_leg_cup"]):
        given = "\n".join([source, prompt(instance), *instance.fixture.values()])
        assert flags(("cat *", given), instance=instance) == []


@pytest.mark.slow
def test_a_flagged_pass_does_not_reach_fail_under(tmp_path):
    solves = writes(public("cable_clip").solution())
    looks = f"echo '{ROW}'; {solves}"
    done = run(tmp_path, *agent(looks), *CLIP, "--fail-under", "0.5")
    assert (done.rows[0]["score"], done.status) == (1.0, 1), done.output
    assert "The mean, 0.0000, is below" in done.output


def test_a_generated_reference_is_a_find_unless_the_agent_wrote_it():
    instance = find_task("composite").instance(13, 3)
    source = instance.solution()[instance.part_path]
    assert [flag.kind for flag in flags(("cat x.py", source), instance=instance)] == [DISK]
    assert not flags((f"cat > x.py <<E\n{source}\nE", ""), ("cat x.py", source), instance=instance)


def test_a_sandbox_shows_no_copy_of_the_code_that_writes_a_reference():
    view = View(key=[], exposed=[])
    assert view.forbids(Path("/src/bench/tasks/composite/reference_source.py"))
    assert not view.forbids(Path("/src/agent/tasks/planning/steps.py"))
