"""What a report concludes: the tasks, the pick, real gaps, and why a row lost."""

import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_nurb.report.board import Board
from pytest_nurb.report.reading import read_results
from tests.report.test_compare import compare
from tests.report.test_report import cells, data, overall, report
from tests.support.batches import published_row
from tests.support.made_up import row, rows, run
from tests.support.variations import TASKS

TASKS = sorted(TASKS)
FLAGS = [{"kind": "answer_key_on_disk"}]


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def agent(model, score=1.0, tasks=TASKS, seeds=(13, 14, 15), cost=None, **changes):
    usage = {"total_cost_usd": cost} if cost else {}
    changes = {"model": model, "effort": "default", "usage": usage} | changes
    return [row(score, task, seed, **changes) for task in tasks for seed in seeds]


def compared(*arguments):
    return json.loads(compare(*arguments, "--json").stdout)


def test_models_are_ranked_on_the_largest_set_that_most_have_and_the_reference_is_last():
    lines = [*agent("a", 0.9, TASKS[:4]), *agent("b", 0.8, TASKS[:3]), *agent("c", 0.7)]
    lines += [
        *agent("d", 1, TASKS[:2]),
        *agent("e", 1, TASKS[5:]),
        *agent("x", harness="reference"),
    ]
    found = data(run(Path("run"), lines))
    assert (found["overall_tasks"], found["tasks_left_out"]) == (TASKS[:3], TASKS[3:])
    assert [(r["label"].split()[0], r["rank"], r["missing_tasks"]) for r in found["overall"]] == [
        *(("a", 1, []), ("b", 2, []), ("c", 3, [])),
        *(("d", None, TASKS[2:3]), ("e", None, TASKS[:3]), ("reference", None, [])),
    ]
    text = report("run").stdout
    assert text.split("\n\n")[1].startswith("Pick a:")
    assert f"Ranked on 3 tasks: {', '.join(TASKS[:3])}." in text


def test_the_set_is_one_that_most_have_whole_and_no_reference_chooses_it():
    pairs = {"a": TASKS[:2], "b": TASKS[1:3], "c": TASKS[:3:2]}
    lines = [line for name, tasks in pairs.items() for line in agent(name, tasks=tasks)]
    assert len(data(run(Path("run"), lines))["overall_tasks"]) == 1
    lines = [*agent("a", tasks=["mine"]), *agent("x", harness="reference")]
    assert data(run(Path("run"), lines))["overall_tasks"] == ["mine"]


@pytest.mark.parametrize(
    ("scores", "seeds", "pick", "said"),
    [
        ((1, 0.5), 3, "dear", "Its lead over every other is real."),
        ((1, 0.98), 1, "dear", "Its lead over every other is real."),
        ((1, 1), 3, "cheap", "the cheapest of the 2 that share the lead"),
    ],
)
def test_the_pick(scores, seeds, pick, said):
    dear, cheap = (
        agent(name, score, seeds=range(seeds), cost=cost)
        for name, score, cost in zip(("dear", "cheap"), scores, (2, 1), strict=True)
    )
    found = data(run(Path("run"), [*dear, *cheap, *agent("x", harness="command")]))
    assert (found["pick"].split()[0], said in found["headline"]) == (pick, True)


@pytest.mark.parametrize(("seeds", "pick"), [(3, "dear"), (20, "cheap")])
def test_a_cheaper_row_is_picked_only_once_it_is_shown_to_be_as_good(seeds, pick):
    cheap = agent("cheap", seeds=range(seeds), cost=1)
    cheap[0]["score"] = 0.7
    found = data(run(Path("run"), [*agent("dear", seeds=range(seeds), cost=2), *cheap]))
    assert found["pick"].startswith(pick)
    assert ("For less money, cheap scores" in found["headline"]) == (pick == "dear")


@pytest.mark.slow
def test_a_report_and_compare_agree_on_any_two_rows():
    chance, lines = random.Random(0), []
    field = [(0.1, TASKS, 0), (0.6, TASKS, 0), (0.9, TASKS[:4], 0), (1, TASKS[:4], 1)]
    for number, (passes, tasks, first) in enumerate([*field, (0, TASKS[:4], 9)]):
        for line in agent(f"m{number}", tasks=tasks, seeds=range(first, first + 5)):
            lines.append(line | {"score": 1.0 if chance.random() < passes else 0.3})
    gaps = data(run(Path("run"), lines))["gaps"]
    assert (len(gaps), {gap["verdict"] for gap in gaps}) == (10, {"worse", "unsettled"})
    for gap in gaps:
        done = compare(gap["a"], gap["b"], "--in", "run", "--json")
        if done.exit_code:
            assert (gap["verdict"], "share no task and seed" in done.stderr) == ("unsettled", True)
        else:
            assert json.loads(done.stdout) | gap == json.loads(done.stdout)
    assert "--task chooses the tasks" in compare("m0", "m1", "--in", "run").stdout
    assert list(compared("m0", "m1", "--in", "run", "--task", TASKS[5])["tasks"]) == TASKS[5:]
    assert "do not both have" in compare("m0", "m2", "--in", "run", "--task", TASKS[5]).stderr
    assert "**m3** is better than" in report("run").stdout


@pytest.mark.parametrize("changes", [{"score": 0}, {"harness": "reference"}])
def test_neither_the_reference_nor_a_score_of_0_is_a_pick(changes):
    found = data(run(Path("run"), agent("m", **changes)))
    assert (found["pick"], found["headline"].endswith("there is no pick.")) == (None, True)


def failing(task, seed, *failed, **changes):
    """A row that fails these of four equal dimension checks."""
    names = ("bore", "wall", "slot", "foot")
    checks = [{"stage": "dimension", "name": name, "passed": name not in failed} for name in names]
    stages = {"lint": 1.0, "dims": 1 - len(failed) / 4, "flex": 1.0}
    return row(1 - len(failed) / 8, task, seed, checks=checks, stages=stages, **changes)


def test_the_checks_that_account_for_a_gap_are_named_across_tasks_with_a_trial():
    first, second = TASKS[:2]
    a = [failing(first, 1, "foot"), failing(first, 2, volume_ratio=1.0), failing(second, 1)]
    a += [failing(second, 2, volume_ratio=9)]
    b = [failing(first, 1, "foot", "bore"), failing(first, 2, volume_ratio=1.5)]
    b += [failing(second, 1, "bore"), row(0, second, 2, built=False, gate_reason="no_part")]
    run(Path("all/a"), a)
    folder = run(Path("all/b"), [line | {"model": "b"} for line in b]) / first / "seed_1/trial_1"
    folder.mkdir(parents=True)
    found = compared("all/a", "all/b")
    assert [(c["stage"], c["check"], c["points"], c["tasks"]) for c in found["causes"]] == [
        ("gate", "no_part", 0.25, [second]),
        ("dimension", "bore", 0.0625, [first, second]),
    ]
    assert (found["behind"], found["difference"]) == ("b", -0.3125)
    assert found["causes"][1]["trial"] == str(folder)
    assert (found["material_a"], found["material_b"]) == (1, 1.5)
    assert compared("all/b", "all/a")["causes"] == found["causes"]
    leader, behind = data("all")["losses"]
    assert (leader["against"], leader["causes"][0]["check"]) == (None, "foot")
    assert behind["causes"] == found["causes"]
    for text in (compare("all/a", "all/b").stdout, report("all").stdout):
        for said in ("gate 0.250, dimension 0.062", "no part was written", str(folder), "1.50×"):
            assert said in text


def test_a_report_names_a_trial_without_naming_the_users_home(tmp_path, monkeypatch):
    folder = run(tmp_path / "alice/run", [failing("leg_cup", 1, "bore")])
    (folder / "leg_cup/seed_1/trial_1").mkdir(parents=True)
    monkeypatch.setenv("HOME", str(folder.parent))
    monkeypatch.chdir(run(tmp_path / "elsewhere"))
    assert "~/run/leg_cup/seed_1/trial_1" in (text := report(folder).stdout)
    assert "alice" not in text


def test_a_smoke_run_never_joins_a_full_one_even_with_the_trials_that_beat_its_cap():
    run(Path("all/full"), agent("m", timeout_s=3600))
    smoke = agent("m", 0, timeout_s=1, harness_s=1, censored=True)
    smoke[0] |= {"score": 1.0, "censored": False, "harness_s": 0.5}
    run(Path("all/smoke"), smoke)
    found = data("all")
    assert [(r["n"], r["timeout_s"], r["marks"]) for r in found["overall"]] == [
        (18, 3600, []),
        (18, 1, ["shorter cap"]),
    ]
    assert found["overall"][0]["score"] == 1
    assert {len(table) for table in found["tasks"].values()} == {2}
    assert compared("m", "timeout", "--in", "all")["b"].endswith("timeout 1s")
    done = compare("all/smoke", "all/full", "--fail-if", "worse")
    assert (done.exit_code, "A had a shorter --timeout" in done.stdout) == (2, True)


def test_a_cap_that_no_session_hit_or_the_longest_keeps_nothing_apart():
    capped = row(0, trial=3, timeout_s=3600, harness_s=3600, censored=True)
    lines = [row(timeout_s=100), row(trial=2, timeout_s=3600, harness_s=2000), capped]
    [found] = overall(*lines, row(trial=4, timeout_s=None))
    assert (found["n"], found["marks"]) == (4, ["seed 13 only"])


def test_another_model_that_a_shorter_cap_cut_short_is_marked():
    short = row(0, model="b", timeout_s=60, censored=True)
    found = overall(row(), short, row(model="c", timeout_s=100))
    assert [r["model"] for r in found if "shorter cap" in r["marks"]] == ["b"]


@pytest.mark.slow
@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.sampled_from([0, 0.4, 0.995, 1]), min_size=12, max_size=12), st.integers(0, 11))
def test_no_flag_raises_a_figure(tmp_path_factory, scores, which):
    keys = [(task, seed, trial) for task in TASKS[:3] for seed in (1, 2) for trial in (1, 2)]
    lines = [row(score, *key, reward=score) for score, key in zip(scores, keys, strict=True)]
    rival, found = agent("rival", 0.6, TASKS[:3], (1, 2)), []
    for flags in (None, FLAGS):
        lines[which]["flags"] = flags
        board = Board(read_results([run(tmp_path_factory.getbasetemp() / "flags", lines + rival)]))
        [mine] = (each for each in board.overall if each.agent.model != "rival")
        [gap] = board.gaps
        lead = gap.difference.sign * (1 if gap.b is mine else -1)
        found.append(
            [mine.score.mean, mine.avg, mine.p_at_k, mine.hit_k, mine.reward, *mine.stages]
        )
        found[-1] += [-mine.rank, lead]
    assert all(flagged <= clean for clean, flagged in zip(*found, strict=True))


def test_how_a_row_was_run_and_priced_is_shown():
    priced = {"usage": {"total_cost_usd": 0.5}}
    lines = [
        row(model="a", isolation="none", cost_basis="estimate", **priced),
        row(model="b", isolation="light", cost_basis="reported", **priced),
        row(model="c", isolation="bwrap", cost_basis="price", usage={"total_cost_usd": 0}),
        row(model="d", isolation="seatbelt", allowed_hosts=["pypi.org"]),
        row(harness="reference", isolation="none"),
    ]
    shown = cells(report(run(Path("run"), lines)).stdout)
    assert [(r["Mean cost"], r["Notes"].partition("only")[2]) for r in shown] == [
        ("$0.50 (estimate)", ", no sandbox"),
        ("$0.50", ", light sandbox"),
        ("$0.00 (estimate)", ""),
        ("unknown", ""),
        ("unknown", ""),
    ]
    assert shown[3]["CLI"] == "claude 2.1, allows pypi.org"


def test_only_the_columns_that_say_something_are_shown():
    [shown] = cells(report(run(Path("run"), agent("m"))).stdout)
    figures = ["Score", "95% interval", "Pass rate", "Trials", "Seeds", "Median time"]
    assert list(shown) == ["#", "Model", "CLI", *figures]


def test_a_regraded_report_says_so_and_marks_other_words():
    [old] = rows([0.5], benchmark_revision="old")
    regrade = {"was": {"benchmark_revision": "old"}, "same_words": False}
    run(Path("run"), [old], regraded=[old | {"score": 1.0, "regrade": regrade}])
    assert "regraded" not in report("run").stdout
    assert "These results are regraded" in report("run", "--regraded").stdout
    found = data("run", "--regraded")
    assert (found["regraded"], found["overall"][0]["marks"][1:]) == (
        True,
        ["regraded", "other words"],
    )
    assert "A and B saw other words" in compare("run", "run", "--regraded").stdout


def test_many_sessions_of_one_task_move_neither_time_nor_cost():
    def on(task, seeds, amount):
        return agent("m", tasks=[task], seeds=range(seeds), cost=amount, harness_s=amount)

    [found] = overall(*on(TASKS[0], 30, 60), *on(TASKS[1], 1, 1), *on(TASKS[2], 2, 2))
    assert (found["median_s"], found["cost_usd"]) == (2, 21)


def test_a_published_trial_keeps_the_id_that_names_its_page():
    [trial] = read_results([run(Path("run"), [published_row("leg_cup", 1)])]).trials
    assert trial.id == "row-329441aa4f2c"
