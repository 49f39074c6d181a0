"""What differs between a stored verdict and today's, check by check."""

from collections.abc import Iterator, Sequence

from pytest_nurb.grading.grade import PASS_MARK, CheckResult, Grade, Stage
from pytest_nurb.runs.stored import StoredRow

_PUBLISHED: dict[Stage, str] = {"printability": "lint", "dimension": "dims", "flex": "flex"}
# Stored scores are rounded.
_SAME = 6e-4


def changes(was: StoredRow, now: Grade) -> list[str]:
    """Empty if the verdict stands."""
    if was.score is None:
        return ["graded for the first time", *(_fails(c) for c in now.checks if not c.passed)]
    built = was.built if was.built is not None else was.score > 0
    if built and not now.built:
        return [f"gate now fails: {now.error}"]
    if now.built and not built:
        before = (
            f"gate now passes (it failed with: {was.error})" if was.error else "gate now passes"
        )
        return [before, *(_fails(check) for check in now.checks if not check.passed)]
    found = list(_by_check(was.checks, now)) if was.checks and now.built else []
    found = found or list(_by_stage(was, now))
    moved = abs(was.score - now.score) > _SAME or (was.score >= PASS_MARK) != (now.status == "pass")
    if moved and not found:
        failing = [_fails(check) for check in now.checks if not check.passed]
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


def _by_stage(was: StoredRow, now: Grade) -> Iterator[str]:
    """A published row has no checks, so name those that fail today in each stage that moved."""
    for stage, key in _PUBLISHED.items():
        before, after = (was.stages or {}).get(key), now.value(stage)
        if isinstance(before, int | float) and abs(before - after) > _SAME:
            failures = now.failures(stage)
            yield f"{stage} {before:.3f} -> {after:.3f}{'' if failures else ': every check passes'}"
            yield from map(_fails, failures)


def _fails(check: CheckResult) -> str:
    return f"{check.stage}/{check.name} fails: {check.message}"
