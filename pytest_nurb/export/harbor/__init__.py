"""Tasks in the format of Harbor 0.26. docs/harbor.md describes what is written."""
