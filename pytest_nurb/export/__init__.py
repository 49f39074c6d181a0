"""Tasks and runs in other tools' formats: a dataset, Harbor tasks, or an archive."""
