"""What surrounds every program that a run starts for its agent: sandbox, gateway and browser."""

import uuid
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

from pytest_nurb.files import remove
from pytest_nurb.harness.core.workplace import Launch, Place, Workplace
from pytest_nurb.runtime.environment import Runtime
from pytest_nurb.trial.browsers import with_browser
from pytest_nurb.trial.live_project import new_place
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.sandbox import Sandbox

_CHECK_S = 600


@dataclass(frozen=True)
class Surroundings:
    sandbox: Sandbox | None
    gateway: Gateway | None = None
    """None where it keeps the machine's network."""
    browser: Path | None = None

    def workplace(
        self, place: Place, record: Path, session_id: str, runtime: Runtime, timeout_s: float
    ) -> Workplace:
        def enter(launch: Launch) -> AbstractContextManager[Launch]:
            launch = with_browser(launch, self.browser)
            if self.sandbox:
                return self.sandbox.enter(launch, place, runtime, self.gateway)
            return nullcontext(launch)

        confine = bool(self.sandbox and not self.sandbox.light)
        return Workplace(place, record, session_id, runtime, timeout_s, confine, enter)

    @contextmanager
    def throwaway(self, runtime: Runtime) -> Iterator[Workplace]:
        """For a check, of which nothing is kept."""
        session_id = uuid.uuid4().hex
        place = new_place(session_id)
        try:
            place.furnish("")
            (record := place.root / "record").mkdir()
            yield self.workplace(place, record, session_id, runtime, _CHECK_S)
        finally:
            remove(place.root)
