"""Taking secrets and private paths out of whatever leaves this machine."""
