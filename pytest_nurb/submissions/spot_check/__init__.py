"""`pytest-nurb spot-check`: rerunning a submission, and judging whether its score holds."""
