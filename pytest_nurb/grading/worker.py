"""One worker: nurb's warm server to build with, and cadquery's to measure with."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.building import Builds, Built, Recipe, nurb_launch
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.grade import Grade
from pytest_nurb.grading.idle_cores import Pace
from pytest_nurb.grading.measuring import cadquery_launch, result_of
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.scoring import Scoring
from pytest_nurb.runtime import ulimits
from pytest_nurb.runtime.answers import Answers
from pytest_nurb.runtime.environment import Runtime, ensure_runtime
from pytest_nurb.runtime.other_nurb import OtherNurb
from pytest_nurb.runtime.protocol import Limits, Request
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance


class Worker:
    """For one thread at a time. Each server starts when it is first needed.

    `nurb` is the label of another nurb that a part was written for. That one builds it, since it
    may use a new API. The pinned one judges its printability, so that no rule can move a score.
    """

    limits = Limits()

    def __init__(self, answers: Answers | None = None) -> None:
        self.nurb = Server("nurb", nurb_launch, answers)
        self.cadquery = Server("cadquery", cadquery_launch, answers)
        self._answers, self._pace = answers, Pace()
        self._other: Server | None = None
        self._checked: list[Runtime] = []

    def close(self) -> None:
        for server in filter(None, (self.nurb, self.cadquery, self._other)):
            server.close()

    def grade(self, instance: Instance, project: Project | Path, nurb: str | None = None) -> Grade:
        """Raises `MeasurementFailed` when the fault is not the part's."""
        return self._graded(instance, project, Scoring.grade, nurb)[0]

    def grade_to_draw(
        self, instance: Instance, project: Project, resized: bool = True
    ) -> tuple[Grade, Builds[str] | None]:
        """With the builds that it measured, by the `repr` of their values, if it got that far.

        A part that is not `resized` has no flex checks, and earns nothing for that stage.
        """
        return self._graded(instance, project, Scoring.grade_once, None, resized)

    def _graded(
        self,
        instance: Instance,
        project: Project | Path,
        how: Callable[[Scoring], Grade],
        nurb: str | None,
        resized: bool = True,
    ) -> tuple[Grade, Builds[str] | None]:
        builds = None
        try:
            candidate, builder = Candidate(instance, project), self._builder(nurb)
            if candidate.imports("scipy", "trimesh"):
                builder.load_all()  # which it would otherwise find out after a lean start
            # All at once, so that the kernels load side by side.
            for server in (self.cadquery, builder, self.nurb):
                server.start()
            servers = builder, self.nurb, self.cadquery
            scoring = Scoring(*servers, self.limits, instance, candidate, self._pace, resized)
            grade, builds = how(scoring), scoring.builds
        except Rejected as rejected:
            grade = rejected.grade()
        except OSError as error:
            raise MeasurementFailed(
                f"could not grade the project: {error}{ulimits.hint()}"
            ) from error
        grade.state = instance.state
        return grade, builds

    def build(
        self,
        instance: Instance,
        project: Project | Path,
        sizes: Sequence[Mapping[str, float]] = ({},),
    ) -> list[Built | Rejected]:
        """The part at each of these values, as a grade builds it. `{}` is as it is written."""
        try:
            candidate = Candidate(instance, project)
        except Rejected as rejected:
            return [rejected for _ in sizes]
        self.cadquery.start()  # a BREP is built to be examined
        recipes = {repr(values): Recipe.at(instance, candidate, values) for values in sizes}
        with self._pace.helpers(f"build {instance.task.name} {instance.level}") as helpers:
            builds = Builds(self.nurb, self.limits, candidate, recipes, helpers)
        return [builds[repr(values)] for values in sizes]

    def examine(self, function: str, brep: bytes) -> bytes:
        """What `module:function` gives for a BREP, in a child that has cadquery loaded.

        Raises `Stopped` if it crashes or passes a limit.
        """
        request = Request("examine", self.limits, {"function": function, "brep": brep})
        return result_of(self.cadquery.run(request), function)

    def reload_if_edited(self, nurb: str | None) -> None:
        """If an agent edited a runtime, a warm server could still import from it."""
        runtimes = [ensure_runtime(), *([OtherNurb(nurb).runtime()] if nurb else [])]
        if runtimes != self._checked:
            self.close()
            if self._answers:
                self._answers.forget()
            self._checked = runtimes

    def _builder(self, nurb: str | None) -> Server:
        if not nurb:
            return self.nurb
        # One other nurb at a time, since each has a kernel of its own.
        if self._other is None or self._other.name != nurb:
            if self._other:
                self._other.close()
            self._other = Server(nurb, partial(nurb_launch, OtherNurb(nurb)))
        return self._other
