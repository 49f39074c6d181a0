"""Putting a run on the leaderboard: submitting, validating and spot-checking it."""
