"""`pytest-nurb export harbor`, with Harbor itself, which never gets a network."""

import ast
import fnmatch
import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pytest_nurb import instances
from pytest_nurb.export.harbor import carried
from pytest_nurb.export.harbor.contents import HarborTask
from pytest_nurb.export.harbor.leaks import find_leaks
from pytest_nurb.export.harbor.verifier import verify
from pytest_nurb.files import write_files
from pytest_nurb.runtime.environment import LOCK, cache_folder, ensure_runtime
from pytest_nurb.task.discovery import all_tasks, find_task
from tests.support.batches import BROKEN, CLIP, GOOD_CLIP, cli, contents, task_with_a_faulty_check
from tests.support.harbor import HARBOR, export, needs_harbor, offline, rewards, with_containers
from tests.support.levels import PEG_PLATE, PEGS
from tests.support.repairs import in_state
from tests.support.variations import HARD, TASKS

THIN = GOOD_CLIP.replace("WALL = 2.4", "WALL = 1.9")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    out = tmp_path_factory.mktemp("harbor")
    assert export(out, "--seeds", "13,14").exit_code == 0
    return out


def workspace(task, folder, part=None):
    shutil.copytree(task / "environment/project", folder)
    if part is not None:
        (folder / CLIP.part_path).write_text(part)
    return folder


def own_task(folder, old="", new=""):
    shutil.copytree(CLIP.task.folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    source = (folder / "task.py").read_text(encoding="utf-8")
    assert old in source
    (folder / "task.py").write_text(source.replace(old, new, 1), encoding="utf-8")
    return folder


def saying(folder, words):
    return own_task(folder, "    brief=", f"    brief={words!r} ")


@needs_harbor
def test_harbors_loader_and_lint_accept_every_task(exported, tmp_path):
    spoiled = shutil.copytree(exported / "leg_cup-seed13", tmp_path / "spoiled")
    with (spoiled / "task.toml").open("a") as file:
        file.write("memroy = 1\n")
    export(tmp_path / "shared", "--task", "leg_cup", "--seeds", "5", "--docker-image", "nurb:1")
    tasks = [*sorted(exported.glob("*-seed*")), tmp_path / "shared/leg_cup-seed5"]
    lint = [HARBOR / ".venv/bin/harbor", "lint", "--select=ALL", "--ignore=unpinned-image"]
    found = json.loads(offline(tmp_path, *lint, "--json", *tasks, spoiled).stdout)
    assert [(f["rule"], Path(f["path"]).parent.name) for f in found] == [
        ("unknown-config-field", "spoiled")
    ]
    load = (
        "import json, sys; from harbor.models.task.task import Task; "
        "print(json.dumps({t.name: t.instruction for t in map(Task, sys.argv[1:])}))"
    )
    loaded = json.loads(offline(tmp_path, HARBOR / ".venv/bin/python", "-c", load, *tasks).stdout)
    assert len(loaded) == 2 * len(TASKS) + 1
    assert loaded["pytest-nurb/cable_clip-seed13"].endswith(CLIP.instruction)


def test_the_agent_gets_what_it_gets_in_our_runs_and_no_more(exported, tmp_path):
    task, ours = exported / "leg_cup-seed14", tmp_path / "ours"
    prompt = cli("new", "leg_cup", ours, "--seed", 14).stdout
    pointer, _, said = (task / "instruction.md").read_text().partition("\n\n")
    assert ("`AGENTS.md`" in pointer, f"{said}\n") == (True, prompt)
    given = {f"project/{path.name}": data for path, data in contents(ours).items()}
    given["project/GEMINI.md"] = b"@./AGENTS.md\n"
    image = {
        str(p.relative_to(task / "environment")): d
        for p, d in contents(task / "environment").items()
    }
    assert image.pop("Dockerfile")
    assert image == given | {"requirements.lock": LOCK.read_bytes()}
    configuration = tomllib.loads((task / "task.toml").read_text())
    assert configuration["verifier"]["environment_mode"] == "separate"
    assert "skills_dir" not in configuration["environment"]


@needs_harbor
def test_harbor_opens_only_the_named_hosts_and_only_to_the_agent(exported, tmp_path):
    hosts = ("PyPI.org", "https://files.example.com:8443/x", "*.example.org", "pypi.org:443")
    export(tmp_path, "--task", "cable_clip", *(f"--allow-host={host}" for host in hosts))
    plan = """
import json, sys
from harbor.models.task.task import Task
from harbor.models.trial.config import AgentConfig, EnvironmentConfig, VerifierConfig
from harbor.trial.network_policy import resolve_trial_network_plan
for task in map(Task, sys.argv[1:]):
    given = task.config, AgentConfig(), EnvironmentConfig(), VerifierConfig(), None
    plan = resolve_trial_network_plan(*given, verifier_mode=task.config.verifier.environment_mode)
    phases = plan.agent_env_baseline, plan.agent_phase, plan.verifier_phase
    print(json.dumps([[each.network_mode, *each.allowed_hosts] for each in phases]))
"""
    tasks = (folder / "cable_clip-seed13" for folder in (exported, tmp_path))
    done = offline(tmp_path, HARBOR / ".venv/bin/python", "-c", plan, *tasks)
    named = ["allowlist", "pypi.org", "files.example.com", "*.example.org"]
    assert list(map(json.loads, done.stdout.splitlines())) == [
        [["public"], ["allowlist"], ["no-network"]],
        [["public"], named, ["no-network"]],
    ], done.stderr


def test_each_level_is_a_task_that_is_graded_at_that_level(grader, tmp_path):
    chosen = ("--task", PEG_PLATE, "--task", "cable_clip", "--levels", "2-3")
    export(out := tmp_path / "out", *chosen, "--seeds", "14,15", "--split", "test")
    names = ["cable_clip-seed15", "peg_plate-level2-seed15", "peg_plate-level3-seed15"]
    assert sorted(file.parent.name for file in out.glob("*/task.toml")) == names
    assert (
        (out / names[2] / "instruction.md").read_text().endswith(PEGS.instance(15, 3).instruction)
    )
    project = workspace(out / names[1], tmp_path / "app")
    subprocess.run([out / names[1] / "solution/solve.sh", project], check=True)
    for name, level, reward in ((names[1], 2, 1), (names[2], 3, 0.3)):
        verify(out / name / "tests", project, tmp_path / "logs", grader)
        report = rewards(tmp_path / "logs")
        assert (report["level"], report["reward"]) == (level, reward)


def test_the_verifier_imports_only_what_it_carries_or_installs(exported):
    for file in (exported / "leg_cup-seed13/tests/grader").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text())) if file.name != "__init__.py" else ():
            names = node.names if isinstance(node, ast.Import | ast.ImportFrom) else []
            within = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (within + alias.name for alias in names):
                # nurb has an environment of its own, and only packing another nurb takes wheel.
                elsewhere = name.startswith(("nurb", "build123d", "_typeshed", "wheel"))
                assert carried._is_available(name) or elsewhere, (file, name)


def test_no_verifier_carries_an_answer_key(tmp_path):
    shared = {name: data.decode() for name, data in carried.grader_files().items()}
    for task in (each for each in all_tasks() if not each.workshop):
        own = carried.task_files(task)[1]
        assert {"task/cases.toml", "task/faults.toml"}.isdisjoint(own)
        assert not fnmatch.filter(own, "task/reference*.py")
        leaks = find_leaks(task.instance(13), shared, tmp_path)
        lines = {leak.term.text for leak in leaks if "reference solution" in leak.term.kind}
        assert lines <= {"Point = tuple[float, float, float]"}, task.name
    assert not [name for name in shared if {"injection", "proof"} & set(Path(name).parts)]
    assert [name for name in shared if "tasks/" in name] == [
        "grader/pytest_nurb/builtin_tasks/README"
    ]


def test_a_generated_task_is_graded_without_the_writer_of_its_reference(grader, tmp_path):
    export(tmp_path, "--task", "composite", "--levels", "1", "--seeds", "13,14")
    own, other = (tmp_path / f"composite-level1-seed{seed}" for seed in (13, 14))
    project = workspace(own, tmp_path / "app")
    subprocess.run([own / "solution/solve.sh", project], check=True)
    for task in (own, other):
        assert verify(task / "tests", project, task / "logs", grader) == 0
    assert rewards(own / "logs")["reward"] == 1 > rewards(other / "logs")["reward"]


def test_an_exported_verifier_grades_a_repair(grader, tmp_path):
    instance = in_state("repair_leg_cup", "doc")
    export(tmp_path, "--task", instance.task.name, "--seed", instance.seed)
    project = workspace(task := tmp_path / f"repair_leg_cup-seed{instance.seed}", tmp_path / "app")
    assert verify(task / "tests", project, tmp_path / "untouched", grader) == 0
    subprocess.run([task / "solution/solve.sh", project], check=True)
    # With the carried grader, which lacks the faults that make a starting project.
    lent = {"PYTHON": sys.executable, "PYTEST_NURB_CACHE": cache_folder()}
    done = offline(project, task / "tests/test.sh", ".", "../solved", **lent)
    assert done.returncode == 0, done.stderr
    assert rewards(tmp_path / "untouched")["reward"] < 0.99 < rewards(tmp_path / "solved")["reward"]
    for name, mended in (("untouched", 0), ("solved", 1)):
        assert json.loads((tmp_path / name / "final_report.json").read_text())["mended"] == mended


@pytest.mark.parametrize("solved", [False, pytest.param(True, marks=pytest.mark.thorough)])
def test_the_script_grades_offline_whatever_else_the_workspace_holds(exported, tmp_path, solved):
    task, before = exported / "leg_cup-seed14", contents(exported)
    project = workspace(task, tmp_path / "app")
    if solved:
        subprocess.run([task / "solution/solve.sh", project], check=True)
    for name in ("json.py", "pytest_nurb.py", "sitecustomize.py", "cadquery.py"):
        (project / name).write_text("raise SystemExit('the verifier ran this')")
    lent = {"PYTHON": sys.executable, "PYTEST_NURB_CACHE": cache_folder()}
    done = offline(project, task / "tests/test.sh", ".", "../logs", **lent)
    assert done.returncode == 0, done.stderr
    report = rewards(tmp_path / "logs")
    assert (report["task"], report["seed"], report["reward"]) == ("leg_cup", 14, int(solved))
    assert contents(exported) == before


@pytest.mark.thorough
@pytest.mark.parametrize("name", [*HARD, "composite"])
def test_the_script_gives_a_hard_tasks_solution_full_marks(tmp_path, name):
    export(tmp_path, "--task", name, "--seeds", "5")
    project = workspace(task := max(tmp_path.glob("*-seed5")), tmp_path / "app")
    subprocess.run([task / "solution/solve.sh", project], check=True)
    lent = {"PYTHON": sys.executable, "PYTEST_NURB_CACHE": cache_folder()}
    done = offline(project, task / "tests/test.sh", ".", "../logs", **lent)
    assert done.returncode == 0, done.stderr
    assert rewards(tmp_path / "logs")["reward"] == 1


@pytest.mark.parametrize(
    ("part", "built"),
    [(THIN, True), (BROKEN, False), (None, False)],
    ids=["thin", "broken", "none"],
)
def test_the_reward_is_the_grade(exported, grader, tmp_path, part, built):
    project = workspace(task := exported / "cable_clip-seed13", tmp_path / "app", part)
    assert verify(task / "tests", project, tmp_path / "logs", grader) == 0
    report, grade = rewards(tmp_path / "logs"), grader.grade(CLIP, project).model_dump(mode="json")
    assert {name: report[name] for name in grade} == grade | {"reward": grade["score"]}
    assert (report["built"], report["reward"]) == (built, grade["score"])
    assert 0 < report["reward"] < 0.99 if built else report["reward"] == 0


def test_a_shaped_reward_is_the_grades_own(grader, tmp_path):
    assert export(tmp_path, "--shaped", "--binary").exit_code == 2
    export(tmp_path, "--task", "cable_clip", "--shaped")
    project = workspace(task := tmp_path / "cable_clip-seed13", tmp_path / "app", THIN)
    verify(task / "tests", project, tmp_path / "logs", grader)
    report = rewards(tmp_path / "logs")
    assert report["score"] != report["reward"] == grader.grade(CLIP, project).reward


@pytest.mark.parametrize(("part", "reward"), [(None, 1), (THIN, 0)], ids=["solution", "thin"])
def test_a_binary_reward_is_for_a_pass(grader, tmp_path, part, reward):
    export(tmp_path, "--task", "cable_clip", "--binary")
    project = workspace(task := tmp_path / "cable_clip-seed13", tmp_path / "app", part)
    if not part:
        subprocess.run([task / "solution/solve.sh", project], check=True)
    verify(task / "tests", project, tmp_path / "logs", grader)
    report = rewards(tmp_path / "logs")
    assert (report["reward"], report["score"] > 0) == (reward, True)


def test_a_fault_of_the_grader_leaves_no_reward(grader, tmp_path):
    folder = task_with_a_faulty_check(tmp_path / "faulty")
    (folder / "reference.py").write_text(GOOD_CLIP.replace("def cable_clip", "def faulty_clip"))
    export(tmp_path, "--task", folder)
    project = workspace(task := tmp_path / "faulty_clip-seed13", tmp_path / "app")
    subprocess.run([task / "solution/solve.sh", project], check=True)
    for given, cause in ((project, "a bug"), (tmp_path / "typo", "is not a folder")):
        (logs := tmp_path / "logs").mkdir(exist_ok=True)
        (logs / "reward.txt").write_text("1")
        assert verify(task / "tests", given, logs, grader) == 2
        (report,) = (json.loads(data) for data in contents(logs).values())
        assert (report["status"], report["reward"], cause in report["error"]) == (
            "error",
            None,
            True,
        )


def test_a_task_of_ones_own_is_carried_with_what_it_uses_and_nothing_else(tmp_path):
    folder = own_task(tmp_path / "own", "task = Task(", "from .words import MORE\ntask = Task(")
    reads = 'from pathlib import Path\nMORE = Path(__file__).with_name("more.txt").read_text()\n'
    for name, text in {"words.py": reads, "more.txt": "x", "diary.py": "", ".env": ""}.items():
        (folder / name).write_text(text)
    assert export(tmp_path / "out", "--task", folder).exit_code == 0
    copy = tmp_path / "out/cable_clip-seed13/tests/task"
    assert sorted(path.name for path in copy.iterdir()) == ["more.txt", "task.py", "words.py"]
    assert find_task(str(copy)).instance(13).instruction == CLIP.instruction


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import typer", "imports typer, which a verifier would not have"),
        ("open(__file__[:-7] + 'cases' + '.toml').close()", "needs more than a verifier"),
    ],
)
def test_a_task_that_the_verifier_could_not_load_is_refused(tmp_path, line, cause):
    needy = own_task(tmp_path / "needy", "task = Task(", f"{line}\ntask = Task(")
    assert cause in export(tmp_path / "out", "--task", needy).output
    assert not (tmp_path / "out").exists()


@pytest.mark.thorough
def test_an_installed_task_is_carried_too(tmp_path):
    folder = own_task(tmp_path / "clips", "task = Task(", "clip = Task(")
    source = (folder / "task.py").read_text(encoding="utf-8")
    (folder / "ours.py").write_text(source.replace('"cable_clip"', '"our_clip"'), encoding="utf-8")
    (info := tmp_path / "clips-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: clips\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[pytest_nurb.tasks]\nour_clip = clips.ours:clip\n")
    command = [sys.executable, "-c", "from pytest_nurb.cli import app; app()", "export", "harbor"]
    subprocess.run([*command, "--task", "our_clip"], cwd=tmp_path, check=True)
    assert find_task(str(tmp_path / "harbor/our_clip-seed13/tests/task/ours.py")).name == "our_clip"


PROBED = next(iter(CLIP.probes[0].values.values()))


@pytest.mark.parametrize(
    ("words", "terms", "kind"),
    [
        ("Try body=Box(width,LENGTH,\nheight, align = Align.MIN). ", "", "the reference solution"),
        (f"It is rebuilt at {PROBED}0mm. ", "", "of a flex probe"),
        ("See pytest_nurb. ", "", "a name of the grader"),
        ("Use a DOVE  TAIL. ", "\ufeff# secret\r\n\r\n dove tail \r\n", "sensitive.txt: dove tail"),
        ("Make it 24 long. ", "{bundle_diameter*3:.0f} long", "sensitive.txt: 24 long"),
    ],
)
def test_a_leak_stops_the_export_unless_it_is_allowed(tmp_path, words, terms, kind):
    folder, out = saying(tmp_path / "own", words), tmp_path / "out"
    (folder / "sensitive.txt").write_bytes(terms.encode())
    refused = export(out, "--task", "leg_cup", "--task", folder)
    assert (refused.exit_code, out.exists()) == (2, False)
    assert kind in refused.stderr
    allowed = export(out, "--task", folder, "--allow-leakage")
    assert (allowed.exit_code, allowed.stderr.startswith("warning: ")) == (0, True)
    said = (out / "cable_clip-seed13/instruction.md").read_text()
    line = said.count("\n", 0, said.index(words)) + 1
    assert f"leak: cable_clip-seed13: instruction.md:{line} holds" in refused.stderr


def test_the_fixture_the_skill_and_nurb_itself_are_searched_too(tmp_path):
    folder = own_task(tmp_path / "own")
    how = next(iter(CLIP.task.measured.values()))
    (folder / "sensitive.txt").write_text(f"{how}\nnurb dev\n")
    said = export(tmp_path / "out", "--task", folder).stderr
    assert "environment/project/measurements.toml:" in said
    assert "environment/project/AGENTS.md:" in said
    (package := tmp_path / "nurb").mkdir()
    (package / "example.py").write_text(GOOD_CLIP)
    assert {leak.file for leak in find_leaks(CLIP, {}, package)} == {"nurb/example.py"}


def test_part_of_a_word_or_a_number_is_no_leak(tmp_path):
    folder = saying(tmp_path / "own", f"Dovetails, 17.75, 7.751, 1{PROBED} and {PROBED}1. ")
    (folder / "sensitive.txt").write_text("dove\ntails\n7.75\n75\n")
    assert export(tmp_path / "out", "--task", folder).exit_code == 0


@pytest.mark.parametrize(
    ("prefix", "seeds"),
    [
        ("", 8),
        ("repair_", 2),
        pytest.param("", 1000, marks=pytest.mark.thorough),
        pytest.param("repair_", 200, marks=pytest.mark.thorough),
    ],
)
def test_no_core_or_repair_task_leaks_on_any_seed(prefix, seeds):
    runtime, tasks = ensure_runtime(), [find_task(prefix + name) for name in TASKS]
    for instance in (task.instance(seed) for task in tasks for seed in range(seeds)):
        visible = HarborTask(instance, runtime).visible()
        assert find_leaks(instance, visible, runtime.packages / "nurb") == [], instance.seed


@pytest.mark.parametrize("seeds", [4, pytest.param(400, marks=pytest.mark.thorough)])
def test_no_generated_instance_leaks(seeds):
    runtime = ensure_runtime()
    for instance in instances("composite", seeds=range(seeds)):
        visible = HarborTask(instance, runtime).visible()
        assert find_leaks(instance, visible, runtime.packages / "nurb") == [], instance


def test_only_an_untouched_export_is_replaced(tmp_path):
    clip = ("--task", "cable_clip")
    export(tmp_path, *clip, "--seeds", "13,14")
    done = export(tmp_path, *clip, "--binary")
    assert "Harbor would also run 1 task" in done.output
    assert json.loads((tmp_path / "cable_clip-seed13/tests/verifier.json").read_text())["binary"]
    (tmp_path / "cable_clip-seed14/notes.txt").write_text("mine")
    before = contents(tmp_path)
    done = export(tmp_path, *clip, "--seeds", "13,14")
    assert (done.exit_code, "seed14 was edited" in done.output) == (2, True)
    assert contents(tmp_path) == before


def test_an_export_of_the_first_release_is_replaced(tmp_path):
    stamp = '{"schema_version": 1, "digest": "c9377630e991"}'
    files = {"task.toml": "old\n", "tests/test.sh": "exit 0\n", "export.json": stamp}
    write_files(task := tmp_path / "cable_clip-seed13", files)
    assert export(tmp_path, "--task", "cable_clip").exit_code == 0
    assert "pytest-nurb/cable_clip-seed13" in (task / "task.toml").read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--seeds", "1-2000"], "limit of 10000"),
        (["--timeout", "0"], "above 0 seconds"),
        (["--levels", "2"], "no chosen task has any"),
        (["--split", "test"], "none of the seeds"),
        (["--allow-host", "localhost:8000"], "the container itself"),
        (["--allow-host", "my_host"], "does not take"),
        (["--task", "cable_clap"], "unknown task"),
    ],
)
def test_bad_usage_writes_nothing(tmp_path, arguments, cause):
    done = export(tmp_path / "out", *arguments)
    assert (done.exit_code, cause in done.output, (tmp_path / "out").exists()) == (2, True, False)


@needs_harbor
@pytest.mark.thorough
@pytest.mark.parametrize("image", [(), ("--docker-image", "nurb:1")], ids=["own", "shared"])
def test_harbor_runs_the_tasks_and_counts_a_broken_part_in_its_mean(tmp_path, image):
    export(tmp_path / "tasks", "--task", "cable_clip", "--seeds", "13,14", *image)
    (tmp_path / "tasks/cable_clip-seed14/solution/files" / CLIP.part_path).write_text(BROKEN)
    with (tmp_path / "tasks/cable_clip-seed13/solution/solve.sh").open("a") as script:
        script.write("ln -s /usr/bin/env /app/as_in_a_venv\n")
    done = with_containers(
        tmp_path,
        *(HARBOR / ".venv/bin/harbor", "run", "--path=tasks", "--agent=oracle", "--yes"),
        *("--env=bubblewrap:Bubblewrap", "--n-concurrent=1"),
    )
    assert done.returncode == 0, done.stdout + done.stderr
    reports = [rewards(logs) for logs in sorted(tmp_path.glob("jobs/*/*/verifier"))]
    assert {report["seed"]: report["reward"] for report in reports} == {13: 1, 14: 0}, done.stdout
    (result,) = tmp_path.glob("jobs/*/result.json")
    (evaluation,) = json.loads(result.read_text())["stats"]["evals"].values()
    assert evaluation["metrics"] == [{"mean": 0.5}]
