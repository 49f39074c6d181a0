"""A task with three levels, of which a part for one fails the next."""

from pytest_nurb.task.discovery import find_task
from tests.support import TESTS

PEG_PLATE = TESTS / "support" / "peg_plate"
PEGS = find_task(str(PEG_PLATE))
