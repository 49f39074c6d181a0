"""A line of records.jsonl.

No field is ever null, and no list is empty: `datasets` takes each column's type from the first
few megabytes, and refuses a file whose later lines differ.
"""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, Field

from pytest_nurb.export.dataset.folder import licence_of
from pytest_nurb.export.dataset.privacy import Privacy
from pytest_nurb.export.dataset.samples import LeftOut, Origin, Sample, own_files
from pytest_nurb.files import digest
from pytest_nurb.grading.grade import Grade, Stage
from pytest_nurb.proof import Case
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runs.stored_trial import StoredTrial
from pytest_nurb.task.definition import PRINTER_FILE, Instance
from pytest_nurb.task.measurements import FILENAME

SCHEMA_VERSION = 1
_MOST_IN_A_PROMPT, _SHOWN_OF_MORE = 20_000, 500


class Verdict(BaseModel):
    stage: Stage
    name: str
    passed: bool
    margin: float
    message: str


class PartRecord(BaseModel):
    schema_version: int = SCHEMA_VERSION
    id: str
    task: str
    seed: int
    level: int
    """0 for a task with no levels."""
    state: str
    instruction: str
    given: str
    given_in_brief: str = Field(exclude=True)
    """For a pair's prompt, in which a whole scan would fill a model's context."""
    source: str
    graded_files: str
    files_of_several: dict[str, str] = Field(exclude=True)
    """For a pair's answers, if the task has several parts: each file that was written."""
    measurements: str
    measurements_changed: bool
    status: Literal["pass", "fail"]
    score: float
    reward: float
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
    fields = (
        source.line.fields if isinstance(source, StoredTrial) and sample.origin == "model" else {}
    )
    harness, model, effort = (
        privacy.without_homes(str(fields.get(name) or ""))
        for name in ("harness", "model", "effort")
    )
    verdicts = [
        Verdict(
            stage=c.stage,
            name=c.name,
            passed=c.passed,
            margin=c.margin or 0,
            message=privacy.without_homes(c.message),
        )
        for c in grade.checks
    ]
    texts = [*files.values(), harness, model, effort, *(each.message for each in verdicts)]
    if any(map(privacy.holds_secret, texts)):
        raise LeftOut("it holds what may be a secret")
    label = source.kind if isinstance(source, Case) else "unlabelled"
    given, own = _given(instance), own_files(instance, files)
    used = [
        n for n in own if instance.task.several and n.endswith(".py") and n != instance.part_path
    ]
    beside = [*instance.task.graded_files, *used]
    remeasured = files[FILENAME].strip() != instance.measurements.text.strip()
    written = [instance.part_path, *sorted(beside), *[FILENAME] * remeasured]
    name = instance.task.name + (f"-level{instance.level}" if instance.level else "")
    return PartRecord(
        id=f"{name}-{instance.seed}-{digest(str(sample), *sample.files.values())}",
        task=instance.task.name,
        seed=instance.seed,
        level=instance.level or 0,
        state=instance.state or "",
        instruction=instance.instruction,
        given=_listed(given),
        given_in_brief=_listed({name: _in_brief(text) for name, text in given.items()}),
        source=files[instance.part_path],
        graded_files=_listed({name: own[name] for name in beside if name in own}),
        files_of_several={n: own[n] for n in written if n in own} if instance.task.several else {},
        measurements=files[FILENAME],
        measurements_changed=remeasured,
        status=grade.status,
        score=grade.score,
        reward=grade.reward or 0,
        verdicts=verdicts,
        fault="none" if grade.status == "pass" else label,
        origin=sample.origin,
        harness=harness,
        model=model,
        effort=effort,
        saw_instruction=isinstance(source, StoredTrial) and source.saw(instance),
        license=licence_of(instance.task, licence) if isinstance(source, Case) else licence,
        benchmark_revision=benchmark_revision(instance),
    )


def _given(instance: Instance) -> dict[str, str]:
    """A repair must keep the measurements that it starts with, so there they are given too."""
    files = instance.fixture
    usual = {PRINTER_FILE} if instance.part_path in files else {PRINTER_FILE, FILENAME}
    return {name: text for name, text in files.items() if name not in usual}


def _in_brief(text: str) -> str:
    if len(text) <= _MOST_IN_A_PROMPT:
        return text
    start = text[:_SHOWN_OF_MORE].rsplit("\n", 1)[0]
    return f"{start}\n[{len(text) - len(start):,} more characters are in the file]"


def _listed(files: Mapping[str, str]) -> str:
    return "\n\n".join(f"{name}:\n{files[name].strip()}" for name in sorted(files))
