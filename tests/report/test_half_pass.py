import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.half_pass import CURVES, coverage
from pytest_nurb.report.half_pass import HalfPass


def half_pass(tried, *passed, levels=None):
    numbered = zip(levels or range(1, len(passed) + 1), passed, strict=True)
    return HalfPass.of({level: [1.0] * n + [0.0] * (tried - n) for level, n in numbered})


@pytest.mark.parametrize(
    ("tried", "passed", "said"),
    [
        (1, [1], "above 1 (could be any level)"),
        (20, [20, 20, 20], "above 3 (3.0 or more)"),
        (20, [0, 0, 0], "below 1 (1.0 or less)"),
        (2, [1, 1, 1], "2.0 (could be any level)"),
        (1000, [1000, 750, 250], "2.5 (2.4 to 2.6)"),
        (20, [1, 20, 20, 0], "3.3 (3.4 or less; a higher level was easier)"),
        (20, [0, 20], "1.5 (could be any level; a higher level was easier)"),
    ],
)
def test_it_claims_no_more_than_the_passes_show(tried, passed, said):
    assert str(half_pass(tried, *passed)) == said


def test_levels_that_were_not_run_are_bridged():
    assert half_pass(10, 10, 0, levels=[1, 5]).level == 3


@pytest.mark.slow
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.integers(0, 6), min_size=1, max_size=6))
def test_its_interval_holds_it_and_is_the_same_seen_from_the_other_end(passed):
    found, last = half_pass(6, *passed), len(passed)
    assert 1 <= (found.low or 1) <= found.level <= (found.high or last) <= last
    assert {"below": found.low, "above": found.high}.get(found.lies) is None
    mirrored = half_pass(6, *(6 - n for n in reversed(passed)))
    ends = [end and last + 1 - end for end in (mirrored.high, mirrored.level, mirrored.low)]
    assert ends == pytest.approx([found.low, found.level, found.high])


@pytest.mark.slow
@pytest.mark.parametrize("curve", ["A steady fall", "Just under a half throughout"])
def test_it_covers_at_its_rate(curve):
    assert coverage(CURVES[curve], 10, 1, 150).share >= 0.94
