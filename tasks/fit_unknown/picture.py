"""The sketch of the bay, as a picture and in words."""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from .size import DIAMETER_BY_EYE, PEG_HEIGHT, PLACE_BY_EYE, Peg

_PIXELS_PER_MM = 10
_HALF_WIDTH, _HALF_DEPTH = 55, 42


def in_words(pegs: Sequence[Peg]) -> str:
    rows = [
        f"{peg.name}  x {peg.centre[0]:z5.1f}  y {peg.centre[1]:z5.1f}  diameter {peg.diameter:.1f}"
        f"  {'in' if peg.in_reach else 'out of'} reach"
        for peg in pegs
    ]
    opening = (
        "This is the bay from above, with X to the right and Y to the back. Its floor is flat and "
        f"open all round. The pegs are round, straight, upright and exactly {PEG_HEIGHT:g} tall. I "
        f"sketched them by eye: each x and y may be {PLACE_BY_EYE} off, and each diameter "
        f"{DIAMETER_BY_EYE}."
    )
    return "\n".join([opening, *rows])


def drawn(pegs: Sequence[Peg]) -> bytes:
    def pixel(x: float, y: float) -> tuple[float, float]:
        return (x + _HALF_WIDTH) * _PIXELS_PER_MM, (_HALF_DEPTH - y) * _PIXELS_PER_MM

    width, depth = pixel(_HALF_WIDTH, -_HALF_DEPTH)
    image = Image.new("RGB", (round(width), round(depth)), "white")
    pen, font = ImageDraw.Draw(image), ImageFont.load_default(16)
    for at in range(-40, 41, 10):
        pen.line([pixel(at, -_HALF_DEPTH), pixel(at, _HALF_DEPTH)], "gainsboro")
        pen.line([pixel(-_HALF_WIDTH, at), pixel(_HALF_WIDTH, at)], "gainsboro")
        pen.text(pixel(at, -_HALF_DEPTH), f"x {at}", "dimgray", font, "md")
        pen.text(pixel(-_HALF_WIDTH, at), f" y {at}", "dimgray", font, "lm")
    for peg in pegs:
        (x, y), radius = peg.centre, peg.diameter / 2
        colour = "steelblue" if peg.in_reach else "firebrick"
        pen.circle(pixel(x, y), radius * _PIXELS_PER_MM, colour)
        pen.text(pixel(x, y), peg.name, "white", font, "mm")
        if not peg.in_reach:
            pen.text(pixel(x, y - radius - 0.5), "out of reach", colour, font, "ma")
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
