"""What leaves this machine: the training dataset."""
