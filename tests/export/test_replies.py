"""What the adapters share. tests/training has them with their libraries."""

import asyncio
import importlib
import sys
import threading

import pytest

from pytest_nurb import BadInput
from pytest_nurb.export import replies
from pytest_nurb.export.replies import chosen_instances, grade_reply
from tests.support.batches import BRICK
from tests.support.levels import PEG_PLATE


@pytest.mark.parametrize(
    ("adapter", "library", "extra"),
    [("verifiers", "verifiers", "verifiers"), ("inspect_ai", "inspect_ai", "inspect")],
)
def test_a_missing_extra_is_named(monkeypatch, adapter, library, extra):
    ours = f"pytest_nurb.export.{adapter}"
    for name in [name for name in sys.modules if name.startswith((library, ours))]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ModuleNotFoundError, match=rf"pip install '\.\[{extra}\]'"):
        importlib.import_module(ours)


@pytest.mark.parametrize("seeds", ["4-6,9", ["4-6", "9"], [4, 5, 6, 9], ["4-6", 9]])
def test_seeds_are_read_however_a_command_line_cut_them(seeds):
    found = chosen_instances(str(PEG_PLATE), None, seeds, 2, "Train")
    assert [(each.seed, each.level) for each in found] == [(4, 2), (6, 2), (9, 2)]


@pytest.mark.parametrize("seeds", [[], True, 1.5, None, "5-1"])
def test_what_is_no_seed_is_refused(seeds):
    with pytest.raises(BadInput, match="seed"):
        chosen_instances("cable_clip", None, seeds, None, None)


@pytest.mark.slow
def test_the_event_loop_runs_while_an_instance_is_made_and_a_part_waits(grader, monkeypatch):
    loop_ran, make = threading.Event(), replies.instance_of_row
    monkeypatch.setattr(replies, "instance_of_row", lambda *row: loop_ran.wait(60) and make(*row))

    async def graded():
        with grader.borrow():
            grading = asyncio.create_task(grade_reply(grader, "cable_clip", 13, None, BRICK))
            await asyncio.sleep(0.05)
            loop_ran.set()
            await asyncio.sleep(0.05)
            assert not grading.done()
        return await grading

    assert asyncio.run(graded()).built
