"""A server that runs nurb's rules both with build123d's shapes and with ours."""

import contextlib
import json
from dataclasses import replace

from pytest_nurb.grading.building import nurb_launch
from pytest_nurb.grading.measuring import result_of
from pytest_nurb.runtime.protocol import MB, Limits, Request
from pytest_nurb.runtime.server import Server
from tests.support import ROOT

_LIMITS = Limits(cpu_s=3600, result_bytes=256 * MB)


@contextlib.contextmanager
def both_ways():
    """Gives a function that runs one of the jobs in `rules_jobs`."""
    usual = nurb_launch()
    environment = {**usual.environment, "PYTHONPATH": str(ROOT)}
    launch = replace(usual, module="tests.support.rules_jobs", environment=environment)
    with contextlib.closing(Server("rules", lambda: launch)) as server:
        yield lambda job, **given: json.loads(
            result_of(server.run(Request(job, _LIMITS, given, keep=True)), job)
        )
