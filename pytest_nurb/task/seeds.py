"""Reading seeds and levels as users write them, and which split a seed belongs to."""

import re
from typing import Literal, get_args

from pytest_nurb.errors import BadInput

MAX_SEEDS = 100_000
MAX_LEVEL = 99

Split = Literal["train", "test"]


def split_of(seed: int) -> Split:
    """Every fifth seed is held out, on every task and level."""
    return "train" if seed % 5 else "test"


def instance_name(task: str, seed: int, level: int | None) -> str:
    return f"{task}-seed{seed}" if level is None else f"{task}-level{level}-seed{seed}"


def in_words(seed: int, level: int | None) -> str:
    return f"seed {seed}" if level is None else f"level {level} seed {seed}"


def as_options(seed: int, level: int | None) -> list[str]:
    """For a command that is shown to the user."""
    return ["--seed", str(seed), *([] if level is None else ["--level", str(level)])]


def parse_seeds(text: str) -> list[int]:
    """`13,14,20-24` as a list, in the order given and without repeats."""
    return _numbers(text, "seed", "13 or 13,14,20-24", MAX_SEEDS)


def parse_seed(text: str) -> int:
    seed, *others = parse_seeds(text)
    if others:
        raise BadInput(f"give one seed, such as 13, and not {text!r}")
    return seed


def parse_levels(text: str | None) -> list[int] | None:
    """Spelled like seeds. An option that was not given stays None."""
    if text is None:
        return None
    levels = _numbers(text, "level", "3 or 1-5", MAX_LEVEL)
    if outside := [level for level in levels if not 1 <= level <= MAX_LEVEL]:
        raise BadInput(f"there is no level {outside[0]}: levels go from 1 to at most {MAX_LEVEL}")
    return levels


def parse_level(text: str | None) -> int | None:
    levels = parse_levels(text)
    if levels and len(levels) > 1:
        raise BadInput(f"give one level, such as 3, and not {text!r}")
    return levels[0] if levels else None


def parse_split(text: str | None) -> Split | None:
    if text is None:
        return None
    splits: tuple[Split, ...] = get_args(Split)
    for split in splits:
        if split == str(text).strip().lower():
            return split
    raise BadInput(f"unknown split {text!r}. Choose from {', '.join(splits)}")


def _numbers(text: str, noun: str, examples: str, limit: int) -> list[int]:
    numbers: dict[int, None] = {}
    for item in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,15})\s*(?:-\s*([0-9]{1,15})\s*)?", item)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
        if first > last:
            raise BadInput(
                f"cannot read the {noun} {item.strip()!r}. Write whole numbers and rising ranges, "
                f"joined by commas: {examples}"
            )
        if len(numbers) + last - first >= limit:
            raise BadInput(f"{text!r} is more than the limit of {limit} {noun}s")
        numbers.update(dict.fromkeys(range(first, last + 1)))
    return list(numbers)
