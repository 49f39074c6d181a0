"""Moved to `core`."""

from pytest_nurb.harness.core.workplace import Launch, Place, Workplace

__all__ = ["Launch", "Place", "Workplace"]
