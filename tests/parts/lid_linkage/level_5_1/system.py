"""The lid linkage's shared layout: a twelve-bar, in cabinet X and Y, as it stands closed."""

from math import atan2, degrees, dist

from build123d import Align, Box, Cylinder, Pos, Rot, SlotCenterToCenter, extrude

LID_Z = 47.4  # where the lids begin
FIRST_LEVEL = 6.2  # leaves room for a screw head over the plate
PITCH = 3.4
THICKNESS = 3.1
BORE_SLACK = 0.35
POST_WIDTH = 10.4
PLATE = (127.9, 124.0, 3.0)
PLATE_BORES = [(77.069, 64.556), (28.355, 97.226)]

# Arms are centre lines. They bend where they must miss a screw, a post or a pipe on the way.
LINKS = {
    "crank": {
        "level": 1,
        "width": 9.0,
        "bores": [(77.069, 64.556), (49.562, 73.414)],
        "arms": [[(49.562, 73.414), (77.069, 64.556)]],
        "post": None,
    },
    "rocker": {
        "level": 0,
        "width": 9.0,
        "bores": [(28.355, 97.226), (-1.014, 23.24), (0.62, 63.703), (-38.569, 101.708)],
        "arms": [
            [(0.62, 63.703), (28.355, 97.226)],
            [(-1.014, 23.24), (0.62, 63.703)],
            [(-38.569, 101.708), (0.62, 63.703)],
        ],
        "post": None,
    },
    "coupler": {
        "level": 4,
        "width": 9.0,
        "bores": [(49.562, 73.414), (-1.014, 23.24), (3.189, 104.824), (56.565, 62.814)],
        "arms": [
            [(56.565, 62.814), (49.562, 73.414)],
            [(-1.014, 23.24), (49.562, 73.414)],
            [
                (3.189, 104.824),
                (-5.014, 94.24),
                (-3.014, 85.24),
                (28.986, 68.24),
                (35.986, 68.24),
                (49.562, 73.414),
            ],
        ],
        "post": None,
    },
    "link_a": {
        "level": 3,
        "width": 9.0,
        "bores": [(0.62, 63.703), (12.018, 114.766)],
        "arms": [[(12.018, 114.766), (12.62, 100.703), (0.62, 63.703)]],
        "post": None,
    },
    "link_b": {
        "level": 10,
        "width": 9.0,
        "bores": [(3.189, 104.824), (12.018, 114.766), (4.52, 144.106)],
        "arms": [[(12.018, 114.766), (3.189, 104.824)], [(4.52, 144.106), (12.018, 114.766)]],
        "post": None,
    },
    "bracket_2": {
        "level": 5,
        "width": 9.0,
        "bores": [(4.52, 144.106), (3.163, 192.312)],
        "arms": [
            [(3.163, 192.312), (10.163, 192.106), (15.163, 184.106), (4.52, 144.106)],
            [(11.55, 215.0), (10.163, 192.106)],
        ],
        "post": (11.55, 215.0),
    },
    "link_c": {
        "level": 6,
        "width": 9.0,
        "bores": [(-38.569, 101.708), (3.163, 192.312), (-14.472, 50.496)],
        "arms": [[(-14.472, 50.496), (-38.569, 101.708)], [(3.163, 192.312), (-38.569, 101.708)]],
        "post": None,
    },
    "link_d": {
        "level": 6,
        "width": 9.0,
        "bores": [(56.565, 62.814), (76.154, 5.748), (18.95, 96.434)],
        "arms": [[(18.95, 96.434), (56.565, 62.814)], [(76.154, 5.748), (56.565, 62.814)]],
        "post": None,
    },
    "link_e": {
        "level": 7,
        "width": 9.0,
        "bores": [(-14.472, 50.496), (76.154, 5.748), (16.404, 25.46)],
        "arms": [[(16.404, 25.46), (-14.472, 50.496)], [(76.154, 5.748), (16.404, 25.46)]],
        "post": None,
    },
    "bracket_1": {
        "level": 8,
        "width": 9.0,
        "bores": [(18.95, 96.434), (-34.26, 148.334)],
        "arms": [
            [
                (-34.26, 148.334),
                (7.15, 153.4),
                (20.15, 145.4),
                (29.15, 130.4),
                (28.15, 111.4),
                (18.95, 96.434),
            ],
            [(-103.85, 61.4), (-83.85, 84.4), (-2.85, 85.4), (18.95, 96.434)],
        ],
        "post": (-103.85, 61.4),
    },
    "link_f": {
        "level": 9,
        "width": 9.0,
        "bores": [(16.404, 25.46), (-34.26, 148.334)],
        "arms": [
            [
                (-34.26, 148.334),
                (-32.26, 132.46),
                (4.74, 89.46),
                (46.74, 74.46),
                (51.74, 67.46),
                (48.74, 57.46),
                (16.404, 25.46),
            ]
        ],
        "post": None,
    },
}

UP = (Align.CENTER, Align.CENTER, Align.MIN)


def height(name):
    """Z of a link's underside in the assembly."""
    return FIRST_LEVEL + PITCH * LINKS[name]["level"]


def drill(body, bores, screw):
    for x, y in bores:
        body -= Pos(x, y, -1) * Cylinder((screw + BORE_SLACK) / 2, 6, align=UP)
    return body


def make_plate(screw):
    return drill(Box(*PLATE, align=Align.MIN), PLATE_BORES, screw)


def make_link(name, screw):
    """A flat link lying on the bed, with a post up to its lid if it is a bracket."""
    link = LINKS[name]
    outline = None
    for arm in link["arms"]:
        for a, b in zip(arm, arm[1:]):
            turn = degrees(atan2(b[1] - a[1], b[0] - a[0]))
            middle = Pos((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)
            bar = middle * Rot(0, 0, turn) * SlotCenterToCenter(dist(a, b), link["width"])
            outline = bar if outline is None else outline + bar
    body = extrude(outline, THICKNESS, dir=(0, 0, 1))
    if link["post"]:
        body += Pos(*link["post"]) * Cylinder(POST_WIDTH / 2, LID_Z - height(name), align=UP)
    return drill(body, link["bores"], screw)
