"""A session's time, which stands still while its agent is not allowed to run."""

import time

_LONGEST_TICK_S = 0.5
_NOTABLE_PAUSE_S = 10


class SessionClock:
    """It is read many times a second, so a longer gap was a pause of the whole machine or run."""

    def __init__(self) -> None:
        self.elapsed = 0.0
        self.stopped_for = 0.0
        """How long the agent alone has been stopped, all told."""
        self.resumed_at: float | None = None
        """When it last woke from a pause that may have cost it its connections."""
        self._ticked, self._wall, self._pause = time.monotonic(), time.time(), 0.0

    def tick(self, *, agent_stopped: bool = False) -> None:
        now, wall = time.monotonic(), time.time()
        step = min(now - self._ticked, _LONGEST_TICK_S)
        # The monotonic clock does not see a laptop's sleep.
        gap = max(now - self._ticked, wall - self._wall)
        self._ticked, self._wall = now, wall
        if agent_stopped:
            self.stopped_for += step
        else:
            self.elapsed += step
        self._pause = self._pause + gap if agent_stopped else gap
        if self._pause > _NOTABLE_PAUSE_S:
            self.resumed_at = self.elapsed
