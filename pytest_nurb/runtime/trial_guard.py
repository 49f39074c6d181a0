"""Installed in the runtime, where it keeps `nurb dev` from serving during a trial.

Agents share the host's network, so one could read or edit another's part through its server.
"""

import os
import sys

REFUSAL = "nurb dev is not available here: nobody is watching. Use nurb build and nurb check."


class _Guard:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name != "nurb.server":
            return
        if "PYTEST_NURB_SESSION" in os.environ or "nurb-trial-" in os.getcwd():  # noqa: PTH109
            sys.exit(REFUSAL)


def install() -> None:
    sys.meta_path.insert(0, _Guard)
