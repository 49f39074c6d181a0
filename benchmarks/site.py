"""The cost of a site for many made-up trials, and what a browser loads from it. Needs chromium."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import uuid
from itertools import cycle, islice
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import typer
from playwright.sync_api import sync_playwright
from tabulate import tabulate

from pytest_nurb.files import write_files
from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.project import Project
from pytest_nurb.runs import layout
from pytest_nurb.runs.reader import read_runs
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.task.discovery import find_task

_TESTS = Path(__file__).parents[1] / "tests"
_PARTS = ("chamfered", "barred_top", "curved", "sealed_void")
_MODELS, _STEPS = 20, 30


def main(trials: int = 2000, distinct: int = 20) -> None:
    """`distinct` parts are new to the cache, and the trials share them."""
    with tempfile.TemporaryDirectory() as name:
        _store(Path(name), trials, distinct)
        builds = [[which, *_build(Path(name))] for which in ("first", "again")]
        print(tabulate(builds, ("build", "seconds", "CPU seconds", "peak MB")))
        site = Path(name, "site")
        print(f"\n{sum(file.stat().st_size for file in site.rglob('*')) / 1e6:.0f} MB on disk\n")
        print(tabulate(_visits(site), ("page", "requests", "kB", "meshes", "ms to load")))


def _store(folder: Path, trials: int, distinct: int) -> None:
    instance = find_task("cable_clip").instance(13)
    projects = [Project.of_folder(_TESTS / "parts/cable_clip" / name) for name in _PARTS]
    with Grader() as grader:
        answers = [instance.fixture | each.own_texts(instance) for each in projects]
        graded = [(a, grader.grade(instance, Project.of_texts(instance, a))) for a in answers]
    parts = [
        (files, f"{files[instance.part_path]}# {uuid.uuid4()}\n", grade)
        for files, grade in islice(cycle(graded), distinct)
    ]
    first = read_runs([_TESTS / "stored/schema_1"])[0].lines[0].fields
    first = first | {"benchmark_revision": benchmark_revision(instance, first["harness"])}
    for number, (files, source, grade) in enumerate(islice(cycle(parts), trials)):
        trial, model = divmod(number, _MODELS)
        row = first | {"model": f"made-up-{model}", "trial": trial + 1, "session_id": str(number)}
        run = folder / f"runs/{model}"
        stored = run / layout.Key("cable_clip", 13, trial + 1).folder
        write_files(stored / layout.PROJECT, {**files, instance.part_path: source})
        (stored / layout.ROW).write_text(json.dumps(row | grade.model_dump(mode="json")))
        (stored / layout.TRANSCRIPT).write_text(_transcript(number, source))
        with (run / layout.RESULTS).open("a") as file:
            print(json.dumps(row | grade.model_dump(mode="json", exclude=WITNESSES)), file=file)


def _transcript(number: int, output: str) -> str:
    items = (
        {"id": step, "type": "command_execution", "command": f"cat part_{number}_{step}.py"}
        | {"aggregated_output": f"{number} {step}\n{output}"}
        for step in range(_STEPS)
    )
    return "".join(json.dumps({"type": "item.completed", "item": item}) + "\n" for item in items)


def _build(folder: Path) -> list[str]:
    program = Path(sys.executable).with_name("pytest-nurb")
    started = time.perf_counter()
    child = subprocess.Popen([program, "site", "runs", "--out", "site", "--no-gallery"], cwd=folder)
    _, status, used = os.wait4(child.pid, 0)
    if status:
        raise SystemExit("site failed")
    seconds, cpu = time.perf_counter() - started, used.ru_utime + used.ru_stime
    return [f"{seconds:.0f}", f"{cpu:.0f}", f"{used.ru_maxrss / 1e3:.0f}"]


def _visits(site: Path) -> list[list[object]]:
    visits: list[list[object]] = []
    asked: list[Path] = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda each: asked.append(Path(url2pathname(urlsplit(each.url).path))))
        for name, file in (
            ("leaderboard", site / "index.html"),
            ("trial", min(site.glob("trials/*"))),
        ):
            asked.clear()
            page.goto(file.as_uri())
            loaded = page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart")
            if name == "trial":
                page.wait_for_selector("[data-state=drawn]")
            size = sum(path.stat().st_size for path in set(asked)) // 1000
            meshes = sum(path.parent.name == "geometry" for path in asked)
            visits.append([name, len(asked), size, meshes, round(loaded)])
    return visits


if __name__ == "__main__":
    typer.run(main)
