"""Run when the package is built, so that `pip install` says why it cannot work on this machine."""

import platform
import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class InstallCheck(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # `requires-python` cannot depend on the machine.
        intel_mac = (platform.system(), platform.machine()) == ("Darwin", "x86_64")
        if intel_mac and sys.version_info >= (3, 14):
            sys.exit(
                "On an Intel Mac, pytest-nurb needs Python 3.11 to 3.13, because cadquery's nlopt "
                "has no later build. Make the environment with `uv venv --seed --python 3.13`."
            )
