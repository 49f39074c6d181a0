from nurb import *

# Machine A, true millimetres. The forum's 5.32 diameter is a typo.
PEG_DIAMETER = 5.865
PEGS = [(-4.299, 1.155), (-0.601, -7.855), (4.708, 6.754)]
# The printer makes x' = SCALE_X x + SKEW y and y' = SCALE_Y y; walls stand out by WALL.
SCALE_X, SCALE_Y, SKEW, WALL = 1.00298, 0.99328, 0.0032, 0.182
SQUEEZE = 0.09  # radial; it must stay between 0 and 0.2


@part
def fit_unknown(height=8.2, oversize=0.0, draft=False):
    """Adapter plate that pushes on to machine A's three pegs.

    height: how tall the plate is
    oversize: how much larger in diameter the pegs are than machine A's
    """
    body = extrude(RectangleRounded(36, 36, 4), height)
    if not draft:
        body = polish(body, body.edges().filter_by(lambda e: e.bounding_box().min.Z > 0.1), 1.0)
    radius = ((PEG_DIAMETER + oversize) / 2 + WALL - SQUEEZE) / ((SCALE_X + SCALE_Y) / 2)
    for x, y in PEGS:
        y /= SCALE_Y
        x = (x - SKEW * y) / SCALE_X
        body -= Pos(x, y, height / 2) * Cylinder(radius, height + 2)
    return body
