"""The ways in which a user of claude may be logged in, and where each of them leads."""

import contextlib
import hashlib
import json
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_nurb.files import read_text
from pytest_nurb.harness.core.clouds import (
    AZURE_LOGIN,
    GOOGLE_LOGIN,
    GOOGLE_VARIABLES,
    bedrock_endpoints,
    vertex_endpoint,
)
from pytest_nurb.harness.core.host import Host, matching
from pytest_nurb.harness.core.keychain import read_item
from pytest_nurb.harness.core.payment import Payment
from pytest_nurb.harness.core.trace import member

SUBSCRIPTION_ENTRY = "claudeAiOauth"
"""Its login also holds the tokens of the user's MCP servers."""
STORED_KEY = Payment("key", "the API key that `claude auth login` stored")
IN_KEYCHAIN = Payment("subscription", "the Claude subscription in your keychain")

_KEYS = ("ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY")
_TOKEN = "CLAUDE_CODE_OAUTH_TOKEN"
_MODELS = ("ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_*", "ANTHROPIC_SMALL_FAST_*")
_AZURE = ("AZURE_CLIENT_*", "AZURE_TENANT_ID", "AZURE_AUTHORITY_HOST", "AZURE_FEDERATED_*")


@dataclass(frozen=True)
class Cloud:
    name: str
    account: str
    folder: str
    variables: Sequence[str]

    @property
    def switch(self) -> str:
        return f"CLAUDE_CODE_USE_{self.name}"

    def payment(self, host: Host) -> Payment:
        variables = [self.switch, f"ANTHROPIC_{self.name}_*", *self.variables, *_MODELS]
        # A gateway in front of the cloud takes a key of its own.
        variables += _KEYS if host.environ.get(f"CLAUDE_CODE_SKIP_{self.name}_AUTH") else ()
        return Payment("key", f"your {self.account} account, as {self.switch} says", variables)

    def endpoints(self, host: Host) -> Sequence[str]:
        url = host.environ.get(f"ANTHROPIC_{self.name}_BASE_URL")
        if self.name == "BEDROCK":
            return bedrock_endpoints(host, url)
        if self.name == "VERTEX":
            by_model = filter(None, matching(host.environ, ["VERTEX_REGION_*"]).values())
            regions = [host.environ.get("CLOUD_ML_REGION") or "us-east5", *by_model]
            return [*([url] if url else map(vertex_endpoint, regions)), *GOOGLE_LOGIN]
        resource = host.environ.get("ANTHROPIC_FOUNDRY_RESOURCE")
        url = url or (resource and f"{resource}.services.ai.azure.com")
        return [url, *AZURE_LOGIN] if url else []


_CLOUDS = (
    Cloud("BEDROCK", "AWS", ".aws", ["AWS_*"]),
    Cloud(
        "VERTEX",
        "Google Cloud",
        ".config/gcloud",
        [*GOOGLE_VARIABLES, "CLOUD_ML_REGION", "VERTEX_REGION_*"],
    ),
    Cloud("FOUNDRY", "Azure", ".azure", _AZURE),
)


@dataclass(frozen=True)
class Logins:
    host: Host

    @property
    def file(self) -> Path:
        return self.host.folder("CLAUDE_CONFIG_DIR", ".claude") / ".credentials.json"

    @property
    def cloud(self) -> Cloud | None:
        on = ("1", "true", "yes", "on")
        chosen = (c for c in _CLOUDS if self.host.environ.get(c.switch, "").strip().lower() in on)
        return next(chosen, None)

    @property
    def state(self) -> Any:
        return _read(self.host.folder("CLAUDE_CONFIG_DIR", "") / ".claude.json")

    def service(self, kind: str = "-credentials") -> str:
        """The name of an item in the keychain. Each config folder has its own."""
        folder = unicodedata.normalize("NFC", self.host.environ.get("CLAUDE_CONFIG_DIR", ""))
        suffix = f"-{hashlib.sha256(folder.encode()).hexdigest()[:8]}" if folder else ""
        return f"Claude Code{kind}{suffix}"

    def stored_key(self) -> str | None:
        with contextlib.suppress(OSError):
            if self.host.is_mac and (item := read_item(self.service(""))):
                return item.decode(errors="replace")
        return key if isinstance(key := member(self.state, "primaryApiKey"), str) else None

    def keys(self) -> list[Payment]:
        if named := [name for name in _KEYS if self.host.environ.get(name, "").strip()]:
            return [Payment("key", f"the API key in {' and '.join(named)}", named)]
        return [STORED_KEY] if self.stored_key() else []

    def subscriptions(self) -> list[Payment]:
        if self.host.environ.get(_TOKEN, "").strip():
            return [Payment("subscription", f"the Claude subscription in {_TOKEN}", [_TOKEN])]
        found = []
        if member(_read(self.file), SUBSCRIPTION_ENTRY):
            described = "the Claude subscription that you are logged in to"
            found.append(Payment("subscription", described, files=[self.file]))
        try:
            item = read_item(self.service()) if self.host.is_mac else None
        except OSError as error:
            # With no account on record, a locked keychain holds no subscription.
            if member(self.state, "oauthAccount"):
                problem = f"Run `security unlock-keychain`: {error}"
                found.append(Payment("subscription", IN_KEYCHAIN.description, problem=problem))
            return found
        return [IN_KEYCHAIN] if item and f'"{SUBSCRIPTION_ENTRY}"'.encode() in item else found


def _read(file: Path) -> Any:
    with contextlib.suppress(OSError, ValueError):
        return json.loads(read_text(file))
    return None
