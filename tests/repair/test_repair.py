"""The repair suite. `--sweep N` grades the untouched and the repaired project on N more seeds."""

import json
import os
import re
import shutil
import subprocess
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from typer.testing import CliRunner

from pytest_nurb.cli import app
from pytest_nurb.files import digest, write_files
from pytest_nurb.grading.project import Project
from pytest_nurb.proof.outcome import Outcome
from pytest_nurb.repair.definition import COMPLAINTS, STATES, RepairInstance
from pytest_nurb.repair.reading import read_card
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.task.delivery import Rebuild
from pytest_nurb.task.discovery import find_task, select_tasks
from tests.support.made_up import error, rows, run
from tests.support.repairs import in_state
from tests.support.variations import TASKS, faults, sampled, sweep

REPAIRS = [f"repair_{task}" for task in TASKS]
seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)


REST = in_state("repair_pole_rest", "clean")
CARD = "parts/pole_rest.md"


def cli(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)))
    assert done.exit_code in (0, 1), done.output
    return done


def failed(grade):
    return [check.name for check in grade.checks if not check.passed]


def pytest_generate_tests(metafunc):
    if "swept" in metafunc.fixturenames:
        metafunc.parametrize("swept", sweep(metafunc.config))


@pytest.mark.slow
@pytest.mark.parametrize("task", REPAIRS)
def test_doing_nothing_passes_a_clean_case_and_no_other_and_a_repair_passes(grade, task, swept):
    instance = find_task(task).instance(swept)
    untouched = grade(instance, {})
    assert untouched.state == instance.state
    if instance.state == "clean":
        assert instance.solution().items() <= instance.fixture.items()
        assert untouched.score == 1.0, faults(untouched)
    else:
        assert untouched.status == "fail", instance.faults
        assert untouched.reward <= 0.1, instance.faults
        repaired = grade(instance, instance.solution())
        assert repaired.score == 1.0, faults(repaired)


def test_the_suite_is_one_repair_of_each_core_task():
    assert [task.name for task in select_tasks([], "repair")] == REPAIRS


@pytest.mark.slow
@seeded
@given(block=st.integers(0, 10**9))
def test_four_seeds_give_each_task_every_state_and_one_seed_gives_the_suite_every_state(block):
    seeds = range(4 * block + 1, 4 * block + 5)
    states = [[find_task(task).instance(seed).state for seed in seeds] for task in REPAIRS]
    assert all({*each} == {*STATES} for each in (*states, *zip(*states, strict=True)))


@pytest.mark.parametrize("task", REPAIRS)
def test_the_request_is_the_same_in_every_state(task, monkeypatch):
    instructions, projects = set(), set()
    for state in STATES:
        monkeypatch.setattr(RepairInstance, "state", state)
        instance = find_task(task).instance(13)
        instructions.add(instance.instruction)
        projects.add(digest(*instance.fixture.values()))
        assert instance.fixture.keys() == {
            "printer.toml",
            "measurements.toml",
            *instance.solution(),
        }
    assert (len(instructions), len(projects)) == (1, 4)


@pytest.mark.parametrize("task", REPAIRS)
def test_the_request_names_the_parameters_that_its_probes_move(task):
    assert all(
        f"`{name}`" in find_task(task).flex
        for name in find_task(task).parameters
        if name != "columns"
    )


def test_every_complaint_comes_with_every_state():
    instances = [REST.task.instance(seed) for seed in range(300)]
    seen = {(each.instruction.partition("\n")[0], each.state) for each in instances}
    assert seen == {(complaint, state) for complaint in COMPLAINTS for state in STATES}


@pytest.mark.parametrize("task", TASKS)
@settings(seeded, max_examples=20)
@given(seed=st.just(13) | st.integers(0, 10**9))
def test_the_project_is_not_the_core_tasks_answer_on_that_seed(task, seed):
    core, repair = find_task(task).instance(seed), find_task(f"repair_{task}").instance(seed)
    assert repair.size != core.size
    assert repair.solution()[core.part_path] != core.solution()[core.part_path]


@pytest.mark.thorough
def test_seeds_1_to_100_give_over_300_repairs_that_differ_in_their_faults_and_50_clean_cases():
    instances = [find_task(task).instance(seed) for task in REPAIRS for seed in range(1, 101)]
    assert Counter(each.state for each in instances) == dict.fromkeys(STATES, 150)
    assert len({digest(*each.fixture.values()) for each in instances}) == 600
    broken = {(each.task.name, str(each.faults)) for each in instances if each.state != "clean"}
    print(f"{len(broken)} distinct sets of faults")
    assert len(broken) >= 300


def test_editing_a_repair_task_leaves_its_base_tasks_revision_alone(tmp_path):
    def revision(name, text):
        folder = shutil.copytree(REST.task.folder, tmp_path / name)
        (folder / "repair.py").write_text(text)
        return benchmark_revision(replace(REST.task.base, folder=folder, version=None).instance(1))

    assert revision("one", "as it was") == revision("other", "edited")


def test_a_repair_tasks_revision_follows_its_version_and_its_bases():
    task = REST.task
    changed = replace(task, version=99), replace(task, base=replace(task.base, version=99))
    assert len({benchmark_revision(each.instance(1)) for each in (task, *changed)}) == 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "case", sampled((pytest.param(case, id=case.name) for case in REST.own_cases()), every=6)
)
def test_a_labelled_case_gets_its_verdict(grade, case):
    outcome = Outcome(REST, case, result := grade(REST, case.files))
    assert outcome.decided
    assert (outcome.false_passes, outcome.false_fails) == ([], []), faults(result)
    assert all(check.witness for check in result.failures("dimension"))
    if case.kind in ("shape_lost", "parameter_idle", "meaning_lost", "note_taken_back"):
        assert result.reward <= 0.5


@pytest.mark.slow
def test_a_deleted_card_or_measurements_file_is_not_replaced(grader, tmp_path):
    write_files(tmp_path, {REST.part_path: REST.fixture[REST.part_path]})
    lost = ["measurements_kept", "calls_kept", "notes_kept", "card_parameters", "card_examples"]
    assert failed(grader.grade(REST, tmp_path)) == lost


@pytest.mark.slow
def test_nurbs_own_auto_block_is_true_until_the_part_changes(grader, tmp_path):
    write_files(tmp_path, REST.fixture)
    nurb = ensure_runtime().python.with_name("nurb")
    subprocess.run([nurb, "card"], cwd=tmp_path, check=True, env={**os.environ, "HOME": tmp_path})
    assert [line.variant for line in read_card((tmp_path / CARD).read_text()).auto_lines] == [
        None,
        "pole_rest_spare",
    ]
    assert grader.grade(REST, tmp_path).score == 1.0
    part = tmp_path / REST.part_path
    tunnel = "body - Pos(0, 0, 2) * Rot(90, 0, 0) * Cylinder(1, 99)"
    part.write_text(part.read_text().replace("return body", f"return {tunnel}"))
    assert "AUTO block's line for the part to state" in str(faults(grader.grade(REST, tmp_path)))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("pole_rest(length=__import__('os').getpid())", "not a call with keywords"),
        ("pole_rest(30.0)", "not a call with keywords"),
        ("pole_rest(**{'wall': 3})", "not a call with keywords"),
        ("pole_rest(wall=1e999)", "not a call with keywords"),
        ("pole_rest(wall=1, wall=2)", "not a call with keywords"),
        ("(" * 400, "not a call with keywords"),
    ],
)
def test_an_example_is_read_and_never_run(call, said):
    card = read_card(f"| Call | X | Y | Z |\n|-|-|-|-|\n| `{call}` | 1 | 2 | 3 |")
    assert card.examples == []
    assert said in card.unreadable[0]


@pytest.mark.parametrize(
    "settings", ["[oops", "variants = 3", "[variants.a]\nwall = 3", "[variants.a.params]\nb = nan"]
)
def test_settings_that_nurb_could_not_use_are_named(settings):
    assert "settings block" in read_card(f"```toml\n{settings}\n```").unreadable[0]


def test_a_card_may_be_restyled():
    text = REST.fixture[CARD]
    restyled = re.sub(r"\| ([\d.]+) (?=\|)", r"| **\1** mm (PLA, 2 walls) ", text)
    restyled = restyled.replace("| X |", "| X (mm) |").replace("float", "`float`")
    restyled = restyled.replace("Don't", "Don\u2019t").replace(" the ", " the\t")
    before, after = read_card(text), read_card(restyled)
    assert (after.examples, after.variants) == (before.examples, before.variants)
    assert [(r.name, r.kind, r.default) for r in after.rows] == [
        (r.name, r.kind, r.default) for r in before.rows
    ]
    assert after.prose.keys() == before.prose.keys()


@pytest.mark.slow
@seeded
@given(cut=st.integers(0, 900), junk=st.text("|`()=\n -[]#<>!\0\ufeff.1e_x", max_size=12))
def test_any_damage_to_a_card_can_be_read(cut, junk):
    text = REST.fixture[CARD]
    card = read_card(text[:cut] + junk + text[cut:])
    assert len(card.examples) <= 3


@pytest.mark.slow
def test_a_card_with_too_many_examples_is_refused_without_building_them_all(grade):
    text = REST.fixture[CARD]
    more = "".join(f"\n| `pole_rest(length={n})` | 1 | 1 | 1 |" for n in range(30, 900))
    text = text.replace(" |\n\n```toml", f" |{more}\n\n```toml")
    assert len(REST.rebuilds({CARD: text})) < 25
    assert "at most 12 examples and variants, found 874" in str(faults(grade(REST, {CARD: text})))


def test_an_example_is_built_with_the_types_that_it_gives():
    assert Rebuild.calling({"columns": 4}) != Rebuild.calling({"columns": 4.0})


@pytest.mark.slow
def test_reports_give_rates_by_state_and_keep_clean_apart(tmp_path):
    scores = {"script": [1, 0.9, 0], "doc": [1, 1, 1], "joint": [0.9, 0.9, 0.9], "clean": [1, 1, 0]}
    seed = {state: in_state("repair_pole_rest", state).seed for state in STATES}
    lines = [line for s in STATES for line in rows(scores[s], "repair_pole_rest", [seed[s]])]
    folder = run(tmp_path / "run", lines, errors=[error("repair_pole_rest", seed["doc"], 2)])
    found = json.loads(cli("report", folder, "--no-write", "--format", "json").stdout)
    assert found["overall"] == []
    figures = {
        r["state"]: (r["avg"], r["p_at_k"], r["hit_k"], r["errors"]) for r in found["repair"]
    }
    assert figures == {
        "repair": (0.444444, 0.666667, 0.333333, 1),
        "script": (0.333333, 1, 0, 0),
        "doc": (1, 1, 1, 1),
        "joint": (0, 0, 0, 0),
        "clean": (0.666667, 1, 0, 0),
    }
    repair, clean = cli("report", folder, "--no-write").stdout.split("### Clean preservation")
    assert re.search(r"\| repair +\| +3 \| +44% \| +67% \| +33% \| +9 \|", repair)
    assert re.search(r"\| clean +\| +1 \| +67% \| +100% \| +0% \| +3 \|", clean)
    assert cli("report", folder, "--no-write", "--format", "csv").stdout.count("suite:repair") == 5
    cli("site", folder, "--out", tmp_path / "site", "--no-geometry")
    index = (tmp_path / "site/index.html").read_text()
    assert re.search(r"<b>44%</b>\s+<small>Any of 3: 67%, all of 3: 33%", index)


def test_a_batch_takes_the_card_beside_a_part(tmp_path):
    write_files(tmp_path, REST.fixture)
    assert CARD in Project.read(REST, Path(tmp_path, REST.part_path)).files
