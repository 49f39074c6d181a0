"""Divides a deck into cells with nothing left over. Lengths are whole tenths of a millimetre.

It starts from straight cuts and stirs them, because a layout that straight cuts can take apart
could be found again one cut at a time.
"""

from typing import NamedTuple

from pytest_nurb.task import Rolls

NARROWEST, POST = 140, 60
_LONGEST, _SLIMMEST = 620, 3
_STIRS_PER_CELL = 350


class Cell(NamedTuple):
    left: int
    front: int
    right: int
    back: int

    def but(self, side: int, at: int) -> "Cell":
        return Cell._make((*self[:side], at, *self[side + 1 :]))

    def across(self, axis: int) -> int:
        return self[axis + 2] - self[axis]

    def shared(self, other: "Cell", axis: int) -> int:
        """How far they overlap along an axis. It is negative for a gap."""
        return min(self[axis + 2], other[axis + 2]) - max(self[axis], other[axis])


Change = dict[int, Cell]


def mosaic(length: int, width: int, count: int, rolls: Rolls) -> list[Cell]:
    """That many cells, and room in each corner for a screw's post."""

    def corners(cell: Cell) -> int:
        return ((cell.left == 0) + (cell.right == length)) * (
            (cell.front == 0) + (cell.back == width)
        )

    def cost(cell: Cell) -> float:
        short, long = sorted((cell.across(0), cell.across(1)))
        if short < (POST if corners(cell) else NARROWEST) or corners(cell) > 1:
            return 1e9
        if corners(cell):
            return short * long / 500
        area = short * long / 50_000
        return area * area / 4 + max(0, long - min(_LONGEST, _SLIMMEST * short)) / 10

    cells = _straight_cuts(length, width, count, rolls)
    costs = [cost(each) for each in cells]
    for _ in range(_STIRS_PER_CELL * len(cells)):
        index, side = rolls.count(0, len(cells) - 1), rolls.count(0, 3)
        if cells[index][side] == (0, 0, length, width)[side]:
            continue
        stir = _slid if rolls.fraction() < 0.5 else _cut_the_other_way
        change = stir(cells, index, side, rolls)
        new = {at: cost(cell) for at, cell in change.items()}
        rise = 0.0
        for at, each in new.items():
            rise += each - costs[at]
        if rise < 0.5 / (rolls.fraction() + 0.1) - 0.45:
            for at, cell in change.items():
                cells[at], costs[at] = cell, new[at]
    return [cell for cell in cells if not corners(cell)]


def _straight_cuts(length: int, width: int, count: int, rolls: Rolls) -> list[Cell]:
    ends = [(0, NARROWEST), (length - NARROWEST, length)]
    posts = [Cell(a, y, b, y + POST) for a, b in ends for y in (0, width - POST)]
    cells = [Cell(a, POST, b, width - POST) for a, b in ends]
    cells.append(Cell(NARROWEST, 0, length - NARROWEST, width))
    while len(cells) < count:
        cell = max(cells, key=lambda each: max(each.across(0), each.across(1)))
        axis = int(cell.across(1) > cell.across(0))
        at = cell[axis] + cell.across(axis) * rolls.count(42, 58) // 100
        cells.remove(cell)
        cells += [cell.but(axis, at), cell.but(axis + 2, at)]
    return posts + cells


def _slid(cells: list[Cell], index: int, side: int, rolls: Rolls) -> Change:
    """The whole line that this side lies on moves a little."""
    axis, at = side % 2, cells[index][side]
    along, to = 1 - axis, at + rolls.count(-45, 45)
    on_line = [n for n, cell in enumerate(cells) if at in (cell[axis], cell[axis + 2])]
    moving = [index]
    for each in moving:
        moving += [
            n for n in on_line if n not in moving and cells[n].shared(cells[each], along) > 0
        ]
    return {n: cells[n].but(axis if cells[n][axis] == at else axis + 2, to) for n in moving}


def _cut_the_other_way(cells: list[Cell], index: int, side: int, rolls: Rolls) -> Change:
    """Two neighbours that are flush at one end make an L or a rectangle, which has another cut."""
    one, facing = cells[index], (side + 2) % 4
    end = rolls.pick([(side + 1) % 4, (side + 3) % 4])
    far = (end + 2) % 4
    for n, other in enumerate(cells):
        if other[facing] != one[side] or other[end] != one[end]:
            continue
        both = one.but(side, other[side])
        if other[far] == one[far]:
            at = one[end] + (one[far] - one[end]) * rolls.count(35, 65) // 100
            return {index: both.but(far, at), n: both.but(end, at)}
        if one.across(end % 2) < other.across(end % 2):
            return {index: both, n: other.but(end, one[far])}
    return {}
