"""Why a session gave no score, and telling that from a vendor's status and words."""

import errno
import re
from dataclasses import dataclass
from typing import Literal

Cause = Literal[
    "login",
    "model",
    "usage_limit",
    "disk",
    "rate_limit",
    "outage",
    "network",
    "killed",
    "interrupted",
    "command",
    "unknown",
]

_STATUSES: dict[int, Cause] = {
    401: "login",
    402: "usage_limit",
    403: "login",
    404: "model",
    408: "network",
    429: "rate_limit",
}
_STATUS = r"(?i)(?:status|code|HTTP)\W{0,4}([45]\d\d)\b|\(([45]\d\d)\)"
_DISK = (
    rf"(?i)ENOSPC|no space left|disk quota|disk is full|\[Errno ({errno.ENOSPC}|{errno.EDQUOT})\]"
)
_USED_UP = (
    r"(?i)usage[ _]limit|insufficient.quota|^quota exceeded\.|daily quota|credit balance"
    r"|(out of|all available) credits|spend(ing)? (limit|cap)"
)
_RAN_OUT = (
    r"(?i)context[ _](window|length)|prompt is too long|maximum prompt length"
    r"|token count.{0,40} exceeds|truncated by max_tokens|reason:? max_output_tokens"
    r"|session turns|request too large|image.{0,60}(could not be processed|too large|exceed)"
)
_WORDS: dict[Cause, str] = {
    "login": r"not (logged|signed) in|(log|sign) ?in again|api[ _]key|unauthori[sz]ed"
    r"|authenticat|refresh token|auth method",
    "model": r"\bmodels?\b.{0,120}(not found|not exist|not supported|not available)"
    r"|unknown model|model_not_found|entity was not found",
    "rate_limit": r"rate.?limit|too many requests|resource.{0,12}exhausted",
    "outage": r"overloaded|high demand|at capacity|server error|service unavailable",
    "network": r"connect|network|timed? ?out|fetch failed|ENOTFOUND|ECONN|EAI_AGAIN|socket"
    r"|error sending request|routing discovery failed",
}


@dataclass(frozen=True)
class Failure:
    cause: Cause
    message: str


Ending = Literal["finished", "ran_out"] | Failure
KILLED = Failure("killed", "it was interrupted from outside")


def disk_is_full(error: Exception | str) -> bool:
    """By its words, since most come from another process, or wrapped in an error of ours."""
    return bool(re.search(_DISK, str(error)))


def diagnose(message: str, status: object = None) -> Failure | Literal["ran_out"]:
    """Running out of context, output or turns is the model's own doing, and no failure."""
    if not isinstance(status, int):
        found = re.search(_STATUS, message)
        status = int(found[1] or found[2]) if found else 0
    if disk_is_full(message):
        return Failure("disk", message)
    if re.search(_USED_UP, message):
        return Failure("usage_limit", message)
    if status in _STATUSES or status >= 500:
        return Failure(_STATUSES.get(status, "outage"), message)
    if re.search(_RAN_OUT, message):
        return "ran_out"
    causes = (cause for cause, words in _WORDS.items() if re.search(words, message, re.I))
    return Failure(next(causes, "unknown"), message)
