"""A shell script under the real supervisor, with no run around it."""

import os
import signal
import uuid
from dataclasses import replace

from pytest_nurb.harness.core.supervisor import SESSION_VARIABLE, Command
from pytest_nurb.harness.core.workplace import Place


def shell_session(folder, script, variables=None, **changes):
    (place := Place(folder)).furnish("Make a part.")
    (folder / "record").mkdir()
    ours = {"PATH": os.environ["PATH"], "HOME": str(place.home), SESSION_VARIABLE: uuid.uuid4().hex}
    command = Command(
        argv=["/bin/sh", "-c", script],
        arguments=["-c", script],
        environment=ours | (variables or {}),
        cwd=str(place.project),
        stdin=str(place.prompt),
        record=str(folder / "record"),
        timeout_s=120,
        stop_signal=signal.SIGTERM,
        logins={},
        login_keys=[],
        secrets=[],
    )
    return replace(command, **changes)
