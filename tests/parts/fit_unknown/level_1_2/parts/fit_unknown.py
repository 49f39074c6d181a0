from nurb import *


@part
def fit_unknown(height=13.0, oversize=0.0, draft=False):
    """Cup stand that pushes down on to the two pegs of the bay.

    height: how tall the plate is
    oversize: how much larger in diameter both pegs are than measured
    """
    depth = 9.0  # the pegs are 8 tall
    if height < depth + 2:
        reject("height must be at least 11 to roof over the peg sockets", param="height")
    extra = measured("socket_allowance") + oversize
    a = measured("peg_a") + extra
    b = measured("peg_b") + extra
    half = measured("peg_spacing") / 2
    up = (Align.CENTER, Align.CENTER, Align.MIN)

    body = Box(79.6, 70.0, height, align=up)
    if not draft:
        body = polish(body, body.edges().filter_by(lambda e: e.bounding_box().max.Z > 1), 1.1)

    # A's square locates the plate; B's slot, along the line of the pegs, stops it turning.
    line = Pos(-0.25, 18.5) * Rot(0, 0, 1.6)
    body -= line * Pos(-half, 0) * Box(a, a, depth, align=up)
    body -= line * Pos(half, 0) * Box(b + 2.0, b, depth, align=up)
    return body
