"""Installed as `pytest_nurb_taskset`, since verifiers finds only top-level modules."""

from pytest_nurb.export.verifiers import *  # noqa: F403
from pytest_nurb.export.verifiers import __all__ as __all__
