"""Reports on a task with levels. The rows are made up."""

import csv
import io
import json
from pathlib import Path

import pytest

from pytest_nurb.report.table import mean_score, task_table
from pytest_nurb.runs.layout import Key
from pytest_nurb.runs.reader import read_run
from tests.report.test_report import data, report
from tests.support.batches import cli
from tests.support.made_up import at_levels, error, row, run


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stored(*lines, errors=None):
    return run(Path("run"), [each for some in lines for each in some], errors=errors)


def compared(*arguments):
    return json.loads(cli("compare", *arguments, "--json").stdout)


def by_model(rows, *fields):
    return {each["model"]: tuple(each[name] for name in fields) for each in rows}


def test_one_seed_at_each_level_is_one_row_of_distinct_instances():
    found = data(stored(at_levels("a", {1: 1.0, 2: 0.5, 3: 0.0}, seeds=[13])))
    assert by_model(found["tasks"]["pegs"], "n", "score") == {"a": (3, 0.5)}
    assert [(r["level"], r["avg"]) for r in found["levels"]["pegs"]] == [(1, 1), (2, 0), (3, 0)]


def test_more_trials_of_an_easy_level_tilt_no_figure():
    easy = at_levels("a", {1: 1.0}, range(20), usage={"total_cost_usd": 1}, harness_s=10)
    hard = at_levels("a", {2: 0.5, 3: 0.0}, [1], usage={"total_cost_usd": 4}, harness_s=100)
    figures = by_model(data(stored(easy, hard))["overall"], "score", "avg", "cost_usd", "median_s")
    assert figures["a"] == pytest.approx((0.5, 1 / 3, 3, 100), abs=1e-6)
    assert mean_score(read_run(Path("run")).rows) == pytest.approx(0.5)


def test_a_task_counts_once_however_many_levels_it_has():
    plain = [row(1.0, "leg_cup", seed, model="a", effort="default") for seed in (1, 2)]
    folder = stored(at_levels("a", dict.fromkeys(range(1, 6), 0.0), [1, 2]), plain)
    found = data(folder, "--task=pegs", "--task=leg_cup")
    assert by_model(found["overall"], "score") == {"a": (0.5,)}
    assert data(folder)["overall_tasks"] == ["leg_cup"]
    assert mean_score(read_run(folder).rows) == pytest.approx(0.5)


def test_running_only_the_easy_levels_wins_nothing():
    folder = stored(
        at_levels("strong", {1: 1.0, 2: 1.0, 3: 0.2, 4: 0.0}),
        at_levels("weak", {1: 1.0, 2: 0.8}),
        at_levels("timid", {1: 1.0}),
    )
    found = data(folder)
    expected = {"strong": (1, 1, []), "weak": (2, 0.9, []), "timid": (None, 1, ["pegs level 2"])}
    for table in (found["overall"], found["tasks"]["pegs"]):
        assert by_model(table, "rank", "score", "missing_levels") == expected
    assert (found["ranked_levels"], len(found["levels"]["pegs"])) == ({"pegs": [1, 2]}, 7)
    text = report(folder).stdout
    assert "Ranked on levels 1-2, which count the same. That leaves out levels 3-4" in text
    assert "lacks levels (pegs level 2)" in text
    ranks = by_model(data(folder, "--levels=3-4")["tasks"]["pegs"], "rank", "n")
    assert ranks == {"strong": (1, 16), "weak": (None, 0), "timid": (None, 0)}
    assert "no results for levels 5-6" in cli("report", folder, "--levels=4-6").output


def test_agents_are_compared_only_on_the_levels_that_both_ran():
    a = run(Path("a"), at_levels("a", {1: 1.0, 2: 0.6}))
    b = run(Path("b"), at_levels("b", {2: 0.6, 3: 0.0}))
    found = compared(a, b)
    assert (found["difference"], found["instances"]) == (0, 8)
    assert [each["level"] for each in found["tasks"]["pegs"]["levels"]] == [2]
    assert "that leaves out B's results on pegs level 3." in found["notes"]
    apart = cli("compare", a, run(Path("c"), at_levels("c", {3: 0.0})))
    assert (apart.exit_code, "share no task, level and seed" in apart.output) == (2, True)
    assert "do not both have level 3" in cli("compare", a, b, "--levels=2-3").output


def test_compare_agrees_with_the_report_and_shows_the_level_that_differs():
    folder = stored(
        at_levels("a", {1: 1.0, 2: 1.0, 3: 1.0}),
        at_levels("b", {1: 1.0, 2: 0.5, 3: 0.0}),
        *(at_levels(model, {1: 0.1, 2: 0.1}) for model in "cde"),
    )
    found, gap = compared("a", "b", "--in", folder), data(folder)["level_gaps"]["pegs"][0]
    assert (found["difference"], found["verdict"]) == (gap["difference"], gap["verdict"])
    assert [each["verdict"] for each in found["tasks"]["pegs"]["levels"]] == ["unsettled", "worse"]
    assert compared("a", "b", "--in", folder, "--levels=3")["difference"] == -1


def test_checks_are_lost_by_kind():
    def losing(name, level):
        check = {"stage": "dimension", "name": name, "passed": False}
        stages = {"lint": 1, "dims": 0.5, "flex": 1}
        return at_levels("a", {level: 0.75}, checks=[check], stages=stages)

    folder = stored(losing("nut_trap_1", 1), losing("nut_trap_12", 2), losing("rib_2", 3))
    causes = [(each["check"], each["points"]) for each in data(folder)["losses"][0]["causes"]]
    assert causes == [("nut_trap", pytest.approx(1 / 6, abs=1e-6)), ("rib", 0.083333)]


def test_every_format_gives_the_half_pass_level_from_all_of_a_rows_levels():
    folder = stored(
        at_levels("a", {1: 1.0, 2: 1.0, 3: 0.7, 4: 0.7}),
        at_levels("b", {1: 1.0, 2: 1.0}),
        errors=[error("pegs", 1, level=3, model="b", effort="default")],
    )
    fields = "half_pass_level", "half_pass_lies", "half_pass_low", "half_pass_high"
    halves = by_model(data(folder)["tasks"]["pegs"], *fields)
    assert halves["a"] == (2.5, "between", 2.25, 2.75)
    assert halves["b"] == (None, "above", 2, None)
    text = report(folder).stdout
    assert "100% (8 of 8)" in text
    assert "above 2 (2.0 or more)" in text
    lines = [*csv.DictReader(io.StringIO(report(folder, "--format=csv").stdout))]
    assert [(r["model"], r["n"], r["errors"]) for r in lines if r["level"] == "3"] == [
        ("a", "8", "0"),
        ("b", "0", "1"),
    ]


def test_a_report_with_no_levels_says_nothing_of_them():
    folder = stored([row(0.5), row(1.0, model="other")])
    for form in ("markdown", "json", "csv"):
        assert "level" not in report(folder, f"--format={form}").stdout.lower()


def test_rows_from_before_a_task_had_levels_join_none_of_them():
    old = [row(1.0, "pegs", model="a", effort="default", benchmark_revision="old")]
    found = data(stored(old, at_levels("a", {1: 0.5, 2: 0.5})))
    assert [(r["rank"], r["n"]) for r in found["tasks"]["pegs"]] == [(1, 16), (None, 0)]
    assert "No level" in report("run").stdout


def test_a_stray_row_with_a_level_unranks_nobody():
    usual = [row(0.9, "leg_cup", model=model) for model in "ab"]
    found = data(stored(usual, at_levels("stray", {2: 1.0}, task="leg_cup")))
    assert by_model(found["overall"], "rank") == {"a": (1,), "b": (1,), "stray": (None,)}


def test_a_runs_table_has_a_line_for_each_level():
    rows = read_run(stored(at_levels("a", {1: 1.0, 2: 0.0}), at_levels("a", {1: 1.0}, [99]))).rows
    lines = task_table(rows, [Key("pegs", 1, 1, 3)]).splitlines()
    assert [" ".join(line.split()[:5]) for line in lines[2:5]] == [
        "pegs level 1 9/9 1.000",
        "pegs level 2 0/8 0.000",
        "pegs level 3 0/0 -",
    ]
    assert lines[5].split()[:3] == ["pegs", "9/17", "0.500"]
    assert lines[-1].startswith("Half-pass level of pegs: 1.5 (1.")


FRONTIER = "fit_unknown", "gear_train", "lid_linkage", "packed_case"


def climbing(model, passed_up_to, seeds=(1, 2, 3)):
    """Each frontier task is passed up to a level of its own."""
    return [
        line
        for task, last in zip(FRONTIER, passed_up_to, strict=False)
        for line in at_levels(model, {n: float(n <= last) for n in range(1, 6)}, seeds, task)
    ]


def test_the_frontier_suite_is_ranked_beside_a_core_that_ties():
    core = [row(1.0, "leg_cup", 1, model=model, effort="default") for model in "abc"]
    lines = climbing("a", (4, 4, 3, 5)), climbing("b", (1, 1, 2, 0)), climbing("c", (5,)), core
    found = data(folder := stored(*lines))
    assert by_model(found["frontier"], "rank", "avg", "half_pass_level") == {
        "a": (1, 0.8, 4.5),
        "b": (2, 0.2, 1.5),
        "c": (None, 1, None),
    }
    assert found["frontier_gaps"][0]["verdict"] == "worse"
    pooled = [(r["model"], r["avg"]) for r in found["levels"]["suite:frontier"]]
    assert pooled == [*zip("aaaaabbbbb", (1, 1, 1, 0.75, 0.25, 0.75, 0.25, 0, 0, 0), strict=True)]
    suite, task = found["frontier"][0], found["tasks"]["gear_train"][0]
    assert suite["half_pass_low"] > task["half_pass_low"]
    text = report(folder).stdout.partition("## Frontier suite")[2].partition("\n## ")[0]
    assert "Pass rate by level" in text
    assert "(on fit_unknown levels 1-5 only)" in text
    assert "suite:frontier" in report(folder, "--format=csv").stdout


def test_more_seeds_of_an_easy_task_do_not_raise_a_suites_half_pass_level():
    folder = stored(climbing("a", (2, 1, 1, 1)), climbing("a", (2,), range(4, 40)))
    found = data(folder)
    assert (found["frontier"], found["overall"][0]["half_pass_level"]) == ([], 1.666667)
    assert "## Frontier suite\n\n### Pass rate by level" in report(folder).stdout


def test_a_lead_is_claimed_only_over_the_rows_that_are_ranked():
    lines = [at_levels("a", {1: 1.0, 2: 1.0}), at_levels("b", {1: 0.0, 2: 0.0})]
    assert "lead over every other is real" in data(stored(*lines))["headline"]
    partial = stored(*lines, at_levels("c", {1: 1.0}))
    assert "lead over every other ranked row is real" in data(partial)["headline"]
