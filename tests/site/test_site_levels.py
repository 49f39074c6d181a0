"""The site of a task with levels. The rows are made up."""

import pytest

from tests.support.levels import PEG_PLATE
from tests.support.made_up import at_levels, row, run
from tests.support.sites import Page, become_a_new_user, build, pages

pytestmark = pytest.mark.slow


def agent(model, scores, failing="hole_1"):
    lines = at_levels(model, scores, task="peg_plate")
    for line in lines:
        names = [f"hole_{n + 1}" for n in range(line["level"])] + ["rib_1"] * (line["seed"] < 3)
        failed = [failing, "rib_1"] * (line["score"] < 1)
        line["checks"] = [
            {"stage": "dimension", "name": name, "passed": name not in failed} for name in names
        ]
    return lines


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("levels")
    lines = agent("strong", {1: 1.0, 2: 1.0, 3: 0.7}, "hole_3") + agent("weak", {1: 1.0, 2: 0.6})
    with pytest.MonkeyPatch.context() as patch:
        become_a_new_user(patch, folder)
        options = "--no-geometry", "--task", PEG_PLATE
        build(run(folder / "run", lines), *options, out=folder / "any/sub path")
    return folder / "any/sub path"


def test_every_trial_has_a_page_though_its_level_is_in_no_rank(site):
    trials = pages(site, "trials/*")
    assert len(trials) == 40
    assert sum("peg_plate / level 3 / seed" in page.text for page in trials) == 8
    links = {each["href"] for each in Page(site / "index.html").having("href")}
    assert links >= {f"trials/{page.path.name}" for page in trials}
    for page in pages(site):
        for link in (each["href"] for each in page.having("href")):
            if not link.startswith(("http", "#")):
                assert (page.path.parent / link.partition("#")[0]).is_file(), (page.path, link)


def test_the_leaderboard_ranks_on_shared_levels_and_gives_the_half_pass_level(site):
    text = Page(site / "index.html").text
    assert "Ranked on 1 task: peg_plate (levels 1-2)" in text
    assert "2.5" in text.partition("peg_plate, by level")[2]


def test_a_level_has_its_own_page_and_failures_are_counted_by_kind(site):
    whole, third = (Page(site / f"tasks/peg_plate{end}.html") for end in ("", "-level3"))
    assert "hole Dimensions 16 of 40 trials" in whole.text
    assert "rib Dimensions 4 of 10 trials" in whole.text
    assert any(each["href"].endswith("#dimension.hole_3") for each in whole.having("href"))
    assert ("at level 3" in third.text, "weak" in third.text) == (True, False)


def test_a_reader_goes_from_the_charts_to_a_level(visit):
    page = visit("tasks/peg_plate.html")
    assert page.locator("figure.levels .dot").count() == 5
    page.get_by_role("navigation", name="Levels").get_by_text("Level 2").click()
    assert page.locator("h1").inner_text().startswith("peg_plate, level 2")


@pytest.mark.parametrize("beside", [[], ["leg_cup"]])
def test_the_frontier_suite_has_its_pass_rate_by_level(tmp_path, monkeypatch, beside):
    become_a_new_user(monkeypatch, tmp_path)
    lines = [row(1.0, task, model="a", effort="default") for task in beside]
    for task, second in (("gear_train", 1.0), ("packed_case", 0.0)):
        lines += at_levels("a", {1: 1.0, 2: second, 3: 0.0}, [1, 2], task)
    build(run(tmp_path / "run", lines), "--no-geometry", out=tmp_path / "site")
    text = Page(tmp_path / "site/index.html").text
    suite = text.partition("Frontier suite")[2].partition("gear_train, by level")[0]
    assert ("50% 2 of 4" in suite, "Ranked on 2 tasks" in suite) == (True, bool(beside))
    assert "2.0" in suite.partition("0 of 4")[2]
