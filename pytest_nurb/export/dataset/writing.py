"""Gathering parts, grading them, and writing a dataset's folder."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.export.dataset.card import card
from pytest_nurb.export.dataset.folder import CARD, PAIRS, RECORDS, check_folder
from pytest_nurb.export.dataset.pairs import make_pairs
from pytest_nurb.export.dataset.privacy import Privacy
from pytest_nurb.export.dataset.records import PartRecord, make_record
from pytest_nurb.export.dataset.samples import (
    LeftOut,
    Sample,
    from_corruptions,
    from_trial,
    reference,
)
from pytest_nurb.files import digest, printable, write_whole
from pytest_nurb.grading.grade import WITNESSES, Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.loop import work_through
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.journal import Journal, write_lines
from pytest_nurb.runs.reader import StoredRun
from pytest_nurb.runtime.environment import cache_folder
from pytest_nurb.task import Task
from pytest_nurb.task.seeds import Split, split_of
from pytest_nurb.task.selection import select_instances, task_levels

MAX_INSTANCES = 3000


class Dataset:
    def __init__(self, out: Path, licence: str, grader: Grader) -> None:
        check_folder(out, (RECORDS, PAIRS))
        self._out, self._licence, self._privacy = out, licence, Privacy()
        self._grader = grader
        self._samples: list[Sample] = []
        self.left_out = defaultdict[str, list[str]](list)
        """The parts, by reason."""
        self.errors: list[str] = []

    def add_runs(
        self,
        runs: Sequence[StoredRun],
        tasks: Mapping[str, Task[Any]],
        levels: Sequence[int] | None = None,
        split: Split | None = None,
    ) -> None:
        for run in runs:
            self.errors += [problem.at(problem.file) for problem in run.problems]
            finished = {trial.session.key for trial in run.trials}
            for key in sorted({error.record.key for error in run.errors} - finished):
                self.left_out["its trial ended in an error"].append(f"{run.path.name}/{key}")
            for trial in run.trials:
                key = trial.session.key
                try:
                    if split not in (None, split_of(key.seed)):
                        raise LeftOut("its seed is in the other split")
                    if levels and key.level not in (None, *levels):
                        raise LeftOut("its level was not selected with --levels")
                    self._samples.append(from_trial(trial, tasks, self._privacy))
                except LeftOut as why:
                    self.left_out[str(why)].append(str(trial))

    def add_corruptions(
        self, tasks: Sequence[Task[Any]], seeds: Sequence[int], levels: Sequence[int] | None = None
    ) -> None:
        """And the reference for each instance of the runs, so that every failure has a pair."""
        if len(task_levels(tasks, levels)) * len(seeds) > MAX_INSTANCES:
            raise BadInput(
                f"tasks times levels times seeds is more than the limit of {MAX_INSTANCES}. "
                "--prompts-only has no such limit"
            )
        covered = {str(each) for each in select_instances(tasks, seeds, levels)}
        stored = {each.instance.id: each.instance for each in self._samples}
        self._samples += from_corruptions(tasks, seeds, levels, self._grader)
        self._samples += [
            reference(instance)
            for name, instance in stored.items()
            if name not in covered and instance.task.has_reference
        ]

    def write(self) -> tuple[int, int]:
        """Gives the numbers of records and of pairs."""
        # Not in the dataset's folder: it is unscreened, and that folder gets uploaded.
        kept = cache_folder() / f"export-{digest(str(self._out.resolve()))}.jsonl"
        with exclusive(self._out, "export"):
            kept.parent.mkdir(parents=True, exist_ok=True)
            records = self._records(self._grades(Journal(kept, lambda line: line["inputs"])))
            pairs = list(make_pairs(records))
            if records:
                counts = Counter({why: len(parts) for why, parts in self.left_out.items()})
                # The card first, since it is what marks the other two as ours to replace.
                write_whole(self._out / CARD, card(records, len(pairs), counts))
                write_lines(self._out / RECORDS, (each.model_dump() for each in records))
                write_lines(self._out / PAIRS, (each.model_dump() for each in pairs))
            if not self.errors:
                kept.unlink()
        if not records:
            raise BadInput(
                "\n".join(["there is no part to export", *self.omissions(), *self.errors])
            )
        return len(records), len(pairs)

    def omissions(self) -> list[str]:
        return [
            printable(f"{len(parts)} left out, such as {parts[0]}: {why}")
            for why, parts in self.left_out.items()
        ]

    def _grades(self, journal: Journal) -> dict[str, Grade]:
        def grade(sample: Sample, worker: Worker) -> str:
            result = worker.grade(sample.instance, Project.of_texts(sample.instance, sample.files))
            fields = result.model_dump(mode="json", exclude=WITNESSES)
            journal.add({"inputs": sample.inputs, "grade": fields})
            return result.verdict

        def failed(sample: Sample, error: Exception) -> str:
            self.errors.append(f"{sample}: {error}")
            return "error"

        samples = {each.inputs: each for each in self._samples}
        journal.keep(samples)
        to_do = [sample for key, sample in samples.items() if key not in journal.lines]
        work_through(self._grader, to_do, grade, failed)
        return {key: Grade.model_validate(line["grade"]) for key, line in journal.lines.items()}

    def _records(self, grades: Mapping[str, Grade]) -> list[PartRecord]:
        records: dict[str, PartRecord] = {}
        for sample in self._samples:
            try:
                if sample.inputs not in grades:
                    raise LeftOut("grading it ended in an error")
                record = make_record(sample, grades[sample.inputs], self._licence, self._privacy)
                if records.setdefault(record.id, record) is not record:
                    raise LeftOut("it is a copy of another trial")
            except LeftOut as why:
                self.left_out[str(why)].append(str(sample))
        return list(records.values())
