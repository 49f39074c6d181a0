import numpy as np
from nurb import *

# Measured at the bench; see fit_unknown.md.
PEG_DIAMETER = 3.541
PEGS = [(-4.9935, 0.0), (1.05, 7.84), (4.9935, 0.0)]  # A1, A2, A3
PRINTER = np.array([[1.00575, -0.00283], [-0.00283, 0.99747]])  # model XY -> printed XY
WALL_GROWTH = 0.103
SQUEEZE = 0.09  # radial, as printed; must stay between 0 and 0.2


@part
def fit_unknown(height=7.5, oversize=0.0, draft=False):
    """Adapter plate that pushes on to the three pegs of machine A.

    height: how tall the plate is
    oversize: how much larger in diameter the pegs are than machine A's
    """
    body = Pos(0, 3.5) * extrude(RectangleRounded(30, 25, 3), height)
    if not draft:
        body = polish(body, body.edges().group_by(Axis.Z)[-1], 1.0)
    r = ((PEG_DIAMETER + oversize) / 2 - SQUEEZE + WALL_GROWTH) / float(PRINTER.trace() / 2)
    socket = Pos(0, 0, height / 2) * Cylinder(r, height + 2)
    for peg in PEGS:
        x, y = np.linalg.solve(PRINTER, peg)
        body -= Pos(float(x), float(y)) * socket
    return body
