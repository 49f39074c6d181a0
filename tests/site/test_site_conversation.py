"""Each CLI's event stream, read as the same conversation."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.site import conversation
from pytest_nurb.site.conversation import read_conversation
from tests.support import TESTS

RECORDED = TESTS / "transcripts"
CLIS = ("claude", "codex", "gemini", "grok", "opencode")
SAVED_AS = {
    "plain": ("t.txt", lambda data: data),
    "gzipped": ("t.txt.gz", gzip.compress),
    "on Windows": ("t.txt", lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n")),
}


@pytest.fixture
def read(tmp_path):
    def turns(*lines):
        texts = (line if isinstance(line, str) else json.dumps(line) for line in lines)
        (tmp_path / "t.txt").write_text("".join(f"{text}\n" for text in texts))
        return read_conversation(tmp_path / "t.txt")

    return turns


def outline(turns):
    return [(turn.kind, turn.text) for turn in turns]


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("cli", CLIS)
def test_every_cli_tells_the_same_story(cli, saved, tmp_path):
    name, save = SAVED_AS[saved]
    (tmp_path / name).write_bytes(save((RECORDED / f"{cli}.jsonl").read_bytes()))
    first, second, last = read_conversation(tmp_path / name)
    assert "echo measured 8.0" in first.text
    assert (first.kind, first.output, first.failed) == ("tool", "measured 8.0", False)
    assert second.output.endswith("no such part")
    assert second.failed == (cli != "gemini")  # its stream does not give the exit status
    assert (last.kind, last.text) == ("message", "The part is written.")


@pytest.mark.parametrize("named", ["command", "not-installed", "cursor"])
@pytest.mark.parametrize("cli", ["codex", "grok"])
def test_the_events_are_read_whatever_harness_the_row_names(cli, named):
    path = RECORDED / f"{cli}.jsonl"
    assert len(read_conversation(path, cli)) == 3
    assert read_conversation(path, named) == read_conversation(path, cli)


def test_claudes_events_are_not_taken_for_cursors_which_are_alike(read):
    def says(block):
        return {"type": "assistant", "message": {"content": [block]}}

    hidden = says({"type": "thinking", "thinking": "", "signature": "QUJD"})
    call = says({"type": "tool_use", "id": "1", "name": "Bash", "input": {"command": "ls"}})
    assert outline(read(hidden, call)) == [("tool", "ls")]
    shell = {"shellToolCall": {"args": {"command": "ls"}, "result": "parts"}}
    cursors = {"type": "tool_call", "call_id": "1", "tool_call": shell}
    started, completed = (cursors | {"subtype": each} for each in ("started", "completed"))
    steps = read(says({"type": "text", "text": "Hi"}), started, completed)
    assert (outline(steps), steps[1].output) == ([("message", "Hi"), ("tool", "ls")], "parts")


def test_the_gap_in_a_submitted_transcript_is_named(read):
    steps = read("one", {"type": "left_out", "bytes": 9}, "two")
    assert [step.kind for step in steps] == ["printed", "notice", "printed"]


def test_streamed_pieces_are_joined(read):
    grok = [{"type": "thought", "data": "Hm"}, *({"type": "text", "data": d} for d in "A b")]
    assert outline(read(*grok)) == [("thinking", "Hm"), ("message", "A b")]
    gemini = [{"type": "message", "role": "assistant", "content": d, "delta": True} for d in "ab"]
    assert outline(read(*gemini)) == [("message", "ab")]


def test_a_written_file_reads_as_text_and_an_image_is_only_named(read):
    write = {"content": "a = 1\nb = 2", "file_path": "parts/x.py"}
    call = {"type": "tool_use", "id": "1", "name": "Write", "input": write}
    image = {"type": "image", "source": {"data": "QUJD"}}
    result = {"type": "tool_result", "tool_use_id": "1", "content": [image]}
    [turn] = read(
        {"type": "assistant", "message": {"content": [call]}},
        {"type": "user", "message": {"content": [result]}},
    )
    assert (turn.text, turn.output) == ("parts/x.py\ncontent:\na = 1\nb = 2", "[an image]")


def test_what_no_cli_printed_is_kept_as_it_is(read):
    assert outline(read("one", "", '{"a": 1}', "{torn")) == [("printed", 'one\n\n{"a": 1}\n{torn')]
    assert outline(read({"type": "mine"})) == [("printed", '{"type": "mine"}')]
    assert outline(read({"type": "result", "result": "Done."})) == [("message", "Done.")]
    assert outline(read({"type": "turn.failed", "error": {"message": "429"}})) == [
        ("notice", "429")
    ]


def test_a_long_session_keeps_its_start_and_its_end(read):
    said = [{"type": "message", "role": "assistant", "content": str(n)} for n in range(1000)]
    texts = [turn.text for turn in read(*said)]
    assert len(texts) == 301
    assert texts[199:202] == ["199", "700 steps are left out here.", "900"]


def test_a_huge_or_damaged_file_is_read_as_far_as_it_can_be(tmp_path, monkeypatch):
    monkeypatch.setattr(conversation, "MAX_STEP_BYTES", 1000)
    (file := tmp_path / "t.txt.gz").write_bytes(gzip.compress(b"x" * 10**6))
    start, notice = read_conversation(file)
    assert (start.text, "too long" in notice.text) == ("x" * 1000, True)
    file.write_bytes(gzip.compress(b"one\ntwo\n")[:-6])
    assert "damaged" in read_conversation(file)[-1].text


EVENTS = [json.loads(line) for c in CLIS for line in (RECORDED / f"{c}.jsonl").open()]
JUNK = st.sampled_from([None, 0, True, "", "x", [], [None], {}, {"type": []}, [{"text": 1}]])


def mutated(value, draw):
    if draw(st.integers(0, 5)) == 5:
        return draw(JUNK)
    if isinstance(value, dict):
        return {name: mutated(each, draw) for name, each in value.items()}
    return [mutated(each, draw) for each in value] if isinstance(value, list) else value


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_no_event_stops_the_reading(tmp_path_factory, data):
    events = data.draw(st.lists(st.sampled_from(EVENTS), min_size=1, max_size=4))
    lines = [json.dumps(mutated(event, data.draw)) for event in events]
    (file := tmp_path_factory.getbasetemp() / "events.txt").write_text("\n".join([*lines, "end"]))
    assert read_conversation(file)[-1].text.endswith("end")
