"""Keeping home folders and credentials out of what is published."""

import os
import re
from pathlib import Path

_HOMES = r"(?<![\w.~])/(?:(?:home|Users)/[\w.@-]+|root\b)|\b[A-Za-z]:[\\/]+Users[\\/]+[\w.@-]+"
_SECRETS = re.compile(
    r"\b(?:sk-|xai-|hf_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|ya29\.)[\w-]{16}"
    r"|\bA[KS]IA[A-Z0-9]{16}\b|\beyJ[\w-]{8,200}\.eyJ|PRIVATE KEY-----|\bBearer [\w.-]{16}"
    r"|://[^\s/:@]{1,200}:[^\s/@]{1,200}@"
    r"""|(?i:api_?key|token|secret|password)["']? ?[:=] ?(?:["'][^\s"']{8}|[\w-]{20})"""
)


class Privacy:
    def __init__(self) -> None:
        home = Path.home()
        own = [rf"{re.escape(str(home))}(?![\w-])"] if len(home.parts) > 2 else []
        self._homes = re.compile("|".join([*own, _HOMES]))
        self._values = [
            value
            for name, value in os.environ.items()
            if re.search(r"(KEY|TOKEN|SECRET|PASSWORD)$", name.upper()) and len(value) >= 8
        ]

    def without_homes(self, text: str) -> str:
        return self._homes.sub("~", text)

    def holds_secret(self, text: str) -> bool:
        return bool(_SECRETS.search(text)) or any(value in text for value in self._values)
