"""The dataset's use of the sanitizer: homes become `~`, and a doubtful part is left out."""

import re
from dataclasses import replace
from pathlib import Path

from pytest_nurb.submissions.redact.credentials import find_secrets, own_secrets
from pytest_nurb.submissions.redact.private_paths import HOME, find_paths
from pytest_nurb.submissions.redact.sanitizer import outside_code, replaced

# Too loose to redact by, but leaving one part out costs little.
_DOUBTFUL = re.compile(
    r"\b(?:sk-|xai-|hf_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza|ya29\.|Bearer )[\w.-]{16}"
    r"|\beyJ[\w-]{8,200}\.eyJ|PRIVATE KEY-----|://[^\s/:@]{1,200}:[^\s/@]{1,200}@"
    r"""|(?i:api_?key|token|secret|password)["']? ?[:=] ?(?:["'][^\s"']{8}|[\w-]{20})"""
)


class Privacy:
    def __init__(self) -> None:
        home = Path.home()
        self._homes = {str(home): HOME} if len(home.parts) > 2 else {}
        self._own = own_secrets()

    def without_homes(self, text: str, name: str = "") -> str:
        data = text.encode(errors="surrogatepass")
        found = find_paths(data, self._homes)
        leaks = outside_code(found, data) if name.endswith(".py") else found
        homes = (replace(leak, replacement=b"~") for leak in leaks if leak.replacement == HOME)
        return replaced(data, homes).decode(errors="surrogatepass")

    def holds_secret(self, text: str) -> bool:
        found = find_secrets(text.encode(errors="surrogatepass"), self._own)
        return bool(_DOUBTFUL.search(text)) or any(found)
