"""A dataset of prompts alone, for reinforcement learning. Nothing is built or graded."""

import contextlib
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from string import Template

from pydantic import BaseModel
from tabulate import tabulate

from pytest_nurb.export.dataset.folder import CARD, PROMPTS, check_folder, licence_of, licence_tag
from pytest_nurb.files import digest, read_text, write_whole
from pytest_nurb.grading.progress import progress
from pytest_nurb.runs.exclusive import exclusive
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.task import Instance
from pytest_nurb.task.chat import Message
from pytest_nurb.task.seeds import Split, split_of
from pytest_nurb.task.selection import Selected

_COMPOSITE = "For `composite`, those seeds have combinations of features that no `train` seed has."
_OTHERS = (
    "Only `composite` holds anything out. Other tasks pose the same kind of problem in both "
    "splits, with other numbers, and two seeds can draw the same ones. So their `test` split says "
    "little about new designs."
)


class PromptRow(BaseModel):
    """No field is null, since `datasets` takes a column's type from its first lines."""

    id: str
    task: str
    seed: int
    level: int
    """0 for a task with no levels."""
    split: Split
    prompt: list[Message]
    instruction_digest: str
    """Tells a reward function that it has the very task that the prompt was made from."""

    @classmethod
    def of(cls, instance: Instance) -> "PromptRow":
        return cls(
            id=instance.id,
            task=instance.task.name,
            seed=instance.seed,
            level=instance.level or 0,
            split=instance.split,
            prompt=instance.messages,
            instruction_digest=instruction_digest(instance),
        )


def instruction_digest(instance: Instance) -> str:
    return digest(instance.instruction)


def write_prompts(out: Path, chosen: Sequence[Selected], licence: str) -> None:
    """One file for each split. An earlier export stays whole until every prompt is made."""
    check_folder(out, PROMPTS.values())
    drafts = {split: out / f".{name}.draft" for split, name in PROMPTS.items()}
    with exclusive(out, "export"):
        try:
            _write_drafts(drafts, chosen)
            # The card first, since it is what marks the others as ours to replace.
            write_whole(out / CARD, _card(chosen, licence))
            for split, draft in drafts.items():
                if draft.stat().st_size:
                    draft.replace(out / PROMPTS[split])
                else:  # `datasets` cannot load an empty file
                    (out / PROMPTS[split]).unlink(missing_ok=True)
        finally:
            for draft in drafts.values():
                draft.unlink(missing_ok=True)


def _write_drafts(drafts: Mapping[Split, Path], chosen: Sequence[Selected]) -> None:
    with contextlib.ExitStack() as stack, progress("Made", len(chosen), "prompts") as advance:
        files = {split: stack.enter_context(path.open("wb")) for split, path in drafts.items()}
        for each in chosen:
            row = PromptRow.of(each.instance())
            # ASCII only, so that no reader's idea of a line break can split a line.
            files[row.split].write(json.dumps(row.model_dump()).encode() + b"\n")
            advance("")


def _card(chosen: Sequence[Selected], licence: str) -> str:
    counts = Counter((each.task, each.level, split_of(each.seed)) for each in chosen)
    splits = [split for split in PROMPTS if any(key[2] == split for key in counts)]
    licences = {task: licence_of(task, licence) for task, _, _ in counts}
    rows = [
        (task.name, level or "-", *(counts[task, level, split] for split in splits), licences[task])
        for task, level in dict.fromkeys(key[:2] for key in counts)
    ]
    headers = ("Task", "Level", *(f"`{PROMPTS[split]}`" for split in splits), "Licence")
    names = {task.name for task in licences}
    return Template(read_text(Path(__file__).with_name("prompts_card.md"))).substitute(
        version=version("pytest-nurb"),
        nurb_version=nurb_version(),
        license=licence_tag({*licences.values()}),
        data_files="\n".join(f"  - split: {each}\n    path: {PROMPTS[each]}" for each in splits),
        counts=tabulate(rows, headers, tablefmt="github"),
        held_out="\n".join(
            [_COMPOSITE] * ("composite" in names) + [_OTHERS] * bool(names - {"composite"})
        ),
    )
