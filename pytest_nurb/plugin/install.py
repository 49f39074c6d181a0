"""Putting a run together, in the controller or in one of xdist's workers."""

import contextlib
from dataclasses import replace
from typing import Any

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.plugin.benchmark import BENCHMARK, RUN_TRIAL, VARIANT, Benchmark
from pytest_nurb.plugin.controller import HUB, Controller, new_coordinator
from pytest_nurb.plugin.plan import Plan
from pytest_nurb.plugin.progress import Progress, Screen
from pytest_nurb.plugin.settings import Settings, read_settings
from pytest_nurb.plugin.summary import Summary
from pytest_nurb.plugin.variants import read_variant
from pytest_nurb.remote import CONNECTION
from pytest_nurb.runs.layout import run_label
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.variant import Variant
from pytest_nurb.trial.answer_key import key_folders
from pytest_nurb.trial.hub import Link
from pytest_nurb.trial.run_setup import RunSetup
from pytest_nurb.trial.runner import Runner
from pytest_nurb.trial.sandbox import Sandbox, why_not_bwrap


def install(config: pytest.Config) -> None:
    given = getattr(config, "workerinput", None)
    try:
        if given is None:
            _install_first(config)
        elif CONNECTION in given:
            _install_remote_worker(config, Variant(**given[VARIANT]), given[CONNECTION])
        else:
            _install_worker(config, Variant(**given[VARIANT]), given[HUB])
    except (BadInput, MeasurementFailed) as error:
        raise pytest.UsageError(str(error)) from None


def _install_first(config: pytest.Config) -> None:
    """In the process that the user started."""
    settings = read_settings(config)
    variant = read_variant(settings, config.invocation_params.dir)
    benchmark = _benchmark(config, settings, variant, _run_folder(settings, variant))
    if settings.plan:
        config.option.dist, config.option.tx = "no", []
        config.pluginmanager.register(Plan(config, benchmark.setup, settings), "nurb-plan")
    elif not config.getoption("collectonly"):
        _install_controller(config, benchmark)


def _install_controller(config: pytest.Config, benchmark: Benchmark) -> None:
    setup, screen = benchmark.setup, Screen()
    coordinator = new_coordinator(benchmark, screen.say)
    config.add_cleanup(coordinator.grader.close)
    config.stash[RUN_TRIAL] = Runner(setup, coordinator).run
    # Sessions are long and uneven, so no worker should hoard them.
    if config.getoption("maxschedchunk", 0) is None:
        config.option.maxschedchunk = 1
    summary = Summary(
        config, setup.folder, benchmark.settings.fail_under, coordinator, benchmark.notices
    )
    config.pluginmanager.register(summary, "nurb-summary")
    config.pluginmanager.register(Controller(benchmark, coordinator), "nurb-controller")
    config.pluginmanager.register(Progress(screen, coordinator, summary), "nurb-progress")
    if benchmark.settings.distributed and config.getoption("dist") == "no":
        config.option.dist = "load"  # or xdist would ignore --tx
    if benchmark.settings.any_remote:
        from pytest_nurb.remote.nodes import RemoteNodes

        nodes = RemoteNodes(config, setup, benchmark.settings.tasks, coordinator, benchmark.notices)
        config.pluginmanager.register(nodes, "nurb-remote-nodes")


def _install_worker(config: pytest.Config, variant: Variant, hub: str) -> None:
    settings = read_settings(config)
    benchmark = _benchmark(config, settings, variant, _run_folder(settings, variant))
    config.stash[RUN_TRIAL] = Runner(benchmark.setup, Link(hub)).run


def _install_remote_worker(config: pytest.Config, variant: Variant, channel: Any) -> None:
    from pytest_nurb.remote.connection import Connection, Lost
    from pytest_nurb.remote.orders import take_orders
    from pytest_nurb.remote.worker import RemoteWorker, outbox

    connection = Connection(channel)
    try:
        settings = read_settings(config)
        tasks, node_ids = take_orders(connection, config, variant)
        # The ids are a shard's already. A --shard in this PYTEST_ADDOPTS would divide them again.
        settings = replace(settings, tasks=tasks, node_ids=node_ids, shard=None)
        benchmark = _benchmark(config, settings, variant, outbox())
        worker = RemoteWorker(connection, benchmark.setup, benchmark.trials)
        worker.report(benchmark.notices)
    except Lost:
        raise KeyboardInterrupt from None
    except (BadInput, MeasurementFailed, OSError) as error:
        with contextlib.suppress(Lost):
            connection.send("failed", str(error))
        raise BadInput("the controller was told why this worker cannot start") from None
    config.stash[RUN_TRIAL] = worker.run


def _run_folder(settings: Settings, variant: Variant) -> RunFolder:
    harness = settings.harness
    agent = harness.name, harness.model_label, harness.effort_label
    return RunFolder(settings.out / run_label(*agent, variant.skill, variant.nurb_requirement))


def _benchmark(
    config: pytest.Config, settings: Settings, variant: Variant, folder: RunFolder
) -> Benchmark:
    notices: list[str] = []
    sandbox = _sandbox(settings, folder, notices)
    setup = RunSetup(settings.harness, folder, settings.timeout_s, sandbox, variant)
    config.stash[BENCHMARK] = benchmark = Benchmark(config, settings, setup, notices)
    config.pluginmanager.register(benchmark, "nurb-benchmark")
    config.args = []
    markers = {name for task in settings.tasks for name in (task.kind, task.suite)}
    for name in sorted(markers | {"spec", "function", "judgment", "core"}):
        config.addinivalue_line("markers", f"{name}: nurb tasks of this class or suite")
    return benchmark


def _sandbox(settings: Settings, folder: RunFolder, notices: list[str]) -> Sandbox | None:
    if settings.isolation == "none" or settings.harness.free or settings.all_remote:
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
