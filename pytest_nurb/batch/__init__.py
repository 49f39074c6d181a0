"""Grading many parts with no agent: from a manifest, or from stored runs."""
