# pytest-nurb itself loads through its entry point. Listing it here would register it twice.


def pytest_addoption(parser):
    parser.addoption(
        "--sweep",
        type=int,
        default=2,
        metavar="N",
        help="grade each task's reference, and seed 13's planted part, on N other seeds",
    )
