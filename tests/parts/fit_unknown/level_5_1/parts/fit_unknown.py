from nurb import *

# Each peg is pinched 0.05 a side between two flat walls and is free along its slot.
# Peg I is pinched across the others, which stops the plate sliding that way.
# The numbers include this printer's errors, found with two test pieces.
SLOT_TURN = -10.0
POCKET_DEPTH = 8.6  # the pegs are 8 tall
# peg: (x, y, size along SLOT_TURN, size across it)
POCKETS = {
    "A": (13.3443, -28.0431, 6.2604, 8.6400),
    "B": (-34.7141, -19.5623, 6.5928, 8.9700),
    "C": (32.5759, -15.6486, 5.4647, 7.8500),
    "D": (-15.6274, -9.0599, 4.7295, 7.1200),
    "E": (6.2949, -8.1991, 4.6993, 7.0900),
    "F": (19.9228, 8.0607, 4.7597, 7.1500),
    "G": (-0.0712, 8.4478, 4.0446, 6.4400),
    "H": (-31.1694, 13.1122, 6.9554, 9.3300),
    "I": (37.8000, 21.7000, 6.9400, 4.4838),
    "J": (-7.2558, 24.4922, 4.5482, 6.9400),
}


@part
def fit_unknown(height=11.9, oversize=0.0, draft=False):
    """Cup stand that pushes down on to the ten pegs in the bay.

    height: how tall the plate is
    oversize: how much larger in diameter all the pegs are
    """
    if height < POCKET_DEPTH + 1.5:
        reject("height leaves no roof over the pegs: raise it to 10.1 or more", param="height")
    body = Pos(0, 0, height / 2) * Box(100.4, 84.2, height)
    if not draft:
        body = polish(body, body.edges().filter_by(lambda e: e.bounding_box().max.Z > 1), 1.1)
    grow = oversize * 1.005  # the printer prints short
    for x, y, along, across in POCKETS.values():
        body -= (
            Pos(x, y, 0) * Rot(0, 0, SLOT_TURN) * Box(along + grow, across + grow, 2 * POCKET_DEPTH)
        )
    return body
