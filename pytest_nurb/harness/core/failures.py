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
    r"(?i)(?<!not your )usage[ _]limit|UsageLimitError|insufficient.(quota|balance|credits)"
    r"|(^|: )quota exceeded\.|daily quota|individual quota|key limit exceeded|limit: 0(?![\d.]\d)"
    r"|credits? balance|(out of|all available) credits|spend(ing)?[ _-](limit|cap)"
    r"|usage.(balance.)?exhausted|hit your (\w+ly |session )?limit"
    # With a wait of seconds, the same words tell of a rate limit.
    r"|quota will reset after (\d+h|\d\dm(?!s))"
)
# Only vendors' own phrases. An office's proxy has a "content filter" too, and is not the model.
_REFUSED = (
    r"(?i)content_filter|content_policy_violation|output blocked by content filtering"
    r"|content management policy|flagged (for possible|as potentially violating)"
    r"|content violates usage guidelines|requires moderation|PROHIBITED_CONTENT"
    r"|data_?inspection_?failed|appears to violate our usage policy"
)
_RAN_OUT = (
    r"(?i)context[ _](window|length)|prompt is too long|maximum prompt length"
    r"|token count.{0,40} exceeds|truncated by max_tokens|reason:? max_output_tokens"
    r"|session turns|request too large|image.{0,60}(could not be processed|too large|exceed)"
)
_WORDS: dict[Cause, str] = {
    "login": r"not (logged|signed) in|(log|sign) ?in again|api[ _]key|unauthori[sz]ed"
    r"|authenticat|refresh token|auth method|IneligibleTier|eligibility check",
    "model": r"\bmodels?\b.{0,120}(not found|not exist|not supported|not available)"
    r"|unknown model|invalid model|model_not_found|entity was not found",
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


def is_refusal(message: str) -> bool:
    return bool(re.search(_REFUSED, message))


def diagnose(message: str, status: object = None) -> Failure | Literal["ran_out"]:
    """To refuse, or to run out of context, output or turns, is the model's own doing."""
    if not isinstance(status, int):
        found = re.search(_STATUS, message)
        status = int(found[1] or found[2]) if found else 0
    if disk_is_full(message):
        return Failure("disk", message)
    if re.search(_USED_UP, message):
        return Failure("usage_limit", message)
    if is_refusal(message):
        return "ran_out"
    if status in _STATUSES or status >= 500:
        return Failure(_STATUSES.get(status, "outage"), message)
    if re.search(_RAN_OUT, message):
        return "ran_out"
    causes = (cause for cause, words in _WORDS.items() if re.search(words, message, re.I))
    return Failure(next(causes, "unknown"), message)
