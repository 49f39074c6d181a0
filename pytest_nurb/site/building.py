"""From a board to a site: which pages there are, and what each is given."""

import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.proof.progress import progress
from pytest_nurb.report.board import Board
from pytest_nurb.report.standing import Standing
from pytest_nurb.report.trials import Trial
from pytest_nurb.site import charts, gallery
from pytest_nurb.site.cache import Cache
from pytest_nurb.site.conversation import read_conversation
from pytest_nurb.site.evidence import evidence
from pytest_nurb.site.failures import failures
from pytest_nurb.site.folder import replacing
from pytest_nurb.site.inspection import Inspections, Subject
from pytest_nurb.site.pages import Pages, case_page, task_page, trial_page
from pytest_nurb.site.scene import Finding, Scene, scene
from pytest_nurb.site.text import Text
from pytest_nurb.site.trial_page import TrialPage, dossiers
from pytest_nurb.site.verdicts import Verdicts, verdict
from pytest_nurb.task import Task
from pytest_nurb.task.dice import PUBLIC_SEED

_NO_GEOMETRY = "this site was built with --no-geometry"


@dataclass(frozen=True)
class Plan:
    tasks: Mapping[str, Task[Any]]
    """Those whose code we have."""
    verdicts: Verdicts
    geometry: bool
    gallery: bool
    workers: int | None
    featured: Sequence[str] = ()
    """Tasks that get a page and a place in the gallery even with no results."""
    named: Sequence[str] = ()

    def exhibits(self, task: Task[Any]) -> bool:
        """The corruptions of these two suites take many minutes to grade, so only on request."""
        return self.gallery and (task.suite not in ("hard", "repair") or task.name in self.named)


@dataclass(frozen=True)
class Exhibit:
    corruption: gallery.Corruption
    page: str
    scene: Scene
    fault: Finding | None


def build_site(board: Board, out: Path, plan: Plan) -> list[str]:
    """Gives warnings."""
    with replacing(out) as draft, tempfile.TemporaryDirectory(prefix="nurb-gallery-") as scratch:
        runs = {t.run for t in board.results.trials} | {e.run for e in board.results.errors}
        site = _Site(board, plan, Pages(draft, Text(runs)))
        site.build(Path(scratch))
    return site.warnings


class _Site:
    def __init__(self, board: Board, plan: Plan, pages: Pages) -> None:
        self.board, self.plan, self.pages, self.cache = board, plan, pages, Cache()
        self.inspections = Inspections(self.cache, plan.workers)
        suites = {name: task.suite for name, task in plan.tasks.items()}
        self.task_names = sorted(
            {*board.by_task, *plan.featured},
            key=lambda name: (suites.get(name) != "core", suites.get(name, ""), name),
        )
        self.failed: dict[str, set[str] | None] = {}
        unused = plan.verdicts.unused(board.overall)
        self.warnings = [f"the verdict for {name!r} matches no row" for name in unused]

    def build(self, scratch: Path) -> None:
        stored = list(dossiers(self.board.results.trials, self.plan.tasks))
        known = [self.plan.tasks[name] for name in self.task_names if name in self.plan.tasks]
        drawn = [task for task in known if self.plan.geometry and gallery.has_reference(task)]
        subjects = {d.trial.id: s for d in stored if self.plan.geometry and (s := d.subject())}
        references = {task.name: gallery.reference(task, scratch) for task in drawn}
        corruptions = self._corruptions(list(filter(self.plan.exhibits, drawn)), scratch)
        self.inspections.make(
            [*subjects.values(), *references.values(), *(each.subject for each in corruptions)]
        )
        faults = dict.fromkeys(self.inspections.failures.values())
        self.warnings += [f"a part is not drawn: {fault}" for fault in faults]
        self._write_trials(stored, subjects)
        self._write_gallery(corruptions)
        self._write_tasks({name: self._scene(each) for name, each in references.items()})
        self._write_leaderboard()

    def _corruptions(self, tasks: Sequence[Task[Any]], scratch: Path) -> list[gallery.Corruption]:
        found: list[gallery.Corruption] = []
        with gallery.CachedSurveyor(self.cache) as surveyor:
            for task in tasks:
                try:
                    found += gallery.corruptions(task, scratch, surveyor)
                except BadInput as error:
                    self.warnings.append(f"{task.name} is left out of the gallery: {error}")
        return found

    def _scene(self, subject: Subject) -> Scene:
        if (found := self.inspections.of(subject)) is None:
            return Scene([], None, self.inspections.failures.get(subject.key, ""))
        checks = found.grade.checks if found.grade else []
        return scene(subject.instance, checks, found.solids, self.pages.save_mesh)

    def _write_trials(self, stored: Sequence[TrialPage], subjects: Mapping[str, Subject]) -> None:
        by_id = {dossier.trial.id: dossier for dossier in stored}
        with progress("Wrote", len(stored), "trial pages") as advance:
            for row in (row for rows in self.board.by_task.values() for row in rows):
                trials = sorted((*row.trials, *row.flagged), key=lambda trial: trial.key)
                for place, trial in enumerate(trials):
                    self._write_trial(by_id[trial.id], subjects.get(trial.id), row, trials, place)
                    advance("")

    def _write_trial(
        self,
        dossier: TrialPage,
        subject: Subject | None,
        row: Standing,
        siblings: Sequence[Trial],
        place: int,
    ) -> None:
        trial, transcript = dossier.trial, dossier.transcript()
        lacking = self.inspections.failures.get(subject.key, "") if subject else _NO_GEOMETRY
        known = evidence(dossier, self.inspections.of(subject) if subject else None, lacking)
        self.failed[trial.id] = known.failed
        self.pages.write(
            trial_page(trial),
            "trial.html",
            trial=trial,
            dossier=dossier,
            standing=row,
            siblings=siblings,
            place=place,
            evidence=known,
            scene=scene(dossier.instance, known.checks or [], known.solids, self.pages.save_mesh),
            turns=read_conversation(transcript) if transcript else None,
        )

    def _write_gallery(self, corruptions: Sequence[gallery.Corruption]) -> None:
        exhibits = []
        for each in corruptions:
            shown, inspection = self._scene(each.subject), self.inspections.of(each.subject)
            page = case_page(each.subject.instance.task.name, each.case.name)
            exhibits.append(exhibit := Exhibit(each, page, shown, each.labelled_fault(shown)))
            grade = inspection.grade if inspection else None
            self.pages.write(page, "case.html", exhibit=exhibit, grade=grade)
        self.pages.write("gallery.html", "gallery.html", exhibits=exhibits)

    def _write_tasks(self, references: Mapping[str, Scene]) -> None:
        instances = {
            name: self.plan.tasks[name].instance(PUBLIC_SEED) if name in self.plan.tasks else None
            for name in self.task_names
        }
        for name, instance in instances.items():
            rows = self.board.by_task.get(name, [])
            self.pages.write(
                task_page(name),
                "task.html",
                board=self.board,
                name=name,
                instance=instance,
                rows=rows,
                scene=references.get(name),
                failures=failures(self.plan.tasks.get(name), rows, self.failed),
            )
        self.pages.write(
            "tasks.html", "tasks.html", board=self.board, instances=instances, scenes=references
        )

    def _write_leaderboard(self) -> None:
        rows = self.board.overall
        self.pages.write(
            "index.html",
            "leaderboard.html",
            board=self.board,
            verdicts={
                row: verdict(row, table) for table in (rows, self.board.hard) for row in table
            },
            maintainers=self.plan.verdicts,
            time_chart=charts.time_chart(rows),
            cost_chart=charts.cost_chart(rows),
        )
