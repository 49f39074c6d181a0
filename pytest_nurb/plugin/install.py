"""Putting a run together, in the controller or in one of xdist's workers."""

import contextlib
from collections.abc import Callable
from typing import Any

import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.grading.grader import Grader, workers_beside
from pytest_nurb.plugin.benchmark import BENCHMARK, RUN_TRIAL, Benchmark
from pytest_nurb.plugin.controller import COORDINATOR, Controller
from pytest_nurb.plugin.plan import Plan
from pytest_nurb.plugin.progress import Progress, Screen
from pytest_nurb.plugin.redaction import Redaction
from pytest_nurb.plugin.settings import Settings, as_usage_error
from pytest_nurb.plugin.summary import Summary
from pytest_nurb.remote import CONNECTION
from pytest_nurb.runs.store import RunFolder
from pytest_nurb.trial.agents import Agent, AgentRun, Job, trials_of
from pytest_nurb.trial.answer_key import key_folders
from pytest_nurb.trial.coordinator import Coordinator, SharedState
from pytest_nurb.trial.coordinator_socket import CoordinatorClient, connect
from pytest_nurb.trial.isolation import choose_sandbox
from pytest_nurb.trial.run_setup import RunSetup
from pytest_nurb.trial.runner import Result, Runner


@as_usage_error()
def install(config: pytest.Config) -> None:
    config.pluginmanager.register(Redaction(), "nurb-redaction")
    given = getattr(config, "workerinput", None)
    if given is None:
        _install_first(config)
    elif CONNECTION in given:
        _install_remote_worker(config, given[CONNECTION])
    else:
        _benchmark(config, Settings(config))
        calls = connect(given[COORDINATOR])
        _run_with(config, lambda label: CoordinatorClient(calls, label))


def _install_first(config: pytest.Config) -> None:
    """In the process that the user started."""
    benchmark = _benchmark(config, settings := Settings(config))
    if config.option.nurb_plan:
        config.option.dist, config.option.tx = "no", []
        config.pluginmanager.register(Plan(config, benchmark.runs, settings), "nurb-plan")
    elif not config.getoption("collectonly"):
        _install_controller(config, benchmark)


def _run_with(
    config: pytest.Config, coordinator: Callable[[str], Coordinator | CoordinatorClient]
) -> None:
    def run(job: Job) -> Result:
        return Runner(job.run.setup, coordinator(job.run.label)).run(job.trial)

    config.stash[RUN_TRIAL] = run


def _install_controller(config: pytest.Config, benchmark: Benchmark) -> None:
    runs, settings, screen = benchmark.runs, benchmark.settings, Screen()
    other_nurb = next(filter(None, (run.setup.variant.nurb_requirement for run in runs)), None)
    grader = Grader(workers_beside(settings.workers, other_nurb))
    limits = settings.retries, settings.retry_wait_s, settings.max_cost
    shared = SharedState(grader, screen.say, *limits)
    for run in runs:
        shared.add(run.label, run.setup.harness)
    config.add_cleanup(grader.close)
    _run_with(config, shared.coordinators.__getitem__)
    # Sessions are long and uneven, so no worker should hoard them.
    if config.getoption("maxschedchunk", 0) is None:
        config.option.maxschedchunk = 1
    summary = Summary(benchmark, shared)
    config.pluginmanager.register(summary, "nurb-summary")
    config.pluginmanager.register(Controller(benchmark, shared), "nurb-controller")
    config.pluginmanager.register(Progress(screen, shared, summary), "nurb-progress")
    if settings.distributed and config.getoption("dist") == "no":
        config.option.dist = "load"  # or xdist would ignore --tx
    if settings.any_remote:
        from pytest_nurb.remote.nodes import RemoteNodes

        nodes = RemoteNodes(config, runs, settings.tasks, shared, benchmark.notices)
        config.pluginmanager.register(nodes, "nurb-remote-nodes")


def _install_remote_worker(config: pytest.Config, channel: Any) -> None:
    from pytest_nurb.remote.connection import Connection, Lost
    from pytest_nurb.remote.orders import take_orders
    from pytest_nurb.remote.worker import RemoteWorker, outbox

    connection = Connection(channel)
    try:
        settings = Settings(config)
        variants = [agent.variant for agent in settings.agents]
        settings.tasks, settings.node_ids = take_orders(connection, config, variants)
        # The ids are a shard's already. A --shard in this PYTEST_ADDOPTS would divide them again.
        settings.shard = None
        benchmark = _benchmark(config, settings, outbox())
        workers = {
            run: RemoteWorker(connection, run, trials_of(run, benchmark.jobs))
            for run in benchmark.runs
        }
        for worker in workers.values():
            worker.report(benchmark.notices)
    except Lost:
        raise KeyboardInterrupt from None
    except (BadInput, MeasurementFailed, OSError) as error:
        with contextlib.suppress(Lost):
            connection.send("failed", str(error))
        raise BadInput("the controller was told why this worker cannot start") from None
    config.stash[RUN_TRIAL] = lambda job: workers[job.run].run(job.trial)


def _agent_run(settings: Settings, agent: Agent, folder: RunFolder | None) -> AgentRun:
    harness, variant = agent.harness, agent.variant
    folder = folder or RunFolder(settings.out / agent.label)
    sandbox = None
    if not settings.all_remote:
        beside = [settings.out / each.label for each in settings.agents]  # some are yet to be made
        key = key_folders([*(task.folder for task in settings.tasks), *beside], folder.path)
        opened = settings.exposed, variant.allowed_hosts
        sandbox = choose_sandbox(settings.isolation[agent.label], harness, key, *opened)
    setup = RunSetup(harness, folder, settings.timeout_s, sandbox, variant)
    return AgentRun(setup, agent.label, alone=len(settings.agents) == 1)


def _benchmark(
    config: pytest.Config, settings: Settings, folder: RunFolder | None = None
) -> Benchmark:
    runs = [_agent_run(settings, agent, folder) for agent in settings.agents]
    config.stash[BENCHMARK] = benchmark = Benchmark(config, settings, runs)
    config.pluginmanager.register(benchmark, "nurb-benchmark")
    config.args = []
    markers = {name for task in settings.tasks for name in (task.kind, task.suite)}
    for name in sorted(markers | {"spec", "function", "judgment", "core"}):
        config.addinivalue_line("markers", f"{name}: nurb tasks of this class or suite")
    return benchmark
