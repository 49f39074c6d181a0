"""`fit_unknown`: its plant, its bench, its strategy and its checks. `--sweep N` widens them."""

import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from manifold3d import Manifold

from pytest_nurb.geometry import Part, triangles_of
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.task import Question, Refusal
from tests.support import stands
from tests.support.stands import TASK, Visit, design, misses, plate, slab, stated
from tests.support.variations import faults, sweep

LEVELS = list(TASK.every_level)
EASY, HARD = TASK.instance(4, 1), TASK.instance(4, 5)
CUBE = Manifold.cube((20, 100, 5))


def levels(*usual):
    return [pytest.param(n, marks=() if n in usual else pytest.mark.thorough) for n in LEVELS]


def planted(instance, wider=0.0):
    sockets = design.planted(instance.size)
    wide = [replace(s, along=s.along + wider, across=s.across + wider) for s in sockets]
    return plate(instance.size, wide)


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
@pytest.mark.parametrize("level", levels(5))
def test_references_score_one(grade, level, pytestconfig):
    for seed in sweep(pytestconfig):
        instance = TASK.instance(seed, level)
        result = grade(instance, instance.solution())
        assert result.score == 1.0, (seed, faults(result))


@pytest.mark.slow
@pytest.mark.parametrize("level", levels(1, 2, 5))
def test_the_strategy_passes_within_the_budget_and_the_sketch_alone_does_not(level, pytestconfig):
    instances = [TASK.instance(seed, level) for seed in sweep(pytestconfig)]
    failed = [each.seed for each in instances if misses(each, stands.by_the_strategy(each))]
    assert len(failed) <= 0.05 * len(instances), failed
    lucky = [each.seed for each in instances if not misses(each, stands.by_the_sketch(each))]
    assert len(lucky) <= 0.1 * len(instances), lucky


def test_each_level_has_more_to_find_out_and_less_to_do_it_with():
    for lower, higher in zip(stated.LEVELS, stated.LEVELS[1:], strict=False):
        assert higher.pegs > lower.pegs
        assert higher.readings < lower.readings
        assert higher.tries <= lower.tries
        assert higher.prints <= lower.prints


@pytest.mark.parametrize("level", [1, 3])
def test_at_most_one_number_on_file_is_wrong_and_by_as_much_as_the_post_says(level):
    counts = []
    for size in (TASK.instance(seed, level).size for seed in range(30)):
        off = [abs(each - peg.diameter) for each, peg in zip(size.on_file, size.pegs, strict=True)]
        assert all(by < 0.006 or 0.294 < by < 0.606 for by in off)
        counts.append(sum(by > 0.01 for by in off))
    assert set(counts) == {0, 1}


def test_nothing_that_is_free_depends_on_the_plant():
    other = TASK.instance(5, 5).size
    twin = replace(HARD.size, planted=other.planted, printer=other.printer, luck=other.luck)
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
        [reading(visit("across a")) for _ in range(EASY.size.level.readings)]
        for visit in (Visit(EASY.size), Visit(EASY.size))
    )
    assert first == second
    assert len(set(first)) > 4
    assert first == pytest.approx([EASY.size.pegs[0].diameter] * 24, abs=stated.CALIPER_ERROR)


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
        (0, "right down. A is gripped. B is gripped. It is steady."),
        (-0.3, "above the floor, tight on A and B."),
        (0.3, "A is loose. B is loose."),
        (3, "It can shift."),
    ],
)
def test_a_try_says_how_a_piece_fits(wider, said):
    visit = Visit(EASY.size)
    visit.printing(planted(EASY, wider).translate((30, -7, 3)))
    assert said in visit("try 1")
    assert said in visit("try 1 --at 30 -7")


def test_a_piece_that_stops_short_still_tells_of_its_other_pegs():
    (one, other), visit = design.planted(EASY.size), Visit(EASY.size)
    tight = replace(one, along=one.along - 0.3)
    for more in (0, 0.5):
        wide = replace(other, along=other.along + 1, across=other.across + more)
        visit.printing(plate(EASY.size, [tight, wide]))
    assert "tight on A. B is pinched." in visit("try 1 --at 0 0")
    assert "tight on A. B is loose." in visit("try 2 --at 0 0")


def test_the_budget_runs_out_and_the_log_keeps_every_answer():
    visit, level = Visit(HARD.size), HARD.size.level
    answers = [visit.printing(CUBE) for _ in range(level.prints)]
    for request, count in (("over A B", level.readings), ("try 1 --at 10 50", level.tries)):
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
        ("across F", None, "cannot reach peg F"),
        ("between A C", None, "cannot reach peg C"),
        ("over A A", None, "two different pegs"),
        ("across Q", None, "no peg Q"),
        ("weigh A", None, "workshop help"),
        ("try 1", None, "no piece 1"),
        ("try 1 --at nan 0", None, "invalid number"),
        ("try 1 --turn 5", None, "needs --at"),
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
    visit = Visit(HARD.size)
    with pytest.raises(Refusal, match=why):
        visit(request_, piece=piece or b"")
    assert not visit.notebook


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from(["try 1 --at {} {} --turn {}", "caliper 1 {} {} {}"]),
    st.lists(st.integers(-60, 400).map(lambda n: n / 4), min_size=3, max_size=3),
)
def test_any_place_gets_an_answer_or_a_refusal(request_, numbers):
    visit = Visit(EASY.size)
    visit.printing(CUBE)
    try:
        assert "nan" not in visit(request_.format(*numbers))
    except Refusal:
        assert "readings 24, prints 3, tries 14" in visit("log")


def test_an_stl_file_may_be_text():
    corners = triangles_of(CUBE).reshape(-1, 3)
    text = "solid\r\n" + "".join(f" VERTEX {x:e} {y:e} {z:e}\r\n" for x, y, z in corners)
    assert stands.stl.read_solid("cube", text.encode()).volume() == pytest.approx(CUBE.volume())


@pytest.mark.parametrize(
    ("wider", "failed"), [(-0.11, ["goes_on"]), (-0.09, []), (0.09, []), (0.11, ["grips"])]
)
def test_each_wall_must_touch_and_not_crush(wider, failed):
    assert misses(HARD, planted(HARD, wider).translate((-713.37, 91.1, -48.25))) == failed


def test_the_part_is_graded_as_that_printer_prints_it():
    flawless = replace(HARD.size, printer=stated.Printer((0, 0), 0, 0))
    body = plate(flawless, design.planted(flawless))
    assert not misses(replace(HARD, size=flawless), body)
    assert misses(HARD, body)


@pytest.mark.parametrize("sides", [3, 128])
def test_round_and_three_sided_sockets_pass_too(sides):
    body, size = slab(HARD.size), HARD.size
    for socket, peg in zip(design.planted(size), size.pegs, strict=True):
        inside = (peg.diameter - stated.CRUSH) / 2 + size.printer.swell
        radius = 2 * inside if sides == 3 else inside
        body -= Manifold.cylinder(20, radius, radius, sides).translate((socket.x, socket.y, -1))
    assert not misses(HARD, body)


def test_a_second_set_of_sockets_does_not_hide_the_one_that_fits():
    for shift in ((0, 10, 0), (0, -10, 0)):
        decoy = slab(EASY.size) - planted(EASY, 0.5)
        assert not misses(EASY, planted(EASY) - decoy.translate(shift))


@pytest.mark.slow
@pytest.mark.parametrize("way", [1, -1], ids=["loose", "tight"])
def test_the_reward_rises_as_the_fit_nears(way):
    rewards = [reward(EASY, planted(EASY, way * by)) for by in (1.5, 0.6, 0.3, 0.15, 0.11, 0)]
    assert rewards == sorted(set(rewards))
    assert rewards[2] < 0.5 < rewards[3]
    assert rewards[-1] == 1


@pytest.mark.slow
def test_a_brick_or_a_box_earns_next_to_nothing():
    whole = slab(HARD.size)
    box = whole - whole.scale((0.95, 0.95, 1)).translate((0, 0, -1.5))
    assert max(reward(HARD, whole), reward(HARD, box)) <= 0.1
