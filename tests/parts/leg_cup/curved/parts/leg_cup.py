from nurb import *


@part
def leg_cup(draft=False):
    """Cup that raises a short table leg. Its sizes come from measurements.toml."""
    wall, depth = 2.0, 8.0
    lift = measured("lift")
    x = measured("leg_width") + measured("leg_clearance")
    y = measured("leg_depth") + measured("leg_clearance")
    with BuildPart() as cup:
        with BuildSketch():
            Rectangle(x + 2 * wall, y + 2 * wall)
        extrude(amount=lift + depth)
        if not draft:
            fillet(cup.edges().filter_by(lambda e: e.center().Z > 0.1), 0.9)
        with BuildSketch(Plane.XY.offset(lift)):
            Rectangle(x, y)
        extrude(amount=depth, mode=Mode.SUBTRACT)
    return Pos(35.0, 52.0, 0) * cup.part
