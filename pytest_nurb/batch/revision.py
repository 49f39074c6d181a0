"""Today's `benchmark_revision`, for a part whose agent is not at hand."""

from pytest_nurb.harness import find_harness, harness_names
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.task import Instance


def revision(instance: Instance, harness: object = None) -> str:
    """With no harness, or one that we have no adapter for, it is the `reference` harness's."""
    adapter = find_harness(str(harness) if harness in harness_names() else "reference")
    return benchmark_revision(instance, adapter)
