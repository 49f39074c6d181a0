"""One of opencode's providers, as the user has set it up."""

import contextlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pytest_nurb.files import read_text
from pytest_nurb.harness.core.agent_cli import parse_settings, read_settings
from pytest_nurb.harness.core.clouds import (
    AZURE_LOGIN,
    GOOGLE_LOGIN,
    GOOGLE_VARIABLES,
    bedrock_endpoints,
    vertex_endpoint,
)
from pytest_nurb.harness.core.host import Host
from pytest_nurb.harness.core.payment import Payment, keys_in
from pytest_nurb.harness.core.trace import member, strings

# opencode's catalogue gives these no address, and leaves it to the library that each one uses.
_LIBRARY_HOSTS = {
    "@ai-sdk/anthropic": "api.anthropic.com",
    "@ai-sdk/cerebras": "api.cerebras.ai",
    "@ai-sdk/cohere": "api.cohere.com",
    "@ai-sdk/deepinfra": "api.deepinfra.com",
    "@ai-sdk/gateway": "ai-gateway.vercel.sh",
    "@ai-sdk/google": "generativelanguage.googleapis.com",
    "@ai-sdk/groq": "api.groq.com",
    "@ai-sdk/mistral": "api.mistral.ai",
    "@ai-sdk/openai": "api.openai.com",
    "@ai-sdk/perplexity": "api.perplexity.ai",
    "@ai-sdk/togetherai": "api.together.xyz",
    "@ai-sdk/xai": "api.x.ai",
    "@openrouter/ai-sdk-provider": "openrouter.ai",
    "ai-gateway-provider": "gateway.ai.cloudflare.com",
    "venice-ai-sdk-provider": "api.venice.ai",
}
_LIBRARY_VARIABLES = {
    "@ai-sdk/anthropic": "ANTHROPIC_BASE_URL",
    "@ai-sdk/openai": "OPENAI_BASE_URL",
}
_CLOUD_VARIABLES = {
    "amazon-bedrock": ["AWS_*"],
    "google-vertex": [*GOOGLE_VARIABLES, "GOOGLE_VERTEX_*", "VERTEX_LOCATION"],
    "google-vertex-anthropic": [*GOOGLE_VARIABLES, "GOOGLE_VERTEX_*", "VERTEX_LOCATION"],
}
# For a user whose opencode has never fetched its catalogue, which names them all.
_OTHER_KEYS = {
    "github-copilot": ["GITHUB_TOKEN"],
    "google": ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    "huggingface": ["HF_TOKEN"],
}
_NO_SECRET = r"_(ID|URL|NAME|HOST|REGION|ACCOUNT|ENDPOINT)$"
_AZURE_DOMAINS = {"azure": "openai", "azure-cognitive-services": "cognitiveservices"}
_VERTEX_LOCATIONS = {"google-vertex": "us-central1", "google-vertex-anthropic": "global"}


@dataclass(frozen=True)
class Provider:
    name: str
    host: Host

    @property
    def login_file(self) -> Path:
        return self.host.folder("XDG_DATA_HOME", ".local/share") / "opencode/auth.json"

    @property
    def login(self) -> dict[str, Any]:
        stored = read_settings(self.login_file).get(self.name)
        return stored if isinstance(stored, dict) else {}

    @property
    def cache(self) -> Path:
        return self.host.folder("XDG_CACHE_HOME", ".cache") / "opencode"

    @property
    def catalogue(self) -> Path | None:
        """The list of providers and models that the user's opencode last fetched."""
        if own := self.host.environ.get("OPENCODE_MODELS_PATH"):
            return Path(own) if Path(own).is_file() else None
        name = "models-*.json" if self.host.environ.get("OPENCODE_MODELS_URL") else "models.json"
        return max(self.cache.glob(name), key=lambda file: file.stat().st_mtime, default=None)

    @property
    def credential_folders(self) -> Sequence[str]:
        if self.name == "amazon-bedrock":
            return [".aws"]
        return [".config/gcloud"] if self.name in _VERTEX_LOCATIONS else []

    @cached_property
    def definition(self) -> dict[str, Any]:
        """What the user's settings say of it, such as a local server's address."""
        folder = self.host.folder("XDG_CONFIG_HOME", ".config") / "opencode"
        files = [folder / name for name in ("config.json", "opencode.json", "opencode.jsonc")]
        files += [Path(chosen)] if (chosen := self.host.environ.get("OPENCODE_CONFIG")) else []
        layers = [(read_settings(file), file.parent) for file in files]
        inline = "OPENCODE_CONFIG_CONTENT"
        layers.append((parse_settings(self.host.environ.get(inline, ""), inline), Path.cwd()))
        merged: dict[str, Any] = {}
        for settings, folder in layers:
            match settings:
                case {"provider": {self.name: dict(definition)}}:
                    merged = _merge(merged, _with_files(definition, folder))
        return merged

    def option(self, name: str) -> str | None:
        value = member(self.definition.get("options"), name)
        return self._expanded(value) if isinstance(value, str) else None

    def payments(self) -> Sequence[Payment]:
        """The keys are in the order in which opencode prefers them."""
        found, files = [], [self.login_file]
        if self.login.get("type") == "oauth":
            described = f"the {self.name} subscription that you are logged in to"
            found.append(Payment("subscription", described, files=files))
        if self.option("apiKey"):
            found.append(Payment("key", f"the API key in opencode's settings for {self.name}"))
        if self.login and self.login.get("type") != "oauth":
            found.append(
                Payment("key", f"the API key that opencode stored for {self.name}", files=files)
            )
        if self.name in _CLOUD_VARIABLES:
            return [*found, Payment("key", f"your {self.name} account")]
        keys = [name for name in self._listed_variables() if not re.search(_NO_SECRET, name)]
        return [*found, *keys_in(self.host.environ, *keys)]

    def variables(self, subscribed: bool) -> Sequence[str]:
        """Those that a session needs, besides the one that pays."""
        named = re.findall(r"\{env:(\w+)\}", json.dumps(self.handed_definition(subscribed)))
        plain = [name for name in self._listed_variables() if re.search(_NO_SECRET, name)]
        own = [f"{self._prefix}_{end}" for end in ("BASE_URL", "*_ID", "RESOURCE_NAME")]
        return [*own, *plain, *named, *_CLOUD_VARIABLES.get(self.name, ())]

    def handed_definition(self, subscribed: bool) -> dict[str, Any]:
        match self.definition:
            case {"options": {"apiKey": _, **others}} if subscribed:
                return self.definition | {"options": others}
        return self.definition

    def secrets(self) -> Sequence[str]:
        """A key or a header may come from a variable of any name."""
        options = self.definition.get("options")
        given = strings([member(options, "apiKey"), member(options, "headers")])
        named = (name for text in given for name in re.findall(r"\{env:(\w+)\}", text))
        return [value for name in named if (value := self.host.environ.get(name))]

    def endpoints(self, library: str = "", url: str = "") -> Sequence[str]:
        """For a model with this library and address in opencode's catalogue."""
        variables, chosen = self.host.environ, self.option("baseURL")
        if self.name == "amazon-bedrock":
            region = self.option("region") or variables.get("AWS_REGION") or "us-east-1"
            url = self.option("endpoint") or chosen or self._expanded(url, AWS_REGION=region)
            return bedrock_endpoints(self.host, url, region, self.option("profile"))
        if self.name in _VERTEX_LOCATIONS:
            names = ["GOOGLE_CLOUD_LOCATION", "VERTEX_LOCATION"]
            names = ["GOOGLE_VERTEX_LOCATION"] * (self.name == "google-vertex") + names
            named = filter(None, (self.option("location"), *map(variables.get, names)))
            location = next(named, _VERTEX_LOCATIONS[self.name])
            return [chosen or vertex_endpoint(location), *GOOGLE_LOGIN]
        if self.name in _AZURE_DOMAINS:
            variable = f"{self._prefix}_RESOURCE_NAME"
            stored = member(self.login.get("metadata"), "resourceName")
            resource = self.option("resourceName") or stored or variables.get(variable, "")
            usual = resource and f"{resource}.{_AZURE_DOMAINS[self.name]}.azure.com"
            url = chosen or self._expanded(url, **{variable: resource}) or usual
            return [url, *AZURE_LOGIN] if url else []
        url = (
            chosen or self._expanded(url) or variables.get(_LIBRARY_VARIABLES.get(library, ""), "")
        )
        return [url] if (url := url or _LIBRARY_HOSTS.get(library, "")) else []

    def subscription_endpoints(self, usual: Sequence[str]) -> Sequence[str]:
        match self.name, self.login:
            case "openai", _:
                return ["chatgpt.com", "auth.openai.com"]
            case "xai", _:
                return [*usual, "auth.x.ai"]
            case "github-copilot", {"enterpriseUrl": str(url)} if url:
                return [f"copilot-api.{url.rpartition('://')[2].rstrip('/')}"]
        return usual

    @property
    def _prefix(self) -> str:
        return re.sub(r"\W", "_", self.name.upper())

    def _listed_variables(self) -> list[str]:
        entry = self.definition
        if "env" not in entry and (catalogue := self.catalogue):
            with contextlib.suppress(OSError, ValueError):
                entry = member(json.loads(read_text(catalogue)), self.name)
        # `togetherai` reads TOGETHER_API_KEY, and `fireworks-ai` FIREWORKS_API_KEY.
        stems = [self._prefix, re.sub(r"(?<=\w{5})_?AI$", "", self._prefix)]
        usual = [*(f"{stem}_API_KEY" for stem in stems), *_OTHER_KEYS.get(self.name, ())]
        return list(strings(member(entry, "env"))) or [*usual, f"{self._prefix}_TOKEN"]

    def _expanded(self, text: str, **more: str) -> str:
        variables = {**self.host.environ, **more}
        return re.sub(r"(?:\{env:|\$\{)(\w+)\}", lambda named: variables.get(named[1], ""), text)


def _merge(base: Any, over: Any) -> Any:
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {key: _merge(base.get(key), value) for key, value in over.items()}


def _with_files(definition: dict[str, Any], folder: Path) -> Any:
    """Fill in the `{file:...}` keys, which a session could not read for itself."""

    def content(reference: re.Match[str]) -> str:
        path = folder / Path(reference[1]).expanduser()
        return json.dumps(read_text(path).strip())[1:-1] if path.is_file() else reference[0]

    text = json.dumps(definition, ensure_ascii=False)
    return json.loads(re.sub(r"\{file:([^}]+)\}", content, text))
