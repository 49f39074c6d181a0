"""Grading a part that was written for another nurb."""

from pytest_nurb.grading.pool import GraderPool
from pytest_nurb.runtime.other_nurb import OtherNurb


class OtherBuilderPool(GraderPool):
    def __init__(self, nurb: OtherNurb) -> None:
        super().__init__(1, nurb.label)
