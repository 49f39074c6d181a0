"""From a project to a grade: the gate, the three stages and the score."""

VERSION = 2
"""Raise it when a change to the gate, the score or `geometry` could move any task's verdict."""
