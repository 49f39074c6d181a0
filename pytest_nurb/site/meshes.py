"""Triangles to draw. A part is built as the grader builds it, and faceted in another process."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import BaseModel

from pytest_nurb.geometry.space import Point
from pytest_nurb.grading.building import (
    Built,
    Recipe,
    build,
    build_together,
    nurb_launch,
    stopped_because,
)
from pytest_nurb.grading.candidate import Candidate, Rejected
from pytest_nurb.grading.measuring import cadquery_launch
from pytest_nurb.runtime.protocol import Limits, Request
from pytest_nurb.runtime.server import Server
from pytest_nurb.task import Instance

MAX_TRIANGLES = 200_000


class Mesh(BaseModel):
    vertices: list[Point]
    triangles: list[tuple[int, int, int]]


class Faceted(BaseModel):
    whole: Mesh | None = None
    """Its faces share no vertices, which is how the viewer finds their edges."""
    loose: Mesh | None = None
    """Every body but the largest."""
    problem: str = ""


class Mesher:
    """Its servers start only when a mesh is asked for."""

    def __init__(self) -> None:
        module = "pytest_nurb.site.mesh_jobs"
        self._limits = Limits()
        self._nurb = Server("nurb", nurb_launch)
        self._cadquery = Server("cadquery", lambda: replace(cadquery_launch(), module=module))

    def close(self) -> None:
        self._nurb.close()
        self._cadquery.close()

    def facet(
        self, instance: Instance, candidate: Candidate, sizes: Sequence[Mapping[str, float]]
    ) -> list[Faceted]:
        self._cadquery.start()
        recipes = [Recipe.at(instance, candidate, values) for values in sizes]
        together = dict(enumerate(build_together(self._nurb, self._limits, candidate, recipes)))
        return [self._one(candidate, each, together.get(n)) for n, each in enumerate(recipes)]

    def _one(self, candidate: Candidate, recipe: Recipe, built: Built | Rejected | None) -> Faceted:
        if not isinstance(built, Built):
            try:
                built = build(self._nurb, self._limits, candidate, recipe)
            except Rejected as reason:
                return Faceted(problem=str(reason))
        outcome = self._cadquery.run(Request("facet", self._limits, {"brep": built.brep}))
        if stopped := stopped_because(outcome, self._limits):
            return Faceted(problem=f"faceting it {stopped}")
        return Faceted.model_validate_json(outcome.result)
