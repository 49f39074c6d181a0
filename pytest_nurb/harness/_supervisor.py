"""Moved to `core`."""

from pytest_nurb.harness.core.supervisor import (
    EXIT,
    SESSION_VARIABLE,
    STDERR,
    TRANSCRIPT,
    Exit,
    recover_exit,
)

__all__ = ["EXIT", "SESSION_VARIABLE", "STDERR", "TRANSCRIPT", "Exit", "recover_exit"]
