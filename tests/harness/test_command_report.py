"""What `--harness command` is told, and what it can report."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.harness import Failure, Recording, find_harness
from pytest_nurb.harness.core.supervisor import Exit
from pytest_nurb.trial.outcome import judge
from tests.support.runs import CLIP, agent, causes, run, writes
from tests.support.variations import public

COMMAND = find_harness("command")("gpt-4o", None, "true")
USAGE = {"input_tokens": 1000, "output_tokens": 20}


def read(folder, report, ended=None):
    data = report if isinstance(report, bytes | None) else json.dumps(report).encode()
    if data is not None:
        (folder / "report.json").write_bytes(data)
    trace = COMMAND.trace(recording := Recording(folder, folder, ended or Exit(0, 1)))
    ending = judge(COMMAND, trace, recording)
    return ending.cause if isinstance(ending, Failure) else ending, trace


@pytest.mark.parametrize(
    ("report", "ended", "ending"),
    [
        (None, Exit(0, 1), "finished"),
        (None, Exit(1, 1), "command"),
        ({"usage": USAGE}, Exit(1, 1), "command"),
        ({"ending": "ran_out"}, Exit(1, 1), "ran_out"),
        ({"ending": "finished", "usage": None}, Exit(2, 1), "finished"),
        ({"ending": "rate_limit"}, Exit(0, 1), "rate_limit"),
        ({"usage": USAGE}, Exit(-15, 1, stopped="cap"), "capped"),
    ],
)
def test_a_reported_ending_comes_before_the_exit_status(tmp_path, report, ended, ending):
    found, trace = read(tmp_path, report, ended)
    assert (found, trace.usage, trace.warnings) == (ending, (report or {}).get("usage") or {}, [])


def test_a_file_as_people_save_it_reads_as_a_clean_one(tmp_path):
    clean = read(tmp_path, {"ending": "ran_out", "usage": USAGE | {"total_cost_usd": 0.5}})
    untidy = {"Ending": " Ran_Out", "USAGE": {"input_tokens": 1000.0, "Output_Tokens": "20"}}
    untidy["USAGE"]["total_cost_usd"] = "0.5"
    text = f"\n{json.dumps(untidy, indent=1)}\n\n".replace("\n", "\r\n")
    assert read(tmp_path, text.encode("utf-8-sig")) == clean


@pytest.mark.parametrize(
    ("report", "warning", "kept"),
    [
        (b"", "it is not JSON", {}),
        (b'{"usage": {', "line 1 column 12", {}),
        (b"[" * 100_000, "it is not JSON", {}),
        ("{}".encode("utf-16"), "it is not UTF-8 text", {}),
        (b" " * 2_000_000, "the limit of 1 MB", {}),
        ([], "one JSON object", {}),
        ({"ending": "done", "usage": USAGE}, "should be 'finished', 'ran_out'", USAGE),
        ({"endng": "finished", "usage": USAGE}, "Did you mean `ending`?", USAGE),
        ({"input_tokens": 1}, "It belongs in `usage`", {}),
        ({"usage": USAGE | {"prompt_tokens": 1}}, "`prompt_tokens` is unknown", USAGE),
        ({"usage": USAGE | {"total_cost_usd": -1}}, "`total_cost_usd` is ignored", USAGE),
        ({"usage": USAGE | {"total_cost_usd": float("nan")}}, "`total_cost_usd` is ignored", USAGE),
        ({"\x1b[2J": 1}, "`\\x1b[2J` is unknown", {}),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_loses_nothing_else(tmp_path, report, warning, kept):
    ending, trace = read(tmp_path, report)
    assert (ending, trace.usage) == ("finished", kept)
    (said,) = trace.warnings
    assert (said.startswith("$NURB_REPORT: "), warning in said) == (True, True)
    assert warning in read(tmp_path, report, Exit(1, 1))[1].ending.message


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir, lambda path: path.symlink_to(__file__)])
def test_only_a_plain_file_is_read(tmp_path, make):
    make(tmp_path / "report.json")
    assert read(tmp_path, None)[1].warnings == ["$NURB_REPORT: it is not a plain file"]


NAMES = st.sampled_from(["ending", "usage", "model", "message", "input_tokens", "total_cost_usd"])
SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
VALUES = st.recursive(SCALARS, lambda v: st.lists(v, max_size=2) | st.dictionaries(NAMES, v))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.dictionaries(NAMES, VALUES))
def test_no_report_costs_a_finished_session(tmp_path_factory, report):
    ending, trace = read(tmp_path_factory.mktemp("report"), report)
    COMMAND.account(trace)
    assert ending == "finished"
    assert all(0 <= value < 1e15 for value in trace.usage.values())


def reporting(report):
    return f"echo '{json.dumps(report)}' > \"$NURB_REPORT\""


def test_it_is_told_the_model_the_effort_and_where_to_report():
    variables = COMMAND.launch_data()["unconfined"]["variables"]
    told = [variables[f"NURB_{name}"] for name in ("MODEL", "EFFORT", "REPORT")]
    assert told == ["<provider>/<model>", "<effort>", "<trial>/home/report.json"]


@pytest.mark.slow
@pytest.mark.thorough
def test_a_command_that_ran_out_is_graded_and_priced_and_keeps_the_budget(tmp_path):
    told = 'echo "$NURB_MODEL|$NURB_EFFORT"'
    report = reporting({"ending": "ran_out", "usage": USAGE, "model": "m-1", "tokens": 3})
    options = ["--model", "m; $x", "--effort", "high", "--price", "1000,0", "--max-cost", "1"]
    command = agent(f"{told}; {report}; exit 1")
    done = run(tmp_path, *command, "--task", "cable_clip", "--trials", "2", *options)
    (row,) = done.rows
    assert (row["ending"], row["score"], done.errors) == ("ran_out", 0, [])
    assert (row["usage"], row["cost_basis"]) == (USAGE | {"total_cost_usd": 1}, "price")
    assert row["resolved_model"] == "m-1"
    assert (done.trial() / "transcript.txt").read_text() == "m; $x|high\n"
    assert "$NURB_REPORT: `tokens` is unknown" in done.output


@pytest.mark.slow
@pytest.mark.thorough
@pytest.mark.parametrize("isolation", [[], ["--isolation", "bwrap"]])
def test_a_command_reports_from_a_sandbox_too(tmp_path, isolation):
    work = f"{writes(public('cable_clip').solution())}; {reporting({'usage': USAGE})}"
    options = ["--harness", "command", "--agent-command", work, "--model", "gpt-4o"]
    (row,) = run(tmp_path, *options, *CLIP, *isolation).rows
    assert (row["score"], row["cost_basis"], "warnings" in row) == (1, "estimate", False)


@pytest.mark.slow
@pytest.mark.thorough
def test_a_reported_outage_is_retried_and_never_graded(tmp_path):
    command = agent(reporting({"ending": "outage", "message": "503 from the server"}))
    done = run(tmp_path, *command, *CLIP, "--retries", "1", "--retry-wait", "0")
    assert (done.rows, causes(done)) == ([], ["outage", "outage"])
    assert "503 from the server" in done.output


@pytest.mark.slow
@pytest.mark.thorough
def test_a_run_that_stopped_for_want_of_a_price_goes_on_with_one(tmp_path):
    command = agent(reporting({"usage": USAGE}))
    options = [*command, "--task", "cable_clip", "--trials", "3", "--max-cost", "1.5"]
    assert "give --price" in run(tmp_path, *options).output
    done = run(tmp_path, *options, "--price", "1000,0")
    assert [row["usage"].get("total_cost_usd") for row in done.rows] == [None, 1]
    assert "have cost $2.00" in done.output
