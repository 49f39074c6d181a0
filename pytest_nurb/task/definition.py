"""A task, and the instance of it that one seed gives."""

import copy
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Generic, get_args

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.geometry import NARROW, Part, Verdict
from pytest_nurb.geometry.space import STRAY, TOLERANCE
from pytest_nurb.task import chat
from pytest_nurb.task.checks import UNMEASURABLE, Check, Role, fill
from pytest_nurb.task.delivery import Delivery, Rebuild
from pytest_nurb.task.dice import PUBLIC_SEED, Dice, SizeT
from pytest_nurb.task.measurements import FILENAME, Measurements
from pytest_nurb.task.reference import ReferenceSource
from pytest_nurb.task.seeds import MAX_LEVEL, Split, instance_name, split_of
from pytest_nurb.task.workshop import Workshop, needs_it

NAME = r"[a-z][a-z0-9_]*"
PRINTER_FILE = "printer.toml"
PRINTER = 'profile = "bambu_p1s"\n'
# Two facing surfaces that stray by this much use up most of the tolerance.
_MOST_STRAY = 0.02
ANY_COUNT = range(1, 101)
REFERENCE_PARTS = "reference_parts"


class Probe:
    """Other values to rebuild the part at, by the names of the size's fields."""

    def __init__(self, **values: float) -> None:
        self.values = values

    def __str__(self) -> str:
        return ", ".join(f"{name}={value}" for name, value in self.values.items())


@dataclass(frozen=True)
class Drawn(Generic[SizeT]):
    """What a generated task makes of one seed and level."""

    size: SizeT
    checks: Sequence[Check]
    reference: Callable[[], str]
    """Writes the source of a part that passes."""
    cases: Callable[[], Mapping[str, Mapping[str, object]]] | None = None
    """Gives more tables for `cases.toml`, which hold for this instance."""
    parts: int | tuple[int, int] | None = None
    """In place of the task's own count."""
    reference_parts: Callable[[], Mapping[str, str]] | None = None
    """Writes the source of each part that the reference uses, by its name."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Task(Generic[SizeT]):
    name: str
    kind: str
    """The task's class, and a pytest marker: spec, function or judgment."""
    brief: str
    """The situation, in the user's words. Requirements belong in checks."""
    size: SizeT
    """The size on seed 13."""
    checks: Sequence[Check]
    parts: int | tuple[int, int] = 1
    """How many solids it asks for, or the fewest and the most. If that is not just 1, its checks
    are given an `Assembly`."""
    measured: Mapping[str, str] = field(default_factory=dict)
    """Fields of the size that are in `measurements.toml`, and how each was measured."""
    parameters: Sequence[str] = ()
    """Fields that the part takes as parameters. Probes set any others in `measurements.toml`."""
    pins_parameters: bool = False
    """Whether the checks fail a part that ignores any of them. That spares the builds which would
    show that each makes a difference."""
    probes: Callable[[SizeT, Dice], Sequence[Probe]]
    flex: str
    """The sentence that states the range of the probes."""
    adjust: Callable[[SizeT, Dice], SizeT] | None = None
    """Sets the fields that depend on others, or on the level. Seed 13 needs it only for a level."""
    levels: int = 0
    """How many levels of difficulty it has, counted from 1."""
    draw: Callable[[Dice], Drawn[SizeT]] | None = None
    """For a task whose checks differ from one instance to the next. An instance's own `task` then
    has the size and checks that were drawn."""
    files: Callable[[SizeT], Mapping[str, str]] = lambda size: {}
    """More files for the project, such as a scan or a datasheet, by their paths in it."""
    in_files: Sequence[str] = ()
    """Fields that reach the part only through `files`. A probe that sets one rewrites those."""
    graded_files: Sequence[str] = ()
    """Project files that count besides the part and `measurements.toml`, such as a card."""
    workshop: Workshop | None = None
    """Answers the agent's `workshop` command, for a task that hides what must be found out."""
    rules_cpu_s: float | None = None
    """A stated limit on nurb's rules, for a task whose fair parts can have very many faces."""
    stray: float = STRAY
    """How far facets may lie from a spline face. More is quicker, where the checks can bear it."""
    top_stray: float = STRAY
    """The same, for only those faces that look upwards all over."""
    suite: str = "core"
    version: int | None = None
    """Raise it when a verdict could move. Without one, any edit to the task's code counts."""
    base: "Task[Any] | None" = None
    """The task that a repair task is made from."""
    folder: Path = Path()
    """Where `task.py` and `reference.py` are. Set on discovery."""
    file: Path = Path()
    attribute: str = "task"
    """The module that defines it, and its name there. Set on discovery."""
    locator: str = ""
    """What finds this task again in another process. Set on discovery."""

    def __post_init__(self) -> None:
        for label in (self.name, self.kind, self.suite):
            if not re.fullmatch(NAME, label):
                raise ValueError(f"{label!r} must be lower-case letters, digits and underscores")
        if self.version is not None and (type(self.version) is not int or self.version < 1):
            raise ValueError(f"version must be a whole number from 1 up, not {self.version!r}")
        if type(self.levels) is not int or not 0 <= self.levels <= MAX_LEVEL:
            raise ValueError(f"levels must be a count of at most {MAX_LEVEL}, not {self.levels!r}")
        _count(self.parts)
        if isinstance(self.graded_files, str) or not all(
            re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)*", name) for name in self.graded_files
        ):
            raise ValueError("graded_files must list paths in the project, such as parts/clip.md")
        for name, stray in (("stray", self.stray), ("top_stray", self.top_stray)):
            if not STRAY <= stray <= _MOST_STRAY:
                raise ValueError(f"{name} must be from {STRAY} to {_MOST_STRAY} mm")
        if isinstance(self.size, type) or not is_dataclass(self.size):
            raise ValueError("size must be an instance of a dataclass, as in `size=Size()`")
        for listed in ("measured", "parameters", "in_files"):
            names = getattr(self, listed)
            if isinstance(names, str) or not set(names) <= set(dir(self.size)):
                raise ValueError(f"{listed} must list fields of the size, and is {names!r}")
        if not self.checks:
            raise ValueError("a task needs at least one check")
        for index, each in enumerate(self.checks):
            if not isinstance(each, Check):
                raise ValueError(f"{getattr(each, '__name__', each)} needs `@check(sentence)`")
            earlier = self.checks[:index]
            if each.name in [other.name for other in earlier]:
                raise ValueError(f"two checks are called {each.name}")
            if each.weight <= 0:
                raise ValueError(f"check {each.name} needs a positive weight")
            if each.role not in get_args(Role):
                raise ValueError(f"check {each.name} needs a role of {', '.join(get_args(Role))}")
            if missing := [need.name for need in each.needs if need not in earlier]:
                raise ValueError(f"check {each.name} needs {missing[0]}, which must come before it")

    @property
    def has_reference(self) -> bool:
        return self.draw is not None or (self.folder / "reference.py").is_file()

    @property
    def several(self) -> range | None:
        """The counts of solids that it takes, unless it is a task of one part."""
        return None if self.parts == 1 else _count(self.parts)

    @property
    def every_level(self) -> Sequence[int | None]:
        """Each value that an instance's `level` can have."""
        return range(1, self.levels + 1) if self.levels else [None]

    def measurements(self, size: SizeT) -> Measurements:
        on_file = Measurements()
        for name, how in self.measured.items():
            on_file = on_file.with_values({name: getattr(size, name)}, how)
        return on_file

    def at_level(self, level: int | None) -> int | None:
        """The level, if the task has it. With none given, its first, or none at all."""
        if level is not None and level not in self.every_level:
            has = f"levels 1 to {self.levels}" if self.levels else "no levels"
            raise BadInput(f"task {self.name} has {has}, so no level {level}")
        return level or self.every_level[0]

    def instance(self, seed: int, level: int | None = None) -> "Instance":
        level = self.at_level(level)
        dice = Dice(self.name, seed, level)
        task, size, drawn = self, self.size, None
        try:
            if self.draw:
                drawn = self.draw(dice)
                task, size = self._holding(drawn), drawn.size
            elif seed != PUBLIC_SEED or level:
                size = size if seed == PUBLIC_SEED else dice.size(size)
                size = self.adjust(size, dice) if self.adjust else size
            probes = tuple(self.probes(size, dice))
        except Exception as error:  # an author's code can raise anything
            said = f"{type(error).__name__}: {error}"
            raise BadInput(f"task {self.name} has no seed {seed}: {said}") from error
        if not probes:
            raise BadInput(f"task {self.name} has no probe on seed {seed}")
        known = {each.name for each in fields(size)}
        if unknown := [name for probe in probes for name in probe.values if name not in known]:
            raise BadInput(f"task {self.name} probes {unknown[0]}, which is no field of its size")
        return Instance(task, seed, size, probes, level=level, drawn=drawn)

    def _holding(self, drawn: Drawn[SizeT]) -> "Task[SizeT]":
        task = copy.copy(self)
        vars(task).update(size=drawn.size, checks=drawn.checks, parts=drawn.parts or self.parts)
        _count(task.parts)
        return task


@dataclass(frozen=True, eq=False, repr=False)
class Instance:
    task: Task[Any]
    seed: int
    size: Any
    probes: tuple[Probe, ...]
    level: int | None = field(default=None, kw_only=True)
    drawn: Drawn[Any] | None = field(default=None, kw_only=True, repr=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """Checks are code, so another process makes the instance again."""
        if not self.task.locator:
            raise TypeError(f"task {self.task.name} came from no file, so it cannot be pickled")
        return _found_again, (self.task.locator, self.seed, self.level)

    def __repr__(self) -> str:
        return f"<Instance {self.id}>"

    @property
    def id(self) -> str:
        return instance_name(self.task.name, self.seed, self.level)

    @property
    def split(self) -> Split:
        return split_of(self.seed)

    @property
    def files(self) -> dict[str, str]:
        """The starting files, by their paths in the project."""
        return self.fixture

    @property
    def primer(self) -> str:
        """What a model with no shell must know of nurb. Several parts add a section to it."""
        return chat.primer(self.task.several is not None)

    @property
    def prompt(self) -> str:
        """For a model with no shell: the instruction, the starting files, and how to reply."""
        if self.task.workshop:
            raise BadInput(needs_it(self.task.name))
        return chat.chat_prompt(self.instruction, self.fixture, self.part_path)

    @property
    def messages(self) -> list[chat.Message]:
        return [
            chat.Message(role="system", content=self.primer),
            chat.Message(role="user", content=self.prompt),
        ]

    @property
    def part_path(self) -> str:
        return f"parts/{self.task.name}.py"

    @property
    def state(self) -> str | None:
        """What is wrong with the project that the agent starts with, in a repair task."""
        return None

    @property
    def measurements(self) -> Measurements:
        return self.task.measurements(self.size)

    @property
    def fixture(self) -> dict[str, str]:
        """The files that an agent starts with, besides nurb's skill and an empty `parts/`."""
        return {PRINTER_FILE: PRINTER, FILENAME: self.measurements.text, **self.given}

    @cached_property
    def given(self) -> Mapping[str, str]:
        return self.task.files(self.size)

    def given_at(self, values: Mapping[str, float]) -> dict[str, str]:
        """The task's files that these values change."""
        if values.keys().isdisjoint(self.task.in_files):
            return {}
        files = self.task.files(replace(self.size, **values))
        return {name: text for name, text in files.items() if text != self.given.get(name)}

    def rebuilds(self, texts: Mapping[str, str]) -> list[Rebuild]:
        """The builds that checks of the whole project need, given its graded files."""
        return []

    def mended(self, failed: Collection[str], texts: Mapping[str, str]) -> int | None:
        """How many of the starting project's faults are gone, if it had any.

        `failed` has labels such as `dimension.walls` and `flex`, and `texts` the graded files.
        """
        return None

    @property
    def for_verifier(self) -> dict[str, str]:
        """Files that an exported verifier needs in the task's folder, for this seed alone."""
        return {}

    def judge(
        self,
        part: Part,
        measurements: Measurements,
        probe: Probe | None = None,
        delivery: Delivery | None = None,
    ) -> Iterator[tuple[Check, Verdict]]:
        """Each check's verdict. At a probe, a margin of 0 decides all, so it stops there."""
        size = replace(self.size, **probe.values) if probe else self.size
        failed: dict[str, float] = {}
        for check in (each for each in self.task.checks if each.probed or not probe):
            judge = partial(check.judge, part, size, measurements, delivery)
            if unmet := [need.name for need in check.needs if need.name in failed]:
                margin = _margin_past(min(failed[name] for name in unmet), judge)
                verdict = Verdict(
                    False, f"needs {' and '.join(unmet)}, which failed", margin=margin
                )
            else:
                verdict = judge()
            yield check, verdict
            if not verdict:
                if probe and verdict.margin == 0:
                    break
                failed[check.name] = verdict.margin
        # A result may refer to its part, and then both would wait for the garbage collector.
        part.shared.clear()

    def sentence(self, check: Check) -> str:
        needs = " and ".join(f"`{need.name}`" for need in check.needs)
        return fill(check.sentence, self.size) + (f" (Counts only with {needs}.)" if needs else "")

    @cached_property
    def instruction(self) -> str:
        checks = "\n".join(f"- `{each.name}`: {self.sentence(each)}" for each in self.task.checks)
        paragraphs = [
            f"{self._opening()} {self._solids()} may "
            "stand anywhere, but the directions below are fixed. Lengths are in mm, within "
            f"{TOLERANCE}. It is built in a copy of the project, so use no absolute path or "
            "outside file.",
            f"Requirements:\n\n{checks}",
            f"{fill(self.task.flex, self.size)} Each rebuilt part must meet every requirement on "
            f"its shape{self._unprobed()}.",
            "`nurb check` must report no failure or warning, with default settings and nothing "
            "accepted by a card. Only findings that are true of the shape count, and only at the "
            f"stated size.{self._each_alone()}{self._rules_limit()}",
        ]
        return "\n\n".join(paragraphs) + "\n"

    def solution(self) -> dict[str, str]:
        """The reference part's files, at this size."""
        if self.drawn:
            parts = self.drawn.reference_parts() if self.drawn.reference_parts else {}
            used = {f"parts/{name}.py": text for name, text in parts.items()}
            return {self.part_path: self.drawn.reference(), **used}
        paths = {self.part_path: self.task.folder / "reference.py"}
        for path in sorted(self.task.folder.glob(f"{REFERENCE_PARTS}/*.py")):
            if paths.setdefault(f"parts/{path.name}", path) != path:
                raise BadInput(f"{path} has the task's own name, which reference.py takes")
        sources = {name: ReferenceSource(path, self.task.size) for name, path in paths.items()}
        if self.task.version is None:  # its author is still at work on it
            for name in self._moved():
                needed = self.task.kind == "spec" or name in self.task.parameters
                if not any(each.follows(name) for each in sources.values()):
                    sources[self.part_path].warn_unless_following(name, needed)
        files = {name: each.resized(self.size) for name, each in sources.items()}
        if (extra := self.task.folder / "reference.toml").exists():
            files[FILENAME] = f"{self.measurements.text}\n{read_text(extra)}"
        return files

    def _moved(self) -> list[str]:
        """The fields that differ from seed 13's, but for those that the task's files carry."""
        names = (each.name for each in fields(self.size) if each.name not in self.task.in_files)
        return [name for name in names if getattr(self.size, name) != getattr(self.task.size, name)]

    def _opening(self) -> str:
        brief = fill(self.task.brief, self.size)
        what = "a nurb `@assembly`" if self.task.several else "the part"
        return f"{brief}\n\nWrite {what} in `{self.part_path}`{self._signature()}."

    def _solids(self) -> str:
        if not (count := self.task.several):
            return "It must be one valid solid, which prints as modelled, Z up. It"
        wanted = f"{count[0]} to {count[-1]}" if len(count) > 1 else count[0]
        return (
            f"It must return {wanted} valid solids, each in its place. Give each part a file in "
            "`parts/`, where it is modelled as it prints, Z up. Get it with `use`, and then only "
            "move and turn it. Any other solid prints the way up that it stands in the "
            "assembly. An `obstacle` is left out, and a `hinge` counts only for the pose that it "
            "gives: all motion is worked out from the solids. The assembly"
        )

    def _signature(self) -> str:
        values = {name: getattr(self.size, name) for name in self.task.parameters}
        each = [f"`{name}` ({type(v).__name__}, default {v})" for name, v in values.items()]
        plural = "s" if len(each) > 1 else ""
        listed = " and ".join(filter(None, [", ".join(each[:-1]), *each[-1:]]))
        return f", with the parameter{plural} {listed}" if each else ""

    def _each_alone(self) -> str:
        also = ", and so does `prints`" * any(each.name == "prints" for each in self.task.checks)
        return f" It judges each part alone, as it prints{also}." if self.task.several else ""

    def _rules_limit(self) -> str:
        if (seconds := self.task.rules_cpu_s) is None:
            return ""
        return (
            f" Its rules must finish within {seconds:g} s of CPU time, or this requirement earns "
            "nothing. Their time grows with the square of the number of faces, and under 1,000 "
            "small facets can use it all."
        )

    def _unprobed(self) -> str:
        on_shape = (c for c in self.task.checks if not (c.paperwork or c.whole_project))
        skipped = [f"`{c.name}`" for c in on_shape if not c.probed]
        return f", except {', '.join(skipped)}" if skipped else ""


def _count(parts: int | tuple[int, int]) -> range:
    match (parts, parts) if isinstance(parts, int) else parts:
        case [int(fewest), int(most)] if 1 <= fewest <= most <= ANY_COUNT[-1]:
            return range(fewest, most + 1)
    raise ValueError(
        f"parts must be a count from 1 to {ANY_COUNT[-1]}, or a pair of counts, not {parts!r}"
    )


def _found_again(locator: str, seed: int, level: int | None) -> Instance:
    from pytest_nurb.task.discovery import find_task

    return find_task(locator).instance(seed, level)


def _margin_past(need: float, judge: Callable[[], Verdict]) -> float:
    """A check whose need failed narrowly is still measured, to learn whether the part works."""
    if need < NARROW:
        return 0.0
    try:
        return min(need, judge().margin)
    except UNMEASURABLE:
        return 0.0
