# pytest-nurb itself loads through its entry point. Listing it here would register it twice.


def pytest_addoption(parser):
    parser.addoption(
        "--sweep",
        type=int,
        default=1,
        metavar="N",
        help="grade each task's reference, and seed 13's planted part, on N other seeds",
    )
    parser.addoption(
        "--thorough",
        action="store_true",
        help="also run the slow tests, such as every failure with every real agent CLI",
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: too slow for CI; runs with --thorough")


def pytest_collection_modifyitems(config, items):
    slow = [item for item in items if item.get_closest_marker("thorough")]
    if slow and not config.getoption("thorough"):
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]
