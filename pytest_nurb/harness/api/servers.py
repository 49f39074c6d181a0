"""Where a model is served, and which variable holds the key to it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import urlsplit

from pytest_nurb.errors import BadInput
from pytest_nurb.harness.core.base_url import checked_base_url


@dataclass(frozen=True)
class Provider:
    url: str
    key_variables: tuple[str, ...]
    url_variables: tuple[str, ...] = ()
    own_models: str | None = None
    """Matches the names that need no `PROVIDER/` before them."""


PROVIDERS = {
    "anthropic": Provider(
        "https://api.anthropic.com",
        ("ANTHROPIC_API_KEY",),
        ("ANTHROPIC_BASE_URL", "ANTHROPIC_API_BASE"),
        "claude-",
    ),
    "cerebras": Provider("https://api.cerebras.ai/v1", ("CEREBRAS_API_KEY",)),
    "deepseek": Provider("https://api.deepseek.com/v1", ("DEEPSEEK_API_KEY",)),
    "fireworks_ai": Provider(
        "https://api.fireworks.ai/inference/v1", ("FIREWORKS_API_KEY", "FIREWORKS_AI_API_KEY")
    ),
    "gemini": Provider(
        "https://generativelanguage.googleapis.com/v1beta",
        ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
        own_models="gemini-",
    ),
    "groq": Provider("https://api.groq.com/openai/v1", ("GROQ_API_KEY",)),
    "mistral": Provider("https://api.mistral.ai/v1", ("MISTRAL_API_KEY",)),
    "moonshot": Provider("https://api.moonshot.ai/v1", ("MOONSHOT_API_KEY",)),
    "openai": Provider(
        "https://api.openai.com/v1",
        ("OPENAI_API_KEY",),
        ("OPENAI_BASE_URL", "OPENAI_API_BASE"),
        r"gpt-\d|o\d",
    ),
    "openrouter": Provider("https://openrouter.ai/api/v1", ("OPENROUTER_API_KEY",)),
    "together_ai": Provider(
        "https://api.together.xyz/v1", ("TOGETHER_API_KEY", "TOGETHERAI_API_KEY")
    ),
    "xai": Provider("https://api.x.ai/v1", ("XAI_API_KEY",), own_models="grok-"),
    "zai": Provider("https://api.z.ai/api/paas/v4", ("ZAI_API_KEY",)),
}
"""By litellm's names for them."""

# litellm's plainest client. Its `openai` one changes the protocol according to the model's name.
_COMPATIBLE = "hosted_vllm"
# Their own clients speak the same protocol, and also keep the cache and the model's reasoning.
_KEEP_THEIR_CLIENT = ("openai", "openrouter")


@dataclass(frozen=True)
class Server:
    client: str
    """litellm's."""
    model: str
    """As the server names it."""
    url: str
    key_variable: str
    label: str
    """For rows. Two providers' copies of a model differ, but a server of one's own may move."""

    @property
    def host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def needs_key(self) -> bool:
        return _provider_at(self.url) is not None

    @property
    def takes_any_effort(self) -> bool:
        return self.client == _COMPATIBLE


def find_server(model: str, base_url: str | None, variables: Mapping[str, str]) -> Server:
    if base_url is not None:
        return _compatible(model, checked_base_url(base_url))
    if name := _provider_of(model):
        provider = PROVIDERS[name]
        url = _url_in(variables, provider) or provider.url
        key = _first_set(provider.key_variables, variables) or provider.key_variables[0]
        return Server(name, model.removeprefix(f"{name}/"), url, key, model)
    if usual := _url_in(variables, PROVIDERS["openai"]):
        return _compatible(model, usual)
    raise BadInput(
        f"no server is known for {model!r}. Give an OpenAI-compatible one as --base-url URL or in "
        f"OPENAI_BASE_URL, or name the model as PROVIDER/MODEL, with one of {', '.join(PROVIDERS)}"
    )


def _compatible(model: str, url: str) -> Server:
    if not (name := _provider_at(url)):
        return Server(_COMPATIBLE, model, url, "OPENAI_API_KEY", model)
    model = model.removeprefix(f"{name}/")  # a row's label must name the same model again
    client = name if name in _KEEP_THEIR_CLIENT else _COMPATIBLE
    return Server(client, model, url, "OPENAI_API_KEY", f"{name}/{model}")


def _provider_of(model: str) -> str | None:
    prefix, _, rest = model.partition("/")
    for name, provider in PROVIDERS.items():
        is_own = provider.own_models and prefix == model and re.match(provider.own_models, model)
        if is_own or (rest and prefix == name):
            return name
    return None


def _url_in(variables: Mapping[str, str], provider: Provider) -> str | None:
    name = _first_set(provider.url_variables, variables)
    return checked_base_url(variables[name], name) if name else None


def _provider_at(url: str) -> str | None:
    hosts = {urlsplit(provider.url).hostname: name for name, provider in PROVIDERS.items()}
    return hosts.get(urlsplit(url).hostname)


def _first_set(names: tuple[str, ...], variables: Mapping[str, str]) -> str | None:
    return next((name for name in names if variables.get(name, "").strip()), None)
