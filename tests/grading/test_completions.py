"""Finding the files in a model's whole reply."""

import textwrap
import tomllib
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from pytest_nurb import Grader, instances
from pytest_nurb.cli import app
from pytest_nurb.grading.project import text_of
from pytest_nurb.grading.written import written_project
from pytest_nurb.task.chat import fenced
from tests.support.batches import BRICK, BROKEN, CLIP, CUP, GOOD_CLIP, borrowing, cli
from tests.support.levels import PEG_PLATE

REPAIRS = {each.state: each for each in instances("repair_leg_cup", seeds="1-4")}
REPAIR = REPAIRS["joint"]
MENDED, CARD = (REPAIR.solution()[f"parts/leg_cup.{suffix}"] for suffix in ("py", "md"))
LIFT = '[lift]\nvalue = 3.5\nunit = "mm"\nhow = "a guess"\nprovisional = true\n'
IMPORTS, _, REST = GOOD_CLIP.partition("\n\n")


def block(text, info="python", fence="```"):
    return f"{fence}{info}\n{text}{fence}\n"


def changed(reply, instance=CLIP, **more):
    files = written_project(instance, reply, **more).files
    texts = {name: text_of(source) for name, source in files.items()}
    return {name: text for name, text in texts.items() if text != instance.files.get(name)}


GOOD, DRAFT = block(GOOD_CLIP), block(BRICK)
USAGE = block("from parts.cable_clip import cable_clip\n\nprint(cable_clip().volume)\n")
REPLIES = {
    "fenced": GOOD,
    "prose": f"Sure! Here it is:\n\n{GOOD}\nIt prints flat. Want a chamfer?",
    "as asked": fenced(CLIP.part_path, GOOD_CLIP),
    "no language": block(GOOD_CLIP, ""),
    "capitals": block(GOOD_CLIP, " Python3 "),
    "name in the fence": block(GOOD_CLIP, 'py title="parts/cable_clip.py"'),
    "name for a language": block(GOOD_CLIP, "cable_clip.py"),
    "name inside the fence": block(f"parts/cable_clip.py\n{GOOD_CLIP}"),
    "name inside a plain fence": block(f"`parts/cable_clip.py`\n\n{GOOD_CLIP}", ""),
    "a listing after": GOOD + block("measurements.toml\nparts/cable_clip.py\n", ""),
    "tildes": block(GOOD_CLIP, fence="~~~"),
    "long fence": block(GOOD_CLIP, fence="`````"),
    "unclosed": f"Here:\n```python\n{GOOD_CLIP}",
    "unclosed draft": f"```python\n{BRICK}\n{GOOD}",
    "opened after a sentence": f"Here is `cable_clip`: {GOOD}",
    "closed on the last line": f"```python\n{GOOD_CLIP.rstrip()}```\nDone.",
    "opened by the prompt": f"{GOOD_CLIP}```\nThat is all.",
    "in a list": f"1. Save this:\n\n{textwrap.indent(GOOD, '    ')}\n2. Print it.",
    "quoted": textwrap.indent(GOOD, "> ", lambda line: True),
    "crlf and bom": "\ufeff" + f"Here:\n{GOOD}".replace("\n", "\r\n"),
    "draft first": f"{DRAFT}Wait, that has no channel.\n{GOOD}",
    "named draft first": f"parts/cable_clip.py\n{DRAFT}Better:\n{GOOD}",
    "shell after": f"{GOOD}Check `parts/cable_clip.py` with:\n{block('nurb check', 'sh')}",
    "usage after": f"{GOOD}Use `parts/cable_clip.py` so:\n{USAGE}",
    "excerpt after": f"{GOOD}Note the default:\n{block(REST[REST.index('@part') :])}",
    "another part after": f"{GOOD}A test piece:\n{DRAFT.replace('cable_clip', 'coupon')}",
    "in pieces": f"First:\n{block(IMPORTS + chr(10))}Then:\n{block(REST)}{USAGE}",
    "all in markdown": block(f"# Answer\n\n{GOOD}\nDone.\n", "markdown"),
    "thinking": f"<think>\n{DRAFT}```\n</think>\n{GOOD}",
    "thinking opened by the template": f"Hm.\n```python\n{BRICK}</think>{GOOD}",
    "thinking between fences": f"<think>{DRAFT.rstrip()}</think>{GOOD}",
    "measurements cut short": f"{GOOD}It reads:\n```toml\n[bundle_diameter]\nvalue = ...\n```",
    "thinking after": f"{GOOD}<thinking>Or else\n{DRAFT}</thinking>",
    "a tag spoken of": f"I use no `<think>` tag.\n{GOOD}Nor a `</think>` one.",
    "answer tags": f"<reasoning>{DRAFT}</reasoning><answer>{GOOD.rstrip()}</answer><|im_end|>",
    "channels": f"<|channel|>analysis<|message|>{DRAFT}<|end|><|channel|>final<|message|>{GOOD}",
    "bare": GOOD_CLIP,
    "bare in prose": f"Here's the part:\n\n{GOOD_CLIP}\nIt has a 3\" tab (I think).\n- flat",
    "bare and indented": f"The part:\n\n{textwrap.indent(GOOD_CLIP, '    ')}\nDone.",
    "bare in tags": f"<think>{BRICK}</think><answer>{GOOD_CLIP}</answer>",
    "bare before a shell": f"{GOOD_CLIP}\n{block('nurb check' + chr(10), 'bash')}",
    "message": {"role": "assistant", "content": GOOD},
    "conversation": [
        *CLIP.messages,
        {"role": "assistant", "content": DRAFT},
        {"role": "user", "content": DRAFT},
        {"role": "assistant", "content": GOOD, "reasoning_content": DRAFT},
    ],
    "pieces of content": [
        {
            "role": "assistant",
            "content": [{"type": "text", "text": GOOD}, {"type": "reasoning", "text": DRAFT}],
        }
    ],
    "a client's object": SimpleNamespace(role="assistant", content=GOOD),
}


def lines(text):
    return [line for line in text.splitlines() if line.strip()]


@pytest.mark.parametrize("style", REPLIES)
def test_the_part_is_found_however_it_is_presented(style):
    files = changed(REPLIES[style])
    assert list(files) == [CLIP.part_path]
    assert lines(files[CLIP.part_path]) == lines(GOOD_CLIP)


@pytest.mark.parametrize("wrap", [str, block])
def test_a_docstring_may_hold_prose_and_fences(wrap):
    source = f'"""A clip.\n\nUse it so:\n\n    ```\n    clip()\n    ```\n"""\n{GOOD_CLIP}'
    assert changed(wrap(source)) == {CLIP.part_path: source}


@pytest.mark.parametrize("instance", [CLIP, REPAIRS["clean"]], ids=str)
@pytest.mark.parametrize(
    "reply", ["", " \n", [], f"<think>{GOOD}", f"<think>{GOOD}</think>", [{"role": "assistant"}]]
)
def test_a_reply_with_no_answer_has_no_part(instance, reply):
    assert instance.part_path not in written_project(instance, reply).files


@pytest.mark.parametrize(
    "given",
    [
        block(LIFT, "toml"),
        block(LIFT, ""),
        f"**measurements.toml**\n{block(LIFT, 'toml')}",
        f"Add this to `measurements.toml`:\n{block(LIFT, 'toml')}",
        block(f"# measurements.toml\n{CUP.measurements.text}\n{LIFT}", "toml"),
        block(f"measurements.toml\n{LIFT}", "toml"),
        block(LIFT.replace("3.5", "9"), "toml") + block(LIFT, "toml"),
        block(f"[leg_width]\nvalue = {CUP.size.leg_width}\n", "toml") + block(LIFT, "toml"),
    ],
)
def test_measurements_are_added_to_those_on_file(given):
    part = CUP.solution()[CUP.part_path]
    for reply in (block(part) + given, given + block(part)):
        files = changed(reply, CUP)
        assert files.pop(CUP.part_path) == part
        entries = tomllib.loads(files.pop("measurements.toml"))
        assert (entries, files) == (CUP.measurements.entries() | tomllib.loads(LIFT), {})


@pytest.mark.parametrize(
    "card",
    [
        fenced("parts/leg_cup.md", CARD),
        f"### leg_cup.md (corrected)\n\n{block(CARD, 'markdown')}",
        f"And the card:\n{block(CARD, 'md')}",
        f"File: parts/leg_cup.md\n{block(CARD, '')}",
        block(f"<!-- parts/leg_cup.md -->\n{CARD}", "markdown", "~~~"),
    ],
    ids=range(5),
)
def test_a_card_is_found_with_the_fences_that_it_holds(card):
    assert "```toml" in CARD
    files = changed(f"{card}\n{block(MENDED)}", REPAIR)
    assert files == {REPAIR.part_path: MENDED, "parts/leg_cup.md": CARD}


def test_what_a_reply_only_quotes_changes_nothing():
    reply = (
        "In `parts/leg_cup.py` this is right:\n```python\nlift = measured('lift')\n```\n"
        "So is this:\n```python\n@part\ndef leg_cup(wall=2.0):\n```\n"
        "And this row of `parts/leg_cup.md`:\n```markdown\n| `wall` | float |\n```\n"
        "printer.toml\n```toml\nprofile = 'other'\n```\n"
    )
    assert changed(reply, REPAIRS["clean"]) == {}
    (case,) = instances("board_case")
    assert changed("`board.toml`\n```toml\nlength = 1\n```", case) == {}


@pytest.mark.parametrize(
    "note", ["(unchanged)", "# No changes needed.", "<!-- this file is unchanged -->", "(empty)"]
)
def test_a_note_that_a_file_is_unchanged_does_not_replace_it(note):
    names = "parts/leg_cup.py", "parts/leg_cup.md", "measurements.toml"
    reply = "\n".join(fenced(name, f"{note}\n") for name in names)
    assert changed(reply, REPAIRS["clean"]) == {}


@pytest.mark.parametrize("name", ["../up.py", "/tmp/out.py", "a.py/b.py", "x" * 300 + ".py"])
def test_a_reply_writes_only_inside_the_project(name):
    assert list(changed(f"{GOOD}{name}\n{block('A = 1' + chr(10))}")) == [CLIP.part_path]


def test_a_block_that_only_speaks_of_a_file_does_not_replace_it():
    whole, excerpt = "A = 1\nB = 2\n", "A = 3\n"
    reply = f"{GOOD}sizes.py\n{block(whole)}You could set this in `sizes.py`:\n{block(excerpt)}"
    assert changed(reply)["sizes.py"] == whole


def test_a_reply_is_written_over_the_files_that_are_given():
    files = {"sizes.py": "A = 1\n", "data/b.bin": b"b", CLIP.part_path: BRICK}
    assert changed(GOOD, files=files) == files | {"data/b.bin": "b", CLIP.part_path: GOOD_CLIP}


PIECES = st.sampled_from(
    [
        *("```", "```python", "```toml", "```md", "~~~", "\n", "\n", "\r", "    ", "> ", "# ", "`"),
        *("<think>", "</think>", "@part", "import x", "measurements.toml", "parts/leg_cup.md"),
        *("../", "a.py", "/", "[lift]\nvalue = 1\n", "[[a]]\n", "a = [", '"""', "\ud800", "\0"),
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(PIECES, max_size=40).map("".join))
def test_no_reply_raises_or_leaves_the_project(reply):
    for name in written_project(CUP, reply).files:
        assert not name.startswith("/")
        assert ".." not in name.split("/")


@pytest.mark.slow
def test_replies_are_graded(grader):
    helped = CUP.solution()[CUP.part_path].replace("WALL = 2.0", "from sizes import WALL")
    cup = f"{block(helped)}It needs `sizes.py`:\n```python\nWALL = 2.0\n```\n{block(LIFT, 'toml')}"
    (plate,) = instances(PEG_PLATE, levels=2)
    with borrowing(grader), Grader() as public:
        assert public.grade("leg_cup", completion=cup).reward == 1
        assert public.grade(REPAIR, completion=block(MENDED) + block(CARD, "md")).reward == 1
        assert public.grade(PEG_PLATE, files=plate.solution(), level=2).reward == 1
        assert public.grade(PEG_PLATE, files=plate.solution(), level=3).reward < 1
        refusal = public.grade(CLIP, completion="I cannot help with that.")
    assert (refusal.reward, refusal.gate_reason) == (0, "no_part")


@pytest.mark.slow
def test_the_grade_command_takes_a_reply_from_a_file_or_a_pipe(grader, tmp_path):
    (file := tmp_path / "reply.md").write_text(REPLIES["crlf and bom"], "utf-8", newline="")
    with borrowing(grader):
        assert cli("grade", "cable_clip", "--completion", file).exit_code == 0
        piped = CliRunner().invoke(app, "grade cable_clip --completion -", input=block(BROKEN))
    assert (piped.exit_code, "SUM(A1)" in piped.stdout) == (1, True)
    for arguments in ([], [tmp_path, "--completion", file]):
        assert "give either" in cli("grade", "cable_clip", *arguments).stderr
