"""Making the starting project. A verifier carries only its outcome, a `Start`."""
