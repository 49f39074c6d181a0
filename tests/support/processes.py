"""Watching the processes that a test started."""

import time

import psutil


def running(marker):
    """The processes that have a test's own random marker in their command line."""
    everything = psutil.process_iter(["cmdline"])
    return [each for each in everything if marker in " ".join(each.info["cmdline"] or [])]


def until(condition, patience=120):
    deadline = time.monotonic() + patience
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
