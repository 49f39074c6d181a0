"""The plugin, run in an empty folder as a user would run it."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import uuid
from pathlib import Path
from xml.etree import ElementTree as ET

import pytest

from pytest_nurb.harness.core.registry import BUILT_IN
from pytest_nurb.plugin.settings import _repeats
from pytest_nurb.trial.run_setup import DEFAULT_TIMEOUT_S
from tests.support.processes import running, until
from tests.support.runs import CLIP, PYTEST, Run, agent, own_task, run, writes
from tests.support.variations import EVERY_TASK, TASKS, public, varied

pytestmark = pytest.mark.slow

GOOD = writes(public("cable_clip").solution())
THIN = writes(varied(public("cable_clip"), set={"WALL": "1.9"}))
FIXED = writes(
    varied(public("cable_clip"), swap=("    channel =", "    bundle_diameter = 8.0\n    channel ="))
)
PUBLISHED_FIELDS = {
    *("task", "seed", "trial", "harness", "harness_version", "model", "effort", "nurb_version"),
    *("benchmark_version", "benchmark_revision", "built", "score", "stages", "error"),
    *("harness_s", "timeout_s", "usage"),
}


def counting(folder, command="true"):
    return agent(f"pwd >> {folder}/sessions; {command}")


def sessions(folder):
    return (folder / "sessions").read_text().splitlines()


def collected(folder, *arguments):
    return run(folder, "--harness", "reference", "--collect-only", "-q", *arguments).ids


def test_the_reference_passes_every_task(tmp_path):
    done = run(tmp_path, "--harness", "reference", "--trials", "1", "-v")
    assert done.status == 0, done.output
    assert [(row["task"], row["score"]) for row in done.rows] == [(task, 1.0) for task in TASKS]
    for row in done.rows:
        assert set(row) > PUBLISHED_FIELDS
        assert row["stages"] == {"lint": 1.0, "dims": 1.0, "flex": 1.0}
        assert (row["status"], row["nurb_version"], row["timeout_s"]) == ("pass", "0.26.0", 3600)
    assert done.output.count("    printability PASSED") == 6
    assert [line.split()[1:3] for line in done.output.splitlines() if line[:4] == "all "] == [
        ["6/6", "1.000"]
    ]
    trial = tmp_path / "results/reference-default-default/leg_cup/seed_13/trial_1"
    assert public("leg_cup").instruction in (trial / "instruction.txt").read_text()
    assert (trial / "transcript.txt").is_file()
    assert (trial / "project/parts/leg_cup.py").is_file()


def test_each_stage_has_its_own_outcome_in_the_terminal_and_in_junit(tmp_path):
    done = run(tmp_path, *agent(THIN), *CLIP, "--task", "leg_cup", "--junitxml=j.xml", "-n", "2")
    assert done.status == 1
    assert "walls: expected 2.40, found 1.90 at (0.95, 6.00, 5.50)" in done.output
    for line in ("printability  PASSED", "dimension     FAILED", "flex          SKIPPED"):
        assert line in done.output
    assert "2 failed in" in done.output
    whole = next(tmp_path.glob("results/*/cable_clip/*/trial_1/row.json")).read_text()
    assert '"witness"' in whole
    assert "witness" not in json.dumps(done.rows)
    assert "pytest_nurb" not in done.output
    suite = ET.parse(tmp_path / "j.xml").find("testsuite")
    outcomes = {
        case.get("name").removeprefix("test_trial"): [tag.tag for tag in case][1:] for case in suite
    }
    assert outcomes == {
        "[cable_clip-seed13-trial1]::gate": [],
        "[cable_clip-seed13-trial1]::printability": [],
        "[cable_clip-seed13-trial1]::dimension": ["failure"],
        "[cable_clip-seed13-trial1]::flex": ["failure"],
        "[leg_cup-seed13-trial1]::gate": ["failure"],
        "[leg_cup-seed13-trial1]::printability": ["skipped"],
        "[leg_cup-seed13-trial1]::dimension": ["skipped"],
        "[leg_cup-seed13-trial1]::flex": ["skipped"],
    }
    assert [suite.get(total) for total in ("tests", "failures", "skipped")] == ["8", "3", "3"]


@pytest.mark.thorough
def test_markers_choose_the_stages_that_are_asserted(tmp_path):
    assert run(tmp_path, *agent(FIXED), *CLIP, "-m", "not flex").status == 0
    assert run(tmp_path, *agent(FIXED), *CLIP, "-m", "spec and (gate or dimension)").status == 0
    done = run(tmp_path, *agent(FIXED), *CLIP, "-m", "flex")
    assert done.status == 1
    assert done.rows[0]["stages"] == {"lint": 1.0, "dims": 1.0, "flex": 0.0}
    assert run(tmp_path, *agent(FIXED), *CLIP, "--fail-under", "0.8").status == 0
    assert run(tmp_path, *agent(FIXED), *CLIP, "--fail-under", "0.81").status == 1


def test_a_part_that_fails_the_gate_fails_whichever_stage_is_asserted(tmp_path):
    assert run(tmp_path, *agent("true"), *CLIP, "-m", "flex").status == 1


def test_trials_are_collected_by_task_seed_and_trial(tmp_path):
    (tmp_path / "test_other.py").write_text("def test_other(): pass")
    assert collected(tmp_path) == [
        f"nurb::test_trial[{task}-seed{seed}-trial1]" for seed in (13, 14, 15) for task in TASKS
    ]
    assert collected(tmp_path, "--seed", "7-8", "--seeds=13", "--trials=1", "-k", "leg_cup") == [
        f"nurb::test_trial[leg_cup-seed{seed}-trial1]" for seed in (7, 8, 13)
    ]
    one = "nurb::test_trial[pole_rest-seed13-trial2]"
    assert collected(tmp_path, "--seeds=13", one) == [one]
    assert not (tmp_path / "results").exists()


def test_with_seeds_or_trials_given_the_other_has_its_own_default():
    assert _repeats(["7"], None) == ([7], 3)
    assert _repeats(None, "2") == ([13], 2)


@pytest.mark.parametrize(
    ("expression", "count"),
    [("spec", 2), ("function", 3), ("judgment", 1), ("core", 6), ("not core", 0), ("not spec", 4)],
)
def test_markers_choose_tasks_by_class_and_suite(tmp_path, expression, count):
    assert len(collected(tmp_path, "--trials=1", "--strict-markers", "-m", expression)) == count


def test_the_agent_runs_once_a_trial_under_xdist_and_never_again(tmp_path):
    options = [*counting(tmp_path), "--seeds", "1,2", "--task", "leg_cup", "-n", "2"]
    done = run(tmp_path, *options)
    assert len(done.rows) == len(set(sessions(tmp_path))) == len(sessions(tmp_path)) == 6
    assert not any(Path(live).is_relative_to(tmp_path) for live in sessions(tmp_path))
    assert not any(Path(live).parent.exists() for live in sessions(tmp_path))
    before = done.rows
    again = run(tmp_path, *options, "--trials", "4")
    assert len(again.rows) == len(sessions(tmp_path)) == 8
    assert [row for row in again.rows if row["trial"] < 4] == before
    assert "6 of 8 sessions were finished earlier" in again.output


def test_two_runs_into_one_folder_share_their_trials(tmp_path):
    command = [*PYTEST, *counting(tmp_path, "sleep 1"), "--task", "leg_cup"]
    both = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL) for _ in range(2)]
    assert [each.wait() for each in both] == [1, 1]
    assert len(Run(tmp_path, 1, "").rows) == len(sessions(tmp_path)) == 3


def test_exitfirst_keeps_the_row_and_last_failed_selects_just_the_failure(tmp_path):
    out = tmp_path / "elsewhere/results"
    (here := tmp_path / "here").mkdir()
    options = [*agent(GOOD), *CLIP, "--task", "leg_cup", "--task", "pole_rest", "--out", out]
    assert "1 failed, 1 passed" in run(here, *options, "-x").output
    assert [row["task"] for row in Run(out.parent, 0, "").rows] == ["cable_clip", "leg_cup"]
    assert "1 failed, 2 deselected" in run(here, *options, "--lf").output
    # As in pytest, a failure that -m rules out does not count.
    assert len(run(here, *options, "--lf", "-m", "not judgment", "--co", "-q").ids) == 2
    run(here, *options)
    assert "2 failed, 1 deselected" in run(here, *options, "--lf").output


def test_the_agent_gets_the_project_the_instruction_and_nurb(tmp_path):
    done = run(
        tmp_path,
        *agent("cat > told; ls -A > seen; command -v nurb; command -v python3; env"),
        *CLIP,
    )
    project = done.trial() / "project"
    assert (project / "told").read_text() == (done.trial() / "instruction.txt").read_text()
    given = {"AGENTS.md", "CLAUDE.md", "measurements.toml", "parts", "printer.toml"}
    assert set((project / "seen").read_text().split()) == given | {"told", "seen"}
    transcript = (done.trial() / "transcript.txt").read_text()
    assert transcript.splitlines()[0].endswith("/nurb")
    assert transcript.splitlines()[1] == shutil.which("python3")
    assert "PYTEST_CURRENT_TEST" not in transcript


def test_a_failed_command_is_an_error_that_is_kept_and_run_afresh(tmp_path):
    flaky = agent(f"test -e {tmp_path}/mended || {{ echo no login >&2; touch left; exit 3; }}")
    done = run(tmp_path, *flaky, *CLIP, "--fail-under", "0")
    assert (done.status, done.rows) == (1, [])
    assert "exited with status 3: no login" in done.output
    assert "pytest_nurb" not in done.output
    assert [(e["status"], e["during"]) for e in done.errors] == [("error", "session")]
    assert (done.trial("trial_1_error_1") / "project/left").exists()
    (tmp_path / "mended").touch()
    assert run(tmp_path, *flaky, *CLIP, "--fail-under", "0").status == 0
    assert (len(done.rows), len(done.errors)) == (1, 1)


def test_a_capped_session_is_ended_whole_and_graded(tmp_path):
    marker = uuid.uuid4().hex
    linger = f"trap '' TERM; setsid sh -c 'sleep 300; : {marker}' & sleep 300"
    done = run(tmp_path, *agent(f"{GOOD}; {linger}"), *CLIP, "--timeout", "2")
    assert done.status == 0, done.output
    assert [(r["score"], r["censored"], r["timeout_s"]) for r in done.rows] == [(1.0, True, 2)]
    assert not running(marker)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_crash_loses_no_row_and_leaves_no_agent(tmp_path, ending):
    (script := tmp_path / f"{uuid.uuid4().hex}.sh").write_text("touch $1; sleep 300")
    stall = f"test $(wc -l < {tmp_path}/sessions) != 2 || setsid -w sh {script} {tmp_path}/stalled"
    options = [*counting(tmp_path, f"touch begun; {stall}"), "--task", "leg_cup", "--trials", "2"]
    with subprocess.Popen(
        [*PYTEST, *options],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as crashed:
        until((tmp_path / "stalled").exists)
        crashed.send_signal(ending)
    until(lambda: not running(script.name))
    assert [row["trial"] for row in Run(tmp_path, 0, "").rows] == [1]
    done = run(tmp_path, *options)
    assert [row["trial"] for row in done.rows] == [1, 2]
    assert len(sessions(tmp_path)) == 3
    assert (done.trial("trial_2_interrupted_1") / "project/begun").exists()
    assert [(e["trial"], e["error"]) for e in done.errors] == [(2, "the run was interrupted")]


def test_an_agent_does_not_outlive_its_supervisor(tmp_path):
    (script := tmp_path / f"{uuid.uuid4().hex}.sh").write_text("sleep 300")
    done = run(tmp_path, *agent(f"sh {script} & sleep 1; kill -9 $PPID; wait"), *CLIP)
    assert done.errors[0]["cause"] == "killed"
    until(lambda: not running(script.name), patience=30)


def test_a_session_cut_off_early_is_not_passed_off_under_a_longer_cap(tmp_path):
    assert run(tmp_path, *agent("sleep 60"), *CLIP, "--timeout", "0.5").rows[0]["censored"]
    longer = run(tmp_path, *agent("sleep 60"), *CLIP)
    assert longer.status == 4
    assert "cut off at another --timeout, 0.5" in longer.output


@pytest.mark.thorough
def test_last_failed_goes_by_each_models_own_results(tmp_path):
    options = ["--task", "cable_clip", "--trials", "2", "--fail-under", "0"]
    run(tmp_path, *agent("false"), *options)
    run(tmp_path, *agent("true"), *CLIP)
    assert "2 errors" in run(tmp_path, *agent("false"), *options, "--lf", "-n", "1").output


def test_a_part_behind_an_absolute_link_survives_the_move(tmp_path):
    linked = f"{GOOD}; mv parts/cable_clip.py real.py; ln -s $PWD/real.py parts/cable_clip.py"
    assert run(tmp_path, *agent(linked), *CLIP).rows[0]["score"] == 1.0


def test_a_plain_pytest_never_runs_what_an_agent_wrote(tmp_path):
    run(tmp_path, *agent("echo 'def test_fit(): pass' > test_fit.py"), *CLIP)
    assert run(tmp_path).status == pytest.ExitCode.NO_TESTS_COLLECTED


@pytest.mark.parametrize(
    "mess",
    [
        "ln -s /etc/passwd link; mkfifo pipe; mkdir shut; chmod 0 shut; printf '\\377\\0\\33[2J'",
        'rm -rf "$PWD"',
        "mkdir -p $(printf '%0200d/' $(seq 30))",
        'p=$PWD; cd ..; rm -rf "$p"; ln -s {keep} "$p"',
    ],
)
def test_no_mess_that_an_agent_leaves_breaks_a_run(tmp_path, mess):
    (keep := tmp_path / "keep").mkdir()
    (keep / "file").touch()
    done = run(tmp_path, *agent(mess.format(keep=keep)), *CLIP)
    assert [row["score"] for row in done.rows] == [0.0], done.output
    assert (keep / "file").exists()
    assert all(link.is_symlink() for link in done.trial().glob("project/link"))
    assert not (done.trial() / "project/file").exists()


def test_a_fault_in_grading_costs_a_regrade_and_no_session(tmp_path):
    paid = counting(tmp_path, GOOD)
    done = run(tmp_path, *paid, *own_task(tmp_path / "mine", "1 / 0"))
    assert (done.status, done.rows, done.errors[0]["during"]) == (1, [], "grading")
    assert run(tmp_path, *paid, *own_task(tmp_path / "mine", "part.reaches(X, 1)")).status == 0
    (first,) = done.rows
    assert run(tmp_path, *paid, *own_task(tmp_path / "mine", "part.reaches(X, 999)")).status == 1
    (second,) = done.rows
    assert first["benchmark_revision"] != second["benchmark_revision"]
    assert first["session_id"] == second["session_id"]

    reworded = run(tmp_path, *paid, *own_task(tmp_path / "mine", "part.reaches(X, 1)", "Other."))
    assert reworded.status == 4
    assert "Choose another --out" in reworded.output
    assert len(sessions(tmp_path)) == 1


def test_results_that_were_edited_or_torn_lose_nothing(tmp_path):
    options = [*counting(tmp_path), "--task", "leg_cup", "--seeds", "13"]
    done = run(tmp_path, *options, "--trials", "2")
    first, second = done.rows
    file = next(tmp_path.glob("results/*/results.jsonl"))
    torn = json.dumps(second)[:50]
    published = {name: first[name] for name in PUBLISHED_FIELDS}
    lines = [json.dumps(first | {"note": "mine"}), "", json.dumps(published), torn]
    file.write_bytes(("\ufeff" + "\r\n".join(lines)).encode())
    again = run(tmp_path, *options)
    assert again.rows[:3] == [published, first | {"note": "mine"}, second]
    assert len(again.rows) - 1 == len(sessions(tmp_path)) == 3
    assert file.with_name("unreadable.txt").read_text() == f"{torn}\n"
    assert "line 4 of results.jsonl" in again.output


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("--harness Claude", "Choose from agy, api, claude, codex, command, cursor, gemini, grok"),
        ("--harness reference --task clip", f"Choose from {', '.join(EVERY_TASK)}"),
        (
            "--harness reference --suite cor",
            "Choose from core, frontier, generated, hard, repair, all",
        ),
        ("--harness reference --seeds 13,x", "13,14,20-24"),
        ("--harness reference --trials 0", "from 1 up"),
        ("--harness reference --shard 0/2", "with I from 1 to N"),
        ("--harness reference --fail-under 80", "from 0 to 1"),
        ("--harness reference --timeout 0", "above 0"),
        ("--harness reference --timeout 1e16", "at most 1e+09"),
        ("--harness reference --agent-command true", "is for --harness command"),
        ("--harness reference --out /dev/null/x", "cannot write results"),
        ("--harness reference nurb::test_trial[x]", "no trial"),
        ("--harness reference --isolation docker", "Choose from auto, bwrap, light, none"),
        ("--harness reference --max-cost nan", "from 0 up"),
        ("--harness reference --expose nowhere", "no such file"),
        ("--harness opencode", "PROVIDER/MODEL"),
        ("--harness command", "needs --agent-command"),
        ("--harness claude --effort hgih", "low, medium, high, xhigh, max"),
        ("--harness claude", "npm install -g @anthropic-ai/claude-code"),
    ],
)
def test_bad_usage_is_refused_before_any_work(tmp_path, arguments, said):
    done = run(tmp_path, *arguments.split(), env=os.environ | {"PATH": str(tmp_path)})
    assert done.status == 4
    assert said in done.output
    assert "Traceback" not in done.output
    assert not (tmp_path / "results").exists()


def test_without_a_harness_the_plugin_is_inert(tmp_path):
    (tmp_path / "conftest.py").write_text(
        "def pytest_addoption(parser):\n    parser.addoption('--seed', type=int)\n"
    )
    (tmp_path / "test_mine.py").write_text(
        "import sys\n"
        "def test_mine(pytestconfig):\n"
        "    assert pytestconfig.getoption('seed') == 5\n"
        "    ours = {name for name in sys.modules if name.startswith('pytest_nurb')}\n"
        "    assert ours == {'pytest_nurb', 'pytest_nurb.plugin'}\n"
    )
    assert run(tmp_path, "--seed", "5").status == 0
    shown = run(tmp_path, "--help")
    assert shown.status == 0
    assert "--agent-command" in shown.output
    # The entry point can import neither, so its help spells them out.
    assert {*BUILT_IN, f"{DEFAULT_TIMEOUT_S:g}"} <= set(re.findall(r"\w+", shown.output))


def test_collecting_loads_no_cad_kernel(tmp_path):
    script = (
        "import sys, pytest; pytest.main(['--harness=reference', '--co', '-qq', '--trials=1667']);"
        "sys.exit(bool({'OCP', 'cadquery'} & set(sys.modules)))"
    )
    done = run(tmp_path, program=[sys.executable, "-c", script])
    assert done.status == 0
    assert "nurb: 10002" in done.output
