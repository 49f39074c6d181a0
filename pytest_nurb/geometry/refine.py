"""Splitting the facets that the kernel left too far from a trimmed spline face."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from pytest_nurb.geometry.regions import Points
from pytest_nurb.geometry.space import CHORD, Point

_ROUNDS = 5


def refine(
    points: Points, uvs: Points, triangles: np.ndarray, surface: Callable[[float, float], Point]
) -> tuple[Points, np.ndarray]:
    """Halve each inner edge that strays from the surface. The outline stays, so nothing cracks."""
    nodes, places = list(points), list(uvs)
    facets = [(int(a), int(b), int(c)) for a, b, c in triangles]
    judged: set[tuple[int, int]] = set()
    for _ in range(_ROUNDS):
        uses = Counter(_edge(*side) for a, b, c in facets for side in ((a, b), (b, c), (c, a)))
        edges = [edge for edge, count in uses.items() if count == 2 and edge not in judged]
        if not edges:
            break
        judged.update(edges)
        halfway = np.array(places)[np.array(edges)].mean(axis=1)
        onto = np.array([surface(u, v) for u, v in halfway.tolist()])
        start, end = np.array(nodes)[np.array(edges)].transpose(1, 0, 2)
        areas = np.linalg.norm(np.cross(onto - start, end - start), axis=1)
        middles = {}
        for index in np.flatnonzero(areas > 2 * CHORD * np.linalg.norm(end - start, axis=1) + 1e-9):
            middles[edges[index]] = len(nodes)
            nodes.append(onto[index])
            places.append(halfway[index])
        facets = [piece for facet in facets for piece in _split(facet, middles)]
    return np.array(nodes), np.array(facets)


def _edge(a: int, b: int) -> tuple[int, int]:
    return (a, b) if a < b else (b, a)


def _split(
    facet: tuple[int, int, int], middles: dict[tuple[int, int], int]
) -> list[tuple[int, int, int]]:
    for turn in range(3):
        a, b, c = facet[turn], facet[turn - 2], facet[turn - 1]
        if (middle := middles.get(_edge(a, b))) is not None:
            return _split((a, middle, c), middles) + _split((middle, b, c), middles)
    return [facet]
