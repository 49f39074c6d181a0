"""Where everything is on a seed's board, at each revision.

Room for the standoffs and the supports is set aside first, and the keep-outs then crowd it. So
every board has a tray.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from pytest_nurb.geometry import Box, Facing, Point2, Span, X, Y
from pytest_nurb.task import Dice, grid

from .board import BOTTOM, LEFT, RIGHT, TOP, Board, KeepOut, Port, legs, overlap
from .dimensions import Dimensions

MIL = 0.0254
SPARE = 0.25
"""Left all round a standoff's core and a support, before the datasheet's rounding."""
_CORNERS = ((-1, 1), (1, 1), (1, -1), (-1, -1))
_TALL_PARTS = {"C1 capacitor": 0.98, "L1 inductor": 0.94, "F1 fuse holder": 0.9}
"""How deep each is, as a share of the deepest."""


class Layout(NamedTuple):
    board: Board
    """Its origin is the middle of the first hole, on the underside."""
    supports: tuple[Point2, ...]
    """A place for one near each port."""


@lru_cache(maxsize=8)
def lay_out(size: Dimensions) -> Layout:
    return _Drawing(size).layout()


def _mils(length: float) -> float:
    return round(length / MIL) * MIL


def _in_mils(box: Box) -> Box:
    return Box(*(Span(_mils(low), _mils(high)) for low, high in (box.x, box.y, box.z)))


def _square(centre: Point2, half: float) -> Box:
    """The top of a post, which only what hangs lower than the board's underside can meet."""
    return Box(Span.around(centre[0], 2 * half), Span.around(centre[1], 2 * half), Span(-1, 0))


class _Drawing:
    def __init__(self, size: Dimensions) -> None:
        self.size = size
        self.lasting = Dice("board_case/board", size.layout)
        self.dice = Dice(f"board_case/revision {size.revision}", size.layout)

    def layout(self) -> Layout:
        size = self.size
        left, top = (round(self._inset(0, axis), 2) for axis in "xy")
        slab = Box(
            Span(-left, size.length - left), Span(top - size.width, top), Span(0, size.thickness)
        )
        holes = tuple(
            (
                _mils(slab.x.end(x) - x * self._inset(index, "x")),
                _mils(slab.y.end(y) - y * self._inset(index, "y")),
            )
            for index, (x, y) in enumerate(_CORNERS)
        )
        pad = round(2 * size.core + 2.8, 1)
        board = Board(slab, size.jack_height, pad, holes, self._ports(slab), ())
        supports = tuple(self._support(board, port) for port in board.ports)
        return Layout(board._replace(keep_outs=self._keep_outs(board, supports)), supports)

    def _moved(self, label: str, least: float, most: float) -> float:
        """Revisions 1 and 2 move each thing opposite ways."""
        if not self.size.revision:
            return 0.0
        ways = self.lasting.choose(f"way of {label}", ((1, -1), (-1, 1)))
        return ways[self.size.revision % 2] * self.dice.unround(label, least, most)

    def _inset(self, hole: int, axis: str) -> float:
        label = f"hole {hole} {axis}"
        size = self.size
        # At first, no screw's wall breaks through a side that leans in at 45°.
        buried = size.core + size.screw_depth - size.clearance - math.sqrt(2) * size.wall
        first = max(5.2, round(buried + 0.1, 1)) + self.lasting.between(label, 0, 0.8, 0.05)
        move = self._moved(label, 0.6, 1.9)
        # Outward, the pad must stay on the board.
        return first + max(move, size.core + 1.5 - first)

    def _ports(self, slab: Box) -> tuple[Port, ...]:
        size, pick = self.size, self.lasting.between
        shares = self.lasting.choose("order", ((0.35, 0.65), (0.65, 0.35)))
        sides = [self.lasting.choose(f"side of {name}", (TOP, BOTTOM)) for name in ("J2", "J3")]
        if size.revision > 1:
            moved = size.revision - 2
            sides[moved] = Facing(Y, -sides[moved].sign)

        def centre(name: str, middle: float, most: float) -> float:
            return round(middle + pick(name, -1, 1) + self._moved(name, most / 2, most), 2)

        ribbon = Port(
            "J1 ribbon header",
            RIGHT,
            centre("J1", slab.y.middle, 2.0),
            width=size.ribbon_width,
            height=size.ribbon_height,
            length=9.0,
            overhang=pick("J1 overhang", 1.1, 1.5),
            plug_width=round(size.ribbon_width + 0.6, 2),
            plug_height=round(size.ribbon_height + 0.6, 2),
            plug_axis=round(size.ribbon_height / 2, 2),
        )
        jack = Port(
            "J2 power jack",
            sides[0],
            centre("J2", slab.x.at(shares[0]), 3.0),
            width=9.0,
            height=size.jack_height,
            length=14.2,
            overhang=pick("J2 overhang", 1.7, 2.3),
            plug_width=pick("J2 plug", 10.0, 11.5),
            plug_height=10.0,
            plug_axis=round(size.jack_height - 4.5, 2),
        )
        usb = Port(
            "J3 USB-A",
            sides[1],
            centre("J3", slab.x.at(shares[1]), 3.0),
            width=14.5,
            height=size.usb_height,
            length=14.0,
            overhang=pick("J3 overhang", 0.9, 1.5),
            plug_width=pick("J3 plug", 15.5, 17.5),
            plug_height=round(size.usb_height + 1.0, 2),
            plug_axis=round(size.usb_height / 2 + 0.6, 2),
        )
        return ribbon, jack, usb

    def _is_deep(self, port: Port) -> bool:
        """Whether parts along the edge push this port's support further in."""
        turn = self.lasting.choose(f"turn of {port.name}", (0, 1))
        return (turn + self.size.revision) % 2 == 1

    def _support(self, board: Board, port: Port) -> Point2:
        inward = self.size.prop / 2 + (4.2 if self._is_deep(port) else 0.5)
        aside = self.dice.between(f"support of {port.name}", -3.0, 3.0, 0.01)
        x, y = board.foot(port)
        return (
            (x - inward, y + aside)
            if port.edge == RIGHT
            else (x + aside, y - port.edge.sign * inward)
        )

    def _keep_outs(self, board: Board, supports: tuple[Point2, ...]) -> tuple[KeepOut, ...]:
        size = self.size
        pads = [_square(hole, board.pad / 2) for hole in board.holes]
        posts = [_square(at, size.prop / 2 + SPARE) for at in supports]
        wanted = [("BT1 battery holder", self._battery(board.slab), None), *self._by_holes(board)]
        for port, post in zip(board.ports, posts, strict=True):
            wanted += [(name, box, None) for name, box in self._by_port(board, port, post)]
        kept: list[KeepOut] = []

        def fits(box: Box, crowded: int | None = None) -> bool:
            swept = legs(box.inset(-size.clearance + MIL), size).values()
            reserved = [*posts, *(pad for index, pad in enumerate(pads) if index != crowded)]
            return not any(overlap(box, other.box) for other in kept) and not any(
                overlap(leg, room) for leg in swept for room in reserved
            )

        for name, box, crowded in wanted:
            if fits(box, crowded):
                kept.append(KeepOut(name, _in_mils(box)))
        for name, places in self._by_edges(board.slab):
            kept.append(KeepOut(name, _in_mils(next(filter(fits, places)))))
        return tuple(kept)

    def _by_edges(self, slab: Box) -> Iterator[tuple[str, list[Box]]]:
        """Tall parts, and where each would rather be. Each revision takes them one edge on."""
        pick, edges = self.lasting.between, (LEFT, TOP, BOTTOM)
        first = self.lasting.choose("tall parts", range(3)) + self.size.revision
        for turn, (name, share) in enumerate(_TALL_PARTS.items(), first):
            wide, long = pick(f"{name} width", 6, 8), pick(f"{name} length", 6, 9)
            margin, depths = pick(f"{name} margin", 0.8, 2.2), Span(-share * self.size.deepest, 0)
            places = []
            for axis, sign in (edges[(turn + step) % 3] for step in range(3)):
                front = slab.along(axis).end(sign) - sign * margin
                inward = Span.between(front, front - sign * long)
                side = slab.along(axis.across[0])
                liked = side.at(self.dice.between(f"place of {name}", 0.3, 0.7, 0.01))
                for at in sorted(grid(*side.inset(14), 0.5), key=lambda at: abs(at - liked)):
                    along = Span.around(at, wide)
                    x, y = (inward, along) if axis is X else (along, inward)
                    places.append(Box(x, y, depths))
            yield name, places

    def _battery(self, slab: Box) -> Box:
        x, y = (
            Span.around(
                span.middle + self.dice.between(f"battery {name}", -3, 3),
                self.lasting.between(f"battery size {name}", 16, 21),
            )
            for name, span in (("x", slab.x), ("y", slab.y))
        )
        return Box(x, y, Span(-self.size.deepest, 0))

    def _by_holes(self, board: Board) -> Iterator[tuple[str, Box, int | None]]:
        """One hole is crowded on two sides and one on one, and low parts ride over a third."""
        size = self.size
        first = (self.lasting.choose("crowded", range(4)) + size.revision) % 4
        second = (first + 2) % 4
        ridden = next(hole for hole in (0, 3) if hole not in (first, second))
        depth = self.dice.between("depth by holes", 1.8, 2.4)
        for name, hole, axis, deep in (
            ("U2 regulator", first, X, depth),
            ("C4 capacitor", first, Y, depth + 0.2),
            ("Y1 crystal", second, self.dice.choose("crystal", (X, Y)), depth - 0.2),
            ("RN1 resistors", ridden, X, self._low),
        ):
            core = _square(board.holes[hole], size.core + SPARE)
            inward = Facing(axis, -_CORNERS[hole][axis])
            yield name, self._beside(core, inward, self.dice.between(name, 2.5, 4), deep), hole

    def _by_port(self, board: Board, port: Port, post: Box) -> Iterator[tuple[str, Box]]:
        """Two groups of pins, one each side of the support, and perhaps parts in front of it."""
        label, edge = port.name.split()[0], port.edge
        depth = self.dice.between(f"pins of {label}", 1.7, 2.3)
        rows = board.at_port(port, Span(-self.size.reach - 1.5, -depth - 0.5), 0, post.z)
        between = post.but(**{edge.axis.name.lower(): rows.along(edge.axis)})
        across = Y if edge.axis is X else X
        for group, sign in (("A", -1), ("B", 1)):
            size = port.width / 4 + 1
            yield f"{label} pins {group}", self._beside(between, Facing(across, sign), size, depth)
        if self._is_deep(port):
            yield f"{label} protection diodes", self._beside(post, edge, 2.4, self._low)

    @property
    def _low(self) -> float:
        """The depth of parts that pass over a post while the board is lifted."""
        return self.size.lift - self.size.clearance - SPARE

    def _beside(self, room: Box, side: Facing, size: float, depth: float) -> Box:
        """A keep-out that comes as near to one side of `room` as its way in allows."""
        away = self.size.clearance
        if side == RIGHT and depth > self._low:
            away += self.size.slide
        start = room.along(side.axis).end(side.sign) + side.sign * away
        span = Span.between(start, start + side.sign * size)
        return room.but(z=Span(-depth, 0), **{side.axis.name.lower(): span})
