"""Where runtimes are installed, and whatever else can be made again."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    chosen = os.environ.get("PYTEST_NURB_CACHE")
    return Path(chosen).resolve() if chosen else platformdirs.user_cache_path("pytest-nurb")
