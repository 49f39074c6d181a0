"""The bands of the reward, and the margins that it is made of."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb import geometry as g
from pytest_nurb.geometry import NARROW
from pytest_nurb.grading.grade import CheckResult, Grade
from pytest_nurb.task import Measurements, check
from tests.task.test_definition import Size, a_part, a_task

HERE = (0, 0, 0)
KINDS = [
    ("dimension", "function", 3),
    ("dimension", "function", 1),
    ("dimension", "soundness", 2),
    ("dimension", "preference", 1),
    ("printability", "soundness", 0.5),
    ("printability", "preference", 0.25),
    ("flex", None, 1),
]
MARGINS = st.lists(st.just(1.0) | st.floats(0, 1), min_size=len(KINDS), max_size=len(KINDS))
quickly = settings(derandomize=True, max_examples=150, deadline=None)


def graded(margins):
    checks = [
        CheckResult(stage=stage, name="", role=role, weight=weight, margin=m, passed=m == 1)
        for (stage, role, weight), m in zip(KINDS, margins, strict=True)
    ]
    return Grade.scored(checks, None)


def test_a_failed_gate_earns_nothing():
    assert Grade.gated("no part").reward == 0


@quickly
@given(MARGINS)
def test_only_a_pass_earns_one_and_only_a_working_part_more_than_half(margins):
    grade = graded(margins)
    works = all(
        m >= NARROW
        for (_, role, _), m in zip(KINDS, margins, strict=True)
        if role in ("function", "soundness")
    )
    assert (grade.reward == 1) == (grade.status == "pass")
    assert grade.reward == 1 or (0.5 <= grade.reward <= 0.95 if works else 0 <= grade.reward < 0.5)


@quickly
@given(MARGINS, st.integers(0, len(KINDS) - 1), st.floats(0, 1))
def test_it_never_falls_as_a_fault_shrinks(margins, index, margin):
    nearer = [max(m, margin) if n == index else m for n, m in enumerate(margins)]
    assert graded(nearer).reward >= graded(margins).reward


def test_warnings_alone_cost_at_most_four_tenths():
    sound = [each for each in graded([1] * len(KINDS)).checks if each.stage != "printability"]
    warning = CheckResult(
        stage="printability", name="sliver", role="preference", weight=0.25, passed=False
    )
    assert 0.6 < Grade.scored([*sound, *[warning] * 500], None).reward < 0.7


def judged(*checks):
    instance = a_task(checks=checks).instance(13)
    return [verdict for _, verdict in instance.judge(a_part(), Measurements())]


def giving(name, *verdicts, needs=()):
    return replace(check("", needs=needs)(lambda *_: verdicts), name=name)


def test_a_check_reports_its_first_failure_with_a_margin_that_each_lowers():
    near, far = (g.at_most(1, found, HERE, play=0, narrow=1) for found in (1.25, 4))
    (verdict,) = judged(giving("both", near, g.HOLDS, far))
    assert (verdict.message, verdict.margin) == (near.message, pytest.approx(0.225))


@quickly
@given(st.lists(st.floats(0.01, 0.99), min_size=2, max_size=4), st.floats(0.001, 0.5))
def test_shrinking_any_of_a_checks_faults_pays_and_narrow_ones_stay_narrow(margins, gain):
    def together(margins):
        return g.all_of(g.Verdict(False, margin=margin) for margin in margins).margin

    assert (together(margins) >= NARROW) == (min(margins) >= NARROW)
    for index, margin in enumerate(margins):
        nearer = [*margins[:index], min(margin + gain, 1), *margins[index + 1 :]]
        assert together(nearer) > together(margins) or together(margins) == pytest.approx(NARROW)


def test_a_fatal_miss_is_never_narrow_but_keeps_its_slope():
    slight, wide = (g.at_most(1, found, HERE, play=0).fatal() for found in (1.000001, 2))
    assert 0 < wide.margin < slight.margin < NARROW


@pytest.mark.parametrize(("need", "own", "margin"), [(0.8, 1, 0.8), (0.8, 0.2, 0.2), (0.4, 1, 0)])
def test_a_check_is_measured_past_a_narrow_miss_and_still_fails(need, own, margin):
    first = giving("first", g.Verdict(False, margin=need))
    _, second = judged(first, giving("second", g.Verdict(own == 1, margin=own), needs=[first]))
    assert (second.holds, second.message, second.margin) == (
        False,
        "needs first, which failed",
        margin,
    )


def test_code_that_relies_on_what_failed_costs_only_the_margin():
    @check("")
    def twelve_holes(part, size):
        holes = list(range(11))
        yield g.at_least(12, len(holes), HERE, play=0)
        yield g.equal(1, holes[11], HERE)

    verdict = twelve_holes.judge(a_part(), Size(), Measurements())
    assert (verdict.message.startswith("expected at least 12"), verdict.margin) == (True, 0)


def test_a_fault_of_the_machine_is_never_a_margin():
    @check("")
    def starved(part, size):
        yield g.at_least(12, 11, HERE)
        raise MemoryError

    with pytest.raises(MemoryError):
        starved.judge(a_part(), Size(), Measurements())
