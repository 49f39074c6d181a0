"""One trial: a project, an agent's session in it, and its grade."""
