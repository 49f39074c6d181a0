"""Triangles to draw."""

from pydantic import BaseModel

from pytest_nurb.geometry.space import Point

VERSION = 1
"""Raise it when the same solid would get other triangles, since meshes are cached."""
FACET = "pytest_nurb.site.mesh_jobs:facet"


class Mesh(BaseModel):
    vertices: list[Point]
    triangles: list[tuple[int, int, int]]


class Solid(BaseModel):
    whole: Mesh | None = None
    """Its faces share no vertices, which is how the viewer finds their edges."""
    loose: Mesh | None = None
    """Every body but the largest."""
    problem: str = ""
