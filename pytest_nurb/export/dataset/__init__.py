"""`pytest-nurb export dataset`: graded parts as training data."""
