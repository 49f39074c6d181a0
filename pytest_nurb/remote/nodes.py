"""Looking after xdist's remote workers: admitting them, and going on when one is lost."""

import contextlib
import threading
import time
from collections.abc import Generator, Sequence
from concurrent.futures import Future
from dataclasses import replace
from importlib.metadata import version
from typing import Any, cast

import execnet
import pytest

from pytest_nurb.errors import BadInput, MeasurementFailed
from pytest_nurb.remote import CONNECTION
from pytest_nurb.remote.client import WorkerClient
from pytest_nurb.remote.code_revision import code_revision
from pytest_nurb.remote.connection import Connection, Lost, Silent
from pytest_nurb.remote.orders import arguments, send_orders
from pytest_nurb.remote.specs import is_remote, name_of, read_specs
from pytest_nurb.task import Task
from pytest_nurb.trial.agents import AgentRun, Job
from pytest_nurb.trial.coordinator import SharedState

_ASK_REVISION = """
import sys
try:
    from pytest_nurb.remote.code_revision import code_revision
    channel.send(f"pytest-nurb {code_revision()}")
except ImportError as error:
    channel.send(f"no such pytest-nurb in {sys.executable} ({error})")
"""
_UNREACHABLE = (OSError, EOFError, ValueError, execnet.HostNotFound, execnet.RemoteError)
_REDIAL_S = (0, 1, 3)
# xdist has no public way to add a worker to a run, or to go on without one.
_INTERNALS = ("_clone_node", "sched", "shuttingdown")


class RemoteNodes:
    def __init__(
        self,
        config: pytest.Config,
        runs: Sequence[AgentRun],
        tasks: Sequence[Task[Any]],
        shared: SharedState,
        notices: list[str],
    ) -> None:
        self.config, self.runs, self.tasks = config, runs, tasks
        self.shared, self.notices = shared, notices
        self.jobs: list[Job] = []
        self.invocation = self.config.invocation_params
        self.node_ids: list[str] = []
        self.clients: dict[Any, WorkerClient] = {}
        self.connected = 0
        self.live: set[Any] = set()
        self.spare: list[Any] = []
        """Nodes that are down, and whose machines may well take another."""
        self.silent: set[Any] = set()

    @pytest.hookimpl(wrapper=True)
    def pytest_sessionstart(self) -> Generator[None]:
        self.xdist = cast(Any, self.config.pluginmanager.get_plugin("dsession"))
        if lacking := [name for name in _INTERNALS if not hasattr(self.xdist, name)]:
            raise pytest.UsageError(
                f"remote workers cannot run with pytest-xdist {version('pytest-xdist')}, which has "
                f"no {lacking[0]}. Install pytest-xdist 3.9, or use --shard"
            )
        # No hook covers this, and xdist ends the whole run if a dead worker's machine is gone too.
        self.clone = self.xdist._clone_node
        self.xdist._clone_node = lambda node: node in self.clients or self.clone(node)
        try:
            return (yield)
        except _UNREACHABLE as error:
            specs = read_specs(self.config)
            name = name_of(specs[min(self.connected, len(specs) - 1)])
            raise pytest.UsageError(f"cannot reach worker {name}: {error}") from None

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_newgateway(self, gateway: execnet.Gateway) -> None:
        self.config.invocation_params = self.invocation
        if not is_remote(gateway.spec):
            return
        channel = gateway.remote_exec(_ASK_REVISION)
        theirs, ours = channel.receive(), f"pytest-nurb {code_revision()}"
        channel.waitclose()
        if theirs != ours:
            gateway.exit()
            raise pytest.UsageError(
                f"worker {name_of(gateway.spec)} has {theirs}, and this machine has {ours}. "
                "Install the same one there, and start any socket server again"
            )
        # xdist reads these next, for this worker alone.
        args = arguments(self.config, self.runs[0].setup.timeout_s)
        self.config.invocation_params = replace(self.invocation, args=args)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        self.config.invocation_params = self.invocation
        self.connected += 1
        self.live.add(node)
        if is_remote(spec := node.gateway.spec):
            node.workerinput[CONNECTION] = channel = node.gateway.newchannel()
            self.clients[node] = WorkerClient(
                name_of(spec), Connection(channel), self.runs, self.shared
            )

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.node_ids = [item.nodeid for item in session.items]
        self.jobs = list(map(Job.of, session.items))
        admissions = [self._start(node) for node in self.clients] if self.node_ids else []
        for admission in admissions:
            self.notices.extend(admission.result())

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self) -> bool | None:
        return None if self.node_ids else True

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self) -> None:
        for client in self.clients.values():
            client.connection.close()

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        """Before its trial is handed on, so that a finished session comes back first."""
        client, sched = self.clients.get(node), self.xdist.sched
        if node not in self.live:
            return
        self.live.remove(node)
        if (error and not client) or self.xdist.shouldstop:
            return
        if client:
            client.connection.close()
            with contextlib.suppress(OSError):
                node.gateway.exit()  # a socket server takes no other connection before
        if not error or (client and client.worked and node not in self.silent):
            self.spare.append(node)
        # xdist sends workers home once it has dealt every trial, and then one may be handed back.
        if error or (getattr(sched, "pending", None) and not self.xdist.shuttingdown):
            while self.spare and not self._reconnect(self.spare.pop()):
                pass
            if not self.live or not sched.collection_is_completed:
                self.xdist.shouldstop = "too few workers are left"
                self.shared.stop("workers were lost. Run the same command again with them")

    def _reconnect(self, node: Any) -> bool:
        name = name_of(node.gateway.spec)
        for wait in _REDIAL_S:
            time.sleep(wait)
            try:
                if (new := self.clone(node)) in self.clients:
                    self._start(new).result()
            except _UNREACHABLE as error:
                reason = f"worker {name} is out of reach: {error}"
            except pytest.UsageError as refusal:
                reason = str(refusal)
                break
            else:
                return True
        self.shared.notify(reason)
        self.notices.append(f"Went on without one worker: {reason}")
        return False

    def _start(self, node: Any) -> Future[list[str]]:
        """Attend to a worker in the background. Gives its notices, once it is admitted."""
        client, variants = self.clients[node], [run.setup.variant for run in self.runs]
        admission: Future[list[str]] = Future()

        def attend() -> None:
            try:
                with contextlib.suppress(Lost):  # it may have refused already, and said why
                    send_orders(client.connection, self.tasks, variants, self.node_ids)
                admission.set_result(client.admit(self.jobs))
                client.serve()
            except Exception as error:
                if isinstance(error, Silent):
                    self.silent.add(node)
                    Connection(node.channel).close()  # xdist then counts it as crashed
                client.connection.close()
                if not admission.done():
                    admission.set_exception(_refusal(client, error))
                elif not isinstance(error, Lost):
                    raise

        def watch() -> None:
            """A pytest that ends before it loads this plugin leaves the connection open."""
            with contextlib.suppress(*_UNREACHABLE):
                node.channel.waitclose()
            client.connection.close()

        for job in (attend, watch):
            threading.Thread(target=job, daemon=True).start()
        return admission


def _refusal(client: WorkerClient, error: Exception) -> Exception:
    if isinstance(error, Lost):
        return pytest.UsageError(
            f"worker {client.name} stopped before it was ready. "
            "To see why, run `pytest --harness reference --plan` there"
        )
    if isinstance(error, BadInput | MeasurementFailed | OSError):
        return pytest.UsageError(f"worker {client.name}: {error}")
    return error
