"""xdist's remote workers. It is loaded only for `--tx`."""
