"""From a board to a site: which pages there are, and what each is given."""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable
from pytest_nurb.grading.grader import Grader, default_workers
from pytest_nurb.grading.progress import progress
from pytest_nurb.report.board import Board
from pytest_nurb.report.intervals import Cell
from pytest_nurb.report.task_level import TaskLevel
from pytest_nurb.runs.stored_trial import known_tasks
from pytest_nurb.site import charts, gallery
from pytest_nurb.site.built_parts import BuiltPart, BuiltParts, PartToDraw
from pytest_nurb.site.conversation import read_conversation
from pytest_nurb.site.drawing import Drawing, draw
from pytest_nurb.site.failures import Findings, failures
from pytest_nurb.site.folder import replacing
from pytest_nurb.site.level_charts import level_charts
from pytest_nurb.site.pages import Pages, case_path, task_path, trial_path
from pytest_nurb.site.public_text import PublicText
from pytest_nurb.site.ranking import Ranking
from pytest_nurb.site.trial_page import TrialPage
from pytest_nurb.site.verdicts import maintainers_verdict, read_verdicts, row_names
from pytest_nurb.task import Instance, Task
from pytest_nurb.task.dice import PUBLIC_SEED
from pytest_nurb.task.discovery import find_task


class Options:
    """What `site`, `view` and `publish` have in common."""

    def __init__(
        self,
        verdicts: Path | None,
        geometry: bool,
        gallery: bool,
        tasks: Sequence[str],
        workers: int | None,
    ) -> None:
        self.tasks, self.named = known_tasks(tasks), [find_task(each).name for each in tasks]
        self.verdicts = read_verdicts(verdicts) if verdicts else {}
        self.geometry, self.gallery, self.workers = geometry, gallery, workers

    def in_gallery(self, task: Task[Any]) -> bool:
        """The corruptions of these two suites take many minutes to grade, so only on request."""
        return self.gallery and (task.suite not in ("hard", "repair") or task.name in self.named)


def build_site(board: Board, out: Path, options: Options, featured: Sequence[str] = ()) -> None:
    """A `featured` task gets its pages even with no results."""
    with replacing(out) as draft:
        write_site(board, draft, options, featured)


def write_site(
    board: Board,
    empty: Path,
    options: Options,
    featured: Sequence[str] = (),
    when_usable: Callable[[], object] | None = None,
) -> None:
    """`when_usable` is called once all but the gallery is there, since that can take longest."""
    runs = {t.run for t in board.results.trials} | {e.run for e in board.results.errors}
    site = _Site(board, options, Pages(empty, PublicText(runs)), featured)
    with Grader(options.workers or default_workers()) as grader:
        if options.geometry:
            site.build_parts(grader, site.own_parts, with_gallery=not when_usable)
        site.write_trials()
        site.write_tasks()
        site.write_leaderboard()
        if when_usable:
            site.pages.write("gallery.html", "gallery.html", entries=None)
            when_usable()
            if options.geometry:
                site.build_parts(grader, [], with_gallery=True)
    site.write_gallery()
    for fault in dict.fromkeys(site.built.errors.values()):
        _warn(f"a part is not drawn: {fault}")


class _Site:
    def __init__(
        self, board: Board, options: Options, pages: Pages, featured: Sequence[str]
    ) -> None:
        self.board, self.options, self.pages, tasks = board, options, pages, options.tasks
        suites = {name: task.suite for name, task in tasks.items()}
        names = sorted(
            {*board.by_task, *featured},
            key=lambda name: (suites.get(name) != "core", suites.get(name, ""), name),
        )
        self.instances = {n: tasks[n].instance(PUBLIC_SEED) if n in tasks else None for n in names}
        self.shown = {TaskLevel(name): each for name, each in self.instances.items()}
        """The instance on each task's page, and on those of its levels."""
        for name, levels in board.levels_run.items():
            self.shown |= {TaskLevel(name, n): _at_level(tasks.get(name), n) for n in levels if n}
        made: dict[Cell, Instance] = {}
        self.trials = {trial.id: TrialPage(trial, tasks, made) for trial in board.results.trials}
        self.references = {
            page: gallery.reference(each)
            for page, each in self.shown.items()
            if options.geometry and each and each.task.has_reference
        }
        self.corruptions: list[gallery.Corruption] = []
        self.built = BuiltParts()
        self.findings: dict[str, Findings] = {}
        self.lost_passes: set[str] = set()
        """The ids of the trials that passed, and would fail today."""

    @property
    def own_parts(self) -> list[PartToDraw]:
        """Those that are no corruptions."""
        return [
            *(page.part for page in self.trials.values() if page.part),
            *self.references.values(),
        ]

    def build_parts(self, grader: Grader, parts: Sequence[PartToDraw], with_gallery: bool) -> None:
        if with_gallery:
            self.corruptions = self._corruptions(grader)
        self.built.build(grader, [*parts, *(each.part for each in self.corruptions)])

    def _corruptions(self, grader: Grader) -> list[gallery.Corruption]:
        solved = [each.task for each in self.instances.values() if each and each.task.has_reference]
        listing = {
            task.name: grader.submit_work(partial(gallery.corruptions, task))
            for task in filter(self.options.in_gallery, solved)
        }
        found = []
        for name, listed in listing.items():
            try:
                found += listed.result()
            except BadInput as error:
                _warn(f"{name} is left out of the gallery: {error}")
        return found

    def write_trials(self) -> None:
        with progress("Wrote", len(self.trials), "trial pages") as advance:
            for row in (row for t in self.board.by_task for row in self.board.with_every_level(t)):
                siblings = sorted(row.trials, key=lambda trial: trial.key)
                for place, trial in enumerate(siblings):
                    page = self.trials[trial.id]
                    self._write_trial(page, standing=row, siblings=siblings, place=place)
                    advance("")

    def _write_trial(self, page: TrialPage, **context: object) -> None:
        if page.part and self.options.geometry:
            grade = page.grade(self.built.of(page.part))
        else:
            why = page.why_not_drawn or "this site was built with --no-geometry"
            grade = page.grade(BuiltPart(why_not_built=why))
        self.findings[page.trial.id], transcript = grade.findings, page.transcript()
        if grade.checks_are_todays:
            page.trial.name_failures(grade.explaining)
        if grade.change and grade.change.pass_is_lost and page.trial.passed:
            self.lost_passes.add(page.trial.id)
        self.pages.write(
            trial_path(page.trial),
            "trial.html",
            page=page,
            grade=grade,
            drawing=draw(page.instance, grade.checks, grade.built.solids, self.pages.save_mesh),
            turns=read_conversation(transcript, page.row.harness) if transcript else None,
            **context,
        )

    def write_gallery(self) -> None:
        for each in self.corruptions:
            built = self.built.of(each.part)
            each.drawing = self._draw(each.part, built)
            self.pages.write(case_path(each), "case.html", entry=each, grade=built.grade)
        self.pages.write("gallery.html", "gallery.html", entries=self.corruptions)

    def write_tasks(self) -> None:
        drawings = {n: self._draw(part, self.built.of(part)) for n, part in self.references.items()}
        board = self.board
        for (name, level), instance in self.shown.items():
            rows = board.at_level(name, level) if level else board.by_task.get(name, [])
            every = rows if level else board.with_every_level(name)
            self.pages.write(
                task_path(name, level),
                "task.html",
                board=board,
                name=name,
                level=level,
                levels=[each for each in board.levels_run.get(name, ()) if each],
                instance=instance,
                drawing=drawings.get(TaskLevel(name, level)),
                rows=rows,
                failures=failures(instance, every, self.findings),
                charts=[] if level else level_charts(board, name),
                lost_passes=self.lost_passes,
            )
        first = {page.task: drawing for page, drawing in drawings.items() if not page.level}
        self.pages.write(
            "tasks.html", "tasks.html", board=board, instances=self.instances, drawings=first
        )

    def write_leaderboard(self) -> None:
        rows, sentences = self.board.overall, self.options.verdicts
        for name in sorted(sentences.keys() - {name for row in rows for name in row_names(row)}):
            _warn(f"the verdict for {name!r} matches no row")
        overall = Ranking("row", rows)
        suites = {name: Ranking(name, each.own_table) for name, each in self.board.suites.items()}
        levelled = {
            task: Ranking(f"levels{number}", self.board.by_task[task])
            for number, task in enumerate(self.board.levels, 1)
            if self.board.tasks != [task]
        }
        for table in (overall, *suites.values(), *levelled.values()):
            for row, gaps in table.gaps_from.items():
                name = f"{table.name}-{table.place[row]}"
                self.pages.write(f"gaps/{name}.js", "gaps.js", name=name, table=table, gaps=gaps)
        self.pages.write(
            "index.html",
            "leaderboard.html",
            board=self.board,
            overall=overall,
            suites=suites,
            levelled=levelled,
            lost_passes=self.lost_passes,
            todays_checks=any(each.by_todays_grader for each in self.findings.values()),
            maintainers={row: maintainers_verdict(row, sentences) for row in rows},
            time_chart=charts.time_chart(rows),
            cost_chart=charts.cost_chart(rows),
        )

    def _draw(self, part: PartToDraw, built: BuiltPart) -> Drawing:
        if built.why_not_built:
            return Drawing([], None, built.why_not_built)
        checks = built.grade.checks if built.grade else []
        return draw(part.instance, checks, built.solids, self.pages.save_mesh)


def _at_level(task: Task[Any] | None, level: int) -> Instance | None:
    """A row may state a level that its task no longer has."""
    return task.instance(PUBLIC_SEED, level) if task and level in task.every_level else None


def _warn(text: str) -> None:
    print(printable(f"warning: {text}"), file=sys.stderr)
