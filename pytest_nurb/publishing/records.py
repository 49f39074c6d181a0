"""A line of records.jsonl.

No field is ever null, and no list is empty: `datasets` takes each column's type from the first
few megabytes, and refuses a file whose later lines differ.
"""

from collections.abc import Iterable, Mapping
from typing import Literal

from pydantic import BaseModel

from pytest_nurb.batch.revision import revision
from pytest_nurb.batch.stored import StoredTrial
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Grade, Stage
from pytest_nurb.proof import Case
from pytest_nurb.publishing.privacy import Privacy
from pytest_nurb.publishing.samples import LeftOut, Origin, Sample
from pytest_nurb.task.definition import PRINTER_FILE
from pytest_nurb.task.discovery import BUILTIN
from pytest_nurb.task.measurements import FILENAME

SCHEMA_VERSION = 1
OWN_LICENSE = "MIT"


class Verdict(BaseModel):
    stage: Stage
    name: str
    passed: bool
    message: str


class PartRecord(BaseModel):
    schema_version: int = SCHEMA_VERSION
    id: str
    task: str
    seed: int
    instruction: str
    given: str
    source: str
    graded_files: str
    measurements: str
    measurements_changed: bool
    status: Literal["pass", "fail"]
    score: float
    verdicts: list[Verdict]
    fault: str
    origin: Origin
    harness: str
    model: str
    effort: str
    saw_instruction: bool
    license: str
    benchmark_revision: str


def make_record(sample: Sample, grade: Grade, licence: str, privacy: Privacy) -> PartRecord:
    """Raises `LeftOut`."""
    sample.confirm(grade)
    instance, source = sample.instance, sample.source
    files = instance.fixture | dict(sample.files)
    fields = source.fields if isinstance(source, StoredTrial) and sample.origin == "model" else {}
    harness, model, effort = (
        privacy.without_homes(str(fields.get(name) or ""))
        for name in ("harness", "model", "effort")
    )
    verdicts = [
        Verdict(
            stage=c.stage, name=c.name, passed=c.passed, message=privacy.without_homes(c.message)
        )
        for c in grade.checks
    ]
    texts = [*files.values(), harness, model, effort, *(each.message for each in verdicts)]
    if any(map(privacy.holds_secret, texts)):
        raise LeftOut("it holds what may be a secret")
    ours = isinstance(source, Case) and instance.task.folder.parent == BUILTIN.resolve()
    label = source.kind if isinstance(source, Case) else "unlabelled"
    return PartRecord(
        id=f"{instance.task.name}-{instance.seed}-{digest(str(sample), *sample.files.values())}",
        task=instance.task.name,
        seed=instance.seed,
        instruction=instance.instruction,
        given=_listed(instance.fixture, instance.fixture.keys() - {PRINTER_FILE, FILENAME}),
        source=files[instance.part_path],
        graded_files=_listed(files, files.keys() & instance.task.graded_files),
        measurements=files[FILENAME],
        measurements_changed=files[FILENAME].strip() != instance.measurements.text.strip(),
        status=grade.status,
        score=grade.score,
        verdicts=verdicts,
        fault="none" if grade.status == "pass" else label,
        origin=sample.origin,
        harness=harness,
        model=model,
        effort=effort,
        saw_instruction=isinstance(source, StoredTrial) and source.saw(instance),
        license=OWN_LICENSE if ours else licence,
        benchmark_revision=revision(instance),
    )


def _listed(files: Mapping[str, str], names: Iterable[str]) -> str:
    return "\n\n".join(f"{name}:\n{files[name].strip()}" for name in sorted(names))
