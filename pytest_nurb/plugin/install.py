"""Putting a run together, in the controller or in one of xdist's workers."""

import os
import signal
import threading
from pathlib import Path

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.benchmark import BENCHMARK, RUNNER, VARIANT, Benchmark
from pytest_nurb.plugin.conductor import HUB, Conductor, new_coordinator
from pytest_nurb.plugin.plan import Plan
from pytest_nurb.plugin.progress import Progress, Screen
from pytest_nurb.plugin.settings import Settings, read_settings
from pytest_nurb.plugin.summary import Summary
from pytest_nurb.plugin.variants import read_variant
from pytest_nurb.results.store import RunFolder, run_label
from pytest_nurb.results.variant import Variant
from pytest_nurb.trial.answer_key import key_folders
from pytest_nurb.trial.bench import Bench
from pytest_nurb.trial.hub import Link
from pytest_nurb.trial.runner import Runner
from pytest_nurb.trial.sandbox import Sandbox, why_not_bwrap

_UNWINDING_S = 8


def install(config: pytest.Config) -> None:
    notices: list[str] = []
    try:
        settings = read_settings(config)
        if hasattr(config, "workerinput"):
            variant = Variant(**config.workerinput[VARIANT])
        else:
            variant = read_variant(settings, config.invocation_params.dir)
        bench = _bench(settings, variant, notices)
    except (BadInput, MeasurementFailed) as error:
        raise pytest.UsageError(str(error)) from None
    config.stash[BENCHMARK] = benchmark = Benchmark(config, settings, bench, notices)
    config.pluginmanager.register(benchmark, "nurb-benchmark")
    config.args = []
    markers = {name for task in settings.tasks for name in (task.kind, task.suite)}
    for name in sorted(markers | {"spec", "function", "judgment", "core"}):
        config.addinivalue_line("markers", f"{name}: nurb tasks of this class or suite")
    if hasattr(config, "workerinput"):
        _install_worker(config, benchmark, config.workerinput.get(HUB, ""))
    elif settings.plan:
        config.option.dist, config.option.tx = "no", []
        config.pluginmanager.register(Plan(config, bench, settings.workers), "nurb-plan")
    elif not config.getoption("collectonly"):
        _install_controller(config, benchmark)


def _install_controller(config: pytest.Config, benchmark: Benchmark) -> None:
    bench, screen = benchmark.bench, Screen()
    coordinator = new_coordinator(benchmark, screen.say)
    config.add_cleanup(coordinator.graders.close)
    config.stash[RUNNER] = Runner(bench, coordinator)
    # Sessions are long and uneven, so no worker should hoard them.
    if config.getoption("maxschedchunk", 0) is None:
        config.option.maxschedchunk = 1
    summary = Summary(
        config, bench.folder, benchmark.settings.fail_under, coordinator, benchmark.notices
    )
    config.pluginmanager.register(summary, "nurb-summary")
    config.pluginmanager.register(Conductor(benchmark, coordinator), "nurb-conductor")
    config.pluginmanager.register(Progress(screen, coordinator, summary), "nurb-progress")


def _install_worker(config: pytest.Config, benchmark: Benchmark, hub: str) -> None:
    if Path(hub).is_socket():
        signal.signal(signal.SIGUSR1, signal.default_int_handler)
        config.stash[RUNNER] = Runner(benchmark.bench, Link(hub, _interrupt_worker))
    else:  # on another machine, where it has only itself to go by
        coordinator = new_coordinator(benchmark, lambda _: None)
        config.add_cleanup(coordinator.graders.close)
        config.stash[RUNNER] = Runner(benchmark.bench, coordinator)


def _interrupt_worker() -> None:
    """xdist would let it run on, and start another session, after the controller is gone."""
    signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)
    threading.Event().wait(_UNWINDING_S)
    os._exit(pytest.ExitCode.INTERRUPTED)


def _bench(settings: Settings, variant: Variant, notices: list[str]) -> Bench:
    harness = settings.harness
    label = run_label(harness.name, harness.model_label, harness.effort_label)
    folder = RunFolder(settings.out / "-".join([label, *variant.names]))
    return Bench(harness, folder, settings.timeout_s, _sandbox(settings, folder, notices), variant)


def _sandbox(settings: Settings, folder: RunFolder, notices: list[str]) -> Sandbox | None:
    if settings.isolation == "none" or settings.harness.free:
        return None
    if reason := why_not_bwrap():
        if settings.isolation == "bwrap":
            raise BadInput(f"--isolation bwrap cannot be used: {reason}")
        notices.append(
            f"Warning: agents are not sandboxed, and can read the answer key and your files: "
            f"{reason}. Give --isolation none to accept that."
        )
        return None
    key = key_folders((task.folder for task in settings.tasks), folder.path)
    sandbox = Sandbox(key, settings.exposed)
    if forbidden := [path for path in settings.exposed if sandbox.forbids(path)]:
        raise BadInput(f"--expose {forbidden[0]} would show the agent the answer key, or results")
    return sandbox
