"""The verifiers 0.4 taskset `pytest-nurb-taskset`, in which a model has one reply and no shell."""

from pytest_nurb.export.extras import needing

with needing("verifiers"):
    from pytest_nurb.export.verifiers.one_reply import OneReplyEnv, OneReplyHarness
    from pytest_nurb.export.verifiers.taskset import NurbConfig, NurbTaskset

# verifiers takes a taskset's default harness and environment from here too.
__all__ = ["NurbConfig", "NurbTaskset", "OneReplyEnv", "OneReplyHarness"]
