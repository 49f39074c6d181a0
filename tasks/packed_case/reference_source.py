"""Writes the planted design: two trays of pockets, with a post in each corner."""

from collections.abc import Iterable

from pytest_nurb.geometry import Box, Span

from .boxes import with_span
from .plant import POST, Plant

_SEAT, _ROUND_A_PLUG = 0.2, 0.5

_ASSEMBLY = """from nurb import Box, Pos, Rot, assembly, use

TOP = {top}
# The middle of each component, then its size along X, Y and Z.
COMPONENTS = {{
{components}
}}


@assembly
def packed_case(wall={wall}):
    lid = Pos({length}, 0, TOP) * Rot(0, 180, 0) * use("lid", wall=wall)  # it prints on its top
    dummies = [Pos(*middle) * Box(*size) for middle, size in COMPONENTS.values()]
    return use("case", wall=wall), lid, *dummies
"""

_TRAY = """from nurb import Axis, Box, Cylinder, Pos, fillet, part

# Inside the walls, from the floor.
LENGTH = {length}
WIDTH = {width}
HEIGHT = {height}
RIBS = {ribs}
POST = {post}
SCREW = 1.8
HOLE = {hole}
# From and to along X and along Y, then the height of the seat.
POCKETS = [
{pockets}
]
# From and to along X, Y and Z.
OPENINGS = [
{openings}
]


def block(x0, x1, y0, y1, z0, z1):
    return Pos((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2) * Box(x1 - x0, y1 - y0, z1 - z0)


@part
def {name}(wall={wall}):
    body = block(-wall, LENGTH + wall, -wall, WIDTH + wall, -wall, HEIGHT)
    body = fillet(body.edges().filter_by(Axis.Z), 1.5)
{hollow}    corners = [(x, y) for x in (SCREW, LENGTH - SCREW) for y in (SCREW, WIDTH - SCREW)]
    body -= [Pos(x, y, HEIGHT) * Cylinder(HOLE / 2, 2 * {depth}) for x, y in corners]
    return body
"""

_HOLLOW = """    cuts = [
        block(0, LENGTH, POST, WIDTH - POST, RIBS, HEIGHT),
        block(POST, LENGTH - POST, 0, WIDTH, RIBS, HEIGHT),
    ]
    cuts += [block(*pocket, RIBS) for pocket in POCKETS]
    body -= cuts + [block(*opening) for opening in OPENINGS]
"""


def assembly(plant: Plant) -> str:
    rows = []
    for name, place in sorted(plant.places.items()):
        box = place.box
        sizes = _numbers(span.size for span in (box.x, box.y, box.z))
        rows.append(f'    "{name}": ({_numbers(box.middle)}, {sizes}),')
    return _ASSEMBLY.format(
        top=plant.inside.z.high,
        length=plant.inside.x.high,
        wall=plant.size.wall,
        components="\n".join(rows),
    )


def trays(plant: Plant) -> dict[str, str]:
    return {"case": _tray(plant, is_lid=False), "lid": _tray(plant, is_lid=True)}


def openings(plant: Plant) -> dict[str, Box]:
    """Through the wall, however thick it is rebuilt."""
    found = {}
    for name, port in plant.ports.items():
        box, across = plant.places[name].box, port.axis.across[0]
        wide = Span.around(box.along(across).middle, port.plug.width + 2 * _ROUND_A_PLUG)
        tall = Span.around(box.z.middle, port.plug.height + 2 * _ROUND_A_PLUG)
        wall = plant.inside.along(port.axis).end(port.sign)
        through = Span.between(wall, wall + 5 * port.sign)
        found[name] = with_span(with_span(box.but(z=tall), across, wide), port.axis, through)
    return found


def _tray(plant: Plant, is_lid: bool) -> str:
    inside = plant.inside

    def on_bed(box: Box) -> Box:
        x = Span.between(*(inside.x.high - at for at in box.x))
        z = Span.between(*(inside.z.high - at for at in box.z))
        return box.but(x=x, z=z) if is_lid else box

    own = {name: each for name, each in sorted(plant.places.items()) if each.in_lid == is_lid}
    pockets = {name: on_bed(each.pocket) for name, each in own.items()}
    holes = {name: on_bed(box) for name, box in openings(plant).items() if name in own}
    return _TRAY.format(
        name="lid" if is_lid else "case",
        wall=plant.size.wall,
        length=inside.x.high,
        width=inside.y.high,
        height=inside.z.high - plant.seam if is_lid else plant.seam,
        ribs=plant.ribs,
        post=POST,
        hole=3.4 if is_lid else 2.6,
        depth="(HEIGHT + wall)" if is_lid else 10,
        hollow=_HOLLOW if own else "",
        pockets=_rows({n: [*b.x, *b.y, b.z.low - _SEAT] for n, b in pockets.items()}),
        openings=_rows({n: [*b.x, *b.y, *b.z] for n, b in holes.items()}),
    )


def _rows(rows: dict[str, list[float]]) -> str:
    return "\n".join(f"    {_numbers(row)},  # {name}" for name, row in rows.items())


def _numbers(values: Iterable[float]) -> str:
    return str(tuple(round(each, 3) for each in values))
