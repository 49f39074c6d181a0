"""mini-swe-agent's model, made to tell what happens and to end a session as the CLIs do."""

import itertools
import re
import time
from typing import Any

import litellm
from minisweagent.exceptions import FormatError
from minisweagent.models.litellm_model import LitellmModel

from .errors import asked_wait_s, may_pass, meaning
from .events import Ended, emit
from .settings import Settings

litellm.suppress_debug_info = True

_REQUEST_TIMEOUT_S = 1800
_FIRST_RETRIES, _LATER_RETRIES = 2, 10
"""Until the model has answered nothing is paid for, and the run's own retries can take over."""
_LONGEST_WAIT_S = 60
_BROKEN_OFF = {"error", "abort", "network_error", "insufficient_system_resource"}
_CALL_AS_TEXT = r'<\|?tool_call|<function|\[TOOL_CALLS\]|"command"\s*:|^\s*```'


class Model(LitellmModel):
    abort_exceptions = (BaseException,)  # `_query` does the retrying

    def __init__(self, settings: Settings, key: str) -> None:
        self._settings, self._answered, self._acted = settings, False, False
        is_claude = settings.client in ("anthropic", "openrouter") and "claude" in settings.model
        request = {
            "custom_llm_provider": settings.client,
            "api_base": settings.url,
            "api_key": key or "EMPTY",
            "timeout": _REQUEST_TIMEOUT_S,
            "max_retries": 0,
        }
        super().__init__(
            model_name=f"{settings.client}/{settings.model}",
            model_kwargs=request | _sampling(settings),
            set_cache_control="default_end" if is_claude else None,
        )

    def _query(self, messages: list[dict[str, Any]]) -> Any:
        for retry in itertools.count():
            try:
                response = _whole(super()._query(messages))
                break
            except Exception as error:
                self._wait_or_end(error, retry)
        self._answered = True
        _tell(response)
        return response

    def _wait_or_end(self, error: Exception, retry: int) -> None:
        ended = meaning(error, self._settings.url)
        if ended.reason in ("format", "refusal"):
            emit("reply")  # the model did answer, though the server kept that back
        if ended.reason == "format":
            raise self._format_error("", ended.message) from error
        if not may_pass(ended) or retry >= (_LATER_RETRIES if self._answered else _FIRST_RETRIES):
            raise ended from error
        asked = asked_wait_s(error)
        wait = min(2**retry if asked is None else asked, _LONGEST_WAIT_S)
        emit("request_failed", message=ended.message, wait_s=wait)
        time.sleep(wait)

    def _calculate_cost(self, response: Any) -> dict[str, float]:
        return {"cost": 0.0}  # the harness prices the tokens

    def _parse_actions(self, response: Any) -> Any:
        choice = response.choices[0]
        text, was_cut = choice.message.content or "", choice.finish_reason == "length"
        if choice.finish_reason == "content_filter" or _refusal(choice.message):
            raise Ended("refusal", "The model refused, or its answer was filtered.")
        is_summary = text.strip() and not (was_cut or re.search(_CALL_AS_TEXT, text))
        if self._acted and is_summary and not choice.message.tool_calls:
            raise Ended("finished")
        try:
            actions = super()._parse_actions(response)
        except FormatError as error:
            fault = error.messages[0]["content"] if choice.message.tool_calls else ""
            fault = "Your reply was cut off at the limit on its length." if was_cut else fault
            raise self._format_error(text, fault) from error
        self._acted = True
        return actions

    def _format_error(self, said: str, fault: str) -> Any:
        """With the reply before it, since some chat templates refuse two user turns in a row."""
        reminder = f"{fault} {self._settings.reminder}".strip()
        emit("reminder", message=reminder)
        reply = {"role": "assistant", "content": said.strip() or "(no text)", "extra": {}}
        return FormatError(reply, {"role": "user", "content": reminder})


def why_not_effort(settings: Settings) -> str | None:
    try:
        litellm.get_optional_params(
            settings.model, custom_llm_provider=settings.client, reasoning_effort=settings.effort
        )
    except (litellm.BadRequestError, ValueError) as error:
        return str(error).removeprefix("litellm.").partition(" To drop")[0]
    return None


def _sampling(settings: Settings) -> dict[str, object]:
    chosen: dict[str, object] = {"reasoning_effort": settings.effort} if settings.effort else {}
    if settings.client == "anthropic":
        # With an effort, litellm would leave some models 4096 tokens for a reply.
        chosen["max_tokens"] = litellm.AnthropicConfig.get_max_tokens_for_model(settings.model)
    return chosen


def _whole(response: Any) -> Any:
    """A router may report a failure behind it with the status of a success."""
    if response.choices:
        choice = response.choices[0]
        original = (getattr(choice, "provider_specific_fields", None) or {}).get(
            "native_finish_reason"
        )
        if not {choice.finish_reason, original} & _BROKEN_OFF:
            return response
    raise litellm.BadGatewayError("the server broke off its answer", llm_provider="", model="")


def _refusal(message: Any) -> Any:
    return (message.provider_specific_fields or {}).get("refusal")


def _tell(response: Any) -> None:
    message, usage = response.choices[0].message, response.usage
    cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
    written = getattr(usage.prompt_tokens_details, "cache_creation_tokens", None) or 0
    tokens = {
        "input_tokens": usage.prompt_tokens - cached - written,
        "output_tokens": usage.completion_tokens,
        "cache_read_input_tokens": cached,
        "cache_creation_input_tokens": written,
    }
    emit(
        "reply",
        model=response.model,
        thinking=getattr(message, "reasoning_content", None),
        text=message.content or _refusal(message),
        usage=tokens if any(tokens.values()) else None,  # litellm counts what is not said as 0
        cost=getattr(usage, "cost", None),
    )
