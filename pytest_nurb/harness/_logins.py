"""Moved to `core`."""

from pytest_nurb.harness.core.logins import can_be_renewed

__all__ = ["can_be_renewed"]
