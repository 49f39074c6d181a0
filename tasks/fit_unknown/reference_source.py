"""The source of a plate with round sockets."""

from collections.abc import Sequence

from .size import Size, Socket

_SOURCE = """from nurb import Circle, Pos, RectangleRounded, extrude, part

LENGTH = {length}
WIDTH = {width}

# As modelled, so with the printer's errors allowed for: x, y and diameter.
SOCKETS = [
{sockets}
]


@part
def fit_unknown(height={height}, oversize=0.0):
    holes = [Pos(x, y) * Circle((diameter + oversize) / 2) for x, y, diameter in SOCKETS]
    body = extrude(RectangleRounded(LENGTH, WIDTH, 2) - holes, height)
    return body
"""


def source(size: Size, sockets: Sequence[Socket]) -> str:
    rows = ("    ({:.3f}, {:.3f}, {:.3f}),".format(*each.centre, each.diameter) for each in sockets)
    return _SOURCE.format(
        length=size.length, width=size.width, height=size.height, sockets="\n".join(rows)
    )
