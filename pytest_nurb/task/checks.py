"""A check: one sentence of the instruction, and the measurement that enforces it."""

import functools
import inspect
import string
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pytest_nurb.geometry import Part, Verdict, all_of, volume_within
from pytest_nurb.task.delivery import Delivery
from pytest_nurb.task.dice import SizeT
from pytest_nurb.task.measurements import Measurements

Measure = Callable[..., Verdict | Iterable[Verdict]]
Found = TypeVar("Found")
PartT = TypeVar("PartT", bound=Part)
Role = Literal["function", "soundness", "preference"]

UNMEASURABLE = ArithmeticError, AssertionError, AttributeError, LookupError, TypeError, ValueError
"""Measuring goes on past a failure, for the margin alone. Code that relies on what failed raises
one of these, and the margin is then 0."""


@dataclass(frozen=True)
class Check:
    name: str
    sentence: str
    measure: Measure
    weight: float = 1
    needs: tuple["Check", ...] = ()
    probed: bool = True
    """Whether a part rebuilt at a flex probe must meet it too."""
    paperwork: bool = False
    """Whether `measure` takes the project's measurements as a third argument."""
    whole_project: bool = False
    """Whether it takes a `Delivery` there instead."""
    role: Role = "function"
    """For the reward. A `function` is what the part is for, so a brick comes nowhere near it. A
    part is useless without `soundness` too, but a brick has it. It works without a `preference`."""

    def judge(
        self, part: Part, size: object, measurements: Measurements, delivery: Delivery | None = None
    ) -> Verdict:
        """The first verdict that fails, if any, with a margin that every failure lowers."""
        more = [delivery] if self.whole_project else [measurements] if self.paperwork else []
        result = self.measure(part, size, *more)
        return all_of(self._vetted(result if isinstance(result, Iterable) else [result]))

    def _vetted(self, verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
        held: list[bool] = []
        try:
            for verdict in verdicts:
                if not isinstance(verdict, Verdict):
                    raise TypeError(f"check {self.name} must give a Verdict, and gave {verdict!r}")
                held.append(verdict.holds)
                yield verdict
        except UNMEASURABLE:
            if all(held):
                raise
            yield Verdict(False)
        if not held:
            raise ValueError(f"check {self.name} gave no verdict")


def check(
    sentence: str,
    *,
    weight: float = 1,
    needs: Sequence[Check] = (),
    paperwork: bool = False,
    role: Role = "function",
) -> Callable[[Measure], Check]:
    """Make a check of a function `(part, size)` that returns a verdict, or yields several.

    `{name}` in the sentence is filled in from the size.
    """

    def declare(measure: Measure) -> Check:
        name, probed = measure.__name__, not paperwork
        return Check(name, sentence, measure, weight, tuple(needs), probed, paperwork, role=role)

    return declare


def shared(measure: Callable[[PartT, SizeT], Found]) -> Callable[[PartT, SizeT], Found]:
    """Run a function `(part, size)` once for all the checks that call it.

    The part itself keeps the result, so the result never outlives it.
    """
    if inspect.isgeneratorfunction(measure):
        raise TypeError(f"{measure.__name__} is shared, so it must return and not yield")

    @functools.wraps(measure)
    def once(part: PartT, size: SizeT) -> Found:
        if measure not in part.shared or part.shared[measure][0] is not size:
            part.shared[measure] = size, measure(part, size)
        found: Found = part.shared[measure][1]
        return found

    return once


def material_steps(multiples: Sequence[float], needs: Sequence[Check]) -> list[Check]:
    """One check of weight 1 for each multiple of the size's `reference_volume`."""

    def step(number: int, multiple: float) -> Check:
        def measure(part: Part, size: Any) -> Verdict:
            return volume_within(part, round(multiple * size.reference_volume))

        sentence = f"Its volume is at most {{reference_volume*{multiple}:.0f}} mm³."
        name = f"material_{number}"
        return Check(name, sentence, measure, needs=tuple(needs), probed=False, role="preference")

    return [step(number, multiple) for number, multiple in enumerate(multiples, 1)]


def fill(template: str, size: object) -> str:
    """Put a size's numbers into a sentence. `{a*2}` is twice `a`."""
    return _Sentence().vformat(template, [size], {})


class _Sentence(string.Formatter):
    def get_field(self, field_name: str, args: Sequence[Any], kwargs: Any) -> tuple[Any, str]:
        name, _, factor = field_name.partition("*")
        value = args[0]
        for attribute in name.split("."):
            value = getattr(value, attribute)
        if factor:
            value *= float(factor)
        return round(value, 6) if isinstance(value, float) else value, name
