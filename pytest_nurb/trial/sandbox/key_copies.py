"""Every place known to hold tasks or results, for a sandbox that shows what lies around them."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from importlib.metadata import distributions
from pathlib import Path
from urllib.parse import unquote, urlsplit

from pytest_nurb.files import installed_copies
from pytest_nurb.runs.layout import LOCKS, RESULTS
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.trial.answer_key import CHECKOUT

_IN_A_CHECKOUT = (
    *("tasks", "pytest_nurb", "results", "submissions", "site", "harbor", "dist", ".git"),
    *("tests", "benchmarks"),  # which draw correct parts, and state the checks' limits
)


def key_copies(key: Sequence[Path]) -> list[Path]:
    """Looked up for each session, since runs come and go. None lies within another."""
    prefixes = {Path(sys.prefix), *(Path(each).parent for each in os.get_exec_path())}
    found = [*key, *(copy for prefix in prefixes for copy in installed_copies(prefix))]
    found += [checkout / name for checkout in _checkouts() for name in _IN_A_CHECKOUT]
    outs = {Path.cwd() / "results", *(run.parent for run in key if (run / LOCKS).exists())}
    found += [mark.parent for out in outs for n in (LOCKS, RESULTS) for mark in out.glob(f"*/{n}")]
    found += [cache_folder() / "outbox", *cache_folder().glob("site*")]
    real = {path.resolve() for path in found if os.path.isdir(path)}  # noqa: PTH112 - never raises
    return sorted(path for path in real if real.isdisjoint(path.parents))


def _checkouts() -> Iterator[Path]:
    """`pip install .` leaves one behind, and the run is often started in it."""
    origins = (each.read_text("direct_url.json") for each in distributions(name="pytest-nurb"))
    sources = [Path(unquote(urlsplit(json.loads(each)["url"]).path)) for each in origins if each]
    for folder in (CHECKOUT, *sources, Path.cwd(), *Path.cwd().parents):
        if folder and os.path.exists(folder / "pytest_nurb/trial"):  # noqa: PTH110
            yield folder
