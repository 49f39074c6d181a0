"""From a project to a grade: the gate, the three stages and the score."""
