"""Giving each stage of a trial a test case of its own in `--junitxml`.

pytest's subtests have no names there and count twice, so the finished report is rewritten instead.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from xml.etree import ElementTree as ET

from pytest_nurb.grading.stages import StageOutcome

_TAGS = {"failed": "failure", "skipped": "skipped"}


def split_into_stages(path: Path, outcomes: Mapping[str, Sequence[StageOutcome]]) -> None:
    if not outcomes or not path.is_file():
        return
    report = ET.parse(path)
    for suite in report.iter("testsuite"):
        suite[:] = [split for child in suite for split in _split(child, outcomes)]
        suite.set("tests", str(len(suite.findall("testcase"))))
        for total, tag in (("failures", "failure"), ("skipped", "skipped"), ("errors", "error")):
            suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    report.write(path, encoding="utf-8", xml_declaration=True)


def _split(trial: ET.Element, outcomes: Mapping[str, Sequence[StageOutcome]]) -> list[ET.Element]:
    name = trial.get("name", "")
    if trial.tag == "testcase" and not name:
        return []  # all that a crashed worker left of a trial that another one took over
    if name not in outcomes or trial.find("error") is not None:
        return [trial]
    cases: list[ET.Element] = []
    for each in outcomes[name]:
        # The trial's time goes to its first stage, so that times still add up.
        time = "0" if cases else trial.get("time", "0")
        case = ET.Element("testcase", trial.attrib, name=f"{name}::{each.stage}", time=time)
        properties = ET.SubElement(case, "properties")
        ET.SubElement(properties, "property", name="value", value=f"{each.value:g}")
        if tag := _TAGS.get(each.outcome):
            ET.SubElement(case, tag, message=each.reasons[0]).text = "\n".join(each.reasons)
        cases.append(case)
    return cases
