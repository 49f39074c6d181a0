"""Choosing among agents in as few sessions as it takes. docs/race.md has the method."""
