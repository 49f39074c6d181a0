"""`fit_unknown`: its plant, its bench, its strategy and its checks. `--sweep N` widens them."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import Manifold
from scipy.spatial.distance import cdist

from pytest_nurb.geometry import Part, triangles_of
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.task import Question, Refusal, lettered
from tests.support import stands
from tests.support.stands import TASK, Visit, misses, plate, stated, widened
from tests.support.variations import levels, sweep

LEVELS = list(TASK.every_level)
EASY, FEW, HARD = (TASK.instance(4, level) for level in (1, 2, 5))
NEAR, OTHER = (peg.name for peg in EASY.size.planted[0].pegs if peg.in_reach)
(HIDDEN,) = (peg.name for peg in EASY.size.planted[0].pegs if not peg.in_reach)
CUBE = Manifold.cube((20, 100, 5))


def reading(said):
    return float(re.search(r": ([\d.]+)\n", said)[1])


def reward(instance, body):
    checks = [
        CheckResult(
            stage="dimension",
            name=check.name,
            passed=verdict.holds,
            weight=check.weight,
            margin=verdict.margin,
            role=check.role,
        )
        for check, verdict in instance.judge(Part(body), instance.measurements)
    ]
    flex = CheckResult(stage="flex", name="probe", passed=True, margin=1)
    return Grade.scored([*checks, flex], None).reward


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(TASK, 2))
def test_the_strategy_passes_within_the_budget_and_the_sketch_alone_does_not(level, pytestconfig):
    instances = [TASK.instance(seed, level) for seed in sweep(pytestconfig)]
    way = stands.by_the_strategy if level <= stands.SEARCHED else stands.by_its_measurements
    failed = [each.seed for each in instances if misses(each, way(each))]
    assert len(failed) <= 0.05 * len(instances), failed
    lucky = [each.seed for each in instances if not misses(each, stands.by_the_sketch(each))]
    assert len(lucky) <= 0.1 * len(instances), lucky


@pytest.mark.thorough
def test_the_strategy_finds_a_layout_for_twelve_machines():
    instance = TASK.instance(2, 4)
    assert not misses(instance, stands.by_the_strategy(instance, rounds=100_000))


@settings(max_examples=8, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 10**6), st.sampled_from(LEVELS))
def test_the_plant_has_room_to_spare_at_the_largest_probe(seed, level):
    size = TASK.instance(seed, level).size
    radii = np.array([peg.diameter for each in size.planted for peg in each.pegs]) / 2
    radii += stated.OVERSIZE.high / 2
    centres = np.array([each.centre for each in size.sockets])
    gaps = cdist(centres, centres) - radii - radii[:, None] + 9 * np.diag(radii)
    edges = np.divide((size.length, size.width), 2) - np.abs(centres) - radii[:, None]
    assert min(gaps.min(), edges.min()) > stated.RING.high + 0.25


def test_each_level_has_more_to_find_out_and_less_to_do_it_with():
    for lower, higher in zip(stated.LEVELS, stated.LEVELS[1:], strict=False):
        assert higher.machines > lower.machines
        assert higher.fill > lower.fill
        assert higher.readings_each < lower.readings_each
        assert higher.tries <= lower.tries
        assert higher.prints <= lower.prints


@pytest.mark.parametrize("level", [1, 3])
def test_at_most_one_number_on_file_is_wrong_and_by_as_much_as_the_post_says(level):
    counts = []
    for size in (TASK.instance(seed, level).size for seed in range(30)):
        off = np.abs(np.subtract(size.on_file, [each.pegs[0].diameter for each in size.planted]))
        assert all(by < 0.006 or 0.294 < by < 0.606 for by in off)
        counts.append(sum(by > 0.01 for by in off))
    assert set(counts) == {0, 1}


def test_nothing_that_is_free_depends_on_the_plant():
    other = TASK.instance(5, 5).size
    twin = replace(HARD.size, planted=other.planted, printer=other.printer, luck=other.luck)
    twin = replace(twin, sockets=other.sockets)
    assert replace(HARD, size=twin).instruction == HARD.instruction
    assert replace(HARD, size=twin).fixture == HARD.fixture
    for request in ("help", "look", "log"):
        one, two = (TASK.workshop(size, Question([request]), {}) for size in (HARD.size, twin))
        assert one == two


@pytest.mark.parametrize("swell", [0.0, 0.2])
@pytest.mark.parametrize("x", [-0.3, -0.1, 0.1])
def test_a_free_refusal_does_not_find_a_printed_wall(swell, x):
    visit = Visit(replace(EASY.size, printer=replace(EASY.size.printer, swell=swell)))
    visit.printing(CUBE)
    with pytest.raises(Refusal, match="no wall on each side" if x < 0 else "from every wall"):
        visit(f"caliper 1 {x} 50 2")


def test_readings_are_noisy_within_their_stated_error_and_repeat_in_another_project():
    first, second = (
        [reading(visit(f"across {NEAR.lower()}")) for _ in range(24)]
        for visit in (Visit(EASY.size), Visit(EASY.size))
    )
    assert first == second
    assert len(set(first)) > 4
    true = EASY.size.planted[0].pegs[0].diameter
    assert first == pytest.approx([true] * 24, abs=stated.CALIPER_ERROR)
    assert Visit(EASY.size)("across" + f" {NEAR}" * 24).count("Across") == 24


def test_a_piece_is_measured_as_the_printer_made_it():
    visit, printer = Visit(EASY.size), EASY.size.printer
    visit.printing(CUBE - Manifold.cube((6, 6, 9)).translate((7, 7, -1)))
    along_x, along_y = (1 + each for each in printer.stretch)
    for request, true in {
        "caliper 1 10 50 2": 20 * along_x + 2 * printer.swell,
        "caliper 1 3 50 2 --along 90": 100 * along_y + 2 * printer.swell,
        "caliper 1 10 10 2": 6 * along_x - 2 * printer.swell,
    }.items():
        assert reading(visit(request)) == pytest.approx(true, abs=stated.CALIPER_ERROR + 0.003)


@pytest.mark.parametrize(
    ("wider", "said"),
    [
        (0, "right down. A1 is gripped. A2 is gripped. A3 is gripped."),
        (-0.4, "above the floor, tight on A1 and A2 and A3."),
        (0.4, "A1 is loose. A2 is loose. A3 is loose."),
    ],
)
def test_a_try_says_how_a_piece_fits(wider, said):
    visit = Visit(EASY.size)
    visit.printing(widened(EASY, wider).translate((30, -7, 3)))
    assert said in visit("try 1 a")


def test_a_piece_that_stops_short_still_tells_of_its_other_pegs():
    visit, size = Visit(EASY.size), EASY.size
    undo = np.linalg.inv(stands.printer.distortion(size.printer))
    sockets = [
        stated.Socket(tuple(undo @ peg.centre), size.sockets[0].diameter + more)
        for peg, more in zip(size.planted[0].pegs, (-0.4, 0, 0.5), strict=True)
    ]
    visit.printing(plate(size, sockets).translate((9, 4, 0)))
    assert "tight on A1. A2 is pinched. A3 is loose." in visit("try 1 A --at 9 4")


def test_the_budget_runs_out_and_the_log_keeps_every_answer():
    level = replace(stated.LEVELS[-1], machines=1)
    visit = Visit(replace(EASY.size, level=level))
    answers = [visit.printing(CUBE) for _ in range(level.prints)]
    for request, count in ((f"over {NEAR} {OTHER}", level.readings), ("try 1 A", level.tries)):
        answers += [visit(request) for _ in range(count)]
        with pytest.raises(Refusal, match=r"there are no \w+ left"):
            visit(request)
    with pytest.raises(Refusal, match="no prints left"):
        visit.printing(CUBE)
    told = [each.splitlines()[0] for each in answers]
    assert visit("log").splitlines() == [*told, "Left: readings 0, prints 0, tries 0."]


@pytest.mark.parametrize(
    ("request_", "piece", "why"),
    [
        (f"across {HIDDEN}", None, f"cannot reach peg {HIDDEN}"),
        (f"between {NEAR} {HIDDEN}", None, f"cannot reach peg {HIDDEN}"),
        (f"over {NEAR} {NEAR}", None, "two different pegs"),
        (f"over {NEAR}", None, "in pairs"),
        ("across A9", None, "no peg A9"),
        ("across Q1", None, "no machine Q"),
        ("weigh A", None, "workshop help"),
        ("try 1 A", None, "no piece 1"),
        ("try 1 A --at nan 0", None, "invalid number"),
        ("try 1 A --turn 5", None, "needs --at"),
        ("print other", None, "no file other"),
        ("print piece", b"PK\3\4", "--formats stl"),
        ("print piece", b"vertex 1 2 x", "no STL"),
        ("print piece", b"vertex 0 0 0 vertex 1 0 0 vertex 0 1 0", "not a closed solid"),
        ("print piece", stands.stl.written(CUBE + CUBE.translate((30, 0, 0))), "2 solids"),
        ("print piece", stands.stl.written(CUBE.scale((1, 2.1, 1))), "210.0 long"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_is_refused_for_nothing(request_, piece, why):
    visit = Visit(EASY.size)
    with pytest.raises(Refusal, match=why):
        visit(request_, piece=piece or b"")
    assert not visit.notebook


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["try 1 A --at {} {} --turn {}", "caliper 1 {} {} {}"]),
    st.lists(st.integers(-60, 400).map(lambda n: n / 4), min_size=3, max_size=3),
)
def test_any_place_gets_an_answer_or_a_refusal(request_, numbers):
    visit = Visit(EASY.size)
    visit.printing(CUBE)
    try:
        assert "nan" not in visit(request_.format(*numbers))
    except Refusal:
        assert "readings 60, prints 5, tries 24" in visit("log")


def test_an_stl_file_may_be_text():
    corners = triangles_of(CUBE).reshape(-1, 3)
    text = "solid\r\n" + "".join(f" VERTEX {x:e} {y:e} {z:e}\r\n" for x, y, z in corners)
    assert stands.stl.read_solid("cube", text.encode()).volume() == pytest.approx(CUBE.volume())


@pytest.mark.parametrize(
    ("wider", "said"), [(-0.22, "a squeeze"), (-0.18, None), (0.18, None), (0.22, "opposite")]
)
def test_each_wall_must_touch_and_not_crush(wider, said):
    missed = misses(EASY, widened(EASY, wider).translate((-713.37, 91.1, -48.25)))
    assert [said in each for each in missed] == [True] * bool(said)


@pytest.mark.parametrize(("beyond", "holds"), [(2.03, True), (1.97, False)])
def test_a_pinhole_must_lie_outside_the_ring(beyond, holds):
    size, (x, y) = EASY.size, EASY.size.sockets[0].centre
    reach = size.planted[0].pegs[0].diameter / 2 + beyond - size.printer.swell + 0.4
    along = 1 + size.printer.stretch[0]
    pinhole = stated.Socket((x - np.sign(x) * reach / along, y), 0.8)
    assert (not misses(EASY, plate(size, [*size.sockets, pinhole]))) == holds


def test_one_bad_socket_costs_only_its_own_machine():
    (missed,) = misses(FEW, widened(FEW, 0.5, slice(-1, None)))
    assert "peg C" in missed


def test_a_mirror_image_does_not_fit_and_any_turn_does():
    flawless = replace(FEW.size, printer=stated.Printer((0, 0), 0, 0))
    to_print = np.eye(3, 4)
    to_print[:2, :2] = stands.printer.distortion(FEW.size.printer)
    body = widened(FEW, -2 * FEW.size.printer.swell).transform(to_print)
    assert not misses(replace(FEW, size=flawless), body.rotate((0, 0, 71.3)))
    assert len(misses(replace(FEW, size=flawless), body.mirror((1, 0, 0)))) == 3


def test_the_part_is_graded_as_that_printer_prints_it():
    printer = replace(EASY.size.printer, swell=EASY.size.printer.swell + 0.12)
    assert misses(replace(EASY, size=replace(EASY.size, printer=printer)), widened(EASY, 0))


@pytest.mark.parametrize("sides", [6, 8])
def test_sockets_with_flats_pass_too(sides):
    sockets = [replace(s, diameter=s.diameter / np.cos(np.pi / sides)) for s in EASY.size.sockets]
    assert not misses(EASY, plate(EASY.size, sockets, sides))


def test_a_second_set_of_sockets_does_not_hide_the_one_that_fits():
    for wider in (0.3, -0.3):
        for shift in (EASY.size.length - 1, 1 - EASY.size.length):
            decoy = widened(EASY, wider).translate((shift, 0, 0))
            assert not misses(EASY, widened(EASY, 0) + decoy)


@pytest.mark.slow
@pytest.mark.parametrize("way", [1, -1], ids=["loose", "tight"])
def test_the_reward_rises_as_the_fit_nears(way):
    rewards = [reward(EASY, widened(EASY, way * by)) for by in (1.0, 0.7, 0.45, 0.26, 0.23, 0)]
    assert rewards == sorted(set(rewards))
    assert rewards[2] < 0.5 < rewards[3]
    assert rewards[-1] == 1


@pytest.mark.slow
def test_the_reward_rises_with_each_machine_that_fits():
    counts = range(0, len(FEW.size.sockets) + 1, FEW.size.level.pegs)
    rewards = [reward(FEW, plate(FEW.size, FEW.size.sockets[:count])) for count in counts]
    assert rewards == sorted(set(rewards))
    assert rewards[0] <= 0.1


@pytest.mark.slow
def test_the_public_plate_fits_no_other_seed():
    public = widened(TASK.instance(13, 1), 0)
    assert all(misses(TASK.instance(seed, 1), public) for seed in range(14, 44))


def test_too_many_readings_at_once_are_refused_with_the_number_left():
    visit = Visit(replace(EASY.size, level=replace(EASY.size.level, readings_each=2)))
    for request in ("across" + f" {NEAR}" * 3, "over" + f" {NEAR} {OTHER}" * 3):
        with pytest.raises(Refusal, match="takes 3 readings, and I have time for only 2 more"):
            visit(request)
    assert "readings 0" in visit(f"across {NEAR} {OTHER}")


def test_a_negative_number_may_be_written_as_python_prints_it():
    visit = Visit(EASY.size)
    visit.printing(CUBE)
    assert "at (-1e-05, -3), turned -10°" in visit("try 1 A --at -1e-05 -3. --turn -1E1")


def test_machines_past_z_are_told_from_the_first():
    assert [lettered(n) for n in (0, 25, 26, 27, 52)] == ["A", "Z", "AA", "AB", "BA"]
    (first,) = EASY.size.planted
    pegs = tuple(replace(peg, name=f"A{peg.name}", diameter=20) for peg in first.pegs)
    visit = Visit(replace(EASY.size, planted=(first, stated.Machine("AA", pegs))))
    assert re.search(r": (19\.9|20\.0)", visit(f"across a{NEAR}"))
    with pytest.raises(Refusal, match="one machine"):
        visit(f"over {NEAR} A{OTHER}")
