"""The motion that a check made, small enough to store and to play."""

import numpy as np
from pydantic import BaseModel

from pytest_nurb.geometry.assembly import Assembly
from pytest_nurb.geometry.bodies import Body, Motion
from pytest_nurb.geometry.part import Part
from pytest_nurb.geometry.paths import AT_REST
from pytest_nurb.grading.witness import Witness, region_witness


class Mover(BaseModel):
    part: int | None = None
    """Its number among the parts, from 0, the largest first."""
    shape: Witness | None = None
    """If it is none of them, such as a screw or a cabinet."""
    poses: list[list[float]] = []
    """In each frame, the first three rows of a matrix. There are none if it stays where it is."""


class StoredMotion(BaseModel):
    movers: list[Mover]


def stored_motion(motion: Motion, whole: Part) -> StoredMotion:
    parts = whole.parts if isinstance(whole, Assembly) else [whole]

    def mover(body: Body, poses: np.ndarray) -> Mover:
        rows = [] if np.allclose(poses, AT_REST) else poses[:, :3].reshape(-1, 12).round(5).tolist()
        if isinstance(body.solid, Part) and body.solid in parts:
            return Mover(part=parts.index(body.solid), poses=rows)
        return Mover(shape=region_witness(body.gauge), poses=rows)

    return StoredMotion(movers=list(map(mover, motion.bodies, np.swapaxes(motion.frames, 0, 1))))
