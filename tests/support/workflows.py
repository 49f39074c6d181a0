"""Enough of GitHub Actions to run a workflow's own shell steps here.

The steps are real. Its `uses:` actions are played by folders that stand for artifacts and caches.
"""

import fnmatch
import json
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from pytest_nurb.files import write_files
from tests.support import ROOT

WORKFLOWS = ROOT / ".github/workflows"
BENCHMARK = yaml.safe_load((WORKFLOWS / "benchmark.yml").read_text())
_FUNCTIONS = {"fromJSON": json.loads, "contains": list.__contains__, "always": lambda: True}


def evaluate(expression, context):
    def look_up(path):
        value = context
        for name in path.split("."):
            value = value.get(name, "") if isinstance(value, dict) else ""
        return value

    def translate(token):
        operators = {"&&": " and ", "||": " or "}
        is_path = re.fullmatch(r"[a-z][\w.-]*\.[\w-]+", token[0])
        return f"look_up({token[0]!r})" if is_path else operators.get(token[0], token[0])

    python = re.sub(r"'[^']*'|&&|\|\||[\w.-]+", translate, expression)
    return eval(f"({python})", {**_FUNCTIONS, "look_up": look_up})


def filled(values, context):
    def fill(text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda found: str(evaluate(found[1], context)), str(text))

    return {name: fill(value) for name, value in (values or {}).items()}


@dataclass
class Job:
    failed: list = field(default_factory=list)
    log: str = ""
    summary: str = ""
    steps: dict = field(default_factory=dict)


@dataclass
class Actions:
    root: Path
    inputs: dict
    environment: dict
    """What the runners' own holds."""
    secret: str = ""
    attempt: int = 1
    installs: bool = False
    """Whether to run the step that installs pytest-nurb, or use the one under test."""
    step: subprocess.Popen | None = None
    commits: dict = field(default_factory=dict)
    """The repository's files at each ref. The one that is tested is under the empty name."""
    needs: dict = field(default_factory=dict)

    def context(self, shard):
        declared = BENCHMARK[True]["workflow_call"]["inputs"]  # YAML reads `on` as True
        return {
            "inputs": {name: each.get("default") for name, each in declared.items()} | self.inputs,
            "secrets": {"api-key": self.secret},
            "github": {"run_id": "77", "run_attempt": str(self.attempt)},
            "runner": {"os": "Linux", "arch": "X64"},
            "matrix": {"shard": shard},
            "needs": self.needs,
        }

    def run(self, name, shard=None, runner="one"):
        job, definition, machine = Job(), BENCHMARK["jobs"][name], self.root / runner
        for folder in (machine / "temp", machine / "work"):
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
        context = self.context(shard) | {"steps": job.steps}
        context["env"] = filled(definition.get("env"), context)
        variables = {**self.environment, "GITHUB_RUN_ID": "77"}
        variables |= {"RUNNER_TEMP": machine / "temp", "RUNNER_TOOL_CACHE": machine / "tools"}
        variables |= {"GITHUB_RUN_ATTEMPT": self.attempt}
        for step in definition["steps"]:
            condition, outputs = step.get("if", "True"), {}
            wanted = "always()" in condition or not job.failed
            if not (wanted and evaluate(condition, context)):
                outcome = "skipped"
            elif "uses" in step:
                given = filled(step.get("with"), context)
                outputs, outcome = self._act(step["uses"], given, machine / "work"), "success"
            elif "AppArmor" in step["name"] or (
                step["name"] == "Install pytest-nurb" and not self.installs
            ):
                outcome = "success"  # AppArmor's step may use sudo, so it has a test of its own
            else:
                outputs, outcome = self._shell(step, job, context, variables, machine)
            job.steps[step.get("id")] = {"outputs": outputs, "outcome": outcome}
        self.needs[name] = {"outputs": filled(definition.get("outputs"), context)}
        return job

    def _shell(self, step, job, context, variables, machine):
        files = {n: machine / n for n in ("OUTPUT", "ENV", "PATH", "STEP_SUMMARY")}
        for file in files.values():
            file.write_text("")
        own = variables | context["env"] | filled(step.get("env"), context)
        own |= {f"GITHUB_{name}": file for name, file in files.items()}
        self.step = subprocess.Popen(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]],
            cwd=machine / "work",
            env={name: str(value) for name, value in own.items()},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        job.log += self.step.communicate(timeout=1800)[0]
        said = {name: file.read_text() for name, file in files.items()}
        job.summary += said["STEP_SUMMARY"]
        job.failed += [step["name"]] * bool(self.step.returncode)
        context["env"] |= dict(line.split("=", 1) for line in said["ENV"].splitlines())
        variables["PATH"] = os.pathsep.join([*said["PATH"].splitlines(), variables["PATH"]])
        outputs = dict(line.split("=", 1) for line in said["OUTPUT"].splitlines())
        return outputs, "failure" if self.step.returncode else "success"

    def _act(self, action, given, work):
        artifacts, caches = self.root / "artifacts", self.root / "caches"
        path = work / given.get("path", "")
        match action.partition("@")[0].removeprefix("actions/"):
            case "upload-artifact" if path.exists():
                (artifacts / given["name"]).mkdir(parents=True, exist_ok="overwrite" in given)
                shutil.copy(path, artifacts / given["name"])
            case "upload-artifact":
                assert given["if-no-files-found"] == "ignore"
            case "download-artifact":
                for each in artifacts.glob("*"):
                    if fnmatch.fnmatch(each.name, given["pattern"]):
                        shutil.copytree(each, path, dirs_exist_ok=True)
            case "cache/save":
                shutil.copytree(path, caches / given["key"], symlinks=True)
            case "cache/restore":
                if found := sorted(caches.glob(f"{given.get('restore-keys', given['key'])}*")):
                    shutil.copytree(found[-1], path, symlinks=True, dirs_exist_ok=True)
                    return {"cache-hit": json.dumps(found[-1].name == given["key"])}
            case other:
                assert other == "checkout"
                shutil.rmtree(work)
                work.mkdir()
                write_files(work, self.commits.get(ref := given.get("ref", ""), {}))
                return {"commit": ref}
        return {}
