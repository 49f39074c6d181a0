"""Writing the plant as a nurb project."""

import cmath
import math

from .chain import BAR_WIDTH, PITCH, POST_ACROSS, THICKNESS
from .furnishing import Planted

_ASSEMBLY = """from nurb import Pos, assembly, use

PITCH = {pitch:g}
LAYERS = {layers}


@assembly
def lid_linkage(screw={screw}):
    return [Pos(0, 0, layer * PITCH) * use(name, screw=screw) for name, layer in LAYERS.items()]
"""

_PLATE = """from nurb import Align, Circle, Pos, Rectangle, extrude, part

THICKNESS = {thickness}
FIT = 0.35
PIVOTS = [{pivots}]


@part
def plate(screw={screw}):
    outline = Rectangle({size.plate.x.size}, {size.plate.y.size}, align=Align.MIN)
    outline -= [Pos(*at) * Circle((screw + FIT) / 2) for at in PIVOTS]
    body = extrude(outline, THICKNESS)
    return body
"""

_LINK = """import cmath
import math

from nurb import Circle, Cylinder, Pos, Rot, SlotCenterToCenter, extrude, part


def hole(across, up):
    at = complex{origin} + complex(across, up) * cmath.rect({size.pitch}, math.radians({turn}))
    return at.real, at.imag


WIDTH = {width}
THICKNESS = {thickness}
FIT = 0.35
{constants}PIVOTS = [{pivots}]
BARS = [{bars}]


def bar(start, end):
    (x, y), (far_x, far_y) = start, end
    turn = Rot(0, 0, math.degrees(math.atan2(far_y - y, far_x - x)))
    middle = Pos((x + far_x) / 2, (y + far_y) / 2)
    return middle * turn * SlotCenterToCenter(math.dist(start, end), WIDTH)


@part
def {name}(screw={screw}):
    outline = bar(*BARS[0]) + [bar(*each) for each in BARS[1:]]
    outline -= [Pos(*at) * Circle((screw + FIT) / 2) for at in PIVOTS]
    body = extrude(outline, THICKNESS)
{post}    return body
"""

_POST = "    body += Pos(*POST, POST_TALL / 2) * Cylinder(POST_ACROSS / 2, POST_TALL)\n"


def assembly(plant: Planted) -> str:
    layers = dict(zip(names(plant), plant.chain.layers[:, 0].tolist(), strict=True))
    return _ASSEMBLY.format(pitch=PITCH, layers=layers, screw=plant.size.screw)


def parts(plant: Planted) -> dict[str, str]:
    return {name: _part(plant, body, name) for body, name in enumerate(names(plant))}


def names(plant: Planted) -> list[str]:
    lids = {post.bodies[0]: f"bracket_{n}" for n, post in enumerate(plant.chain.posts, 1)}
    return ["plate", *(lids.get(body, f"link_{body}") for body in range(1, plant.chain.count))]


def _part(plant: Planted, body: int, name: str) -> str:
    chain, size = plant.chain, plant.size
    pivots = [each.at for each in chain.pivots if body in each.bodies]
    own = [each for each in chain.pieces if each.bodies == (body,)]

    def named(at: complex) -> str:
        if not body:
            return str(pair(at))
        hop = (at - pivots[0]) / chain.grids[body]
        across, up = round(hop.real), round(hop.imag)
        return f"hole({across}, {up})" if abs(hop - complex(across, up)) < 1e-6 else "POST"

    ends = (each.ends[:, 0].tolist() for each in own if each.is_bar)
    constants = ""
    for post in (each for each in own if not each.is_bar):
        tall = size.width - chain.layers[body, 0] * PITCH
        at = pair(post.ends.item(0))
        constants = f"POST = {at}\nPOST_ACROSS = {POST_ACROSS}\nPOST_TALL = {tall:.1f}\n"
    return (_LINK if body else _PLATE).format(
        name=name,
        size=size,
        screw=size.screw,
        width=BAR_WIDTH,
        thickness=THICKNESS,
        origin=pair(pivots[0]),
        turn=round(math.degrees(cmath.phase(chain.grids[body])), 5),
        pivots=", ".join(map(named, pivots)),
        bars=", ".join(f"({named(start)}, {named(end)})" for start, end in ends),
        constants=constants,
        post=_POST if constants else "",
    )


def pair(at: complex) -> tuple[float, float]:
    return round(at.real, 4), round(at.imag, 4)
