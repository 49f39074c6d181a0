"""Proving a task's grader: labelled changes to its reference part. See docs/selftest.md."""

from pytest_nurb.proof.case import Case
from pytest_nurb.proof.catalogue import cases

__all__ = ["Case", "cases"]
