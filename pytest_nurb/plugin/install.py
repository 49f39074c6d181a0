"""Putting a run together, in the controller or in one of xdist's workers."""

import contextlib
from typing import Any

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader, workers_beside
from pytest_nurb.plugin.benchmark import BENCHMARK, RUN_TRIAL, VARIANT, Benchmark
from pytest_nurb.plugin.controller import COORDINATOR, Controller
from pytest_nurb.plugin.plan import Plan
from pytest_nurb.plugin.progress import Progress, Screen
from pytest_nurb.plugin.settings import Settings, as_usage_error
from pytest_nurb.plugin.summary import Summary
from pytest_nurb.plugin.variants import read_variant
from pytest_nurb.remote import CONNECTION
from pytest_nurb.runs.layout import run_label
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.runs.variant import Variant
from pytest_nurb.trial.answer_key import key_folders
from pytest_nurb.trial.coordinator import Coordinator
from pytest_nurb.trial.coordinator_socket import CoordinatorClient
from pytest_nurb.trial.isolation import choose_sandbox
from pytest_nurb.trial.run_setup import RunSetup
from pytest_nurb.trial.runner import Runner


@as_usage_error()
def install(config: pytest.Config) -> None:
    given = getattr(config, "workerinput", None)
    if given is None:
        _install_first(config)
    elif CONNECTION in given:
        _install_remote_worker(config, Variant(**given[VARIANT]), given[CONNECTION])
    else:
        setup = _benchmark(config, Settings(config), Variant(**given[VARIANT])).setup
        config.stash[RUN_TRIAL] = Runner(setup, CoordinatorClient(given[COORDINATOR])).run


def _install_first(config: pytest.Config) -> None:
    """In the process that the user started."""
    settings = Settings(config)
    benchmark = _benchmark(config, settings, read_variant(config, settings.harness))
    if config.option.nurb_plan:
        config.option.dist, config.option.tx = "no", []
        config.pluginmanager.register(Plan(config, benchmark.setup, settings), "nurb-plan")
    elif not config.getoption("collectonly"):
        _install_controller(config, benchmark)


def _install_controller(config: pytest.Config, benchmark: Benchmark) -> None:
    setup, settings, screen = benchmark.setup, benchmark.settings, Screen()
    grader = Grader(workers_beside(settings.workers, setup.variant.nurb_requirement))
    limits = settings.retries, settings.retry_wait_s, settings.max_cost
    coordinator = Coordinator(setup.harness, grader, screen.say, *limits)
    config.add_cleanup(grader.close)
    config.stash[RUN_TRIAL] = Runner(setup, coordinator).run
    # Sessions are long and uneven, so no worker should hoard them.
    if config.getoption("maxschedchunk", 0) is None:
        config.option.maxschedchunk = 1
    summary = Summary(benchmark, coordinator)
    config.pluginmanager.register(summary, "nurb-summary")
    config.pluginmanager.register(Controller(benchmark, coordinator), "nurb-controller")
    config.pluginmanager.register(Progress(screen, coordinator, summary), "nurb-progress")
    if settings.distributed and config.getoption("dist") == "no":
        config.option.dist = "load"  # or xdist would ignore --tx
    if settings.any_remote:
        from pytest_nurb.remote.nodes import RemoteNodes

        nodes = RemoteNodes(config, setup, settings.tasks, coordinator, benchmark.notices)
        config.pluginmanager.register(nodes, "nurb-remote-nodes")


def _install_remote_worker(config: pytest.Config, variant: Variant, channel: Any) -> None:
    from pytest_nurb.remote.connection import Connection, Lost
    from pytest_nurb.remote.orders import take_orders
    from pytest_nurb.remote.worker import RemoteWorker, outbox

    connection = Connection(channel)
    try:
        settings = Settings(config)
        settings.tasks, settings.node_ids = take_orders(connection, config, variant)
        # The ids are a shard's already. A --shard in this PYTEST_ADDOPTS would divide them again.
        settings.shard = None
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


def _benchmark(
    config: pytest.Config, settings: Settings, variant: Variant, folder: RunFolder | None = None
) -> Benchmark:
    harness = settings.harness
    agent = harness.name, harness.model_label, harness.effort_label
    label = run_label(*agent, variant.skill, variant.nurb_requirement, variant.allowed_hosts)
    folder = folder or RunFolder(settings.out / label)
    notices: list[str] = []
    sandbox = None
    if not settings.all_remote:
        key = key_folders((task.folder for task in settings.tasks), folder.path)
        opened = settings.exposed, variant.allowed_hosts
        sandbox = choose_sandbox(settings.isolation, harness, key, *opened)
    setup = RunSetup(harness, folder, settings.timeout_s, sandbox, variant)
    config.stash[BENCHMARK] = benchmark = Benchmark(config, settings, setup, notices)
    config.pluginmanager.register(benchmark, "nurb-benchmark")
    config.args = []
    markers = {name for task in settings.tasks for name in (task.kind, task.suite)}
    for name in sorted(markers | {"spec", "function", "judgment", "core"}):
        config.addinivalue_line("markers", f"{name}: nurb tasks of this class or suite")
    return benchmark
