"""A test piece as an STL file."""

import re

import numpy as np
from manifold3d import Manifold, ManifoldError, Mesh64

from pytest_nurb.geometry import Gauge, Points, triangles_of
from pytest_nurb.task import Refusal

MOST_TRIANGLES = 200_000
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_HEADER = 84

_FURTHEST = 10_000


def read_solid(name: str, data: bytes) -> Gauge:
    corners = _corners(data)
    if not len(corners) or len(corners) % 3 or not (np.abs(corners) < _FURTHEST).all():
        raise Refusal(f"{name} is no STL file. Make one with: nurb export PART --formats stl")
    if len(corners) > 3 * MOST_TRIANGLES:
        raise Refusal(f"{name} has more than {MOST_TRIANGLES:,} triangles")
    points, numbers = np.unique(corners.round(5) + 0.0, axis=0, return_inverse=True)
    faces = numbers.reshape(-1, 3).astype(np.uint64)
    try:
        body = Manifold(Mesh64(points, faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]))
    except ManifoldError:
        raise Refusal(f"{name} is not a closed solid") from None
    if (count := sum(each.volume() > 0 for each in body.decompose())) != 1:
        raise Refusal(f"{name} is {count} solids, and a test piece must be one")
    return body


def written(body: Gauge) -> bytes:
    records = np.zeros(body.num_tri(), _RECORD)
    records["corners"] = triangles_of(body)
    return bytes(_HEADER - 4) + len(records).to_bytes(4, "little") + records.tobytes()


def _corners(data: bytes) -> Points:
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    if len(data) == _HEADER + count * _RECORD.itemsize:
        return np.frombuffer(data, _RECORD, offset=_HEADER)["corners"].reshape(-1, 3).astype(float)
    try:
        numbers = re.findall(rb"vertex\s+(\S+)\s+(\S+)\s+(\S+)", data, re.IGNORECASE)
        return np.array(numbers, dtype=float)
    except ValueError:
        return np.empty((0, 3))
