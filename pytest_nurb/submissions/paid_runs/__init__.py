"""What the wizard and spot-checks share, since both run sessions that the user pays for."""
