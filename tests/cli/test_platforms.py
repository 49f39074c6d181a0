"""The install line works from wheels wherever the docs say so, and is refused plainly elsewhere."""

import os
import re
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.support import ROOT

pytestmark = pytest.mark.thorough

INTEL_MAC = "x86_64-apple-darwin"
PLATFORMS = ("x86_64-manylinux_2_31", "aarch64-manylinux_2_31", "aarch64-apple-darwin", INTEL_MAC)
LOCKS = sorted(str(path.relative_to(ROOT)) for path in ROOT.glob("pytest_nurb/**/*.lock"))
SUPPORTED = [(p, f"3.{n}") for p in PLATFORMS for n in range(11, 14 if p == INTEL_MAC else 15)]


def uv(*arguments, **variables):
    environment = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"} | variables
    command = [find_uv_bin(), *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)


def resolved(source, platform, python, *options):
    target = ["--python-platform", platform, "--python-version", python]
    done = uv("pip", "compile", "--no-header", "--no-annotate", source, *target, *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(("platform", "python"), SUPPORTED)
def test_the_versions_that_an_installer_picks_all_have_wheels(platform, python):
    # Left to itself, it takes a newer release that it would have to compile.
    picked = resolved("pyproject.toml", platform, python)
    assert picked == resolved("pyproject.toml", platform, python, "--only-binary", ":all:")


@pytest.mark.parametrize("platform", PLATFORMS)
@pytest.mark.parametrize("lock", LOCKS)
def test_each_locked_environment_has_wheels(lock, platform):
    assert "==" in resolved(lock, platform, "3.13", "--only-binary", ":all:")


def test_python_3_15_is_refused_by_its_version(tmp_path):
    wheel = uv("build", "--wheel", "--out-dir", tmp_path)
    assert wheel.returncode == 0, wheel.stderr
    assert uv("venv", "--seed", "--python", sys.executable, tmp_path / "env").returncode == 0
    pip = [tmp_path / "env/bin/pip", "download", "--no-deps", "--python-version", "3.15"]
    done = subprocess.run([*pip, *tmp_path.glob("*.whl")], cwd=tmp_path, capture_output=True)
    assert re.search(rb"requires a different Python: 3\.15", done.stderr), done.stderr


def test_an_intel_mac_with_python_3_14_is_told_what_to_use():
    imitation = (
        "import platform, runpy, sys\n"
        "hook = runpy.run_path('pytest_nurb/install_check.py')['InstallCheck']\n"
        "platform.system, platform.machine = lambda: 'Darwin', lambda: 'x86_64'\n"
        "sys.version_info = (3, 14)\n"
        "hook.initialize(None, 'standard', {})"
    )
    done = uv("run", "--isolated", "--no-project", "--with", "hatchling", "python", "-c", imitation)
    assert (done.returncode, "needs Python 3.11 to 3.13" in done.stderr) == (1, True), done.stderr
