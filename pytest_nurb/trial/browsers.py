"""Finding a browser for `nurb render`, or fetching one."""

import contextlib
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import platformdirs

from pytest_nurb.harness.core.workplace import Launch
from pytest_nurb.runtime.environment import Runtime, cache_folder
from pytest_nurb.runtime.trial_guard import BROWSER_VARIABLE

CHOICE_VARIABLE = "PYTEST_NURB_BROWSER"
_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_APPLICATIONS = ("Chromium", "Google Chrome")
_DOWNLOAD_S = 600


def browser_folder() -> Path:
    return cache_folder() / "browser"


def is_chosen() -> bool:
    return bool(os.environ.get(CHOICE_VARIABLE))


def installed_browsers() -> list[Path]:
    """The user's own, best first."""
    if is_chosen():
        found = [shutil.which(os.environ[CHOICE_VARIABLE])]
        return [Path(each).absolute() for each in found if each]
    theirs = os.environ.get("PLAYWRIGHT_BROWSERS_PATH")
    shells = _shells(Path(theirs) if theirs else platformdirs.user_cache_path("ms-playwright"))
    path = os.pathsep.join([*os.get_exec_path(), "/usr/bin"])
    found = [shutil.which(name, path=path) for name in _PROGRAMS]
    found += [shutil.which(f"/Applications/{n}.app/Contents/MacOS/{n}") for n in _APPLICATIONS]
    return [*shells, *dict.fromkeys(Path(each).resolve() for each in found if each)]


def fetched_browsers() -> list[Path]:
    return [] if is_chosen() else _shells(browser_folder())


def fetch_browser(runtime: Runtime) -> None:
    """The one that Playwright is made for. If that fails, there is none."""
    command = [str(runtime.python), "-I", "-B", "-m", "playwright", "install", "--only-shell"]
    with contextlib.suppress(subprocess.TimeoutExpired):
        subprocess.run(
            [*command, "chromium"],
            env={**os.environ, "PLAYWRIGHT_BROWSERS_PATH": str(browser_folder())},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_DOWNLOAD_S,
        )


def with_browser(launch: Launch, browser: Path | None) -> Launch:
    if not browser:
        return launch
    own_folder = [browser.parent] if any(browser.parent.glob("*.pak")) else []
    launch = launch.with_variables({BROWSER_VARIABLE: str(browser)})
    programs, readable = [*launch.programs, browser], [*launch.readable, *own_folder]
    return replace(launch, programs=programs, readable=readable)


def _shells(folder: Path) -> list[Path]:
    """The newest of Playwright's headless builds there."""
    found = folder.glob("chromium_headless_shell-*/*/*headless?shell")
    return sorted(path.resolve() for path in found)[-1:]
