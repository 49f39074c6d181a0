"""Making the starting project. No score depends on it, so a verifier does not carry it."""
