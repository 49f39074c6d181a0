from nurb import *


@part
def fit_unknown(height=11.8, oversize=0.0, draft=False):
    """Cup stand that pushes down on to two pegs.

    height: how tall the plate is
    oversize: how much larger in diameter both pegs are
    """
    extra = measured("socket_allowance") + oversize
    a = measured("peg_a") + extra
    b = measured("peg_b") + extra
    half = measured("peg_spacing") / 2

    body = Pos(0, 0, height / 2) * Box(89.9, 70.1, height)
    if not draft:
        edges = body.edges().filter_by(lambda e: e.bounding_box().max.Z > 0.01)
        body = polish(body, edges, 1.1)
    # The square locates on A. The slot grips B across X and forgives spacing error.
    body -= Pos(-0.1, -half, height / 2) * Box(a, a, height + 2)
    body -= Pos(0.1, half, height / 2) * Box(b, b + 1.6, height + 2)
    return body
