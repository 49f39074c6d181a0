"""The loop for many parts, and its progress."""

import threading
import time

import pytest

from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through


def test_results_come_in_order_and_one_failure_stops_no_other(capsys):
    last_has_begun = threading.Event()

    def work(number, _):
        if number == 4:
            assert last_has_begun.wait(60)
        if number == 2:
            last_has_begun.set()
        return 8 // number

    with Grader(2) as grader:
        results = work_through(
            grader,
            [4, 0, 2],
            work,
            lambda _, error: type(error),
            remark=lambda result: "" if isinstance(result, int) else "error\x1b",
        )
    assert results == [2, ZeroDivisionError, 4]
    said = capsys.readouterr().err.splitlines()
    assert (said[0], said[-1]) == ("[1/3] 0: error\\x1b", "Graded 3 of 3 parts")


def test_nothing_is_still_at_work_once_it_has_stopped():
    begun, finished = [], []

    def work(number, _):
        if not number:
            raise OSError("the disk is full")
        begun.append(number)
        time.sleep(0.05)
        finished.append(number)

    def give_up(_, error):
        raise error

    with Grader(2) as grader:
        with pytest.raises(OSError, match="the disk is full"):
            work_through(grader, range(500), work, give_up)
        assert sorted(finished) == sorted(begun)
    assert len(begun) < 499
