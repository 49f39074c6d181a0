"""Moved to `core`."""

from pytest_nurb.harness.core.failures import Failure, disk_is_full

__all__ = ["Failure", "disk_is_full"]
