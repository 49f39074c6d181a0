"""Confining an agent's files and network, with whatever this system has for that."""

import contextlib
import socket
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pytest_nurb.harness.core.workplace import Launch, Place
from pytest_nurb.runtime import seatbelt
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.runtime.trial_guard import PORTS_VARIABLE
from pytest_nurb.trial.network.gateway import PROXY_VARIABLES, Gateway, Way
from pytest_nurb.trial.sandbox import bubblewrap, macos
from pytest_nurb.trial.sandbox.key_copies import key_copies
from pytest_nurb.trial.sandbox.view import View

_RENDERS_AT_ONCE = 4


@dataclass(frozen=True)
class Sandbox:
    view: View
    light: bool = False
    """Whether it hides only the tasks and the results."""

    @property
    def name(self) -> str:
        return "light" if self.light else "seatbelt" if seatbelt.available() else "bwrap"

    @contextlib.contextmanager
    def enter(
        self, launch: Launch, place: Place, runtime: Runtime, gateway: Gateway | None
    ) -> Iterator[Launch]:
        """The launch that runs inside. With no gateway, it keeps the machine's network."""
        launch = replace(launch, programs=[runtime.python, *launch.programs])
        with contextlib.ExitStack() as session:
            way = None
            if gateway:
                way = session.enter_context(
                    gateway.on_this_network(place.root)
                    if seatbelt.available()
                    else gateway.into_namespace(place.root, runtime.python)
                )
                launch = launch.with_variables(way.variables)
                launch = replace(launch, withheld=[*launch.withheld, *PROXY_VARIABLES])
            if seatbelt.available():
                yield self._on_macos(launch, place, gateway, way)
            else:
                yield self._on_linux(launch, place, way)

    def _on_linux(self, launch: Launch, place: Place, way: Way | None) -> Launch:
        if self.light:
            wrapper = bubblewrap.light(key_copies(self.view.key), place, own_network=bool(way))
        else:
            wrapper = bubblewrap.whole(self.view, launch, place, own_network=bool(way))
        return replace(launch, wrapper=[*wrapper, *(way.launcher if way else ())])

    def _on_macos(
        self, launch: Launch, place: Place, gateway: Gateway | None, way: Way | None
    ) -> Launch:
        ports = None
        if gateway and way:
            # It shares the user's loopback, so `nurb render` must keep to ports that were free.
            spare = _free_ports(_RENDERS_AT_ONCE)
            launch = launch.with_variables({PORTS_VARIABLE: " ".join(map(str, spare))})
            direct = [] if gateway.rehearsal else [each.port for each in gateway.local]
            ports = [way.port, *spare, *direct]
        if self.light:
            return replace(launch, wrapper=macos.light(key_copies(self.view.key), place, ports))
        launch = launch.with_variables(macos.variables(place))
        return replace(launch, wrapper=macos.whole(self.view, launch, place, ports))


def why_no_sandbox() -> str | None:
    """What stops one from working here, and how to mend it."""
    if seatbelt.available():
        return macos.why_not()
    return bubblewrap.why_not() if sys.platform == "linux" else "it needs Linux or macOS."


def _free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as held:
        opened = [held.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in opened]
