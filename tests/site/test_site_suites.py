"""The hard and repair suites on the site, from made-up rows and with no part built."""

from pathlib import Path

import pytest

from pytest_nurb.grading.grade import CheckResult
from pytest_nurb.grading.witness import Witness
from pytest_nurb.site.building import Options
from pytest_nurb.site.drawing import draw
from pytest_nurb.site.meshes import Mesh, Solid
from pytest_nurb.task.discovery import find_task
from tests.support.batches import store
from tests.support.made_up import error, row, run
from tests.support.repairs import in_state
from tests.support.sites import Page, become_a_new_user, build, trial_page

REPAIR, CRADLE = in_state("repair_pole_rest", "doc"), find_task("scan_cradle").instance(13)
CARD = "parts/pole_rest.md"
KEY_BODY = "MadeUp" * 10
KEY = "\n".join(
    [f"-----BEGIN {(kind := 'PRIVATE KEY')}-----", KEY_BODY, KEY_BODY, f"-----END {kind}-----"]
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("suites")
    runs, start = home / "runs", REPAIR.fixture
    for model, files in {
        "idle": start,
        "mender": start | {CARD: f"{start[CARD]}A new <b>note</b>.\n{KEY}\n"},
        "shredder": {name: text for name, text in start.items() if name != CARD},
        "lost": None,
    }.items():
        store(runs / model, row(0.9, REPAIR.task.name, REPAIR.seed, model=model), files)
    store(
        runs / "cradler",
        row(0.5, "scan_cradle", model="cradler"),
        CRADLE.solution() | {"scans/remote.obj": "v 1 2 3"},
    )
    store(runs / "cradler", row(1, "valve_knob", model="cradler"), None)
    run(runs / "idle", errors=[error(REPAIR.task.name, REPAIR.seed, 2, model="idle")])
    with pytest.MonkeyPatch.context() as patch:
        become_a_new_user(patch, home)
        build(runs, "--no-geometry", out=home / "out")
    return home / "out"


def headings(page):
    return [
        part.partition("<")[0].strip() for part in page.path.read_text("utf-8").split("<h2>")[1:]
    ]


def test_a_repair_shows_its_state_its_faults_and_its_card_after_the_part(site):
    page = trial_page(site, "idle (low)")
    assert all(words in page.text for words in ("doc state", str(REPAIR.faults), "No change"))
    assert headings(page) == [REPAIR.part_path, CARD, "measurements.toml"]


def test_a_repair_shows_what_the_agent_changed_and_no_secret(site):
    mender = trial_page(site, "mender (low)")
    assert "+A new <b>note</b>." in mender.text
    assert KEY_BODY not in mender.text
    assert f"-{REPAIR.fixture[CARD].splitlines()[0]}" in trial_page(site, "shredder (low)").text
    assert "No project is stored" in trial_page(site, "lost (low)").text


def test_a_scan_is_not_shown_as_source(site):
    page = trial_page(site, "cradler (low) on scan_cradle")
    assert headings(page) == [CRADLE.part_path]
    assert {"change-tab"}.isdisjoint(each["id"] for each in page.having("id"))


def test_both_suites_tables_lead_to_their_trials_and_say_what_gave_no_score(site):
    index = Page(site / "index.html")
    linked = {Path(each["href"]).name for each in index.having("href")}
    assert {page.name for page in site.glob("trials/*")} <= linked
    hard, repair = index.text.partition("Hard suite")[2].split("Repair suite")
    assert "it passes 0 of 1 trial" in hard
    assert "Errors 1" in repair


def test_tasks_are_listed_by_suite_and_a_quoted_request_is_set_as_one(site):
    tasks = Page(site / "tasks.html")
    assert headings(tasks) == ["valve_knob", "scan_cradle", REPAIR.task.name]
    assert "hard · function" in tasks.text
    assert ("blockquote", {}) in Page(site / f"tasks/{REPAIR.task.name}.html").elements


def test_a_fault_in_the_card_does_not_colour_the_solid():
    mesh = Mesh(vertices=[(0, 0, 0), (1, 0, 0), (0, 1, 1)], triangles=[(0, 1, 2)])
    whole = Witness(kind="part", **mesh.model_dump())
    checks = [
        CheckResult(stage="dimension", name=name, passed=False, witness=whole)
        for name in ("card_examples", "material_1")
    ]
    card, material = draw(REPAIR, checks, {"": Solid(whole=mesh)}, lambda _: "mesh").checks
    assert (card.view.kind, material.view.kind) == ("", "part")
    assert "not on this solid" in card.view.caption


@pytest.mark.parametrize(
    ("named", "shown"),
    [((), ["pole_rest"]), (["repair_pole_rest"], ["pole_rest", "repair_pole_rest"])],
)
def test_the_gallery_takes_a_slow_suites_task_only_by_name(named, shown):
    options = Options(None, True, True, named, None)
    tasks = ["pole_rest", "repair_pole_rest", "spur_gear"]
    assert [name for name in tasks if options.in_gallery(find_task(name))] == shown
