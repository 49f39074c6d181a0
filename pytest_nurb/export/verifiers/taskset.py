"""Instances as verifiers' tasks, whose reward is the grade's."""

from collections.abc import Iterator

import verifiers.v1 as vf
from pydantic import Field

from pytest_nurb.export.replies import chosen_instances, grade_reply, shared_grader
from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.grading.grader import MAX_WORKERS
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.task.dice import PUBLIC_SEED


class NurbData(vf.TaskData):
    task: str
    seed: int
    level: int | None = None
    split: str
    benchmark_revision: str


class NurbTaskConfig(vf.TaskConfig):
    workers: int | None = Field(default=None, ge=1, le=MAX_WORKERS)
    """Parts to grade at once in each process. Default: one a core, as memory allows, up to 8."""


class NurbConfig(vf.TasksetConfig):
    task: NurbTaskConfig = NurbTaskConfig()
    tasks: list[str] | None = None
    """Tasks' names, or the paths of their folders."""
    suite: str | None = None
    """A suite's name, or `all`. With no tasks and no suite, the core suite."""
    seeds: int | str | list[int] = PUBLIC_SEED
    """Such as 13,20-24."""
    levels: int | str | list[int] | None = None
    """Such as 1-5. Default: every level that a task has."""
    split: str | None = None
    """Only the seeds of `train` or of `test`."""


class NurbTask(vf.Task[NurbData, vf.State, NurbTaskConfig]):
    @property
    def key(self) -> str:
        return str(self.data.id)

    @vf.reward
    async def reward(self, trace: vf.Trace) -> float | None:
        data, grader = self.data, shared_grader(self.config.workers)
        grade = await grade_reply(grader, data.task, data.seed, data.level, trace.last_reply)
        trace.record_metrics(
            {"score": grade.score, "passed": grade.status == "pass", "built": grade.built}
        )
        trace.info["grade"] = grade.model_dump(mode="json", exclude=WITNESSES)
        return grade.reward


class NurbTaskset(vf.Taskset[NurbTask, NurbConfig]):
    def load(self) -> Iterator[NurbTask]:
        config = self.config
        chosen = config.tasks, config.suite, config.seeds, config.levels, config.split
        for instance in chosen_instances(*chosen):
            data = NurbData(
                id=instance.id,
                name=instance.id,
                system_prompt=instance.primer,
                prompt=instance.prompt,
                task=instance.task.locator,
                seed=instance.seed,
                level=instance.level,
                split=instance.split,
                benchmark_revision=benchmark_revision(instance),
            )
            yield NurbTask(data, config.task)
