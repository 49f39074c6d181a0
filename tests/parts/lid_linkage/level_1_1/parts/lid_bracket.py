from nurb import *
from system import BRACKET_Z, LID_MIDDLE, LID_Z, LONG_TIP, SHORT_TIP, THICK, at, bar, drill


@part
def lid_bracket(screw=2.97):
    """Joins the two links and carries the lid on a raised glue pad.

    screw: diameter of the pivot screws
    """
    brace = LONG_TIP + (SHORT_TIP - LONG_TIP) * 0.25
    top = LID_MIDDLE - 1.5j  # the arms end inside the pad
    outline = bar(LONG_TIP, SHORT_TIP) + bar(LONG_TIP, top) + bar(brace, top)
    pad = extrude(at(LID_MIDDLE) * Rectangle(36.0, 12.0), LID_Z - BRACKET_Z)
    return drill(extrude(outline, THICK) + pad, (LONG_TIP, SHORT_TIP), screw)
