"""`export harbor --docker-image`, with the real loaders of verifiers and inspect-harbor."""

import json
import shlex
import tarfile
import tomllib
from pathlib import Path

import pytest

from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.discovery import find_task
from tests.support.batches import BROKEN, CLIP, contents
from tests.support.harbor import LOADERS, export, needs_loaders, offline, with_containers
from tests.support.levels import PEG_PLATE, PEGS

pytestmark = pytest.mark.slow
IMAGE = ("--docker-image", "example.com/me/nurb:1")
each_loader = pytest.mark.parametrize("loader", ["verifiers", "inspect_harbor"])


def loaded(loader, out, home, *options):
    command = (LOADERS / ".venv/bin/python", LOADERS / f"in_{loader}.py", out, *options)
    done = with_containers(home, *command)
    assert done.returncode == 0, done.stderr
    return {name.removeprefix("pytest-nurb/"): it for name, it in json.loads(done.stdout).items()}


@needs_loaders
@each_loader
def test_a_loader_starts_each_task_with_its_own_files_and_no_more(loader, tmp_path):
    out, cradle = tmp_path / "tasks", find_task("scan_cradle").instance(13)
    export(out, *IMAGE, "--task", "cable_clip", "--seeds", "13,14")
    export(out, *IMAGE, "--task", "scan_cradle")
    found = loaded(loader, out, tmp_path)
    instances = [CLIP, CLIP.task.instance(14), cradle]
    assert list(found) == [each.id for each in instances]
    for instance, seen in zip(instances, found.values(), strict=True):
        assert seen.pop("others") == ["/opt/pytest-nurb/start.sh", "/opt/requirements.lock"]
        project = seen.pop("project")
        assert project.pop("AGENTS.md") == ensure_runtime().skill.read_text()
        assert all("AGENTS.md" in project.pop(name) for name in ("CLAUDE.md", "GEMINI.md"))
        assert project == instance.fixture
        assert "`AGENTS.md`" in seen["prompt"]
        assert seen.pop("prompt").strip().endswith(instance.instruction.strip())
        closed = {"hosts": [], "verifier_hosts": []}
        assert seen == {"image": IMAGE[1]} | (
            closed if loader == "verifiers" else {"network": "none"}
        )


@needs_loaders
@each_loader
@pytest.mark.thorough
def test_a_loader_reads_the_reward_and_takes_a_fault_for_an_error(loader, tmp_path):
    out = tmp_path / "tasks"
    export(out, *IMAGE, "--task", PEG_PLATE)
    first, second, third = (PEGS.instance(13, level) for level in PEGS.every_level)
    (out / first.id / "tests/task/task.py").write_text(BROKEN)
    (out / third.id / "solution/files" / third.part_path).write_text(
        second.solution()[second.part_path]
    )
    found = loaded(loader, out, tmp_path, "--grade")
    assert [seen["reward"] for seen in found.values()] == [None, 1, 0.55]


def test_an_image_from_another_export_starts_no_task_with_the_wrong_files(tmp_path):
    for folder, seed in (("built", 13), ("later", 14)):
        export(tmp_path / folder, *IMAGE, "--task", "cable_clip", "--seeds", seed)
    later = tomllib.loads((tmp_path / "later/cable_clip-seed14/task.toml").read_text())
    digest = later["environment"]["healthcheck"]["command"].split()[-1]
    (tmp_path / "app").mkdir()
    script = (tmp_path / "built/image/start.sh").read_text()
    script = script.replace("/opt/pytest-nurb", "built/image").replace("/app", "app")
    done = offline(tmp_path, "sh", "-c", script, "start.sh", digest)
    assert (done.returncode, "Build it again" in done.stderr) == (1, True)
    assert contents(tmp_path / "app") == {}


def test_the_printed_command_builds_from_a_folder_with_no_task_in_it(tmp_path):
    said = export(out := tmp_path / "my tasks", *IMAGE, "--task", "cable_clip").stdout
    (command,) = (line.partition(": ")[2] for line in said.splitlines() if "docker" in line)
    *build, context = shlex.split(command)
    assert (build, Path(context)) == (["docker", "build", "--tag", IMAGE[1]], out / "image")
    stages = Path(context, "Dockerfile").read_text().split("\nFROM ")
    copied = [
        [name for line in stage.splitlines() if line[:5] == "COPY " for name in line.split()[1:-1]]
        for stage in stages
    ]
    assert all(Path(context, name).exists() for name in copied[-2])
    assert copied[-1] == [
        *("requirements.lock", "--from=verifier", "/opt/pytest-nurb"),
        *("start.sh", "projects.tar.gz"),
    ]
    with tarfile.open(Path(context, "projects.tar.gz")) as archive:
        names = {name.partition("/")[2] for name in archive.getnames()}
        assert names == {*CLIP.fixture, "AGENTS.md", "CLAUDE.md", "GEMINI.md"}


def test_exporting_again_gives_the_same_files_and_keeps_an_edited_image(tmp_path):
    export(tmp_path, *IMAGE, "--task", "cable_clip")
    before = contents(tmp_path)
    assert export(tmp_path, *IMAGE, "--task", "cable_clip").exit_code == 0
    assert contents(tmp_path) == before
    (tmp_path / "image/Dockerfile").write_text("FROM mine\n")
    assert "image was edited" in export(tmp_path, *IMAGE, "--task", "cable_clip").output


def test_every_host_opens_the_network_in_each_loader(tmp_path):
    export(tmp_path, *IMAGE, "--task", "cable_clip", "--allow-host", "*")
    written = tomllib.loads((tmp_path / "cable_clip-seed13/task.toml").read_text())
    assert (written["agent"]["network_mode"], "network_mode" in written["environment"]) == (
        "public",
        False,
    )
    assert written["verifier"]["environment"]["network_mode"] == "no-network"


@pytest.mark.parametrize("tag", ["", "Nurb:1", "nurb tasks", "-t", "nurb:", "a@sha256:00", "a//b"])
def test_a_tag_that_docker_would_refuse_writes_nothing(tmp_path, tag):
    done = export(tmp_path / "out", f"--docker-image={tag}")
    assert (done.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert "docker cannot build" in done.output
