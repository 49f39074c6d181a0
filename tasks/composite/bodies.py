"""The grammar's rules for what adds material. Each raises `NoRoom` or adds one feature."""

from pytest_nurb.geometry import X, Y, Z
from pytest_nurb.task import Rolls

from .description import (
    BEYOND,
    FLEX,
    Corner,
    Extent,
    Feature,
    Outline,
    Plan,
    Polygon,
    Prism,
    Rounded,
    around,
    between,
    centre_of,
    middle,
)
from .layout import GAP, Boss, Deck, Layout, Line, NoRoom, Seat, in_plan, least, other, way

# On a thinner one, `nurb check` can take the root of a gusset for a thin wall, and no design that
# met the instruction could silence it.
_WALL, _SHELL = (3.5, 5), (3.4, 4)


def plate(rolls: Rolls, stated: tuple[float, float, float], may_clip: bool) -> Layout:
    length, width, thickness = (complex(each, 1) for each in stated)
    plan: Plan = (0, length), (0, width)
    style = rolls.pick(("square", "rounded", "clipped")[: 2 + may_clip])
    outline: Outline
    if style == "clipped":
        corner = rolls.length(2.5, 3.5)
        words = f"Its four upright corners are cut off at 45°, {corner:g} along each side."
        turn: list[Corner] = [(length - corner, 0), (length, corner), (length, width - corner)]
        turn += [(length - corner, width)]
        outline = Polygon([*turn, *((length - x, width - y) for x, y in turn)])
    else:
        corner = rolls.length(3, 5) if style == "rounded" else 0
        words = _corners(corner)
        outline = Rounded(*plan, corner)
    layout = Layout(rolls, Deck("plate", plan, thickness, stated[Z] - FLEX[Z]), corner)
    sentence = (
        "A solid plate lies on the bed, `length` along X, `width` along Y and `thickness` thick. "
        + words
    )
    layout.features.append(Feature("plate", "plate", sentence, [Prism(Z, (0, thickness), outline)]))
    return layout


def rim(layout: Layout) -> None:
    """Makes a tray of a bare plate."""
    rolls, deck = layout.rolls, layout.plate
    wall, height = rolls.length(*_SHELL, 0.2), rolls.length(12, 18)
    inner = max(layout.corner - wall, 0)
    inner = inner if inner >= 1.4 else 0
    sentence = (
        f"A wall {wall:g} thick and {height:g} tall runs all round the top of `plate`, flush with "
        f"its outline. Inside, the corners are {f'rounded to R{inner:g}' if inner else 'square'}."
    )
    outline = Rounded(*deck.plan, layout.corner)
    layout.floor = _hollow(layout, deck, outline, wall, inner, height, sentence)
    layout.decks.remove(deck)
    layout.headroom = height


def box_shell(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    wall, height = rolls.length(*_SHELL, 0.2), rolls.length(8, min(16, layout.headroom))
    sizes = rolls.length(22, 42), rolls.length(20, 32)
    radius = wall + rolls.length(1.5, 2.5) if rolls.chance(0.4) else 0
    plan, where = layout.on_deck(deck, sizes, "shell", has_sides=True)
    corners = (
        f"rounded to R{radius:g} outside and R{radius - wall:g} inside" if radius else "square"
    )
    sentence = (
        f"An open box with no floor of its own stands on {deck}. Outside it is {_sizes(sizes)} "
        f"and {height:g} tall, with walls {wall:g} thick. Its upright corners are {corners}. "
        + where
    )
    inner = max(radius - wall, 0)
    _hollow(layout, deck, Rounded(*plan, radius), wall, inner, height, sentence)


def cup(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    bore, wall, height = rolls.length(10, 18), rolls.length(*_SHELL, 0.2), rolls.length(6, 12)
    plan, where = layout.on_deck(deck, (bore + 2 * wall,) * 2, "shell")
    sentence = (
        f"A round, open cup with no floor of its own stands on {deck}. It is Ø{bore:g} inside "
        f"and {height:g} tall, with a wall {wall:g} thick. {where}"
    )
    inside = Rounded(*_inset(plan, wall), bore / 2)
    prism = standing(deck, height, Rounded(*plan, bore / 2 + wall), inside)
    name = layout.add("shell", sentence, [prism])
    words = f"the floor of `{name}`", f"It is centred on `{name}`."
    layout.seats.append(Seat(*words, centre_of(plan), deck.top, deck.depth, bore - 2 * GAP))


def edge_wall(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.plate
    edge = rolls.pick(layout.edges)
    thick, height = rolls.length(*_WALL), rolls.length(11, 22)
    low, high = edge.extent
    if layout.floor is not deck or edge.taken:
        raise NoRoom
    if not layout.corner and rolls.chance(0.6):
        run, words = edge.extent, "It runs the whole of that side."
    else:
        first, last = (rolls.length(layout.corner + GAP, layout.corner + 9) for _ in range(2))
        run = low + first, high - last
        words = (
            f"It stops {first:g} short of the plate's {way(edge.axis, -1)} side, and {last:g} "
            f"short of its {way(edge.axis, 1)} side."
        )
    if least(run[1] - run[0]) < 14:
        raise NoRoom
    across = between(edge.face(1), edge.face(1) + edge.inward[0] * thick)
    deck.take(plan := in_plan(edge.axis, run, across))
    layout.claim(edge, edge.extent)
    sentence = (
        f"A wall {thick:g} thick and {height:g} tall stands on `plate`, flush with its "
        f"{way(edge.normal, -edge.inward[0])} side. {words}"
    )
    name = layout.add("wall", sentence, [standing(deck, height, Rounded(*plan))])
    wall = Line(name, f"`{name}`", edge.axis, run, GAP, across, deck, edge.inward, height)
    layout.walls.append(wall)


def free_wall(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    axis = rolls.pick((X, Y))
    long, thick, height = rolls.length(18, 44), rolls.length(*_WALL), rolls.length(11, 18)
    height = min(height, layout.headroom)
    plan, where = layout.on_deck(deck, in_plan(axis, long, thick), "wall", has_sides=True)
    sentence = (
        f"A wall stands on {deck}, {long:g} long along {axis.name}, {thick:g} thick and "
        f"{height:g} tall. {where}"
    )
    name = layout.add("wall", sentence, [standing(deck, height, Rounded(*plan))])
    across = plan[other(axis)]
    layout.walls.append(
        Line(name, f"`{name}`", axis, plan[axis], GAP, across, deck, (-1, 1), height)
    )


def pad(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    sizes, height = (rolls.length(18, 36), rolls.length(16, 26)), rolls.length(3.5, 9)
    radius = rolls.length(2, 4) if rolls.chance(0.4) else 0
    plan, where = layout.on_deck(deck, sizes, "pad", has_sides=True)
    sentence = (
        f"A solid pad stands on {deck}, {_sizes(sizes)} and {height:g} tall. {_corners(radius)} "
        + where
    )
    name = layout.add("pad", sentence, [standing(deck, height, Rounded(*plan, radius))])
    layout.decks.append(Deck(name, plan, deck.top + height, deck.depth + height))


def boss(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.any_deck()
    size, height, is_round = rolls.length(9.5, 15.5), rolls.length(4, 12), rolls.chance(0.75)
    plan, where = layout.on_deck(deck, (size, size), "boss", has_sides=not is_round)
    shape = f"round boss, Ø{size:g}" if is_round else f"boss, {size:g} square"
    sentence = f"A {shape} and {height:g} tall, stands on {deck}. {where}"
    outline = Rounded(*plan, size / 2 if is_round else 0)
    name = layout.add("boss", sentence, [standing(deck, height, outline)])
    words, top = (f"`{name}`", f"It is centred on `{name}`."), deck.top + height
    layout.seats.append(Seat(*words, centre_of(plan), top, deck.depth + height, size - 2 * GAP))
    layout.bosses.append(Boss(name, plan, height, deck))


def ear(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.plate
    edge = rolls.pick(layout.edges)
    wide = rolls.length(10, 14)
    reach = wide + rolls.length(0, 3)
    along, where = on_edge(layout, edge, wide)
    layout.claim(edge, along, "ear")
    out, root = -edge.inward[0], edge.face(1)
    # The end of the slot that is not wanted lies buried in the plate.
    across = between(root - out * (wide / 2 + BEYOND), root + out * reach)
    sentence = (
        f"An ear {wide:g} wide sticks out {reach:g} from {edge}, measured to the tip of its "
        f"half-round end. It is flush with the plate's top and bottom. {where}"
    )
    outline = Rounded(*in_plan(edge.axis, along, across), wide / 2)
    name = layout.add("ear", sentence, [Prism(Z, (0, deck.top), outline)])
    centre = in_plan(edge.axis, middle(along), root + out * (reach - wide / 2))
    words = f"`{name}`", "It is concentric with the round end."
    layout.seats.append(Seat(*words, centre, deck.top, deck.depth, wide - 2 * GAP, needed=True))


def gusset(layout: Layout) -> None:
    rolls, wall = layout.rolls, layout.any_wall()
    thick, reach = rolls.length(3, 4), rolls.length(6, 11)
    rise, sign = rolls.length(6, min(wall.height - 2, 13)), rolls.pick(wall.inward)
    centre, where = layout.on_line(wall, thick)
    along, face, floor = around(centre, thick), wall.face(sign), wall.deck.top
    # The strip beside the wall is the wall's own.
    plan = in_plan(wall.axis, along, between(face + sign * GAP, face + sign * reach))
    if not wall.deck.holds(plan):
        raise NoRoom
    wall.deck.take(plan)
    layout.claim(wall, along, "rib")
    toe, heel = face + sign * reach, face - sign * BEYOND
    corners = [(heel, floor - BEYOND), (toe, floor - BEYOND), (toe, floor), (face, floor + rise)]
    sentence = (
        f"A gusset {thick:g} thick braces {wall}, on the face that looks towards "
        f"{way(wall.normal, sign)}. It is a right triangle that rises {rise:g} up that face and "
        f"reaches {reach:g} from it over the plate. {where}"
    )
    outline = Polygon([*corners, (heel, floor + rise)])
    layout.add("rib", sentence, [Prism(wall.axis, along, outline)])


def boss_ribs(layout: Layout) -> None:
    rolls = layout.rolls
    if not (tall := [each for each in layout.bosses if each.height >= 5]):
        raise NoRoom
    host, axis = rolls.pick(tall), rolls.pick((X, Y))
    thick, height = rolls.length(3, 4), rolls.length(3, host.height - 2)
    low, high = host.plan[axis]
    reach = round((high - low).real) / 2 + rolls.length(3.5, 6)
    centre = centre_of(host.plan)
    plan = in_plan(axis, around(centre[axis], 2 * reach), around(centre[other(axis)], thick))
    if not host.deck.holds(plan):
        raise NoRoom
    host.deck.take(plan, apart_from=host.plan)
    layout.bosses.remove(host)
    sentence = (
        f"Two flat-topped ribs, {thick:g} thick and {height:g} tall, stand on {host.deck} and join "
        f"`{host.name}`. They run along {axis.name}, in line with its centre, one on each side, "
        f"and end square, {reach:g} from that centre."
    )
    layout.add("rib", sentence, [standing(host.deck, height, Rounded(*plan))])


def stiffener(layout: Layout) -> None:
    rolls, deck = layout.rolls, layout.floor
    axis = rolls.pick((X, Y))
    long, thick, height = rolls.length(16, 40), rolls.length(3, 4), rolls.length(3, 5)
    plan, where = layout.on_deck(deck, in_plan(axis, long, thick), "rib", has_sides=True)
    is_round = rolls.chance(0.4)
    sentence = (
        f"A flat-topped rib stands on {deck}, {long:g} long overall along {axis.name}, {thick:g} "
        f"thick and {height:g} tall. From above, its ends are "
        f"{'half-round' if is_round else 'square'}. {where}"
    )
    outline = Rounded(*plan, thick / 2 if is_round else 0)
    layout.add("rib", sentence, [standing(deck, height, outline)])


def standing(deck: Deck, height: float, outline: Outline, hollow: Outline | None = None) -> Prism:
    return Prism(Z, (deck.top - BEYOND, deck.top + height), outline, hollow)


def on_edge(layout: Layout, edge: Line, size: float) -> tuple[Extent, str]:
    """Most of each side of the plate stays as it is, since the grader finds the plate by those."""
    used = size + sum((high - low).real for low, high in edge.taken)
    if used > 0.45 * (least(edge.extent[1] - edge.extent[0]) - 2 * layout.corner):
        raise NoRoom
    centre, where = layout.on_line(edge, size)
    return around(centre, size), where


def _hollow(
    layout: Layout,
    deck: Deck,
    outline: Rounded,
    wall: float,
    inner: float,
    height: float,
    sentence: str,
) -> Deck:
    """A rectangular shell, whose floor and four walls can take features of their own."""
    plan = outline.u, outline.v
    inside = _inset(plan, wall)
    name = layout.add("shell", sentence, [standing(deck, height, outline, Rounded(*inside, inner))])
    side, label = "the inner face of the {} wall of `{}`", f"the floor of `{name}`"
    layout.decks.append(floor := Deck(name, inside, deck.top, deck.depth, side, label))
    margin = max(outline.radius, wall) + GAP
    for axis in (X, Y):
        for sign in (-1, 1):
            normal = other(axis)
            across = between(plan[normal][sign > 0], inside[normal][sign > 0])
            label = f"the {way(normal, sign)} wall of `{name}`"
            line = Line(name, label, axis, plan[axis], margin, across, floor, [-sign], height)
            line.side = "the outer {} face of `{}`"
            layout.walls.append(line)
    return floor


def _inset(plan: Plan, by: float) -> Plan:
    (left, right), (front, back) = plan
    return (left + by, right - by), (front + by, back - by)


def _sizes(sizes: tuple[float, float]) -> str:
    return f"{sizes[X]:g} along X, {sizes[Y]:g} along Y"


def _corners(radius: float) -> str:
    return f"Its upright corners are {f'rounded to R{radius:g}' if radius else 'square'}."
