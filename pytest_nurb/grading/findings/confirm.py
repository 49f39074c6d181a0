"""From nurb's findings to the checks of the printability stage."""

from collections.abc import Callable, Hashable, Iterator, Sequence

import cadquery as cq

from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.space import Point
from pytest_nurb.geometry.verdict import Verdict, where
from pytest_nurb.grading.findings import features, floating, footing, min_wall, overhang, polish
from pytest_nurb.grading.findings.finding import Fault, Finding, Ruling, Severity
from pytest_nurb.grading.findings.stored_faces import stored_faces
from pytest_nurb.grading.findings.surface import Surface
from pytest_nurb.grading.grade import PENALTIES, CheckResult
from pytest_nurb.grading.witness import witness_of

Rule = Callable[[Surface, Point | None], list[Ruling]]

RULES: dict[str, Rule] = {
    "solids": lambda *_: ["the part is one solid"],
    "sliver": polish.sliver,
    "build_volume": footing.build_volume,
    "overhang": overhang.overhang,
    "floating": floating.floating,
    "hole_ceiling": features.hole_ceiling,
    "stability": footing.stability,
    "warp_risk": footing.warp_risk,
    "pin": features.pin,
    "projection_ratio": lambda *_: ["the default settings hang no part on a wall"],
    "bed_bevel": polish.bed_bevel,
    "concave_cosmetic": polish.concave_cosmetic,
    "min_wall": min_wall.min_wall,
}
NO_FINDINGS = CheckResult(stage="printability", name="no_findings", passed=True, margin=1)


def confirm(findings: Sequence[Finding], solid: cq.Shape, part: Part) -> list[CheckResult]:
    """A failed check for each true fault, and a passed one for each finding that is dismissed."""
    checks: list[CheckResult] = []
    surface = Surface(part, list(stored_faces(solid)))
    counted: set[Hashable] = set()
    for finding in findings:
        checks += _confirmed(finding, surface, counted)
    for hole in features.holes_in_split_ceilings(surface):
        if ("hole_ceiling", hole.key) not in counted:
            checks.append(_counted("hole_ceiling", hole.severity, hole.verdict, part))
    return [*checks, NO_FINDINGS] if all(check.passed for check in checks) else checks


def _confirmed(finding: Finding, surface: Surface, counted: set[Hashable]) -> Iterator[CheckResult]:
    rulings = RULES[finding.rule](surface, finding.at)
    faults = {(finding.rule, each.key): each for each in rulings if isinstance(each, Fault)}
    fresh = [key for key in faults if key not in counted]
    # A finding with a place is about one fault. One without stands for all that its rule has.
    for key in fresh[: 1 if finding.at else None]:
        counted.add(key)
        severity = faults[key].severity if finding.severity == "fail" else "warn"
        yield _counted(finding.rule, severity, faults[key].verdict, surface.part)
    if fresh:
        return
    if faults:
        yield _dismissed(finding, "the same fault is already counted")
    elif finding.at or len(rulings) == 1:
        yield _dismissed(finding, str(rulings[0]))
    else:
        yield _dismissed(finding, "no part of the shape breaks the rule")


def _counted(rule: str, severity: Severity, verdict: Verdict, part: Part) -> CheckResult:
    verdict = verdict.fatal() if severity == "fail" else verdict
    return CheckResult(
        stage="printability",
        name=rule,
        passed=False,
        weight=PENALTIES[severity],
        margin=round(verdict.margin, 6),
        role="soundness" if severity == "fail" else "preference",
        message=f"{severity}: {verdict.message}",
        at=verdict.at,
        witness=witness_of(verdict, part),
    )


def _dismissed(finding: Finding, reason: str) -> CheckResult:
    return CheckResult(
        stage="printability",
        name=finding.rule,
        passed=True,
        weight=0,
        margin=1,
        message=f"{finding.severity}: {finding.message}{where(finding.at)}",
        at=finding.at,
        dismissed=reason,
    )
