"""Grading a project, with two warm servers: nurb's to build, and cadquery's to measure."""

from collections.abc import Mapping
from pathlib import Path
from typing import Self

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.files import printable
from pytest_nurb.grading.building import Built, build, nurb_launch
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.grading.measuring import cadquery_launch, measure, printability
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance


class Grader:
    def __init__(self, limits: Limits | None = None) -> None:
        self.limits = limits or Limits()
        self._nurb = Server("nurb", nurb_launch)
        self._cadquery = Server("cadquery", cadquery_launch)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._nurb.close()
        self._cadquery.close()

    def grade(self, instance: Instance, project: Path) -> Grade:
        """Raises `MeasurementFailed` when the fault is not the part's."""
        try:
            return self._grade(instance, Candidate(instance, project))
        except Rejected as reason:
            return Grade.gated(str(reason))
        except OSError as error:
            raise MeasurementFailed(f"could not grade {project}: {error}") from error

    def _grade(self, instance: Instance, candidate: Candidate) -> Grade:
        # Both at once, so that the two kernels load side by side.
        self._cadquery.start()
        self._nurb.start()
        built = self._build(instance, candidate, {})
        measured = measure(
            self._cadquery, self.limits, instance, built.brep, candidate.measurements
        )
        checks = [*printability(self._nurb, built.brep), *measured.checks]
        for index, probe in enumerate(instance.probes):
            try:
                failure = self._probe(instance, candidate, built, index)
            except Rejected as reason:
                failure = CheckResult(stage="flex", name="gate", passed=False, message=str(reason))
            checks.append(
                CheckResult(
                    stage="flex",
                    name=str(probe),
                    passed=failure is None,
                    message=str(failure or ""),
                    at=failure.at if failure else None,
                )
            )
        return Grade.scored(checks, measured.volume_ratio)

    def _build(
        self, instance: Instance, candidate: Candidate, values: Mapping[str, float]
    ) -> Built:
        overrides = {name: v for name, v in values.items() if name in instance.task.parameters}
        rewritten = {name: v for name, v in values.items() if name not in overrides}
        measurements = candidate.measurements
        if rewritten:
            measurements = measurements.with_values(rewritten, how="measured again")
        return build(self._nurb, self.limits, candidate, overrides, measurements)

    def _probe(
        self, instance: Instance, candidate: Candidate, nominal: Built, index: int
    ) -> CheckResult | None:
        """The first thing wrong with the part when it is rebuilt at a probe."""
        values = instance.probes[index].values
        parameters = [name for name in values if name in instance.task.parameters]
        for name in parameters:
            wanted, found = (
                type(getattr(instance.size, name)).__name__,
                nominal.parameters.get(name),
            )
            if found != wanted:
                has = f"a default of type {found}" if found else "no such parameter"
                return _parameter_fault(name, f"expected a parameter of type {wanted}, found {has}")
        rebuilt = self._build(instance, candidate, values)
        without = self._without_each(instance, candidate, nominal, values, parameters)
        measured = measure(
            self._cadquery,
            self.limits,
            instance,
            rebuilt.brep,
            candidate.measurements,
            probe=index,
            others=list(without.values()),
        )
        for name, same in zip(without, measured.same_as, strict=True):
            if same:
                return _parameter_fault(name, "expected it to change the part, found no change")
        return next((each for each in measured.checks if not each.passed), None)

    def _without_each(
        self,
        instance: Instance,
        candidate: Candidate,
        nominal: Built,
        values: Mapping[str, float],
        parameters: list[str],
    ) -> dict[str, bytes]:
        """For each parameter, the probe's part with that one parameter left at its default."""
        builds = {}
        for name in parameters:
            others = {other: value for other, value in values.items() if other != name}
            try:
                builds[name] = (
                    self._build(instance, candidate, others) if others else nominal
                ).brep
            except Rejected:
                continue  # it made the difference between building and not
        return builds


def _parameter_fault(name: str, message: str) -> CheckResult:
    return CheckResult(stage="flex", name=name, passed=False, message=printable(message))
