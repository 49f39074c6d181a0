"""What the adapters share. Their authors import it from `pytest_nurb.harness`."""
