"""What an instance states: its limits, its shafts and its housing."""

from dataclasses import dataclass

import shapely

from pytest_nurb import geometry as g
from pytest_nurb.geometry import Point2, Region, Span

FILE = "housing.toml"


@dataclass(frozen=True)
class Output:
    name: str
    at: Point2
    turns: float
    """For one turn of the input. It is negative if it goes the other way."""


@dataclass(frozen=True)
class KeepOut:
    at: Point2
    across: tuple[float, ...]
    """A diameter, or a box's size along X and Y."""
    heights: Span

    @property
    def region(self) -> Region:
        if len(self.across) == 1:
            return g.disc(self.at, self.across[0])
        return g.rectangle(*map(Span.around, self.at, self.across))

    def distance(self, point: Point2) -> float:
        """From above. It is negative inside."""
        x, y = (abs(a - b) for a, b in zip(point, self.at, strict=True))
        if len(self.across) == 1:
            return float((x * x + y * y) ** 0.5 - self.across[0] / 2)
        x, y = x - self.across[0] / 2, y - self.across[1] / 2
        return float((x * x + y * y) ** 0.5) if min(x, y) > 0 else max(x, y)


@dataclass(frozen=True)
class Housing:
    height: float
    wall: tuple[Point2, ...]
    keep_outs: tuple[KeepOut, ...]
    input: Point2
    outputs: tuple[Output, ...]

    @property
    def floor(self) -> shapely.Polygon:
        return shapely.Polygon(self.wall)

    def text(self) -> str:
        lines = [
            "# The inside of the housing, in mm. Its floor is at Z = 0, and its lid at `height`.",
            f"height = {self.height}",
            "",
            "# The corners of its upright wall, as [X, Y].",
            "wall = [",
            *(f"    {list(corner)}," for corner in self.wall),
            "]",
            "",
            "[input]",
            f"at = {list(self.input)}",
            "",
            "# Each output makes `turns` turns for one turn of the input. Its `direction` is the",
            '# "same" as that of the input, or the "opposite".',
        ]
        for each in self.outputs:
            direction = "same" if each.turns > 0 else "opposite"
            lines += ["[[output]]", f'name = "{each.name}"', f"at = {list(each.at)}"]
            lines += [f"turns = {abs(each.turns)}", f'direction = "{direction}"', ""]
        lines += [
            "# Each keep-out is an upright cylinder with a `diameter`, or a box with a `size`",
            "# along X and Y. Its middle is `at`, and `z` has the heights of its bottom and top.",
            "# One that does not stand on the floor is part of the lid, which goes on last.",
        ]
        for out in self.keep_outs:
            is_round = len(out.across) == 1
            across = f"diameter = {out.across[0]}" if is_round else f"size = {list(out.across)}"
            lines += ["[[keep_out]]", f"at = {list(out.at)}", across]
            lines += [f"z = {list(out.heights)}", ""]
        return "\n".join(lines)


@dataclass(frozen=True)
class Size:
    shaft: float
    housing: Housing
    stages: int
    gears: int
    kinds: int
    sleeve: float = 5.0
    gap: float = 0.6
    tolerance: float = 0.05
    bore_play: float = 0.4
    module: float = 1.0
    face: float = 3.5
    depth: float = 1.4
    tooth: float = 1.0
    least_backlash: float = 0.05
    most_backlash: float = 0.7
    unevenness: float = 0.1
    percent: float = 0.003
