"""A reference part follows the seed, and its author hears of it where it does not."""

import warnings
from dataclasses import dataclass, replace

import pytest

from pytest_nurb.errors import BadInput
from pytest_nurb.task import Probe, Task, check

pytestmark = pytest.mark.filterwarnings("error")


@dataclass(frozen=True)
class Size:
    width: float = 8.0
    offset: float = -1.5
    count: int = 3

    @property
    def span(self):
        return self.width * self.count


@pytest.fixture
def solve(tmp_path):
    def solution(source, seed=4, **changes):
        (tmp_path / "reference.py").write_bytes(source.encode())
        task = Task(
            name="clip",
            kind="spec",
            version=1,
            brief="",
            flex="",
            size=Size(),
            adjust=lambda *_: Size(10.1, -0.25, 4),
            checks=[check("")(solution)],
            probes=lambda *_: [Probe(width=9.0)],
            folder=tmp_path,
        )
        return replace(task, **changes).instance(seed).solution()["parts/clip.py"]

    return solution


@pytest.mark.parametrize(
    "source",
    [
        "WIDTH = {width}  # 8.0\nOFFSET = {offset}\nCOUNT = {count}\nSPAN = {span}\nOTHER = 8.0",
        "WIDTH: float = {width}\nCOUNT={count}; OFFSET = ({offset})",
        "WIDTH = {width} * MM",
        "@part\ndef clip(width={width}, offset={offset}, count={count}, draft=False): ...",
        "@nurb.part\ndef clip(a, /, width: float = {width}, *, b, count: int = {count}): ...",
        '@part\ndef clip(\n    mark="Ø×", width={width},  # width=8.0\n    span={span},\n): ...',
    ],
)
@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_number_that_is_named_after_a_field_follows_the_seed(solve, source, start, newline):
    public = source.format(width=8.0, offset=-1.5, count=3, span=24.0)
    saved = start + public.replace("\n", newline)
    assert solve(saved, seed=13) == public
    assert solve(saved) == source.format(width=10.1, offset=-0.25, count=4, span=40.4)


def test_any_spelling_of_a_number_takes_the_fields_type(solve):
    assert (
        solve("WIDTH = 8\nOFFSET = -15e-1\nCOUNT = +3.")
        == "WIDTH = 10.1\nOFFSET = -0.25\nCOUNT = 4"
    )


@pytest.mark.parametrize(
    "source",
    [
        "def helper(width=8.0): ...",
        "@part\ndef clip(width=W, count=True):\n    offset = -1.5",
        '"""\nWIDTH = 8.0\n"""',
        "WIDTH = 2 * 4.0",
    ],
)
def test_other_numbers_stay(solve, source):
    assert solve(source) == source


FOLLOWED = "OFFSET = -1.5\nCOUNT = 3\n"


@pytest.mark.parametrize(
    ("source", "changes", "line"),
    [
        ("W = 8.0\n@part\ndef clip(width=W): ...", {}, 3),
        ("WIDTH = 2 * 4.0", {}, 1),
        ("@part\ndef clip():\n    return Box(8, 1, 1)", {"kind": "function"}, 5),
        ("", {"kind": "function", "parameters": ["width"]}, 1),
    ],
)
def test_a_reference_that_ignores_a_moved_field_is_warned_of(solve, source, changes, line):
    with pytest.warns(UserWarning, match=r"move `width`.*`width=8\.0`.*`WIDTH = 8\.0`") as said:
        solve(FOLLOWED + source, version=None, **changes)
    assert [(each.filename[-12:], each.lineno) for each in said] == [("reference.py", line)]


@pytest.mark.parametrize(
    ("source", "changes"),
    [
        ('W = measured("width")', {}),
        ("", {"kind": "function"}),  # it may be only a limit
        ("", {"in_files": ["width"]}),
        ("", {"seed": 13}),
    ],
)
def test_a_reference_with_no_need_to_name_a_field_is_not_warned_of(solve, source, changes):
    with warnings.catch_warnings(record=True, action="always") as said:
        solve(FOLLOWED + source, version=None, **changes)
    assert said == []


def test_a_syntax_error_is_placed(solve):
    with pytest.raises(BadInput, match=r"reference\.py, line 2: "):
        solve("WIDTH = 8.0\ndef clip(:")
