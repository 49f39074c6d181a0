"""Reading seeds as users write them, and which split each belongs to."""

import re
from typing import Literal

from pytest_nurb.errors import BadInput

MAX_SEEDS = 100_000

Split = Literal["train", "test"]


def split_of(seed: int) -> Split:
    """Every fifth seed is held out, on every task and level."""
    return "train" if seed % 5 else "test"


def parse_seeds(text: str) -> list[int]:
    """`13,14,20-24` as a list, in the order given and without repeats."""
    seeds: dict[int, None] = {}
    for item in text.split(","):
        match = re.fullmatch(r"\s*([0-9]{1,15})\s*(?:-\s*([0-9]{1,15})\s*)?", item)
        first, last = (int(match[1]), int(match[2] or match[1])) if match else (1, 0)
        if first > last:
            raise BadInput(
                f"cannot read the seed {item.strip()!r}. Write whole numbers and rising ranges, "
                "joined by commas: 13 or 13,14,20-24"
            )
        if len(seeds) + last - first >= MAX_SEEDS:
            raise BadInput(f"{text!r} is more than the limit of {MAX_SEEDS} seeds")
        seeds.update(dict.fromkeys(range(first, last + 1)))
    return list(seeds)


def parse_seed(text: str) -> int:
    seed, *others = parse_seeds(text)
    if others:
        raise BadInput(f"give one seed, such as 13, and not {text!r}")
    return seed
