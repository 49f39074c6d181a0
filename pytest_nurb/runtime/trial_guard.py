"""Installed in the runtime, to stop `nurb dev` in a trial and give `nurb render` a browser.

`nurb dev` never returns. Where agents share a network, it would also let one edit another's part.
"""

import os
import sys

REFUSAL = "nurb dev is not available here: nobody is watching. Use nurb build and nurb check."
BROWSER_VARIABLE, PORTS_VARIABLE = "NURB_TRIAL_BROWSER", "NURB_TRIAL_PORTS"


class _Guard:
    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name != "nurb.server":
            return
        if "nurb.render" in sys.modules:  # which serves the viewer only while it takes a picture
            _prepare_render()
        elif "PYTEST_NURB_SESSION" in os.environ or "nurb-trial-" in os.getcwd():  # noqa: PTH109
            sys.exit(REFUSAL)


def _prepare_render() -> None:
    """Neither nurb nor Playwright has a setting for these."""
    from functools import partialmethod

    if (browser := os.environ.get(BROWSER_VARIABLE)) and "playwright.sync_api" in sys.modules:
        kind = sys.modules["playwright.sync_api"].BrowserType
        kind.launch = partialmethod(kind.launch, executable_path=browser)
    if PORTS_VARIABLE in os.environ:
        vars(sys.modules["nurb.render"])["free_port"] = _allowed_port


def _allowed_port() -> int:
    import contextlib
    import random
    import socket

    ports = [int(port) for port in os.environ[PORTS_VARIABLE].split()]
    for port in random.sample(ports, len(ports)):
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    sys.exit(f"Only {len(ports)} renders can run at once here.")


def install() -> None:
    sys.meta_path.insert(0, _Guard)
