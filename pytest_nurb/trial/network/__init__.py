"""A sandboxed session's one way out. The gateway's process loads this, so it imports nothing."""
