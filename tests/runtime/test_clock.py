"""Only a job's own time counts against it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.runtime.watch import Clock

POLLS = st.lists(st.sampled_from(["running", "sleeping", "stopped", "paused"]), max_size=40)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(POLLS, st.booleans())
def test_neither_a_stop_nor_a_paused_machine_is_charged(polls, pause_is_booked):
    clock, booked = Clock(), 0.0
    for state in polls:
        booked += {"running": 0.125, "paused": 3600 * pause_is_booked}.get(state, 0)
        paused = state == "paused"
        clock.poll(3600 if paused else 0.125, booked, {"running" if paused else state})
    assert clock.cpu_s == polls.count("running") / 8
    assert clock.stopped_in_all_s == polls.count("stopped") / 8
    assert 0 <= clock.asleep_s - polls.count("sleeping") / 8 <= polls.count("paused")
