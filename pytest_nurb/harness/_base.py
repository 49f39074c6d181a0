"""Moved to `core`."""

from pytest_nurb.harness.core.base import DEFAULT, Harness

__all__ = ["DEFAULT", "Harness"]
