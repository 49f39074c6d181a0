"""Proof that an agent gets as far as calling its model. The gateway passes nothing on."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.harness.core.base import Harness
from pytest_nurb.harness.core.supervisor import OVER
from pytest_nurb.harness.core.trace import Recording
from pytest_nurb.harness.core.workplace import Workplace
from pytest_nurb.runtime import seatbelt
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.trial.network.orders import read_visits, refusals
from pytest_nurb.trial.sandbox.view import EXPOSE_HINT
from pytest_nurb.trial.surroundings import Surroundings

_PATIENCE_S = 180
_POLL_S = 0.05


def rehearse(harness: Harness, surroundings: Surroundings, runtime: Runtime) -> None:
    """Raises `BadInput` if it does not. Any endpoint will do, as it may renew its login first."""
    if harness.role != "model" or not ((gateway := surroundings.gateway) and gateway.model):
        return
    if gateway.model.is_loopback and seatbelt.available():
        return  # there it needs no gateway, so nothing could hold its request back
    held_back = replace(surroundings, gateway=replace(gateway, rehearsal=True))
    with held_back.throwaway(runtime) as workplace:
        _start(harness, workplace)


def _start(harness: Harness, workplace: Workplace) -> None:
    place = workplace.place
    place.furnish("Say hello.")
    launch = harness.launch(workplace)

    def called() -> bool:
        return any(visit.outcome == "reached" for visit in read_visits(place.root))

    with ThreadPoolExecutor(1) as pool:
        session = pool.submit(replace(workplace, timeout_s=_PATIENCE_S).run, launch)
        try:
            while not (session.done() or called()):
                time.sleep(_POLL_S)
        finally:
            (workplace.record / OVER).touch()
    recording = Recording(workplace.record, place.home, session.result())
    if not called():
        ending = harness.trace(recording).ending
        said = getattr(ending, "message", None) or f"it {recording.describe()}"
        raise BadInput(
            f"{harness.name} never called its model from the sandbox: {printable(said)[:1000]}\n"
            f"{refusals(place.root) or EXPOSE_HINT}"
        )
