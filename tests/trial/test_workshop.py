"""The `workshop` command in a trial and after `new`, and what exports say of its tasks."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from unittest.mock import Mock

import pytest

from pytest_nurb import instances
from pytest_nurb.errors import BadInput
from pytest_nurb.trial.answer_key import scan
from pytest_nurb.trial.workshop import answering, at_home, client
from tests.support import ROOT, made_up
from tests.support.runs import agent, cli, run
from tests.support.sandboxes import needs_sandbox
from tests.support.stands import TASK, Visit, reference_source, strategy

SEED = 918_273
WHY = "fit_unknown cannot be solved from its prompt"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(at_home, "cache_folder", lambda: tmp_path / "cache")
    made = cli("new", "fit_unknown", tmp_path / "my stand", "--seed", SEED, "--level", 2)
    assert "export PATH=" in made.stderr
    return tmp_path / "my stand"


def workshop(project, *arguments):
    command = [project / "bin/workshop", *arguments]
    return subprocess.run(command, cwd=project, capture_output=True, text=True)


def asked(notes, *arguments):
    question = json.dumps({"arguments": arguments, "files": {}})
    return json.loads(answering.reply(notes, question.encode()))


def spacer_with_a_workshop(folder, more=""):
    cli("new-task", "spacer", folder / "spacer")
    (example,) = re.findall(r"(?s)```python\n(.*?)```", (ROOT / "docs/workshop.md").read_text())
    with (folder / "spacer/task.py").open("a") as file:
        file.write(f"\n{example}\n{more}")
    return ["--task", folder / "spacer", "--trials", 1]


@pytest.mark.slow
@needs_sandbox
def test_a_sandboxed_agent_is_answered_and_finds_no_seed(tmp_path):
    script = (
        "workshop across A1 & workshop across A1; wait; workshop look; ls *.png; "
        "env; cat /proc/*/cmdline /proc/self/mountinfo; ls -l /proc/*/fd /proc/*/cwd; "
        'cat ../prompt.txt *.t* "$(dirname "$(command -v workshop)")"/*; ls -aR ..; true'
    )
    chosen = ["--task", "fit_unknown", "--levels", 5, "--seeds", SEED, "--trials", 1]
    done = run(tmp_path, *agent(script), *chosen, "--isolation", "auto")
    (trial,) = tmp_path.glob("results/*/fit_unknown/*/*/trial_1")
    seen = (trial / "transcript.txt").read_text(errors="replace")
    visit = Visit(TASK.instance(SEED, 5).size)
    assert all(visit(request) in seen for request in ("across A1", "across A1", "look")), (
        done.output
    )
    assert "\nmachines.png\n" in seen
    assert str(SEED) not in seen
    assert not done.rows[0].get("flags")
    assert not (trial / ".workshop").exists()


@pytest.mark.thorough
def test_the_documented_workshop_keeps_its_budget(tmp_path):
    script = 'for n in 1 2 3; do workshop bolt 2>&1; echo "status $?"; done'
    done = run(tmp_path, *agent(script), *spacer_with_a_workshop(tmp_path))
    assert (done.trial() / "transcript.txt").read_text().splitlines() == [
        *["5.0 across", "status 0"] * 2,
        *("workshop: I have measured it twice", "status 2"),
    ]


@pytest.mark.thorough
def test_no_session_starts_with_a_broken_workshop(tmp_path):
    task = spacer_with_a_workshop(tmp_path, "task = replace(task, workshop=lambda *_: 1 / 0)")
    done = run(tmp_path, *agent(f"touch {tmp_path}/started"), *task)
    assert not done.rows
    assert "the workshop failed: ZeroDivisionError" in done.errors[0]["error"]
    assert not (tmp_path / "started").exists()


def test_clients_at_once_share_one_budget(tmp_path):
    answering.set_up(notes := tmp_path / "notes", instance := TASK.instance(SEED, 1))
    an_eighth = ["A1"] * (instance.size.level.readings // 8)
    with ThreadPoolExecutor(6) as clients:
        replies = list(clients.map(lambda _: asked(notes, "across", *an_eighth), range(12)))
    assert sum(not each["refused"] for each in replies) == 8


def test_what_is_no_question_is_refused(tmp_path):
    answering.set_up(notes := tmp_path / "notes", TASK.instance(SEED, 1))
    for question in (b"", b"\xff", b"[]", b'{"arguments": [1], "files": {}}'):
        assert json.loads(answering.reply(notes, question))["refused"]
    assert "pytest-nurb new" in asked(tmp_path / "gone", "help")["text"]


def test_its_answers_are_not_taken_for_the_answer_key(tmp_path):
    visit = Visit((instance := TASK.instance(SEED, 1)).size)
    (transcript := tmp_path / "transcript.txt").write_text(f"{visit('help')}\n{visit('look')}")
    assert not scan(transcript, None, "0" * 32, [], instance)


@pytest.mark.slow
def test_a_person_has_it_after_new(project):
    assert workshop(project, "look").returncode == 0
    assert (project / "machines.png").read_bytes().startswith(b"\x89PNG")
    refused = workshop(project, "across", "Q1")
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "no machine Q" in refused.stderr
    files = [each for each in project.rglob("*") if each.is_file()]
    assert not [each for each in files if str(SEED).encode() in each.read_bytes()]
    graded = json.loads(cli("grade", "fit_unknown", project, "--json").stdout)
    assert (graded["seed"], graded["level"]) == (SEED, 2)


def test_a_picture_is_saved_even_if_nobody_reads_the_answer(tmp_path, monkeypatch):
    answering.set_up(notes := tmp_path / "notes", TASK.instance(SEED, 1))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("builtins.print", Mock(side_effect=[BrokenPipeError, None]))
    client.ask(["look"], partial(answering.reply, notes))
    assert (tmp_path / "machines.png").exists()


@pytest.mark.thorough
def test_the_strategy_passes_through_the_real_command_and_grader(project):
    def ask(question):
        for name, data in question.files.items():
            (project / name).write_bytes(data)
        return workshop(project, *question.arguments).stdout

    size = TASK.instance(SEED, 2).size
    found = strategy.Strategy(ask, (project / "forum.txt").read_text())
    sockets = found.sockets(found.nesting(size.length, size.width).search(rounds=100))
    source = reference_source.source(size, sockets)
    (project / "parts/fit_unknown.py").write_text(source)
    assert "PASS: score 1.000" in cli("grade", "fit_unknown", project).stdout


def test_prompts_leave_it_out_of_a_suite_and_refuse_it_by_name():
    with pytest.warns(UserWarning, match=WHY):
        instances(suite="all")
    for chosen in ({"task": "fit_unknown"}, {"task": ["fit_unknown"], "suite": "core"}):
        with pytest.raises(BadInput, match=WHY):
            instances(**chosen)
    with pytest.raises(BadInput, match=WHY):
        _ = TASK.instance(1).messages
    assert json.loads(cli("inspect", "fit_unknown", "--json").stdout)["prompt"] is None


@pytest.mark.parametrize("export", [["harbor"], ["dataset"], ["dataset", "--prompts-only"]])
def test_an_export_says_why_it_cannot_take_it(export, tmp_path):
    refused = cli("export", *export, "--task", "fit_unknown", "--out", tmp_path / "out")
    assert refused.exit_code == 2
    assert WHY in " ".join(refused.stderr.split())
    assert not (tmp_path / "out").exists()


@pytest.mark.thorough
def test_all_other_prompts_are_still_exported(tmp_path):
    done = cli("export", "dataset", "--prompts-only", "--suite", "all", "--out", tmp_path)
    assert done.exit_code == 0
    assert WHY in " ".join(done.stderr.split())
    assert "fit_unknown" not in "".join(each.read_text() for each in tmp_path.glob("*.jsonl"))


@pytest.mark.slow
def test_its_rows_are_left_out_of_a_suites_dataset_for_the_true_reason(tmp_path):
    folder = made_up.run(tmp_path / "run", made_up.at_levels("a", {1: 1.0}, [1], "fit_unknown"))
    options = "--suite=frontier", "--no-corruptions", "--out", tmp_path / "out"
    assert f"seed 1 trial 1: {WHY}" in cli("export", "dataset", folder, *options).output
