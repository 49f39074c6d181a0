"""packed_case: its plant, its checks on Manifold models, and whole grades."""

import dataclasses
import itertools
import tomllib

import pytest

from pytest_nurb import geometry as g
from pytest_nurb.files import digest
from pytest_nurb.geometry import Span, X, Z
from tests.support.packed_cases import (
    TASK,
    Design,
    between_posts,
    block,
    box,
    module,
    planted,
    reference,
    shell,
)
from tests.support.variations import levels, sweep

LEVELS = list(TASK.every_level)
size, boxes = module("size"), module("boxes")
INSIDE = box(0, 70, 0, 50, 0, 20)
HUB, GPS = box(0.3, 20.3, 15, 35, 0.3, 19.7), box(40, 52, 15, 33, 0.3, 19.7)
SIZE = size.Size(
    wall=2.0,
    length=70.0,
    width=50.0,
    height=20.0,
    components=(
        size.Component("hub", 20.0, 20.0, 19.4, size.Plug("USB-C", 12.0, 6.0)),
        size.Component("gps", 18.0, 12.0, 19.4),
    ),
    cables=(size.Cable("gps", "hub", 22.0),),
    keep_outs=(size.KeepOut("gps", "metal", ("hub",), 15.0),),
)
CHANNEL = block(20, 40, 23, 27, 14, 20)


def opening(room=0.5):
    return block(-3, 1, 19 - room, 31 + room, 7 - room, 13 + room)


def solid_block(*cuts, channel=CHANNEL, port=None, play=0.3, **screws):
    """Unlike the reference: wells in a solid block, a channel for the cable, and a flat lid."""
    wells = [g.block(HUB.inset(-0.3)), g.block(GPS.inset(-play).but(z=INSIDE.z))]
    cuts = [*wells, channel, opening() if port is None else port, *cuts]
    return Design(SIZE, *shell(INSIDE, 20, 2.0, cuts, **screws), {"hub": HUB, "gps": GPS})


def with_gps_among(*stops, roof=g.Gauge()):  # noqa: B008
    """Only these hold it sideways, and only `roof` from above if there is one."""
    design = solid_block(g.block(box(25, 62, 6, 44, 0, 20)))
    design = design.but(case=design.case + g.union(stops))
    if roof.is_empty():
        return design
    return design.but(lid=design.lid - block(30, 60, 8, 40, 20, 21.95) + roof)


def ring_of(height):
    return block(38, 54, 13, 35, 0, height) - block(39.7, 52.3, 14.7, 33.3, -1, 30)


def stacked(gap, under_the_lid, overlap=18):
    """Two components in one well, the one over the other."""
    lower = GPS.but(z=Span(0.3, 9))
    upper = box(40, 52, 33 - overlap, 51 - overlap, 9 + gap, 20 - under_the_lid)
    lists = (
        size.Component("lower", 18.0, 12.0, 8.7),
        size.Component("upper", 18.0, 12.0, upper.z.size),
    )
    design = solid_block(g.block(upper.inset(-0.3).but(z=Span(upper.z.low - 1.5, 20))))
    return design.but(boxes={"lower": lower, "upper": upper}).asking(components=lists)


def lapped(clearance, height=3):
    """A lip of the lid goes down into a step in the walls."""
    design = solid_block()
    lip = block(10, 60, -1, 3, 20 - height, 20)
    step = block(10 - clearance, 60 + clearance, -1 - clearance, 3 + clearance, 19.7 - height, 21)
    return design.but(case=design.case - step, lid=design.lid + lip)


def changed(part, plus=g.Gauge(), less=g.Gauge()):  # noqa: B008
    design = solid_block()
    return design.but(**{part: getattr(design, part) + plus - less})


def with_cable(length, **how):
    return solid_block(**how).asking(cables=(size.Cable("gps", "hub", length),))


def kept_out(distance):
    return solid_block().asking(keep_outs=(size.KeepOut("gps", "metal", ("hub",), distance),))


def chamfered(by):
    design, outer = solid_block(), INSIDE.inset(-2)
    return design.but(case=g.bevel(design.case, outer, [g.DOWN, g.FRONT], by))


def lifted(by):
    design = solid_block()
    return design.but(lid=design.lid.translate((0, 0, by)))


def test_a_design_unlike_the_reference_passes():
    assert solid_block().faults() == {}


LIMITS = {
    "a dummy's size": (
        "dummies",
        lambda v: solid_block().but(boxes={"hub": HUB, "gps": GPS.but(x=Span(40, 52 + v))}),
        0.05,
        0.07,
    ),
    **{
        f"the {name}": ("outer_size", lambda v, n=name: solid_block().asking(**{n: v}), v, v - 0.02)
        for name, v in (("length", 69.95), ("width", 49.95), ("height", 19.95))
    },
    "the wall": ("enclosed", lambda v: solid_block(block(30, 35, -v, 5, 5, 9)), 0.05, 0.07),
    "a pinhole": ("enclosed", lambda v: solid_block(block(30, 30.1, -3, -v, 5, 5.1)), 2, 1),
    "a chamfer": ("enclosed", chamfered, 1.2, 1.4),
    "an opening's size": ("enclosed", lambda v: solid_block(port=opening(v)), 1.05, 1.1),
    "the seam": ("enclosed", lapped, 0.5, 0.7),
    "an aisle": ("spaced", lambda v: solid_block().moving("gps", (v - 19.7, 0, 0)), 1.95, 1.9),
    "one over another": ("spaced", lambda v: stacked(v, 0.3), 0, -0.1),
    "a well's width": ("way_in", lambda v: solid_block(play=v), 0.1, 0.08),
    "a seat": ("way_in", lambda v: solid_block().moving("gps", (0, 0, v - 0.3)), 0.1, 0.08),
    "a ledge above": (
        "way_in",
        lambda v: changed("case", block(52 + v, 55, 20, 25, 19.9, 20)),
        0.1,
        -0.5,
    ),
    "the lid's room": ("closes", lambda v: solid_block().moving("gps", (0, 0, 0.3 - v)), 0.1, 0.08),
    "a lip's room": ("closes", lapped, 0.25, 0.2),
    "the lid's rest": ("closes", lifted, 0.05, 0.15),
    "play in a well": ("held", lambda v: solid_block(play=v), 0.9, 0.92),
    "a rib's area": ("held", lambda v: with_gps_among(ring_of(6) - cut_down_to(v)), 10, 9.8),
    "a chain": ("held", lambda v: solid_block_chain(v), 0.4, 0.5),
    "a turn between pins": ("held", lambda v: with_gps_among(*pins(v)), 8, 1.2),
    "a tip out of low ribs": (
        "held",
        lambda v: with_gps_among(ring_of(v), roof=block(39, 40.6, 15, 33, 20.4, 22)),
        8,
        1.3,
    ),
    "a plug's room": ("ports", lambda v: solid_block(port=opening(v)), 0.1, 0.08),
    "a port's depth": ("ports", lambda v: solid_block().moving("hub", (v - 0.3, 0, 0)), 1.55, 1.6),
    "a film in a port": (
        "ports",
        lambda v: changed("case", block(-1, v - 1, 15, 35, 0, 15)),
        0,
        0.01,
    ),
    "a cable's length": ("cables", with_cable, 19.7, 19.6),
    "a channel's width": (
        "cables",
        lambda v: solid_block(channel=block(20, 40, 23, 23 + v, 14, 20)),
        1.2,
        1.1,
    ),
    "a round tunnel": (
        "cables",
        lambda v: solid_block(channel=g.pin((24.1, 9.3), v, X, Span(20, 40))),
        2.2,
        1.5,
    ),
    "a detour": ("cables", lambda v: with_cable(v, channel=dogleg()), 29.7, 29.5),
    "a keep-out": ("keep_outs", kept_out, 19.75, 19.8),
    "a narrow pilot": ("screws", lambda v: solid_block(pilot=v), 2.35, 2.3),
    "a wide pilot": ("screws", lambda v: solid_block(pilot=v), 2.85, 2.9),
    "no thread at all": ("screws", lambda v: solid_block(pilot=v), 2.6, 3.4),
    "a narrow hole": ("screws", lambda v: solid_block(clear=v), 3.15, 3.1),
    "a wide hole": ("screws", lambda v: solid_block(clear=v), 3.85, 3.9),
    "a pilot's depth": ("screws", lambda v: solid_block(depth=v), 5.95, 5.9),
    "a boss's wall": ("screws", lambda v: solid_block(block(v, 9, 0, 9, 15, 18)), 4.9, 4.8),
}


def cut_down_to(area):
    """Leaves that much of the ring's -X side in front of the component."""
    return block(37, 39.7, 14, 34, 0.3 + area / 18, 9)


def pins(width):
    ends = [block(46 - width / 2, 46 + width / 2, y, y + 2, 0, 12) for y in (12.7, 33.3)]
    return ends + [block(x, x + 2, 24 - width / 2, 24 + width / 2, 0, 12) for x in (37.7, 52.3)]


def solid_block_chain(gap):
    """The lower one has this gap to the upper, and that has 0.45 to the lid."""
    design = stacked(gap, 0.45)
    return design.but(case=design.case + block(40, 52, 15, 33, 0, 0.3))


def dogleg():
    """It goes 4 out of its way along Y, and 6 back."""
    return g.union(
        [
            block(20, 26, 33.8, 35, 14, 20),
            block(24, 26, 33.8, 39, 14, 20),
            block(24, 36, 37.8, 39, 14, 20),
            block(34, 36, 31.8, 39, 14, 20),
            block(34, 40, 31.8, 33, 14, 20),
        ]
    )


@pytest.mark.slow
@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit_holds_on_one_side_and_shows_its_fault_on_the_other(limit):
    check, make, inside, outside = LIMITS[limit]
    assert (verdict := make(inside).verdict(check)), verdict.message
    assert not (verdict := make(outside).verdict(check))
    assert verdict.message.startswith("expected ")
    assert verdict.at


def test_every_check_on_the_shape_has_a_limit_above():
    assert {each[0] for each in LIMITS.values()} == {c.name for c in TASK.checks if c.probed}


def test_components_that_can_rise_together_are_not_held():
    design = solid_block_chain(0.1)
    design = design.but(lid=design.lid - block(38, 54, 13, 35, 20, 21.5))
    assert "`lower` within 1 along +Z" in design.verdict("held").message


def test_a_port_may_be_at_either_end_of_a_component_that_spans_the_case():
    long = HUB.but(x=Span(0.3, 69.7))
    hub = dataclasses.replace(SIZE.components[0], length=69.4)
    for port in (opening(), opening().translate((72, 0, 0))):
        design = solid_block(g.block(long.inset(-0.3)), port=port).but(boxes={"hub": long})
        assert all(design.asking(components=(hub,)).verdicts("ports", "enclosed").values())


def test_a_port_in_a_side_and_not_an_end_fails():
    hub = dataclasses.replace(SIZE.components[0], length=20.0, width=21.0)
    design = solid_block().but(boxes={"hub": HUB.but(x=Span(0.3, 21.3))})
    assert "depth of the plug" in design.asking(components=(hub,)).verdict("ports").message


def test_a_dummy_on_its_side_or_hollow_is_no_dummy():
    lying = solid_block().but(boxes={"hub": HUB, "gps": box(40, 59.4, 15, 33, 0.3, 12.3)})
    assert "a dummy of `gps`" in lying.verdict("dummies").message
    design = solid_block()
    cup = g.block(GPS) - g.block(GPS.inset(2).but(z=Span(2, 30)))
    solids = [g.Part(each) for each in (design.case, design.lid, g.block(HUB), cup)]
    parts = g.Assembly(solids, [g.shifted((0, 0, 0))] * 4)
    assert not TASK.checks[0].judge(parts, SIZE, None)


def test_a_lid_that_hooks_under_the_case_does_not_close():
    hook = block(30, 36, 2, 4, 12, 20) + block(30, 36, 2, 8, 12, 14)
    room = block(29, 37, 1, 5, 11, 20) + block(29, 37, 1, 9, 11, 15)
    design = solid_block(room)
    verdict = design.but(lid=design.lid + hook).verdict("closes")
    assert "touching" in verdict.message
    assert verdict.motion


def test_a_corner_with_no_screw_fails():
    design = changed("lid", g.pin((1.8, 1.8), 4, Z, Span(20, 22)))
    assert "near this corner, found none at (-2.00, -2.00" in design.verdict("screws").message


def test_an_empty_box_holds_nothing():
    design = solid_block(between_posts(INSIDE, INSIDE.z))
    assert set(design.faults()) == {"held"}


@pytest.mark.parametrize(
    ("check", "make", "values"),
    [
        ("outer_size", lambda v: solid_block().asking(length=70 - v), [20, 5, 1, 0.2]),
        ("spaced", lambda v: solid_block().moving("gps", (v - 19.7, 0, 0)), [-5, -1, 1, 1.8]),
        ("held", lambda v: solid_block(play=v), [3.5, 2, 1.3, 1]),
        ("ports", lambda v: solid_block(port=opening(v)), [-2, -0.5, 0]),
        ("cables", with_cable, [5, 15, 19]),
        ("keep_outs", kept_out, [60, 30, 20]),
    ],
)
def test_a_margin_rises_as_the_fault_shrinks(check, make, values):
    margins = [make(value).verdict(check).margin for value in values]
    assert all(a < b for a, b in itertools.pairwise([0, *margins, 1])), margins


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(TASK, 1, 5))
def test_the_model_of_the_reference_passes(level, pytestconfig):
    for seed in sweep(pytestconfig):
        assert reference(seed, level).faults() == {}, seed


@pytest.mark.slow
def test_it_passes_at_its_probes_and_wherever_it_stands():
    instance = TASK.instance(3, 3)
    walls = sorted(probe.values["wall"] for probe in instance.probes)
    assert -0.4 <= walls[0] - instance.size.wall < -0.2 < 0.2 < walls[1] - instance.size.wall <= 0.4
    place = g.shifted((-311.37, 42.01, -7.77)) @ g.turned(Z, (0, 0), 180)
    for wall in walls:
        assert reference(3, 3, wall).faults(place) == {}


@pytest.mark.parametrize("level", LEVELS)
def test_the_plant_has_what_its_level_asks_for_and_slack_on_every_limit(level, pytestconfig):
    asked = module("levels").LEVELS[level - 1]
    for seed in sweep(pytestconfig):
        plant = planted(seed, level)
        found, at = plant.size, {name: each.box for name, each in plant.places.items()}
        assert found.count == len(at) == asked.decks * asked.per_deck
        assert (len(plant.ports), len(found.cables)) == (asked.ports, asked.cables)
        assert len(found.keep_outs) == asked.keep_outs + found.count * bool(asked.crosstalk)
        assert found.length - plant.inside.x.size > 0.25 < found.width - plant.inside.y.size
        assert found.height - plant.inside.z.size > 0.35
        for each in found.keep_outs:
            nearest = min(boxes.distance(at[each.component], at[name]) for name in each.away_from)
            assert each.distance <= max(0.9 * nearest, nearest - 1)
        # No more decks fit than were planted.
        assert sum(sorted(c.height for c in found.components)[: asked.decks + 1]) > found.height


def test_the_project_lists_everything_in_an_order_that_tells_nothing():
    instance = TASK.instance(2, 3)
    listed = tomllib.loads(instance.fixture["components.toml"])
    assert list(listed["components"]) == sorted(each.name for each in instance.size.components)
    assert [each["between"] for each in listed["cables"]] == sorted(
        sorted([each.one, each.other]) for each in instance.size.cables
    )
    for each in instance.size.components:
        entry = listed["components"][each.name]
        assert [entry[key] for key in ("length", "width", "height")] == [
            each.length,
            each.width,
            each.height,
        ]
        assert ("port" in entry) == bool(each.plug)
    assert [each["distance"] for each in listed["keep_outs"]] == [
        each.distance for each in instance.size.keep_outs
    ]


@pytest.mark.slow
def test_instances_never_change():
    """Stored results depend on these. A new figure means that seeds draw other tasks."""
    instances = [TASK.instance(13 + level, level) for level in LEVELS]
    assert digest(*(f"{i.size}{list(map(str, i.probes))}" for i in instances)) == "6d268ea4076c"


def test_one_seeds_layout_is_no_use_on_another():
    for seed in (1, 2, 3):
        design = reference(13, 1).but(size=planted(seed, 1).size)
        assert not design.verdict("dummies")


@pytest.mark.thorough
def test_a_case_that_ignores_its_wall_loses_flex_and_nothing_else(grade):
    instance = TASK.instance(13, 1)
    files = instance.solution()
    files[instance.part_path] = files[instance.part_path].replace(", wall=wall", "")
    stages = grade(instance, files).stages
    assert (stages.lint, stages.dims, stages.flex) == (1, 1, 0)
