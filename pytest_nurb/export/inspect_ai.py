"""The Inspect AI task `pytest_nurb/design`, in which a model has one reply and no shell."""

from collections.abc import Sequence

from pytest_nurb.export.extras import needing
from pytest_nurb.export.replies import Spelled, chosen_instances, grade_reply, shared_grader
from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task import Instance
from pytest_nurb.task.dice import PUBLIC_SEED

with needing("inspect"):
    import inspect_ai
    from inspect_ai.dataset import Sample
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser
    from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
    from inspect_ai.solver import TaskState, generate


@inspect_ai.task
def design(
    task: str | Sequence[str] | None = None,
    suite: str | None = None,
    seeds: Spelled = PUBLIC_SEED,
    levels: Spelled | None = None,
    split: str | None = None,
    workers: int | None = None,
) -> inspect_ai.Task:
    """Design 3D-printable parts with nurb. `workers` parts are graded at once."""
    samples = list(map(_sample, chosen_instances(task, suite, seeds, levels, split)))
    grading = grade(workers)
    ensure_runtime()  # before any reply is paid for
    return inspect_ai.Task(dataset=samples, solver=generate(), scorer=grading)


@scorer(metrics={"*": [mean(), stderr()]})
def grade(workers: int | None = None) -> Scorer:
    """Grades the last reply as the part that the sample's metadata names."""
    grader = shared_grader(workers)

    async def score(state: TaskState, target: Target) -> Score:
        task, seed, level = (state.metadata[name] for name in ("task", "seed", "level"))
        graded = await grade_reply(grader, task, seed, level, state.output.completion)
        passed = float(graded.status == "pass")
        return Score(
            value={"score": graded.score, "reward": graded.reward, "passed": passed},
            explanation="\n".join(
                [graded.verdict, *(f"{c.stage}: {c}" for c in graded.checks if not c.passed)]
            ),
            metadata=graded.model_dump(mode="json", exclude=WITNESSES),
        )

    return score


def _sample(instance: Instance) -> Sample:
    return Sample(
        id=instance.id,
        input=[
            ChatMessageSystem(content=instance.primer),
            ChatMessageUser(content=instance.prompt),
        ],
        metadata={
            "task": instance.task.locator,
            "seed": instance.seed,
            "level": instance.level,
            "split": instance.split,
            "benchmark_revision": benchmark_revision(instance),
        },
    )
