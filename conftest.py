# pytest-nurb itself loads through its entry point. Listing it here would register it twice.

import os
import shutil

import pytest


def pytest_addoption(parser):
    parser.addoption(
        "--sweep",
        type=int,
        default=1,
        metavar="N",
        help="grade each task's reference, and seed 13's planted part, on N other seeds",
    )
    parser.addoption(
        "--update-snapshots",
        action="store_true",
        help="record the launches and verdicts that are new, or whose version was raised",
    )
    parser.addoption(
        "--fast",
        action="store_true",
        help="leave out the tests that start a CAD kernel, pytest, an agent CLI or a browser",
    )
    parser.addoption(
        "--thorough",
        action="store_true",
        help="also run the slow tests, such as every failure with every real agent CLI",
    )


def pytest_configure(config):
    # Or a test that finds no browser would download one.
    os.environ["PYTEST_NURB_BROWSER"] = shutil.which("chromium") or "chromium"
    config.addinivalue_line("markers", "slow: takes over half a second; --fast leaves it out")
    config.addinivalue_line("markers", "thorough: too slow for CI; runs with --thorough")


def pytest_collection_modifyitems(config, items):
    unwanted = set() if config.getoption("thorough") else {"thorough"}
    if config.getoption("fast"):
        unwanted = {"thorough", "slow"}
    dropped = {item for item in items if any(map(item.get_closest_marker, unwanted))}
    if dropped:
        config.hook.pytest_deselected(items=[item for item in items if item in dropped])
        items[:] = [item for item in items if item not in dropped]


@pytest.fixture(scope="session")
def snapshots(pytestconfig, tmp_path_factory):
    from tests.support.snapshots import Snapshots

    # The folder that xdist's workers share.
    return Snapshots(
        pytestconfig.getoption("update_snapshots"), tmp_path_factory.getbasetemp().parent
    )
