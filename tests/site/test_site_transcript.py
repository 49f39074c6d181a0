"""How a transcript reads on a trial's page."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.site.prose import paragraphs
from pytest_nurb.site.step_summary import gist
from tests.support.batches import store
from tests.support.made_up import row
from tests.support.sites import ON_MACOS, Page, become_a_new_user, build, claude_says, pages


def test_each_step_says_what_it_does_and_no_path_of_a_mac_is_left(tmp_path, monkeypatch):
    become_a_new_user(monkeypatch, tmp_path)
    script = f'cd {ON_MACOS} && python3 -c "\nfrom nurb import *\nprint(Box(1, 2, 3).volume)\n"'
    edit = {"replace_all": False, "file_path": f"{ON_MACOS}/parts/a.py", "old_string": "wall = 2"}
    calls = [{"command": script, "description": "Measure a box"}, edit]
    events = [
        *(claude_says(type="tool_use", id=n, name="Do", input=x) for n, x in enumerate(calls)),
        claude_says(type="thinking", thinking="**Plan** it\nin /var/folders/x1/a_b/T/c"),
        claude_says(type="text", text=f"See [the part]({ON_MACOS}/parts/a.py)."),
    ]
    folder = store(tmp_path / "run", row(), None)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "transcript.txt").write_text("\n".join(map(json.dumps, events)))
    build(tmp_path / "run", "--no-geometry", out=tmp_path / "out")
    [page] = pages(tmp_path / "out", "trials/*")
    assert 'DoMeasure a box python3 -c " print(Box(1, 2, 3).volume) "' in page.text
    assert "Doparts/a.py old_string: wall = 2 " in page.text
    assert "ThinkingPlan it" in page.text
    assert "See the part (parts/a.py)." in page.text
    assert "cd <workspace> &&" in page.text
    assert "in <tmp>/c" in page.text
    assert "var/folders" not in page.text


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("/bin/zsh -lc 'nurb build\nnurb check'", "nurb build nurb check"),
        ('cd "$PWD" && nurb api | head', "nurb api | head"),
        ("cd /elsewhere && ls", "cd /elsewhere && ls"),
        ("python - <<EOF\nimport os\n\nprint(1)\nEOF", "python - <<EOF print(1) EOF"),
        ("python -c '\nimport os; print(1)'", "python -c ' import os; print(1)'"),
    ],
)
def test_a_command_is_told_without_what_all_commands_share(arguments, said):
    assert gist(arguments) == said


def test_markdown_is_set():
    html = paragraphs("# Done\n**One** *two* `three`\n\n| a |\n|--:|\n| 1 |\n\n---\n1. x")
    for piece in ("<h3>Done", "<strong>One", "<em>two", "<code>three", "<td>1", "<hr", "<li>x"):
        assert piece in html


PIECES = st.sampled_from(
    [
        *'[]()<>!*`|\n"#&\\ ',
        *("<script>", "<img src=x>", "[a](javascript:b)", "![a](http://a.invalid/b)", "```x\n"),
        *("<http://a.invalid>", "[a]: http://a.invalid\n", "[a]", "|a|\n|:-:|\n", "&lt;b&gt;"),
    ]
)
HARMLESS = {"p", "em", "strong", "code", "pre", "ul", "ol", "li", "blockquote", "hr", "br", "span"}
HARMLESS |= {"h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td", "s"}


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.lists(PIECES, max_size=12).map("".join))
def test_no_markdown_runs_loads_or_links_anything(tmp_path_factory, text):
    file = Path(tmp_path_factory.getbasetemp(), "prose.html")
    file.write_text(paragraphs(text), encoding="utf-8")
    for tag, attributes in Page(file).elements:
        assert tag in HARMLESS
        assert attributes.keys() <= {"class", "start"}
