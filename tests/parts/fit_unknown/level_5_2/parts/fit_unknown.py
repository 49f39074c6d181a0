from nurb import *

# x, y, peg diameter, slot width along Y. y and width are fitted to test prints on
# the owner's printer, so they include its errors and a 0.05 squeeze on each wall.
PEGS = {
    "A": (-16.1, -28.293, 4.40, 4.496),
    "B": (14.7, -26.013, 4.16, 4.257),
    "C": (37.2, -14.363, 4.89, 4.983),
    "D": (-37.1, -10.501, 6.60, 6.688),
    "E": (9.4, -3.344, 4.32, 4.416),
    "F": (-9.0, -0.961, 6.09, 6.180),
    "G": (21.4, 11.873, 4.77, 4.864),
    "H": (-21.3, 17.969, 6.37, 6.459),
    "I": (29.8, 26.592, 4.29, 4.387),
    "J": (0.3, 27.116, 4.09, 4.187),
}
LOCATING_PEG = "F"  # the one short slot, which stops the plate sliding along X


@part
def fit_unknown(height=12.8, oversize=0.0, draft=False):
    """Cup stand that pushes down on to ten pegs.

    height: how tall the plate is
    oversize: how much larger in diameter all the pegs are
    """
    body = Pos(0, 0, height / 2) * Box(99.8, 84.4, height)
    if not draft:
        body = polish(body, body.edges().filter_by(lambda e: e.bounding_box().max.Z > 0.1), 1.1)
    for name, (x, y, diameter, width) in PEGS.items():
        length = diameter + (0.4 if name == LOCATING_PEG else 4.0)
        body -= Pos(x, y, height / 2) * Box(length + oversize, width + oversize, height + 2)
    return body
