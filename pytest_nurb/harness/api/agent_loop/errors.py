"""What a failed request means: the model's own doing, or the server's."""

import re
from collections.abc import Iterator

import httpx
import litellm

from .events import Ended, Reason

# Local servers tell these from their own faults by nothing but their words.
_OVERFLOW = (
    r"(?i)context[ _]size|maximum model length|max_tokens.{0,3} must be at least 1"
    r"|prompt has \d+ tokens, but the model takes at most"
)
_BAD_CALL = r"(?i)tool_use_failed|(error parsing|failed to parse) tool call"
_LIBRARIES_WORDS = (
    r"(litellm\.)?\b\w+(Error|Exception)(:| -) | You can permanently set your API key with .*"
)


def meaning(error: Exception, url: str) -> Ended:
    message = _message(error)
    if broken := next((e for e in _causes(error) if isinstance(e, httpx.TransportError)), None):
        return Ended("unreachable", f"no answer from {httpx.URL(url).netloc.decode()}: {broken}")
    status = getattr(error, "status_code", None)
    if status and status < 400:  # such as a proxy's web page
        return Ended("error", f"its answer could not be read: {message}", 502)
    return Ended(_reason(error, message), f"HTTP {status}: {message}", status)


def may_pass(ended: Ended) -> bool:
    status = ended.status or 0
    no_credit = "insufficient_quota" in ended.message
    busy = (status in (408, 409, 429) or status >= 500) and not no_credit
    return ended.reason == "unreachable" or (ended.reason == "error" and busy)


def asked_wait_s(error: Exception) -> float | None:
    headers = getattr(error, "litellm_response_headers", None) or {}
    asked = headers.get("retry-after", "")
    return float(asked) if re.fullmatch(r"\d+(\.\d+)?", asked) else None


def _message(error: Exception) -> str:
    """With the server's code, which litellm leaves out. Only that tells no credit from a wait."""
    message = re.sub(_LIBRARIES_WORDS, "", str(error)).strip()[:2000]
    body = getattr(error, "body", None)
    code = body.get("code") if isinstance(body, dict) else None
    return f"{message} ({code[:100]})" if isinstance(code, str) and code not in message else message


def _reason(error: Exception, message: str) -> Reason:
    if isinstance(error, litellm.ContextWindowExceededError) or re.search(_OVERFLOW, message):
        return "context"
    if isinstance(error, litellm.ContentPolicyViolationError):
        return "refusal"
    return "format" if re.search(_BAD_CALL, message) else "error"


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
