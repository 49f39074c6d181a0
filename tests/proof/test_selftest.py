"""`pytest-nurb selftest`: it proves sound tasks, and it finds out broken ones."""

import ast
import re
import shlex
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.grade import STAGES, CheckResult, Grade
from pytest_nurb.grading.grader import Grader
from pytest_nurb.grading.worker import Worker
from pytest_nurb.proof import Case, cases, wording
from pytest_nurb.proof.case import FAULTS, HARMLESS, dimension
from pytest_nurb.proof.outcome import Outcome, Proof
from pytest_nurb.proof.report import describe
from pytest_nurb.proof.selection import Selection
from pytest_nurb.proof.source import Source
from pytest_nurb.task.discovery import find_task
from tests.support import ROOT
from tests.support.batches import borrowing
from tests.support.variations import TASKS, public

DOCS = ROOT / "docs"
# With these settings no case needs the built shape, so no kernel is started to list them.
NO_SURVEY = 'mirrors = []\nskip = ["blind_hole", "membrane", "wrong_axis"]\n'
CASE = '[a]\nkind = "thin_wall"\n'


def selftest(*arguments):
    return CliRunner().invoke(app, ["selftest", *map(str, arguments)], catch_exceptions=False)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def only(*kinds, but=()):
    others = [kind for kind in (*HARMLESS, *FAULTS) if kind not in kinds]
    return f"mirrors = []\nskip = {[*others, *but]}\n"


@pytest.fixture
def spacer(tmp_path):
    """The task in the docs, with a cases.toml, replacements in its task.py, or another part."""

    def write(declared=None, *swaps, part=None):
        (folder := tmp_path / "my spacer").mkdir(exist_ok=True)
        task, reference, *_ = blocks("writing-a-task.md", "python")
        for old, new in swaps:
            assert old in task
            task = task.replace(old, new)
        (folder / "task.py").write_text(task, encoding="utf-8")
        (folder / "reference.py").write_text(part or reference, encoding="utf-8")
        if declared is not None:
            data = declared.encode() if isinstance(declared, str) else declared
            (folder / "cases.toml").write_bytes(data)
        return str(folder)

    return write


@pytest.fixture
def warm(grader):
    """One worker, which is the session's: loading two more kernels costs many grades."""
    with borrowing(grader):
        yield "--workers=1"


def jobs(selection):
    with Grader() as grader:
        return selection.choose(selection.every(grader))


def labels(task, seed=13):
    return {case.name: case.must_fail for case in cases(find_task(task).instance(seed))}


@pytest.mark.slow
def test_a_sample_of_the_core_suite_has_no_wrong_verdict(warm):
    done = selftest("--seeds", "4", "--sample", 6, warm)
    assert done.exit_code == 0, done.output
    assert "6 labelled cases over 6 tasks and 1 seed" in done.stdout
    assert "Graded 6 of 6 cases" in done.stderr


@pytest.mark.thorough
@pytest.mark.timeout(3600)
def test_every_case_of_a_seed_holds_and_every_check_is_tripped():
    done = selftest("--seeds", "7")
    assert done.exit_code == 0, done.output
    assert re.search(r"0 false passes, 0 false fails, (\d+) of \1 checks tripped$", done.stdout)


@pytest.mark.thorough
@pytest.mark.parametrize("declared", [None, *blocks("selftest.md", "toml")])
def test_the_task_in_the_docs_is_proved(spacer, declared):
    done = selftest("--task", spacer(declared), "--seeds", "4")
    assert done.exit_code == 0, done.output
    assert done.stdout.endswith("6 of 6 checks tripped\n")


@pytest.mark.slow
def test_a_users_task_gets_labels_only_where_its_words_rule_the_change_out(spacer, warm):
    thin = "printability.min_wall"
    assert labels(spacer(), seed=4) == {
        **dict.fromkeys(("reference", *HARMLESS), ()),
        "height_off": ("dimension.tall",),
        "height_off_larger": ("dimension.tall",),
        "wall_off": ("dimension.wall",),  # and no larger one: the wall is "at least" so thick
        "cut_1_left_out": ("dimension",),
        "hole_stops_short": (thin, "dimension"),
        "hole_stops_short_at_its_other_end": (thin, "dimension"),
        "hole_filmed_over": (thin, "dimension"),
        "hollowed": (thin, "dimension"),
        "thin_fin": (thin,),
        "level_hook": ("printability.overhang",),
        "on_its_side": ("dimension",),
        "in_two": ("gate",),
        "size_typed_in": ("flex",),
        "no_such_call": ("gate",),
    }


def test_no_derived_label_asks_a_function_task_for_one_shape(spacer):
    found = labels(spacer(NO_SURVEY, ('"spec"', '"function"')))
    assert {"hollowed", "size_typed_in"} <= set(found)
    assert not [each for named in found.values() for each in named if "dimension" in each]


@pytest.mark.parametrize(
    ("sentence", "rules_out"),
    [
        ("It is {height} tall.", "either"),
        ("It is at least 3 wide. It is {height:g} tall.", "either"),
        ("It is {height} tall and at least {wall} thick.", "either"),
        ("It is at least {wall} thick and {height} tall.", ""),
        ("It is at least {height} tall.", "smaller"),
        ("At least `bolt` + {height} stands above the bed.", "smaller"),
        ("It is {height} tall, or taller.", "smaller"),
        ("It is no shorter than {height} and at most {wall} thick.", "smaller"),
        ("It is no taller than {height}.", "larger"),
        ("It is at most {height} tall.", "larger"),
        ("It is {height} mm or less.", "larger"),
        ("It is {height} tall at most.", "larger"),
        ("It is at least `bolt` - {height} tall.", ""),
        ("It may have a rim, at least {height} tall.", ""),
        ("A pin of at least {height} fits in it.", ""),
        ("It is between 5 and {height} tall.", ""),
        ("A pin of {height} fits in it.", ""),
        ("It leans {height}°.", ""),
        ("It leans at most {height}°.", ""),
    ],
)
def test_a_sentence_rules_out_only_the_ways_that_it_forbids(sentence, rules_out):
    task = public("cable_clip").task
    task = replace(task, checks=[replace(task.checks[0], sentence=sentence)])
    found = {
        "either": wording.stating(task, "height"),
        "smaller": wording.bounding(task, "height", from_above=False),
        "larger": wording.bounding(task, "height", from_above=True),
    }
    expected = {rules_out: ("dimension.box_x",)} if rules_out else {}
    assert {way: checks for way, checks in found.items() if checks} == expected


def tube(signature, outside, height="HEIGHT", top="HEIGHT = 10.0\nWALL = 3.0"):
    return (
        f"from nurb import *\n{top}\n@part\ndef spacer({signature}):\n"
        f"    radius = bolt / 2 + 0.2\n"
        f"    return Cylinder({outside}, {height}) - Cylinder(radius, {height})\n"
    )


@pytest.mark.parametrize(
    "part",
    [
        tube("bolt=5.0, height=10.0, *, wall: float = 3.0", "radius + wall", "height", top=""),
        tube("bolt=5.0", "radius + WALL", top="HEIGHT: float = 10.0\nWALL = 3.0 * MM"),
        tube("bolt=5.0, wall=WALL", "(2 * radius + 2 * wall) / 2"),
    ],
)
def test_a_size_is_corrupted_however_the_reference_names_it(spacer, part):
    instance = find_task(spacer(only("dimension_off"), part=part)).instance(13)
    moved = {
        case.name: {*Source(case.files[instance.part_path]).constants.values()} - {10.0, 5.0, 3.0}
        for case in cases(instance)
    }
    assert moved == {
        "reference": set(),
        "height_off": {9.9},
        "height_off_larger": {10.1},
        "wall_off": {2.9},
    }


@pytest.mark.parametrize(
    "outside",
    [
        "radius + WALL + 0.5",
        "radius + WALL + 2",
        "radius + 1.2 * wall",
        "radius + max(WALL, bolt)",
        "math.ceil(radius + WALL)",
        "radius + SPARE + WALL",
    ],
)
def test_a_reference_with_room_to_spare_is_not_labelled_past_a_bound(spacer, outside):
    top = "import math\nHEIGHT = 10.0\nWALL = 3.0\nSPARE = 1.0"
    found = labels(
        spacer(only("dimension_off"), part=tube("bolt=5.0, wall=WALL", outside, top=top))
    )
    assert [*found] == ["reference", "height_off", "height_off_larger"]


def test_skipping_a_case_skips_it_both_ways(spacer):
    assert [*labels(spacer(only("dimension_off", but=["height_off"])))] == ["reference", "wall_off"]


@pytest.mark.slow
def test_a_grader_that_accepts_too_long_a_lip_is_a_false_pass(spacer, warm):
    long_enough = "g.at_least(size.height + size.lip - PLAY, part.box.z.size, part.box.middle)"
    task = spacer(
        NO_SURVEY,
        ("    wall: float", "    lip: float = vary(5.0, 4.0, 6.0)\n    wall: float"),
        ("It is {height} tall.", "A lip is {lip} long."),
        ("part.measures(Z, size.height)", long_enough),
        part="from nurb import *\nHEIGHT = 10.0\nWALL = 3.0\nLIP = 5.0\n"
        "@part\ndef spacer(bolt=5.0):\n"
        "    radius = bolt / 2 + 0.2\n"
        "    body = Cylinder(radius + WALL, HEIGHT)\n"
        "    body += Pos(0, 0, (HEIGHT + LIP) / 2) * Cylinder(radius + WALL, LIP)\n"
        "    return body - Cylinder(radius, 99)\n",
    )
    chosen = ("--case=lip_off", "--case=lip_off_larger", "--case=piece_1_left_out")
    done = selftest("--task", task, *chosen, warm)
    assert done.exit_code == 1
    assert "3 labelled cases" in done.stdout
    assert re.findall("FALSE .*", done.stdout) == [
        "FALSE PASS  spacer, seed 13: lip_off_larger (dimension_off)"
    ]
    assert "spacer, seed 13: lip_off_larger: wrong verdict" in done.stderr


@pytest.mark.slow
def test_a_grader_that_looks_into_a_hole_from_one_end_is_a_false_pass(spacer, warm):
    one_end = ("Z, part.box.z.inset(-1))", "Z, g.Span(part.box.z.low - 1, part.box.z.high - 1))")
    done = selftest("--task", spacer(only("blind_hole"), one_end), "--case=blind_hole", warm)
    assert "2 labelled cases" in done.stdout
    assert re.findall("FALSE .*", done.stdout) == [
        "FALSE PASS  spacer, seed 13: hole_stops_short_at_its_other_end (blind_hole)"
    ]


@pytest.mark.slow
def test_a_check_that_always_holds_is_a_false_pass_and_never_tripped(spacer, warm):
    never_fails = ("return part.measures(Z, size.height)", "return g.HOLDS")
    needless = ["shrunk", "enlarged", "wall_off", "wall_tenfold", "height_tenfold"]
    needless += [f"bolt_{way}" for way in ("off", "halved", "doubled", "tenfold")]
    declared = only("dimension_off", but=needless)
    declared += '[no_kind]\nshift = { WALL = -1 }\nfails = ["wall"]\n'
    done = selftest("--task", spacer(declared, never_fails), warm)
    assert done.exit_code == 1
    assert "Not run: 1 table with no kind in cases.toml" in done.stdout
    assert "FALSE PASS  spacer, seed 13: height_off (dimension_off)" in done.stdout
    assert "dimension.tall must fail, and held" in done.stdout
    assert "NEVER TRIPPED  spacer: no corruption fails dimension.tall" in done.stdout
    # Only an unlabelled case, the halved wall, trips this one.
    assert re.search(r"(?m)^wall +· +· +\(\d\)$", done.stdout)
    assert re.search(r"(?m)^tall +!2 ", done.stdout)


@pytest.mark.slow
def test_a_check_that_depends_on_position_is_a_false_fail(spacer, warm, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    by_its_top = ("part.measures(Z, size.height)", "g.equal(size.height / 2, part.top, (0, 0, 0))")
    done = selftest("--task", spacer(NO_SURVEY, by_its_top), "--case=translation", warm)
    assert done.exit_code == 1
    assert "FALSE FAIL  spacer, seed 13: translation" in done.stdout
    assert "dimension.tall must hold, and failed: expected 5.00" in done.stdout

    def reproduction(run):
        return shlex.split(re.search(r"To reproduce: pytest-nurb (.*)", run.stdout)[1])

    again = CliRunner().invoke(app, [*reproduction(done), warm])
    assert again.exit_code == 1
    verb, _, project, *_ = reproduction(again)
    assert verb == "grade"
    assert "body = Pos(" in Path(project, "parts/spacer.py").read_text()


@pytest.mark.slow
def test_a_witness_away_from_its_corruption_is_reported(spacer, warm):
    wall = 'part.fills(outer - g.pin(centre, bore + PLAY, Z, heights), "the wall")'
    across = wall, f"{wall}.showing(g.pin((-5, 0), 1, Z, heights))"
    declared = only() + CASE + 'edit = "body -= Pos(4, 0, 0) * Box(1, 1, 1)"\nfails = ["wall"]\n'
    done = selftest("--task", spacer(declared, across), "--case=a", warm)
    assert done.exit_code == 1
    assert "MISPLACED WITNESS  spacer, seed 13: a (thin_wall)" in done.stdout
    assert "dimension.wall shows a place 8.0 mm from the corruption" in done.stdout
    assert done.stdout.endswith("1 misplaced witness\n")
    excused = declared + 'shows_elsewhere = ["wall"]\n'
    assert selftest("--task", spacer(excused, across), "--case=a", warm).exit_code == 0


@pytest.mark.parametrize(
    ("must_fail", "tab", "misplaced"),
    [("dimension", 0, ""), ("dimension", 2, "tab hole"), ("dimension.hole", 0, "hole")],
)
def test_a_label_of_the_whole_stage_needs_one_witness_at_the_corruption(must_fail, tab, misplaced):
    judged = outcome("dimension.tab dimension.hole", must_fail=(must_fail,), may_fail=STAGES)
    judged = replace(judged, distances={"dimension.tab": tab, "dimension.hole": 5})
    assert judged.misplaced == [dimension(name) for name in misplaced.split()]
    assert Proof([judged], partial=True).holds == (not misplaced)


def test_a_fault_of_the_graders_is_an_error_and_no_verdict(spacer, monkeypatch):
    def broken(*_):
        raise MeasurementFailed("the disk is full")

    monkeypatch.setattr(Worker, "grade", broken)
    done = selftest("--task", spacer(NO_SURVEY), "--case=reference")
    assert done.exit_code == 2
    assert "ERROR  spacer, seed 13: reference (reference)\n  the disk is full" in done.stdout


def outcome(failing, **label):
    checks = [
        CheckResult(stage=stage, name=name or stage, passed=False)
        for stage, _, name in (each.partition(".") for each in failing.split())
    ]
    grade = Grade.gated("").model_copy(update={"checks": checks})
    return Outcome(public("cable_clip"), Case("a", "thin_wall", {}, **label), grade)


@pytest.mark.parametrize(
    ("failing", "must_fail", "may_fail", "false_passes", "false_fails"),
    [
        ("dimension.tab", "dimension.tab", "", "", ""),
        ("dimension.tab", "dimension", "", "", ""),
        ("flex", "dimension", "flex", "dimension", ""),
        ("dimension.hole", "dimension.tab", "dimension", "dimension.tab", ""),
        ("dimension.tab dimension.hole", "dimension.tab", "flex", "", "dimension.hole"),
        (
            "printability.sliver",
            "printability.overhang",
            "printability",
            "printability.overhang",
            "",
        ),
        ("gate", "dimension.tab", "flex", "", "gate"),
    ],
)
def test_a_grade_is_held_to_its_label(failing, must_fail, may_fail, false_passes, false_fails):
    judged = outcome(failing, must_fail=(must_fail,), may_fail=tuple(may_fail.split()))
    assert (judged.false_passes, judged.false_fails) == (false_passes.split(), false_fails.split())


def test_a_check_is_not_tripped_by_the_failure_of_one_that_it_needs():
    judged = outcome("dimension.floor dimension.open_top", must_fail=("dimension",))
    assert judged.tripped == {"dimension.floor"}
    assert not Proof([judged]).holds
    assert Proof([judged], partial=True).holds


def test_a_derived_case_that_does_not_build_is_reported_and_not_counted():
    judged = outcome("gate", must_fail=("dimension",), may_fail=("gate",))
    said = describe(Proof([judged], partial=True))
    assert "INCONCLUSIVE  cable_clip" in said
    assert "0 labelled cases" in said


@pytest.fixture(scope="module")
def core():
    return {task: cases(find_task(task).instance(5)) for task in TASKS}


@pytest.mark.slow
def test_the_core_suite_has_every_kind_and_a_label_for_every_check(core):
    assert {*FAULTS, *HARMLESS} <= {case.kind for found in core.values() for case in found}
    for task, found in core.items():
        named = {label for case in found for label in case.must_fail}
        assert {dimension(check.name) for check in find_task(task).checks} <= named
        assert len({str(case.files) for case in found}) == len(found)


@pytest.mark.slow
def test_a_corrupted_source_gives_nothing_away(core):
    def words(case, task):
        source = case.files[f"parts/{task}.py"]
        assert "#" not in source
        return {node.id for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Name)}

    for task, (reference, *others) in core.items():
        for case in (case for case in others if not case.harmless):
            added = " ".join(words(case, task) - words(reference, task))
            assert not re.search(r"void|film|thin|wrong|bad|fault|slab|\bV\b", added), case.name


@pytest.mark.slow
def test_listing_cases_loads_no_kernel():
    code = (
        "import sys; from pytest_nurb.proof import cases\n"
        "from tests.support.variations import public\n"
        "assert cases(public('leg_cup')); assert not {'OCP', 'cadquery'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], cwd=DOCS.parent, check=True)


@pytest.mark.slow
def test_a_sample_is_the_same_each_time_and_spread_over_kinds():
    def sample():
        chosen = jobs(Selection([find_task("pole_rest")], [1, 2], sample=30))
        return [(instance.seed, case.name, case.kind) for instance, case in chosen]

    assert (first := sample()) == sample()
    assert len(set(first)) == 30
    assert max(Counter(kind for *_, kind in first).values()) == 2


@pytest.mark.slow
def test_pinned_cases_join_seed_13_when_asked():
    def names(pinned):
        chosen = jobs(Selection([find_task("leg_cup")], [1, 13], pinned=pinned))
        return {(instance.seed, case.name) for instance, case in chosen}

    added = names(True) - names(False)
    assert {(13, "width-inside"), (13, "width-outside")} <= added
    assert {seed for seed, _ in added} == {13}


@pytest.mark.parametrize(
    ("ending", "values"),
    [
        ("    return n  # all of it\n", [11, 12]),
        ("    return (\n        n\n        * 2\n    )\n", [12, 14]),
        ("    if n == 1: return len('Ø')\n    return n * 3\n", [11, 16]),
        ("    def twice(x):\n        return 2 * x\n    return twice(n)\n", [12, 14]),
    ],
)
def test_an_edit_runs_once_wherever_the_part_returns(ending, values):
    edited = Source(f"@part\ndef shape(n):\n{ending}").finished_with("body += 10")
    scope = {"part": lambda function: function}
    exec(edited.text, scope)
    assert [scope["shape"](1), scope["shape"](2)] == values


def test_a_cases_file_is_read_as_people_save_it(spacer):
    text = NO_SURVEY + CASE + 'edit = """\nx = 1\nbody += Box(x, 2, 3)\n"""\nfails = ["hole"]\n'
    instance = find_task(spacer(text)).instance(13)
    plain = cases(instance)
    assert plain[-1].must_fail == ("dimension.hole", "dimension.wall")
    spacer(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert cases(instance) == plain


@pytest.mark.parametrize(
    ("declared", "said"),
    [
        ("[a\n", "is not valid TOML"),
        ("[a]".encode("utf-16"), "is not UTF-8"),
        ('mirrors = ["XX"]', "mirrors.0: Input should be 'XZ'"),
        ('mirror = ["XZ"]', "mirror is not mirrors, skip or the [table] of a case"),
        (only().replace("nurbs", "nurb"), "cannot skip 'nurb'"),
        (NO_SURVEY + CASE, "[a] it changes nothing"),
        (NO_SURVEY + CASE + 'edit = "pass"\nfail = ["wall"]', "[a] fail: no such key"),
        (NO_SURVEY + CASE + 'edit = "pass"\nfails = ["walls"]', "[a] names 'walls', which is no"),
        (NO_SURVEY + CASE + 'edit = "pass"', "[a] give the checks that this fault fails"),
        (NO_SURVEY + CASE + 'edit = "body -="\nfails = ["wall"]', "[a] `body -=` is not valid"),
        (NO_SURVEY + CASE + 'swap = ["Box"]\nfails = ["wall"]', '[a] swap: write it as ["old'),
        (NO_SURVEY + CASE + 'swap = ["Box", ""]\nfails = ["wall"]', "has no 'Box' to replace"),
        (NO_SURVEY + CASE + 'shift = { W = 1 }\nfails = ["wall"]', "no constant `W = number`"),
        (NO_SURVEY + CASE + 'edit = "V"\ninside = 1\nfails = ["wall"]', "inside and outside go"),
        (NO_SURVEY + CASE + 'edit = "x = V"\nfails = ["wall"]', "[a] it uses V"),
        (NO_SURVEY + '[nurbs]\nkind = "b"\nedit = "1"\nfails = ["gate"]', "already called nurbs"),
    ],
)
def test_a_bad_cases_file_is_named_with_the_cause(spacer, declared, said):
    done = selftest("--task", spacer(declared))
    assert done.exit_code == 2
    assert "cases.toml" in done.stderr
    assert said in done.stderr


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--task=nothing"], "unknown task"),
        (["--seeds=x"], "cannot read the seed"),
        (["--task=leg_cup", "--case=nothing"], "no case is called 'nothing'"),
        (["--seeds=1", "--pinned"], "hold on seed 13 alone"),
        (["--keep", __file__], "is not a folder"),
        (["--sample=0"], "--sample"),
    ],
)
def test_bad_usage_exits_with_2(arguments, said):
    done = selftest(*arguments)
    assert done.exit_code == 2
    assert said in re.sub(r"\x1b\[[\d;]*m", "", done.stderr)
