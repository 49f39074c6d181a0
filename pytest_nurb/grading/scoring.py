"""The steps of one grade: build at each size, apply nurb's rules, and measure."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from pytest_nurb.files import printable
from pytest_nurb.grading.building import Builds, Built, Recipe
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.each_part import printability_of_each
from pytest_nurb.grading.findings.finding import Finding
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.grading.idle_cores import Pace, Step, meanwhile
from pytest_nurb.grading.measuring import (
    Measured,
    Solid,
    WholeProject,
    confirmed,
    findings_of,
    measure,
    measure_together,
    out_of_time,
    refusal,
)
from pytest_nurb.grading.repeating import how_it_differs, project_may_vary
from pytest_nurb.grading.witness import Witness
from pytest_nurb.runtime.protocol import Limits
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance, Probe
from pytest_nurb.task.delivery import Rebuild

Values = Mapping[str, float]


class Scoring:
    """One grade. Its builds, and then its measurements, are first tried together for speed."""

    def __init__(
        self,
        builder: Server,
        nurb: Server,
        cadquery: Server,
        limits: Limits,
        instance: Instance,
        candidate: Candidate,
        pace: Pace,
        resized: bool = True,
    ) -> None:
        self.builder, self.nurb, self.cadquery, self.limits = builder, nurb, cadquery, limits
        self.instance, self.candidate, self.pace = instance, candidate, pace
        self._probes = instance.probes if resized else ()
        sizes = every_size(instance) if resized else [{}]
        # By their text, because 4.0 equals 4 and a part may take only one of them.
        recipes = {repr(v): Recipe.at(instance, candidate, v) for v in sizes}
        with self._helpers("build") as helpers:
            self.builds = Builds(builder, limits, candidate, recipes, helpers)
        again = partial(self.builds.again, repr({}))
        self._second_build = Step(again) if project_may_vary(candidate) else None

    def grade(self) -> Grade:
        grade = self.grade_once()
        if not self._second_build:
            return grade
        first, again = self.builds[repr({})], self._second_build.result
        grade.unrepeatable = how_it_differs(
            first, again, self.cadquery, self.limits, self.instance.task.several
        )
        return grade

    def grade_once(self) -> Grade:
        """Without asking whether a second build would be the same."""
        try:
            return self._of_first_build()
        except Rejected as rejected:
            return rejected.grade()

    def _of_first_build(self) -> Grade:
        nominal = self.builds[repr({})]
        if isinstance(nominal, Rejected):
            raise nominal
        probes = [self._at_probe(index, nominal) for index in range(len(self._probes))]
        solids = [Solid(nominal.brep, project=self._project(nominal))]
        solids += [each for each in probes if isinstance(each, Solid)]
        cpu_s = self.instance.task.rules_cpu_s
        rules = Step(partial(findings_of, self.nurb, nominal.brep, cpu_s))
        measured = self._measure(solids, None if self.instance.task.several else rules)
        first = next(measured)
        if first.rejected:
            raise Rejected("not_one_solid", first.rejected)
        if first.on_bed:
            printability = printability_of_each(
                first.on_bed,
                lambda brep: self._printability(brep, findings_of(self.nurb, brep, cpu_s), None),
            )
        else:
            printability = self._printability(nominal.brep, rules.result(), first.whole)
        checks = [*printability, *first.checks]
        for probe, tried in zip(self._probes, probes, strict=True):
            failure = self._fault(probe, next(measured)) if isinstance(tried, Solid) else tried
            checks.append(
                CheckResult(
                    stage="flex",
                    name=str(probe),
                    passed=failure is None,
                    margin=failure.margin if failure else 1,
                    message=str(failure or ""),
                    at=failure.at if failure else None,
                    witness=(failure.witness or first.whole) if failure else None,
                    motion=failure.motion if failure else None,
                )
            )
        failed = {each.label for each in checks if not each.passed}
        texts = solids[0].project.texts if solids[0].project else {}
        return Grade.scored(checks, first.volume_ratio, self.instance.mended(failed, texts))

    def _printability(
        self, brep: bytes, findings: list[Finding] | None, whole: Witness | None
    ) -> list[CheckResult]:
        if findings is None:
            return [out_of_time(self.instance.task.rules_cpu_s, whole)]
        return confirmed(self.cadquery, self.instance, brep, findings)

    def _project(self, nominal: Built) -> WholeProject | None:
        if not any(check.whole_project for check in self.instance.task.checks):
            return None
        texts = self.candidate.texts(self.instance.task.graded_files)
        wanted = [each for each in self.instance.rebuilds(texts) if each != Rebuild()]
        recipes = {each: Recipe.of(self.candidate, each) for each in wanted}
        with self._helpers("rebuild") as helpers:
            rebuilt = Builds(self.builder, self.limits, self.candidate, recipes, helpers)
        builds: dict[Rebuild, Built | str] = {Rebuild(): nominal}
        for rebuild in wanted:
            built = rebuilt[rebuild]
            builds[rebuild] = built if isinstance(built, Built) else str(built)
        return WholeProject(texts, builds)

    def _helpers(self, step: str) -> AbstractContextManager[int]:
        return self.pace.helpers(f"{step} {self.instance.task.name} {self.instance.level}")

    def _measure(self, solids: list[Solid], rules: Step[Any] | None) -> Iterator[Measured]:
        """If cores are idle, nurb's server does the rest of its work meanwhile."""
        given = self.cadquery, self.limits, self.instance, self.candidate.measurements
        with self._helpers("measure") as helpers:
            # What is not one solid never waits for nurb's rules.
            if helpers:
                self._require_solid(solids[0])
            steps = [step.run for step in (rules, self._second_build) if step]
            with meanwhile(steps, {self.nurb, self.builder}) if helpers else nullcontext():
                together = measure_together(*given, solids, helpers)
        if not (together or helpers):
            self._require_solid(solids[0])  # the gate's limits are lower than those of measuring
        yield from together or (measure(*given, each) for each in solids)

    def _require_solid(self, solid: Solid) -> None:
        if reason := refusal(self.cadquery, self.limits, solid.brep, self.instance.task.several):
            raise Rejected("not_one_solid", reason)

    def _at_probe(self, index: int, nominal: Built) -> Solid | CheckResult:
        """What to measure at a probe, or why there is nothing."""
        probe = self.instance.probes[index]
        for name in _parameters(self.instance, probe):
            wanted = type(getattr(self.instance.size, name)).__name__
            if (found := nominal.parameters.get(name)) is None or found.kind != wanted:
                has = f"a default of type {found.kind}" if found else "no such parameter"
                return _failure(name, f"expected a parameter of type {wanted}, found {has}")
        rebuilt = self.builds[repr(probe.values)]
        if isinstance(rebuilt, Rejected):
            return _failure("gate", str(rebuilt))
        return Solid(rebuilt.brep, index, [each.brep for each in self._others(probe).values()])

    def _others(self, probe: Probe) -> dict[str, Built]:
        """A parameter that makes the difference between building and not needs no comparing."""
        builds = {n: self.builds[repr(v)] for n, v in _without_each(self.instance, probe).items()}
        return {name: built for name, built in builds.items() if isinstance(built, Built)}

    def _fault(self, probe: Probe, measured: Measured) -> CheckResult | None:
        """The first thing wrong with the part when it is rebuilt at a probe."""
        if measured.rejected:
            return _failure("gate", measured.rejected)
        for name, same in zip(self._others(probe), measured.same_as, strict=True):
            if same:
                return _failure(name, "expected it to change the part, found no change")
        failed = [each for each in measured.checks if not each.passed]
        least = min((each.margin or 0 for each in failed), default=1)
        return failed[0].model_copy(update={"margin": least}) if failed else None


def every_size(instance: Instance) -> list[Values]:
    """The values of each build that a grade needs. The part as it is written comes first."""
    sizes: list[Values] = [{}]
    for probe in instance.probes:
        sizes += [dict(probe.values), *_without_each(instance, probe).values()]
    return list({repr(values): values for values in sizes}.values())


def _parameters(instance: Instance, probe: Probe) -> list[str]:
    return [name for name in probe.values if name in instance.task.parameters]


def _without_each(instance: Instance, probe: Probe) -> dict[str, Values]:
    """For each parameter, the probe's values with that one left at its default."""
    parameters = [] if instance.task.pins_parameters else _parameters(instance, probe)
    return {n: {other: v for other, v in probe.values.items() if other != n} for n in parameters}


def _failure(name: str, message: str) -> CheckResult:
    return CheckResult(stage="flex", name=name, passed=False, margin=0, message=printable(message))
