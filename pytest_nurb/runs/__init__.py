"""Stored runs: the row, the folder's layout, revisions, and the only code that reads them."""
