"""The wizard's steps. Each can be taken again, so that any stop is resumed by starting over."""

import tempfile
from pathlib import Path
from statistics import fmean

from pytest_nurb.contribute import questions
from pytest_nurb.contribute.choosing import Flags, choose, estimate_for
from pytest_nurb.contribute.contribution import RECORD, Contribution, usual_out
from pytest_nurb.contribute.github import Upstream
from pytest_nurb.contribute.repository import VARIABLE, Repository, usual_repository
from pytest_nurb.counts import counted
from pytest_nurb.errors import BadInput
from pytest_nurb.files import walk
from pytest_nurb.grading.grade import PASS_MARK
from pytest_nurb.report.table import task_table
from pytest_nurb.report.task_level import named
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runs.rows import Row
from pytest_nurb.submissions.findings import listed
from pytest_nurb.submissions.paid_runs.own_command import own_command
from pytest_nurb.submissions.paid_runs.rounds import check_confinable
from pytest_nurb.submissions.paid_runs.terminal import (
    busy,
    confirm,
    has_terminal,
    say,
    show,
    show_facts,
)
from pytest_nurb.submissions.submission import submit
from pytest_nurb.submissions.validation import validate

_ANOTHER_GRADER = (
    "The leaderboard's tasks or grader differ from this copy's. These rows would not pool with its "
    "own, and it refuses any score that its grader does not repeat. To use its version instead:"
)
_UNCONFINED = (
    "The agent will not be sandboxed. It runs as you, with your files and your network, and the "
    "leaderboard marks its rows."
)


class Wizard:
    def __init__(self, flags: Flags) -> None:
        self.flags = flags
        self.run: Contribution | None = None
        self._published: list[Row] = []

    def contribute(self) -> None:
        flags = self.flags
        repository = Repository.parse(flags.repo) if flags.repo else None
        if flags.unanswered() and has_terminal() and not flags.resume:
            say("Add a model to the nurb leaderboard", "bold")
            say("It designs parts on your own plan or key. Nothing is spent until you agree.\n")
        self.run = run = choose(flags)
        chosen = run.choices
        if chosen.url:
            say("This run has its pull request:")
            return show(chosen.url)
        run.go_on_with(flags.options.access)
        chosen.repo = str(repository) if repository else chosen.repo
        chosen.pr = chosen.pr if flags.pr is None else flags.pr
        chosen.any_harness |= flags.any_harness
        if not _is_rankable(run) and chosen.pr:
            raise BadInput(
                f"the leaderboard refuses `{chosen.harness}` rows, since nothing shows that a "
                "model made them. Give --pr no, or --any-harness if yours takes them"
            )
        chosen.pr = chosen.pr if _is_rankable(run) else False
        unpaid = run.rounds.left()
        if unpaid and not self._agree(run, unpaid):
            return say("Nothing was run.")
        if flags.plan:
            return say("Every session is done, so nothing would be spent.")
        with exclusive(run.folder, "contribute"):
            run.save()
            if not run.submission:  # with nothing left to pay for, it brings grades up to date
                self._measure(run)
            self._offer(run, self._sanitize(run))
        return None

    def tell_how_to_resume(self) -> None:
        if (run := self.run) and (run.folder / RECORD).exists():
            done = len(run.rounds.rows())
            kept = f"{done} of {run.rounds.size} sessions are done, and kept. "
            say(f"\n{kept}To go on, without paying for those again:")
            show(self._resume(run))

    def _resume(self, run: Contribution, *more: str) -> str:
        running = self.flags.options.flags if run.rounds.left() else []
        name = run.folder.name if run.folder.parent == usual_out() else run.folder
        if self.flags.resume and self.flags.pr is not None and not more:
            more = ("--pr", "yes" if self.flags.pr else "no")
        if self.flags.resume and self.flags.repo:
            more = (*more, "--repo", self.flags.repo)
        return own_command("contribute", "--resume", name, *running, *more)

    def _agree(self, run: Contribution, unpaid: int) -> bool:
        chosen, flags, rounds = run.choices, self.flags, run.rounds
        harness, options = rounds.harness, flags.options
        if options.max_cost is not None:
            harness.check_budget()
        if not flags.plan:
            check_confinable(type(harness), options.isolation)
        payer = harness.payer()
        route, obstacle = self._route(run)
        estimate = estimate_for(harness, rounds.tasks, flags, self._published)
        left = f", {unpaid} of them still to run" if unpaid < rounds.size else ""
        plan = {
            "Agent": run.agent,
            "Tasks": ", ".join(named(rounds.tasks)) if flags.suite or chosen.levels else None,
            "Sessions": f"{rounds.size} in {counted(len(chosen.seeds), 'round')}{left}, "
            f"{min(options.workers, unpaid)} at a time",
            "Expect": "no cost" if harness.free else estimate.expected(unpaid),
            "Charged to": payer,
            "May reach": ", ".join(chosen.allowed_hosts),
            "Pull request": route,
            "Folder": _short(run.folder),
        }
        show_facts({name: value for name, value in plan.items() if value})
        if not harness.free:
            say(estimate.basis(unpaid), "dim")
        if harness.role == "model" and options.isolation == "none":
            say(_UNCONFINED, "yellow")
        if obstacle:
            say(f"No pull request can be opened yet: {obstacle}", "yellow")
            say("You can run now, and open it once that is mended.", "yellow")
        asks = obstacle or (flags.unanswered() and not flags.resume)
        return not flags.plan and (not asks or confirm(f"Start {counted(unpaid, 'session')}?"))

    def _route(self, run: Contribution) -> tuple[str, str | None]:
        """Where the pull request will go, and what would stop it."""
        if run.choices.pr is False:
            return "none", None
        try:
            with tempfile.TemporaryDirectory() as scratch:
                upstream = self._reach(run, Path(scratch))
                if not upstream.grades_as_we_do(run.choices.harness, run.choices.tasks):
                    say(_ANOTHER_GRADER, "yellow")
                    show(f"uvx --from git+{upstream.repo.clone_url} pytest-nurb contribute")
                self._published = upstream.rows_of(run.rounds.results.name)
                return upstream.route, None
        except BadInput as error:
            if run.choices.pr:
                raise BadInput(
                    f"{error}\nThat would stop the pull request, so no session was started. "
                    "Mend it, or give --pr no and open the pull request later"
                ) from None
            return "not yet", str(error)

    def _reach(self, run: Contribution, scratch: Path) -> Upstream:
        repository = Repository.parse(run.choices.repo) if run.choices.repo else usual_repository()
        if not repository and has_terminal():
            repository = questions.which_repository()
        if not repository:
            raise BadInput(f"no repository is named. Give --repo OWNER/NAME, or set {VARIABLE}")
        if not repository.may_be_own_fork:  # so that a resumed run does not ask again
            run.choices.repo = str(repository)
        with busy(f"Checking your access to {repository}"):
            upstream = Upstream.reach(repository, scratch)
        run.choices.repo = upstream.name
        return upstream

    def _measure(self, run: Contribution) -> None:
        if run.rounds.left():
            say("\nRunning. A part that fails is a result too. Ctrl-C stops, and this resumes:")
            show(self._resume(run), "dim")
            say()
        run.rounds.run(self.flags.options)

    def _sanitize(self, run: Contribution) -> Path:
        # One that is there may have had more taken out by hand.
        if not (submission := run.submission):
            with busy("Taking out private paths and secrets"):
                submission = submit(run.rounds.results, run.folder / "submissions")
        files = sum(path.is_file() for path in walk(submission))
        say(f"\n{_headline(run)}", "bold green")
        say(f"Its rows, transcripts and parts, without private paths or secrets ({files} files):")
        show(_short(submission))
        return submission

    def _validate(self, submission: Path) -> None:
        say("Checking it as the pull request will be checked.")
        # Its parts are the user's own, and have just been built on this machine.
        if faults := listed(validate([submission], any_harness=True, unconfined=True).faults):
            raise BadInput(
                f"the pull request would be refused:{faults}\n"
                "If you delete the submission's folder, it is made again from the run, at no cost"
            )

    def _offer(self, run: Contribution, submission: Path) -> None:
        chosen = run.choices
        if chosen.pr is None:
            where = f" on {chosen.repo}" if chosen.repo else ""
            chosen.pr = confirm(f"Publish them, in a pull request{where}?")
            run.save()
        if not _is_rankable(run):
            return say(f"`{chosen.harness}` rows are not for the leaderboard, so that is all.")
        if not chosen.pr:
            say("Nothing was published. To open the pull request later:")
            repo = [] if chosen.repo or usual_repository() else ["--repo", "OWNER/NAME"]
            return show(self._resume(run, "--pr", "yes", *repo))
        self._validate(submission)
        title = f"Add {submission.name}"
        with tempfile.TemporaryDirectory(prefix="git-", dir=run.folder) as scratch:
            upstream = self._reach(run, Path(scratch))
            run.save()
            with busy(f"Pushing to {upstream.route}"):
                chosen.url = upstream.propose(submission, title, _description(run))
        run.save()
        say("\nThank you. Your pull request is open:", "bold green")
        return show(chosen.url)


def _is_rankable(run: Contribution) -> bool:
    return run.rounds.harness.has_events or run.choices.any_harness


def _short(path: Path) -> str:
    return f"~/{path.relative_to(Path.home())}" if path.is_relative_to(Path.home()) else str(path)


def _headline(run: Contribution) -> str:
    rows, chosen = run.rounds.rows(), run.choices
    passed = sum(row.counted_score >= PASS_MARK for row in rows)
    agent, mean = f"{chosen.harness} {chosen.model}", fmean(row.counted_score for row in rows)
    return f"{agent} scored {mean:.3f}, and passed {passed} of {len(rows)} trials."


def _description(run: Contribution) -> str:
    rows, seeds = run.rounds.rows(), ", ".join(map(str, run.choices.seeds))
    opening = f"{counted(len(rows), 'trial')}, from `pytest-nurb contribute`. Seeds: {seeds}."
    return f"{opening}\n\n```text\n{task_table(rows, ())}\n```\n"
