"""Tests of a library that only an extra installs."""

import os
from importlib.util import find_spec

import pytest


def needs(module):
    """A mark that skips without it, except in CI."""
    missing = find_spec(module) is None and not os.environ.get("CI")
    return pytest.mark.skipif(missing, reason=f"{module} is not installed; run `tox -e training`")
