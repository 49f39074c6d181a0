"""Moved to `core`."""

from pytest_nurb.harness.core.trace import Recording as Remains
from pytest_nurb.harness.core.trace import Trace as Account
from pytest_nurb.harness.core.trace import strings

__all__ = ["Account", "Remains", "strings"]
