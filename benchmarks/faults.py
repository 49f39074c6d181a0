"""Kill parts of a run at random moments, rerun it until it is complete, and audit what it stored.

The audit goes by a ledger that the scripted agents write to a pipe, out of the run's reach.
"""

import contextlib
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated, Any

import psutil
import typer

from pytest_nurb.files import write_files
from pytest_nurb.grading.grader import Grader
from pytest_nurb.harness.core.supervisor import SESSION_VARIABLE
from pytest_nurb.processes import UNREADABLE
from pytest_nurb.task.discovery import find_task

# Until its last step its part is broken, so a session that is scored too early shows.
_AGENT = """
say() {{ echo "$1 ${session} $2" > {folder}/ledger; }}
trap 'say stopped; exit 143' TERM
say started
echo 'broken(' > parts/cable_clip.py
sleep 0.$(echo ${session} | cksum | cut -c2)5
case ${session} in [0-7]*) part=right;; [89a-c]*) part=thin;; *) part=fixed;; esac
cp {folder}/$part/parts/cable_clip.py parts/
say finished $part
"""
# By weight. Those that end a run cost a restart, which takes as long as twenty trials.
_FAULTS = {
    "agent": 24,
    "supervisor": 10,
    "worker": 6,
    "grader": 2,
    "Ctrl-C": 1,
    "controller": 1,
    "everything": 1,
}
_ROLES = {
    "agent": "agent.sh",
    "supervisor": "harness.core.supervisor_process",
    "worker": "exec(eval(sys.stdin",
    "grader": "_jobs",
}


class Ledger:
    def __init__(self, path: Path) -> None:
        os.mkfifo(path)
        self.said: dict[str, dict[str, str]] = {"started": {}, "finished": {}, "stopped": {}}
        self._pipe = os.fdopen(os.open(path, os.O_RDWR))
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        for line in self._pipe:
            what, session, part = (*line.split(), "")[:3]
            self.said[what][session] = part


class Saboteur:
    def __init__(self, seed: int, folder: Path) -> None:
        self.dice, self.folder = random.Random(seed), folder
        self.deck: list[str] = []
        self.faults: Counter[str] = Counter()
        self.struck: set[str] = set()
        """Sessions whose agent or supervisor was itself killed."""

    def strike(self, run: psutil.Process) -> None:
        # From a deck, so that every kind comes up.
        self.deck = self.deck or self.dice.sample(
            list(_FAULTS), sum(_FAULTS.values()), counts=list(_FAULTS.values())
        )
        fault = self.deck.pop()
        number = self.dice.choice([signal.SIGKILL, signal.SIGTERM])
        with contextlib.suppress(*UNREADABLE):
            tree = run.children(recursive=True)
            if fault == "Ctrl-C":
                os.killpg(run.pid, signal.SIGINT)
            elif fault == "controller":
                run.send_signal(number)
            elif fault == "everything":
                self._kill([run, *tree], signal.SIGKILL)
                self._tear_last_row()
            elif victims := [each for each in tree if _ROLES[fault] in _command_line(each)]:
                victim = self.dice.choice(victims)
                self._kill([victim], number, watch=fault in ("agent", "supervisor"))
            else:
                return
            self.faults[fault] += 1

    def _kill(self, victims: list[psutil.Process], number: int, watch: bool = True) -> None:
        for victim in victims if watch else ():
            with contextlib.suppress(*UNREADABLE):
                self.struck.update(_sessions_of(victim))
        for victim in victims:
            with contextlib.suppress(*UNREADABLE):
                victim.send_signal(number)

    def _tear_last_row(self) -> None:
        for file in self.folder.glob("results/*/results.jsonl"):
            os.truncate(file, max(0, file.stat().st_size - self.dice.randrange(2, 200)))


def main(
    trials: int = 200,
    workers: int = 4,
    seed: int = 1,
    gap: Annotated[float, typer.Option(help="The mean time between faults, in seconds.")] = 2.0,
    faults: Annotated[int, typer.Option(help="Leave the run in peace after this many.")] = 10_000,
    isolation: str = "auto",
    folder: Annotated[Path | None, typer.Option(help="Work here, and keep it.")] = None,
) -> None:
    """Exits with 1 if a trial was lost, paid for twice or mis-scored, or an agent lived on."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = (folder or Path(scratch)).resolve()
        scores = _write_parts(folder)
        (folder / "agent.sh").write_text(_AGENT.format(folder=folder, session=SESSION_VARIABLE))
        ledger, saboteur = Ledger(folder / "ledger"), Saboteur(seed, folder)
        command = [sys.executable, "-m", "pytest", "-n", str(workers), "--trials", str(trials)]
        command += ["--harness", "command", "--agent-command", f"exec sh {folder}/agent.sh"]
        command += ["--task", "cable_clip", "--fail-under", "0", "--isolation", isolation]
        command += [word for name in (*scores, "ledger") for word in ("--expose", name)]
        runs, problems, idle = 0, [], 0
        while idle < 10:
            runs, before = runs + 1, saboteur.faults.total()
            status = _run(command, folder, ledger, saboteur, gap, faults)
            problems += _survivors(folder)
            if status == 0 and saboteur.faults.total() == before:
                break
            idle = idle + 1 if saboteur.faults.total() == before else 0
        problems += _audit(folder, trials, scores, ledger, saboteur.struck)
        started = len(ledger.said["started"])
    typer.echo(
        f"{trials} trials, {started} sessions, {runs} runs, {saboteur.faults.total()} faults"
    )
    typer.echo(", ".join(f"{fault} {count}" for fault, count in saboteur.faults.most_common()))
    typer.echo(
        "\n".join(problems) or "None lost, none twice, none mis-scored, no agent left running"
    )
    raise typer.Exit(bool(problems))


def _write_parts(folder: Path) -> dict[str, float]:
    """Three parts, and the score of each when it is graded in peace."""
    instance = find_task("cable_clip").instance(13)
    right = instance.solution()[instance.part_path]
    sources = {
        "right": right,
        "thin": right.replace("WALL = ", "WALL = -0.5 + "),
        "fixed": right.replace("    channel =", "    bundle_diameter = 8.0\n    channel ="),
    }
    with Grader() as grader:
        for name, source in sources.items():
            write_files(folder / name, {instance.part_path: source})
        scores = {name: grader.grade(instance, folder / name).score for name in sources}
    if len({0.0, *scores.values()}) != 4:
        raise SystemExit(f"the parts cannot be told apart by their scores: {scores}")
    return scores


def _run(
    command: list[str], folder: Path, ledger: Ledger, saboteur: Saboteur, gap: float, most: int
) -> int:
    begun = len(ledger.said["started"])
    with (folder / "log.txt").open("ab") as log:
        run = psutil.Popen(
            command,
            cwd=folder,
            stdout=log,
            stderr=log,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
    while True:
        with contextlib.suppress(psutil.TimeoutExpired, subprocess.TimeoutExpired):
            return int(run.wait(saboteur.dice.expovariate(1 / gap)) or 0)
        # Mostly once it is under way, or it would hardly get past starting up.
        under_way = len(ledger.said["started"]) > begun or saboteur.dice.random() < 0.05
        if under_way and saboteur.faults.total() < most:
            saboteur.strike(run)


def _survivors(folder: Path) -> list[str]:
    def agents() -> list[psutil.Process]:
        return [p for p in psutil.process_iter() if f"sh {folder}/agent.sh" in _command_line(p)]

    return [] if _comes_true(lambda: not agents()) else [f"agents outlived their run: {agents()}"]


def _audit(
    folder: Path, trials: int, scores: dict[str, float], ledger: Ledger, struck: set[str]
) -> Iterator[str]:
    (run,) = folder.glob("results/*")
    rows = _lines(run / "results.jsonl")
    errors = [each for each in _lines(run / "errors.jsonl") if each["during"] == "session"]
    started, finished, stopped = ledger.said.values()
    if [row["trial"] for row in rows] != list(range(1, trials + 1)):
        yield f"lost: there are {len(rows)} rows, not one for each of {trials} trials"
    recorded = Counter(each["session_id"] for each in (*rows, *errors))
    for session in started:
        if recorded[session] != 1:
            yield f"lost: session {session} is on record {recorded[session]} times"
    for error in errors:
        if not (run / error["folder"]).is_dir():
            yield f"lost: {error['folder']} is not there"
        if error["session_id"] in finished.keys() - stopped.keys() - struck:
            yield f"twice: {error['folder']} had finished, and its trial was run again"
    attempts = Counter(error["trial"] for error in errors)
    for row in rows:
        if row["score"] != scores.get(finished.get(row["session_id"], "")):
            yield f"mis-scored: trial {row['trial']} has {row['score']}"
        if row["prior_attempts"] != attempts[row["trial"]]:
            yield f"miscounted: trial {row['trial']} had {attempts[row['trial']]} attempts before"


def _sessions_of(process: psutil.Process) -> Iterator[str]:
    """An agent has its session in its environment, and a supervisor holds the transcript open."""
    yield process.environ().get(SESSION_VARIABLE, "")
    for path in (Path(file.path) for file in process.open_files()):
        if path.name == "transcript.txt" and not path.with_name("exit.json").exists():
            with contextlib.suppress(OSError):
                yield json.loads(path.with_name("attempt.json").read_text())["session_id"]


def _lines(file: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, file.read_text().splitlines())) if file.exists() else []


def _command_line(process: psutil.Process) -> str:
    with contextlib.suppress(*UNREADABLE):
        return " ".join(process.cmdline())
    return ""


def _comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + 20
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.1)
    return condition()


if __name__ == "__main__":
    typer.run(main)
