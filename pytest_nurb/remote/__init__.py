"""xdist's remote workers. It is loaded only for `--tx`."""

CONNECTION = "nurb_connection"
"""The key of a remote worker's connection in its `workerinput`."""
