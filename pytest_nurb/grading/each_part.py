"""The printability stage of several parts: nurb's rules on each, as it lies on the bed."""

from collections.abc import Callable, Sequence

import numpy as np
from pydantic import BaseModel, ConfigDict

from pytest_nurb.geometry.assembly import on_the_bed, placed
from pytest_nurb.grading.grade import CheckResult


class OnBed(BaseModel):
    """A solid as it prints, and the first part that is a copy of it."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    brep: bytes
    index: int
    place: list[list[float]]

    def in_place(self, check: CheckResult) -> CheckResult:
        place, witness = np.array(self.place), check.witness
        if witness:
            vertices = [placed(each, place) for each in witness.vertices]
            # One part is not the whole, so its box is shown.
            kind = "region" if witness.kind == "part" else witness.kind
            witness = witness.model_copy(update={"vertices": vertices, "kind": kind})
        said, at = (
            f"{on_the_bed(self.index)}: {check.message}",
            check.at and placed(check.at, place),
        )
        return check.model_copy(update={"message": said, "at": at, "witness": witness})


def printability_of_each(
    solids: Sequence[OnBed], of_one: Callable[[bytes], list[CheckResult]]
) -> list[CheckResult]:
    found = [(solid, check) for solid in solids for check in of_one(solid.brep)]
    checks = [solid.in_place(check) for solid, check in found if check.name != "no_findings"]
    return [*checks, found[-1][1]] if all(check.passed for check in checks) else checks
