"""`pytest-nurb merge`: joining shards into one run."""
