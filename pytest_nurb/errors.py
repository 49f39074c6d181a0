"""The two ways a command can go wrong without that being the part's fault."""


class BadInput(Exception):
    """The user asked for something that cannot be done. The message says how to fix it."""


class MeasurementFailed(Exception):
    """The measurement itself failed. This is an `error`, and never becomes a score."""
