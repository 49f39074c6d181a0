"""Tasks of several parts."""

from pytest_nurb.proof.change import Change
from pytest_nurb.task.discovery import find_task
from tests.support import TESTS

BOX = find_task(str(TESTS / "support/hinged_box")).instance(13)
STACK = find_task(str(TESTS / "support/stack")).instance(13)
JAMMING = Change(part="lid", edit="body += slab(-5, 5, 3, 14, -4, 3)").apply(BOX)
"""A box whose lid has a tail, which strikes the back wall a little past upright."""
