"""A task's `workshop` command, for an agent in a trial or for a person in their own project."""
