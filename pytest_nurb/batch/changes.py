"""What differs between a stored verdict and today's, check by check."""

from collections.abc import Iterator, Sequence

from pytest_nurb.grading.grade import CheckResult, Grade, Stage
from pytest_nurb.runs.rows import Row, Session

_PUBLISHED: dict[Stage, str] = {"printability": "lint", "dimension": "dims", "flex": "flex"}
# Stored scores are rounded.
_SAME = 6e-4


def changes(was: Session, now: Grade) -> list[str]:
    """Empty if the verdict stands."""
    failing = [_fails(check) for check in now.checks if not check.passed]
    if not isinstance(was, Row):
        return ["graded for the first time", *failing]
    if was.built and not now.built:
        return [f"gate now fails: {now.error}"]
    if now.built and not was.built:
        before = f" (it failed with: {was.error})" if was.error else ""
        return [f"gate now passes{before}", *failing]
    found = list(_by_check(was.checks, now)) if was.checks and now.built else []
    found = found or list(_by_stage(was, now))
    if not found and (abs(was.score - now.score) > _SAME or was.status != now.status):
        return ["the score moved, though no stored check or stage did", *failing]
    return found


def _by_check(before: Sequence[CheckResult], now: Grade) -> Iterator[str]:
    failed = {(check.stage, check.name) for check in before if not check.passed}
    failing = {(check.stage, check.name): check for check in now.checks if not check.passed}
    present = {(check.stage, check.name) for check in now.checks}
    for key, check in failing.items():
        if key not in failed:
            yield f"{check.stage}/{check.name} now fails: {check.message}"
    for stage, name in sorted(failed - set(failing)):
        # A printability rule is listed only when it finds something.
        checked = stage == "printability" or (stage, name) in present
        yield f"{stage}/{name} {'now passes' if checked else 'is no longer checked'}"


def _by_stage(was: Row, now: Grade) -> Iterator[str]:
    """A published row has no checks, so name those that fail today in each stage that moved."""
    for stage, key in _PUBLISHED.items():
        before, after = was.value(stage), now.value(stage)
        if key in was.stages.model_fields_set and abs(before - after) > _SAME:
            failures = now.failures(stage)
            yield f"{stage} {before:.3f} -> {after:.3f}{'' if failures else ': every check passes'}"
            yield from map(_fails, failures)


def _fails(check: CheckResult) -> str:
    return f"{check.stage}/{check.name} fails: {check.message}"
