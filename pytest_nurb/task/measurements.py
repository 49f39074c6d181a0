"""A project's `measurements.toml`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import tomlkit

FILENAME = "measurements.toml"


@dataclass(frozen=True)
class Measurements:
    text: str = ""

    def entries(self) -> dict[str, Any]:
        """Parsed just as nurb parses it. Raises `tomllib.TOMLDecodeError`."""
        return tomllib.loads(self.text)

    def with_values(self, values: Mapping[str, float], how: str) -> "Measurements":
        """These values on file, with all else kept. `how` is for entries that are new."""
        try:
            entries = self.entries()
        except tomllib.TOMLDecodeError:
            entries = {}
        for name, value in values.items():
            if not isinstance(entries.get(name), dict):
                entries[name] = {"value": value, "unit": "mm", "how": how}
            entries[name]["value"] = value
        return Measurements(tomlkit.dumps(entries))
