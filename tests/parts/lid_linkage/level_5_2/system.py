"""Shared layout of the lid linkage: cabinet coordinates, lids closed."""

from build123d import *

THICK = 3.1
PITCH = 3.4  # one layer: a link and its 0.3 gap
WIDTH = 8.2
EYE = 8.6
LID_Z = 50.7
PAD = 10.8
BORE_SLACK = 0.35
PLATE = (132.2, 126.4)

# (part, part, x, y)
PIVOTS = [
    ("bracket_2", "link_f", 120.833, 59.583),
    ("plate", "link_g", 99.097, 40.908),
    ("link_c", "link_f", 102.23, 59.871),
    ("link_g", "link_f", 155.867, 2.392),
    ("link_c", "link_b", -4.904, 54.194),
    ("plate", "link_e", 29.775, 42.034),
    ("link_b", "link_e", -8.69, 121.559),
    ("bracket_1", "link_a", -21.873, 92.065),
    ("link_e", "link_a", 5.168, 82.161),
    ("plate", "link_h", 87.397, 100.277),
    ("link_b", "link_h", 46.148, 90.942),
    ("link_b", "link_i", 9.562, 138.177),
    ("link_g", "link_i", 124.702, 97.184),
    ("bracket_1", "link_j", 8.244, 96.964),
    ("link_c", "link_j", 61.713, 30.688),
    ("link_i", "link_d", 32.253, 135.081),
    ("link_j", "link_d", -6.219, 116.133),
    ("bracket_2", "link_k", 88.65, 79.273),
    ("link_i", "link_k", 149.954, 121.549),
]

# Layer of each part, counted out from the wall.
LAYER = {
    "plate": 0,
    "bracket_1": 11,
    "bracket_2": 12,
    "link_a": 13,
    "link_b": 4,
    "link_c": 5,
    "link_d": 8,
    "link_e": 2,
    "link_f": 13,
    "link_g": 3,
    "link_h": 2,
    "link_i": 6,
    "link_j": 7,
    "link_k": 10,
}

# Centre lines of the arms; bends keep them clear of passing screws.
ARMS = {
    "bracket_1": [[(-21.873, 92.065), (8.244, 96.964)], [(-21.873, 92.065), (-54.0, 67.6)]],
    "bracket_2": [
        [(88.65, 79.273), (85.2, 92.0)],
        [(120.833, 59.583), (95.3, 42.255), (85.2, 92.0)],
    ],
    "link_a": [[(-21.873, 92.065), (5.168, 82.161)]],
    "link_b": [
        [(-8.69, 121.559), (9.562, 138.177)],
        [(46.148, 90.942), (9.562, 138.177)],
        [(-4.904, 54.194), (46.148, 90.942)],
    ],
    "link_c": [[(102.23, 59.871), (61.713, 30.688)], [(-4.904, 54.194), (61.713, 30.688)]],
    "link_d": [[(32.253, 135.081), (-6.219, 116.133)]],
    "link_e": [[(-8.69, 121.559), (5.168, 82.161)], [(29.775, 42.034), (5.168, 82.161)]],
    "link_f": [[(120.833, 59.583), (102.23, 59.871)], [(120.833, 59.583), (155.867, 2.392)]],
    "link_g": [[(99.097, 40.908), (124.702, 97.184)], [(99.097, 40.908), (155.867, 2.392)]],
    "link_h": [[(87.397, 100.277), (46.148, 90.942)]],
    "link_i": [
        [(9.562, 138.177), (32.253, 135.081)],
        [(124.702, 97.184), (149.954, 121.549)],
        [(124.702, 97.184), (32.253, 135.081)],
    ],
    "link_j": [[(8.244, 96.964), (-6.219, 116.133)], [(8.244, 96.964), (61.713, 30.688)]],
    "link_k": [[(88.65, 79.273), (111.354, 111.936), (149.954, 121.549)]],
}

# Posts that the lids are glued to.
PADS = {"bracket_1": (-54.0, 67.6), "bracket_2": (85.2, 92.0)}


def height(name):
    return LAYER[name] * PITCH


def _rod(x, y, diameter, tall):
    return Pos(x, y, tall / 2) * Cylinder(diameter / 2, tall)


def make(name, screw):
    """The named part as it prints, flat on Z = 0."""
    if name == "plate":
        body = Box(*PLATE, THICK, align=Align.MIN)
    else:
        body = None
        for arm in ARMS[name]:
            for p, q in zip(arm, arm[1:]):
                p, q = Vector(*p), Vector(*q)
                frame = Plane((p + q) / 2, x_dir=q - p, z_dir=(0, 0, 1))
                bar = extrude(frame * Rectangle((q - p).length, WIDTH), THICK)
                body = bar if body is None else body + bar
        for p in sorted({p for arm in ARMS[name] for p in arm}):
            if p != PADS.get(name):
                body += _rod(*p, EYE, THICK)
        if name in PADS:
            body += _rod(*PADS[name], PAD, LID_Z - height(name))
    for a, b, x, y in PIVOTS:
        if name in (a, b):
            body -= Pos(0, 0, -1) * _rod(x, y, screw + BORE_SLACK, THICK + 2)
    return body
