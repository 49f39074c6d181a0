"""Usage: one_attempt.py HARNESS MODEL TIMEOUT SIGNAL ISOLATION. Makes one attempt, and prints it.

Once the agent has made a file called `busy`, SIGNAL is sent to its CLI.
"""

import signal
import sys
import threading
import time
from pathlib import Path

import psutil

from pytest_nurb.harness import find_harness
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.task.discovery import find_task
from pytest_nurb.task.selection import Selected
from pytest_nurb.trial.attempt import make_attempt
from pytest_nurb.trial.live_project import bring_home, live_place
from pytest_nurb.trial.run_setup import RunSetup, Trial
from pytest_nurb.trial.sandbox import Sandbox
from pytest_nurb.trial.sandbox.view import View


def send_when_busy(path, number):
    while not ((place := live_place(path)) and (place.project / "busy").exists()):
        time.sleep(0.05)
    time.sleep(0.5)
    below = psutil.Process().children(recursive=True)
    inner = [each for each in below if each.name() == "bwrap"][1]
    inner.children()[0].send_signal(number)


def main(name, model, timeout, sent, isolation):
    harness = find_harness(name)(model)
    type(harness).version = lambda _: "pinned"
    folder = RunFolder(Path("results/attempts").absolute())
    setup = RunSetup(
        harness, folder, float(timeout), Sandbox(View([], [])) if isolation == "bwrap" else None
    )
    trial = Trial(Selected(find_task("cable_clip"), 13), 1)
    if sent != "none":
        arguments = [setup.path(trial), signal.Signals[sent]]
        threading.Thread(target=send_when_busy, args=arguments, daemon=True).start()
    print(make_attempt(setup, trial).model_dump_json())
    bring_home(setup.path(trial))


if __name__ == "__main__":
    main(*sys.argv[1:])
