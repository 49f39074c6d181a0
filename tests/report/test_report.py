import csv
import io
import itertools
import json
import os
import random
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.report.markdown import write_report
from pytest_nurb.runs import lines as runs_lines
from tests.support import TESTS
from tests.support.batches import published_row
from tests.support.made_up import error, row, rows, run


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def report(*arguments):
    return CliRunner().invoke(app, ["report", *map(str, arguments)])


def data(*arguments):
    done = report(*arguments, "--format", "json")
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def overall(*lines, flags=(), **others):
    return data(run(Path("run"), lines, **others), *flags)["overall"]


def cells(text):
    """The first table's, as a Markdown reader sees them. Markup in any of them is a failure."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(text)
    table = tokens[: next(i for i, t in enumerate(tokens) if t.type == "table_close")]
    found = [t for before, t in itertools.pairwise(table) if before.tag in ("th", "td")]
    inline = [token.children for token in found if token.type == "inline"]
    assert {child.type for children in inline for child in children} == {"text"}
    texts = ["".join(child.content for child in children) for children in inline]
    width = sum(token.type == "th_open" for token in table)
    return [
        dict(zip(texts[:width], texts[i : i + width], strict=True))
        for i in range(width, len(texts), width)
    ]


def test_a_rows_figures():
    usage = {"input_tokens": 100, "cache_read_input_tokens": 900, "output_tokens": 500}
    half = {"lint": 1.0, "dims": 0.4, "flex": 0.0}
    [found] = overall(
        *rows([1, 1, 1], seeds=[14], harness_s=10, usage=usage | {"total_cost_usd": 0.5}),
        row(1, seed=15, trial=1, harness_s=20, usage=usage | {"total_cost_usd": 2.5}),
        row(0.5, seed=15, trial=2, harness_s=500, stages=half),
        row(0.5, seed=15, trial=3, harness_s=800, stages=half),
    )
    expected = {"rank": 1, "n": 6, "passed": 4, "seeds": 2, "score": 5 / 6, "avg": 4 / 6, "k": 3}
    expected |= {"lint": 1, "dims": 0.8, "flex": 4 / 6, "p_at_k": 1, "hit_k": 0.5, "median_s": 15}
    expected |= {"tokens": 1500, "cost_usd": 1, "priced": 4, "errors": 0, "flagged": 0}
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-6)
    assert (found["tier"], found["marks"]) == ("local", [])
    [shown] = cells(Path("REPORT.md").read_text(encoding="utf-8"))
    assert (shown["Mean cost"], shown["Mean tokens"], shown["All of 3"]) == (
        "$1.00 (4 of 6 known)",
        "1.5k",
        "50%",
    )


def test_a_stage_that_a_row_does_not_state_is_unknown_unless_it_scored_nothing():
    found = overall(row(0.5, stages=None), row(0, stages=None, model="other"))
    assert [each["dims"] for each in found] == [None, 0]


def test_more_trials_of_an_easy_task_or_seed_lift_no_score():
    [found] = overall(*rows([1] * 9), row(0, seed=14), row(0, "leg_cup"))
    assert (found["score"], found["avg"], found["n"]) == (0.25, 0.25, 11)


@pytest.mark.parametrize(
    "field",
    [
        *("harness", "harness_version", "model", "effort", "nurb_version"),
        *("benchmark_revision", "session_revision", "skill", "nurb_requirement"),
    ],
)
def test_trials_pool_only_on_the_full_identity(field):
    found = data(run(Path("run"), [row(), row(trial=2), row(trial=3, **{field: "other"})]))
    for table in (found["overall"], found["tasks"]["cable_clip"]):
        assert sorted(each["n"] for each in table) == [1, 2]
        assert len({each["label"] for each in table}) == 2


def test_a_release_of_ours_splits_no_row_and_one_of_another_tool_does():
    later = row(trial=2, benchmark_version="9.9", started_at="2030")
    [found] = overall(row(), later)
    assert (found["n"], found["benchmark_version"], found["marks"]) == (2, "9.9", ["seed 13 only"])
    theirs = published_row("a", 1), published_row("a", 2, benchmark_version="9.9")
    assert [each["n"] for each in overall(*theirs)] == [1, 1]
    references = (row(trial=n, harness="reference", harness_version=f"0.{n}") for n in (1, 2))
    assert [each["n"] for each in overall(*references)] == [2]


def test_the_wider_view_pools_cli_versions_and_says_so():
    run(Path("run"), [row(), row(trial=2, harness_version="2.2"), row(effort="high")])
    done = report("run", "--pool-harness-versions")
    assert "CLI versions are pooled" in done.stdout
    assert {(each["Trials"], each["CLI"]) for each in cells(done.stdout)} == {
        ("1", "claude (versions pooled)"),
        ("2", "claude (versions pooled)"),
    }


def test_a_session_counts_once_and_two_peoples_first_trials_twice():
    mine, published = row(), published_row("leg_cup", 1)
    run(Path("results/mine"), [mine, published])
    respelled = dict(reversed((published | {"score": 1, "error": "at <home>"}).items()))
    run(Path("submissions/mine-a1b2c3"), [mine | {"note": "sanitized"}, respelled])
    run(Path("submissions/yours-d4e5f6"), [row(), published | {"harness_s": 61.0}])
    for paths in (["results", "submissions", "results/mine"], ["submissions", "results"]):
        found = data(*paths)
        assert found["repeats"] == 2
        assert [(r["n"], r["tier"]) for [r] in found["tasks"].values()] == [(2, "unchecked")] * 2


def test_two_peoples_equal_timeouts_count_twice_and_a_copy_of_one_does_not():
    timeout = published_row("a", 1, score=0.0, harness_s=900.0, usage={})
    for name, seconds in (("mine", 60), ("yours", 61), ("yours-again", 61)):
        run(Path("all", name), [timeout, published_row("a", 2, harness_s=seconds)])
    run(Path("all/excerpt"), [timeout])
    [found] = data("all")["overall"]
    assert (found["n"], found["censored"], found["score"]) == (4, 2, 0.5)


def test_the_earlier_words_of_several_seeds_make_one_row():
    found = overall(
        *(
            row(
                score,
                seed=seed,
                trial=1 + score,
                session_revision=f"{year}-{seed}",
                started_at=year,
            )
            for year, score in (("2025", 0), ("2026", 1))
            for seed in range(3)
        )
    )
    assert [(r["score"], r["seeds"]) for r in found] == [(1, 3), (0, 3)]


def test_a_later_grade_of_a_session_wins_and_a_pooled_row_has_its_lowest_tier():
    first = row(0.5)
    run(Path("all/results/run"), [first, first | {"score": 1.0}])
    run(Path("all/submissions/other"), [row()])
    [found] = data("all")["overall"]
    assert (found["n"], found["score"], found["tier"]) == (2, 1, "local")


def test_a_row_that_lacks_tasks_has_no_rank_and_ties_share_one():
    both = ("cable_clip", "leg_cup")
    found = overall(
        *(row(0.5, task, model=model) for task in both for model in ("a", "b")),
        *(row(0.25, task, model="c") for task in both),
        *(row(1, task, harness="reference", model="opus") for task in both),
        row(1, model="lucky"),
        row(1, "my_own_task", model="c"),
    )
    assert [(r["label"].split()[0], r["rank"]) for r in found] == [
        *(("a", 1), ("b", 1), ("c", 3), ("lucky", None), ("reference", None))
    ]
    assert found[3]["missing_tasks"] == ["leg_cup"]
    assert "not a model" in found[4]["marks"]
    assert "opus" not in report("run").stdout
    assert data("run", "--task", "cable_clip")["overall"][0]["model"] == "lucky"


def test_one_revision_of_every_task_is_never_mixed_with_another():
    tasks = {"old": ["a", "b", "c"], "new": ["b", "c"]}
    found = overall(
        *(row(task=t, trial=len(tasks[r]), benchmark_revision=r) for r in tasks for t in tasks[r])
    )
    assert [(sorted({*r["revisions"].values()}), r["rank"]) for r in found] == [
        (["old"], 1),
        (["new"], None),
    ]


def test_incomplete_groups_leave_any_and_all_unset():
    [found] = overall(*rows([1, 1, 0]), *rows([1, 1], seeds=[14]))
    assert (found["p_at_k"], found["hit_k"]) == (None, None)
    [found] = data("run", "--k", "2")["overall"]
    assert (found["p_at_k"], found["hit_k"]) == (1, pytest.approx((1 / 3 + 1) / 2, abs=1e-6))


def test_errors_and_flags_are_counted_apart():
    errors = [error(trial=1, harness_version="2.0"), error(trial=3), error(trial=3)]
    lines = [row(0.5), row(1, trial=2, flags=[{"kind": "answer_key_on_disk"}])]
    [found] = overall(*lines, errors=errors)
    expected = {"n": 2, "score": 0.25, "errors": 3, "unresolved": 1, "flagged": 1, "hit_k": None}
    assert found | expected == found
    assert found["marks"] == ["incomplete", "seed 13 only", "flagged"]
    run(Path("resumed"), [*lines, row(trial=3)], errors=errors)
    for paths in (("run", "resumed"), ("resumed", "run")):
        [found] = data(*paths)["overall"]
        assert (found["errors"], found["marks"]) == (3, ["seed 13 only", "flagged"])


def test_an_error_belongs_to_its_own_agent_in_joined_files():
    lines = [row(), row(trial=2), row(model="b"), row(skill="abc")]
    found = overall(*lines, errors=[error(trial=2, model="b"), error(trial=2, skill="abc")])
    assert {(r["model"], r["skill"]): r["unresolved"] for r in found} == {
        ("some-model", ""): 0,
        ("some-model", "abc"): 1,
        ("b", ""): 1,
    }


def test_errors_stay_with_their_run_when_it_is_given_twice():
    lines, first, second = [row()], error(trial=2, harness_version="2.0"), error(trial=2)
    run(Path("results/shard"), lines, errors=[first])
    run(Path("submissions/merged"), lines, errors=[first, second])
    for paths in itertools.permutations(["results", "submissions"]):
        assert [(r["errors"], r["unresolved"]) for r in data(*paths)["overall"]] == [(2, 1)]


def test_a_row_from_another_grader_is_marked():
    dated = row(model="ours", benchmark_version="0.1.0", started_at="2026-01-01")
    older = [row(model=name, benchmark_revision="older") for name in "ab"]
    found = overall(*older, row(model="graded alike"), dated, errors=[error(model="c")])
    assert [r["model"] for r in found if "other version" in r["marks"]] == ["a", "b"]


def test_a_run_that_a_cli_update_split_is_told_of_the_wider_view():
    run(Path("run"), [row(), row(task="leg_cup", harness_version="2.2")])
    hint = "`--pool-harness-versions` joins them"
    assert hint in report("run").stdout
    assert hint not in report("run", "--pool-harness-versions").stdout


def test_a_task_may_be_named_twice_and_in_any_case():
    found = data(run(Path("run"), [row()]), "--task", "Cable_Clip", "--task", "cable_clip")
    assert found["overall_tasks"] == ["cable_clip"]


def test_a_long_name_widens_no_other_line():
    run(Path("run"), [row(), row(model="x" * 5000)])
    tables = [line for line in report("run").stdout.splitlines() if line.startswith("|")]
    assert sum(len(line) > 1000 for line in tables) == 2


def test_a_task_or_a_run_with_only_errors_is_shown():
    run(Path("all/one"), [row(), error(trial=2)], errors=[error("leg_cup")])
    run(Path("all/two"), errors=[error(model="logged-out")])
    found = data("all")["overall"]
    assert [(r["model"], r["score"], r["unresolved"], r["rank"]) for r in found] == [
        ("some-model", 1, 1, 1),
        ("logged-out", None, 1, None),
    ]
    assert [r["unresolved"] for r in data("all")["tasks"]["leg_cup"]] == [1]


@pytest.mark.parametrize(
    ("times", "shown"),
    [
        ([10, 20, "cap"], "0:00:20 (1 capped)"),
        ([10, "cap"], "capped"),
        (["cap"], "capped"),
        ([1000, 2000, 3000, "cap", "cap"], "capped"),
        ([None], "unknown"),
    ],
)
def test_a_cap_is_never_a_duration_nor_an_unknown_cost_zero(times, shown):
    changes = [
        {"harness_s": 900.2} if t == "cap" else {"harness_s": t, "censored": False} for t in times
    ]
    free = {"usage": {"total_cost_usd": 0}}
    run(Path("run"), [published_row("a", n, **each, **free) for n, each in enumerate(changes, 1)])
    [found] = cells(report("run").stdout)
    assert found.get("Median time", "unknown") == shown
    assert not {"Mean cost", "Mean tokens"} & found.keys()
    [line, _] = csv.DictReader(io.StringIO(report("run", "--format", "CSV").stdout))
    assert (line["median_s"], line["cost_usd"]) == ("20.0" * shown.startswith("0:"), "")


@pytest.mark.slow
def test_names_stay_text():
    pieces = [*"|`*_[]()<>&\\#!~$ab1 ", "<script>", "&amp;", "www.", "http://", "@x", "![a](b)"]
    chance = random.Random(0)
    names = {"=" + "".join(chance.choices(pieces, k=8)) + "." for _ in range(300)}
    run(Path("run"), [row(model=name, effort="default") for name in names])
    assert {each["Model"] for each in cells(report("run").stdout)} == names
    lines = list(csv.DictReader(io.StringIO(report("run", "--format", "csv").stdout)))
    assert {line["model"] for line in lines} == {f"'{name}" for name in names}
    run(Path("run"), [row(model="a\nb\r\x1b[2J", task="# x\n<b>", harness="@c")])
    assert cells(text := report("run").stdout)[0]["Model"] == r"a b\r\x1b[2J (low)"
    assert "<b>" not in text
    assert r"b\r\x1b[2J" in report("run", "--format", "csv").stdout


def test_each_bad_line_is_named_and_the_rest_are_reported():
    good = [json.dumps(each).encode() for each in rows([1, 0])]
    bad = [row(1.5), row(float("nan")), row(True), row(None), row(seed="x"), row(harness_s=-1), []]
    lines = [
        good[0],
        *(json.dumps(each).encode() for each in bad),
        b"\xe9",
        b"no",
        good[1],
        good[1][:40],
    ]
    (run(Path("run"), errors=[{}]) / "results.jsonl").write_bytes(b"\n".join(lines))
    done = report("run")
    for said in ("line 2: score", "line 6: seed", "line 9: it is not UTF-8", "line 12: it is torn"):
        assert f"{Path.cwd()}/run/results.jsonl, {said}" in done.stderr
    assert "errors.jsonl, line 1: task" in done.stderr
    assert "run/results.jsonl, line 12" in done.stdout
    assert str(Path.cwd()) not in done.stdout
    found = data("run")
    assert [each["line"] for each in found["problems"]] == [*range(2, 11), 12, 1]
    assert found["overall"][0]["n"] == 2


@pytest.mark.parametrize("ending", ["\r\n", "\r", "\n\n", "\n\ufeff"])
def test_a_file_as_people_save_it_gives_the_same_report(ending):
    file = run(Path("run"), rows([1, 0.5, 0])) / "results.jsonl"
    clean = report("run").stdout
    file.write_bytes(("\ufeff" + file.read_text().replace("\n", ending)).encode())
    assert report("run").stdout == report(file).stdout == clean
    assert report(file.rename("run/Downloaded (1).JSONL")).stdout == clean


def test_letter_case_changes_nothing_or_is_warned_of():
    shouted = {"task": "Cable_Clip ", "harness": "Claude", "effort": "LOW", "model": "some-model "}
    run(Path("run"), [row(), row(trial=2) | shouted, row(model="Some-Model")])
    assert sorted(each["n"] for each in data("run")["overall"]) == [1, 2]
    assert "'Some-Model' and 'some-model' differ only in case" in report("run").stderr


def test_what_cannot_be_reported_is_refused(monkeypatch):
    file = run(Path("run"), [row()]) / "results.jsonl"
    assert "no results for bit_block" in report("run", "--task", "bit_block").stderr
    file.write_text(file.read_text(), encoding="utf-16")
    for path, said in (("nowhere", "does not exist"), ("run", "not UTF-8")):
        done = report(path)
        assert (done.exit_code, said in done.stderr) == (2, True)
    monkeypatch.setattr(runs_lines, "MAX_GB", 0)
    assert "larger than the limit" in report("run").stderr
    assert not Path("REPORT.md").exists()


def test_only_our_own_report_is_replaced():
    run(Path("run"), [])
    assert "is empty" in report("run").stdout
    run(Path("run"), [row()])
    assert Path("REPORT.md").read_text(encoding="utf-8").count("some-model") == 0
    text = report("run").stdout
    assert Path("REPORT.md").read_text(encoding="utf-8").endswith(text)
    Path("REPORT.md").write_text("My notes")
    assert report("run").exit_code == 2
    assert report("run", "--no-write").exit_code == report("run", "--out", "a/b.md").exit_code == 0
    assert (Path("REPORT.md").read_text(), Path("a/b.md").exists()) == ("My notes", True)


def test_regraded_rows_pool_only_if_their_agent_saw_the_same_words():
    old = rows([0.5, 0.5, 0.5], benchmark_revision="old")

    def regraded(each, same_words, was="old"):
        regrade = {"was": {"benchmark_revision": was}, "same_words": same_words}
        return each | {"score": 1.0, "benchmark_revision": "of-cable_clip", "regrade": regrade}

    again = [regraded(old[0], True), regraded(old[1], False), regraded(old[2], True, "older")]
    run(Path("all/old"), old, regraded=again)
    run(Path("all/new"), [row()])
    assert "--regraded uses" in report("all").stderr
    found = data("all", "--regraded")["overall"]
    assert sorted((r["revisions"]["cable_clip"], r["n"], r["score"]) for r in found) == [
        ("of-cable_clip", 2, 1),
        ("of-cable_clip+old", 1, 1),
        ("old", 1, 0.5),
    ]
    run(Path("copy"), old)
    assert data("all", "copy", "--regraded")["overall"] == found


def test_a_stored_run_of_the_first_release_is_reported():
    [found] = data(TESTS / "stored/schema_1")["overall"]
    assert (found["n"], found["errors"], found["unresolved"]) == (1, 1, 0)
    assert found["label"].startswith('command "scripted"')


def test_the_hard_suite_has_its_own_table_and_leaves_the_overall_score_alone():
    hard = [*rows([0.5, 0.7], "spur_gear"), *rows([0.2, 0.2], "board_case")]
    folder = run(Path("run"), [*rows([1, 0.8]), *hard])
    found = data(folder)
    assert [[each["score"] for each in found[table]] for table in ("overall", "hard")] == [
        [0.9],
        [0.4],
    ]
    assert "Hard suite" in report(folder).stdout
    alone = data(run(Path("alone"), hard))
    assert ([each["score"] for each in alone["overall"]], alone["hard"]) == ([0.4], [])


def test_a_report_goes_through_a_pipe_or_a_link_and_replaces_neither(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    (link := tmp_path / "link").symlink_to("real.md")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    for path in (pipe, link):
        write_report("the table", path)
    assert os.read(reader, 1000).endswith(b"the table")
    os.close(reader)
    assert (tmp_path / "real.md").read_text().endswith("the table")
    assert pipe.is_fifo()
    assert link.is_symlink()
