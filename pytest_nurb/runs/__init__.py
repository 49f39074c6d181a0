"""What a run stores: rows, their identity, and the folder that holds them."""
