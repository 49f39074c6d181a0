"""The program that a session of `--harness api` runs. It prints one JSON event on each line.

It runs in mini-swe-agent's environment, and so can import nothing else of pytest-nurb.
"""
