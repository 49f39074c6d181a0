"""Exporting Harbor tasks, and running Harbor and its loaders on them with no network."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from pytest_nurb.runtime.environment import cache_folder, ensure_runtime
from tests.support import TESTS
from tests.support.batches import cli

HARBOR = TESTS / "harbor"
LOADERS = HARBOR / "loaders"


def _needs(folder):
    missing = not (folder / ".venv").exists() and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason="run tests/harbor/install first")


needs_harbor, needs_loaders = _needs(HARBOR), _needs(LOADERS)


def export(out, *arguments):
    return cli("export", "harbor", "--out", out, *arguments)


def offline(home, *command, **variables):
    ours = {"PATH": os.environ["PATH"], "HOME": str(home), "HARBOR_TELEMETRY": "0"}
    return subprocess.run(
        [shutil.which("unshare"), "--map-root-user", "--net", *command],
        cwd=home,
        env=ours | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        text=True,
        timeout=1800,
    )


def with_containers(home, *command):
    """Those of tests/harbor/container.py."""
    runtime_python = ensure_runtime().python.resolve().parents[1]
    return offline(
        home,
        *command,
        PYTHONPATH=HARBOR,
        LENT_PYTHON=sys.executable,
        LENT_CACHE=cache_folder(),
        LENT_FOLDERS=os.pathsep.join([sys.prefix, sys.base_prefix, str(runtime_python)]),
    )


def rewards(logs):
    """Harbor's two files and ours, which must agree."""
    report = json.loads((logs / "final_report.json").read_text())
    assert json.loads((logs / "reward.json").read_text()) == {"reward": report["reward"]}
    assert float((logs / "reward.txt").read_text()) == report["reward"]
    return report
