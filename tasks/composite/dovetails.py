"""The grammar's dovetails: a rail or a groove to slide along, and a tail or a socket to join by."""

from typing import NamedTuple

from pytest_nurb.geometry import X, Y, Z
from pytest_nurb.task import Rolls

from .bodies import on_edge
from .cuts import through
from .description import BEYOND, Corner, Length, Polygon, Prism, around, between, middle
from .layout import GAP, Layout, NoRoom, in_plan, other


class _Profile(NamedTuple):
    neck: float
    wide: float
    deep: float

    @classmethod
    def draw(cls, rolls: Rolls, deepest: float = 6) -> "_Profile":
        neck, deep = rolls.length(5, 8), rolls.length(3.5, deepest)
        # Its flanks lean by 15° to 27°.
        return cls(neck, neck + rolls.length(round(deep + 0.7) / 2, deep), deep)

    def corners(self, centre: Length, face: Length, sign: int) -> list[Corner]:
        """Across it, and then away from the face that its neck lies in."""
        buried = self.neck / 2 - (self.wide - self.neck) / 2 * BEYOND / self.deep
        near, far = face - sign * BEYOND, face + sign * self.deep
        left, right = around(centre, self.wide)
        return [(centre - buried, near), (centre + buried, near), (right, far), (left, far)]


def rail(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    axis, profile, long = rolls.pick((X, Y)), _Profile.draw(rolls), rolls.length(14, 32)
    plan, where = layout.on_deck(deck, in_plan(axis, long, profile.wide), "dovetail")
    sentence = (
        f"A dovetail rail stands on {deck}, {long:g} long along {axis.name} and {profile.deep:g} "
        f"tall. It widens evenly from {profile.neck:g} at its foot to {profile.wide:g} at its top. "
        + where
    )
    outline = Polygon(profile.corners(middle(plan[other(axis)]), deck.top, 1))
    layout.add("dovetail", sentence, [Prism(axis, plan[axis], outline)])


def groove(layout: Layout) -> None:
    rolls = layout.rolls
    tall = layout.floor.depth + 5.5
    if not (pads := [each for each in layout.decks if each.depth >= tall and not each.taken]):
        raise NoRoom
    pad, axis = rolls.pick(pads), rolls.pick((X, Y))
    profile = _Profile.draw(rolls, min(6, pad.depth - layout.floor.depth - 2))
    across = pad.plan[other(axis)]
    # The pad's corners may be rounded.
    if (across[1] - across[0]).real < profile.wide + 2 * (GAP + 2):
        raise NoRoom
    pad.take(in_plan(axis, pad.plan[axis], around(middle(across), profile.wide)))
    sentence = (
        f"A dovetail groove {profile.deep:g} deep runs right across the top of {pad} along "
        f"{axis.name}, centred on it. It widens evenly from {profile.neck:g} at the top to "
        f"{profile.wide:g} at its floor."
    )
    low, high = pad.plan[axis]
    outline = Polygon(profile.corners(middle(across), pad.top, -1))
    layout.add(
        "dovetail", sentence, [Prism(axis, (low - BEYOND, high + BEYOND), outline)], cut=True
    )


def tail(layout: Layout) -> None:
    edge, profile = layout.rolls.pick(layout.edges), _Profile.draw(layout.rolls)
    along, where = on_edge(layout, edge, profile.wide)
    layout.claim(edge, along, "dovetail")
    sentence = (
        f"A dovetail sticks out {profile.deep:g} from {edge}, flush with the plate's top and "
        f"bottom. From above, it widens evenly from {profile.neck:g} at its root to "
        f"{profile.wide:g} at its end. {where}"
    )
    corners = profile.corners(middle(along), edge.face(1), -edge.inward[0])
    outline = Polygon([in_plan(edge.axis, *each) for each in corners])
    layout.add("dovetail", sentence, [Prism(Z, (0, layout.plate.top), outline)])


def socket(layout: Layout) -> None:
    edge, profile = layout.rolls.pick(layout.edges), _Profile.draw(layout.rolls)
    if layout.floor is not layout.plate:
        raise NoRoom
    along, where = on_edge(layout, edge, profile.wide)
    face, sign = edge.face(1), edge.inward[0]
    layout.plate.take(in_plan(edge.axis, along, between(face, face + sign * profile.deep)))
    layout.claim(edge, along, "dovetail")
    sentence = (
        f"A dovetail socket is cut {profile.deep:g} into {edge}, through its whole thickness. From "
        f"above, it widens evenly from {profile.neck:g} at its mouth to {profile.wide:g} at its "
        f"end. {where}"
    )
    corners = profile.corners(middle(along), face, sign)
    outline = Polygon([in_plan(edge.axis, *each) for each in corners])
    layout.add("dovetail", sentence, [through(layout.plate.top, outline)], cut=True)
