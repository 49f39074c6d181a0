"""Triangles to draw."""

from pydantic import BaseModel, Field

from pytest_nurb.geometry.space import Point

VERSION = 1
"""Raise it when the same solid would get other triangles, since meshes are cached."""
FACET = "pytest_nurb.site.mesh_jobs:facet"
FACET_PARTS = "pytest_nurb.site.mesh_jobs:facet_parts"


class Mesh(BaseModel):
    vertices: list[Point]
    triangles: list[tuple[int, int, int]]
    parts: list[int] = Field(default=[], exclude_if=lambda parts: not parts)
    """If it is of several, how many of the triangles each has, in turn."""


class Solid(BaseModel):
    whole: Mesh | None = None
    """Its faces share no vertices, which is how the viewer finds their edges."""
    loose: Mesh | None = None
    """Every body but the largest."""
    problem: str = ""
