"""The nurb environment, and the warm servers that run each job in a fresh child."""
