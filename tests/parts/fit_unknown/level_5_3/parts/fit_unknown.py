from nurb import *

# Peg centre x, y and the opening that just touches it, in model millimetres: the
# printer's scale and wall growth are already in these. Fitted to ten bench tries.
PEGS = {
    "A": (4.9, -22.5, 4.456),
    "B": (35.309, -21.9, 6.053),
    "C": (-29.079, -16.2, 6.536),
    "D": (-4.380, -8.3, 6.536),
    "E": (21.355, -7.1, 5.439),
    "F": (-26.762, 7.0, 6.477),
    "G": (-7.454, 20.0, 6.818),
    "H": (11.750, 20.8, 4.242),
    "I": (-28.882, 24.3, 5.599),
    "J": (35.142, 25.0, 5.952),
}
SQUEEZE = 0.05  # per wall, the middle of the 0 to 0.1 window
SLACK = 2.6  # extra slot length, in the direction a slot does not grip
DEPTH = 8.6  # the pegs are 8 tall


@part
def fit_unknown(height=11.7, oversize=0.0, draft=False):
    """Cup stand that pushes down on to the ten pegs in the bay.

    height: how tall the plate is
    oversize: how much larger in diameter all the pegs are
    """
    if height < DEPTH + 1.2:
        reject("height leaves no roof over the pegs: raise it to 9.8", param="height")
    body = Pos(0, 0, height / 2) * Box(108.1, 84.9, height)
    if not draft:
        keep = body.edges().filter_by(lambda e: e.bounding_box().min.Z > 0.1)
        body = polish(body, keep, 1.0)
    for name, (x, y, touch) in PEGS.items():
        grip = touch + oversize - 2 * SQUEEZE
        slot = Box(grip, grip + SLACK, 2 * DEPTH)
        # A grips along Y and locates the plate that way. The rest grip along X.
        body -= Pos(x, y, 0) * Rot(0, 0, 90 if name == "A" else 0) * slot
    return body
