"""The sketch of the machines, as a picture and in words."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from .size import DIAMETER_BY_EYE, PEG_HEIGHT, PLACE_BY_EYE, Machine

_PIXELS_PER_MM = 5
_GRID = 10


def in_words(machines: Sequence[Machine]) -> str:
    rows = [
        f"{peg.name}  x {peg.centre[0]:z5.1f}  y {peg.centre[1]:z5.1f}  diameter {peg.diameter:.1f}"
        f"  {'in' if peg.in_reach else 'out of'} reach"
        for machine in machines
        for peg in machine.pegs
    ]
    opening = (
        "This is each machine from above, with X to the right and Y to the back. Its pegs stand on "
        "a floor that is flat and open all round. They are round, straight, upright, exactly "
        f"{PEG_HEIGHT:g} tall, and all of one diameter. I sketched them by eye: each x and y may "
        f"be {PLACE_BY_EYE} off, and each diameter {DIAMETER_BY_EYE}."
    )
    return "\n".join([opening, *rows])


def drawn(machines: Sequence[Machine]) -> bytes:
    furthest = max(abs(at) for each in machines for peg in each.pegs for at in peg.centre)
    panels = [_panel(each, math.ceil(furthest) + _GRID) for each in machines]
    side, columns = panels[0].width, math.ceil(math.sqrt(len(panels)))
    image = Image.new("RGB", (columns * side, math.ceil(len(panels) / columns) * side), "white")
    for index, panel in enumerate(panels):
        image.paste(panel, (index % columns * side, index // columns * side))
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def _panel(machine: Machine, half: int) -> Image.Image:
    def pixel(x: float, y: float) -> tuple[float, float]:
        return (x + half) * _PIXELS_PER_MM, (half - y) * _PIXELS_PER_MM

    image = Image.new("RGB", (2 * half * _PIXELS_PER_MM,) * 2, "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(13)
    for at in range(-(half // _GRID) * _GRID, half, _GRID):
        colour = "gainsboro" if at else "darkgray"
        pen.line([pixel(at, -half), pixel(at, half)], colour)
        pen.line([pixel(-half, at), pixel(half, at)], colour)
    pen.rectangle([pixel(-half, half), pixel(half, -half)], outline="black")
    pen.text(pixel(1 - half, half - 1), f"Machine {machine.name}, grid {_GRID}", "black", font)
    for peg in machine.pegs:
        (x, y), radius = peg.centre, peg.diameter / 2
        colour = "steelblue" if peg.in_reach else "firebrick"
        pen.circle(pixel(x, y), radius * _PIXELS_PER_MM, colour)
        label = peg.name if peg.in_reach else f"{peg.name}, out of reach"
        pen.text(pixel(x, y - radius), label, colour, font, "ma")
    return image
