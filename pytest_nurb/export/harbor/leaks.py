"""Looking for the answer key, and a task's sensitive terms, in what an agent can see."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from pytest_nurb.errors import BadInput
from pytest_nurb.files import printable, read_text
from pytest_nurb.inputs import read_input
from pytest_nurb.task import Instance
from pytest_nurb.task.checks import fill

TERMS = "sensitive.txt"
_GRADER = ("pytest_nurb", "pytest-nurb", "builtin_tasks")
_ANSWER_KEY = ("reference.py", "cases.toml", "faults.toml")
# A shorter line of a solution, such as `return body`, could be anyone's.
_DISTINCTIVE = 30
# The lock's hashes hold every short number.
_HASH = re.compile(r"sha256:[0-9a-f]{64}")


@dataclass(frozen=True)
class Term:
    text: str
    kind: str


@dataclass(frozen=True)
class Leak:
    file: str
    line: int
    term: Term

    def __str__(self) -> str:
        return printable(f"{self.file}:{self.line} holds {self.term.kind}: {self.term.text}")


def find_leaks(instance: Instance, visible: Mapping[str, str], nurb: Path) -> list[Leak]:
    """`nurb` is its installed package, which the agent can read too."""
    solution = list(_solution_lines(instance))
    terms = [*(Term(name, "a name of the grader") for name in (*_GRADER, *_ANSWER_KEY)), *solution]
    terms += _own_terms(instance)
    visible = {name: _HASH.sub("", text) for name, text in visible.items()}
    leaks = list(_search(terms, visible))
    # The skill and the lock know nothing of a seed: a number in them is chance.
    made = ("instruction.md", *instance.fixture)
    seeded = {name: text for name, text in visible.items() if name.endswith(made)}
    leaks += _search(_probe_values(instance), seeded)
    return [*leaks, *(leak for term in solution for leak in _in_package(term, nurb))]


def _solution_lines(instance: Instance) -> Iterator[Term]:
    fixture = instance.fixture
    for name, text in instance.solution().items():
        given = fixture.get(name, "").splitlines()
        for line in (line.strip() for line in text.splitlines() if line not in given):
            # The instruction itself names the function and its parameters.
            if not re.match(r"(from|import|def) |@", line) and len(line) >= _DISTINCTIVE:
                yield Term(line, "a line of the reference solution")


def _probe_values(instance: Instance) -> Iterator[Term]:
    """A round value, or one that is also a length of the size, gives nothing away."""
    size = instance.size
    lengths = [getattr(size, name) for name in dir(size) if not name.startswith("_")]
    stated = {round(v * k, 6) for v in lengths if isinstance(v, float) for k in (0.5, 1, 2)}
    for probe in instance.probes:
        for name, value in probe.values.items():
            if round(value, 1) != round(value, 6) and round(value, 6) not in stated:
                yield Term(str(round(value, 6)), f"the {name} of a flex probe")


def _own_terms(instance: Instance) -> Iterator[Term]:
    for file in (path for path in instance.task.folder.iterdir() if path.name.lower() == TERMS):
        for number, line in enumerate(map(str.strip, read_input(file, 1).splitlines()), 1):
            try:
                if line and not line.startswith("#"):
                    yield Term(fill(line, instance.size), f"a term of {TERMS}")
            except (AttributeError, IndexError, TypeError, ValueError) as error:
                raise BadInput(
                    f"{file}, line {number}: {error}. "
                    "{name} stands for a field of the size; write a plain brace twice"
                ) from None


def _search(terms: Iterable[Term], texts: Mapping[str, str]) -> Iterator[Leak]:
    for term in dict.fromkeys(terms):
        wanted = _squeezed(term.text)
        for name, text in texts.items():
            if wanted in _squeezed(text) and (found := _pattern(term).search(text)):
                yield Leak(name, text.count("\n", 0, found.start()) + 1, term)


@lru_cache(maxsize=512)
def _squeezed(text: str) -> str:
    """Looking in this first spares nearly every search."""
    return "".join(text.lower().split())


def _pattern(term: Term) -> re.Pattern[str]:
    """Whole words and whole numbers, in any letter case and however they are spaced."""
    tokens = re.findall(r"\d+\.\d+|\w+|\S", term.text)
    body = r"\s*".join(map(re.escape, tokens))
    before = r"(?<![^\W_])(?<!\d\.)" if tokens[0][0].isalnum() else ""
    if re.fullmatch(r"\d+(\.\d+)?", tokens[-1]):
        after = r"0*(?!\.?\d)" if "." in tokens[-1] else r"(?:\.0+)?(?!\.?\d)"
    else:
        after = r"(?![^\W_])" if tokens[-1][-1].isalnum() else ""
    return re.compile(before + body + after, re.IGNORECASE)


@cache
def _in_package(term: Term, package: Path) -> list[Leak]:
    return list(_search([term], _package_texts(package)))


@cache
def _package_texts(package: Path) -> dict[str, str]:
    files = (path for path in package.rglob("*") if path.suffix in (".py", ".md", ".toml"))
    return {path.relative_to(package.parent).as_posix(): read_text(path) for path in files}
