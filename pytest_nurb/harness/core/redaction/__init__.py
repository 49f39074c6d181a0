"""Taking the secrets that a session was handed out of all that it leaves behind."""
