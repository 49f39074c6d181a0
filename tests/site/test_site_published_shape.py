"""Made-up rows shaped like the published ones, beside a reference run of more tasks."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from pytest_nurb.report.published import SOURCE, published_agents
from tests.support.batches import cli, published_row, store
from tests.support.made_up import row
from tests.support.sites import ON_MACOS, Page, become_a_new_user, build, claude_says, trial_page

TASKS = ("bundle_holder", "cable_clip", "leg_cup")
# The dimension scores of four trials of each task, and what a trial costs.
MODELS = {"ace": (1, 4), "near": (0.9, 1), "weak": (0.2, 0.3), "partial": (1, 2)}
PHONE = {"viewport": {"width": 360, "height": 700}, "has_touch": True}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    home = tmp_path_factory.mktemp("published")
    call = {"command": f"cd {ON_MACOS} && nurb check", "description": "Check the part"}
    events = [claude_says(type="tool_use", id="1", name="Bash", input=call)]
    events.append(claude_says(type="text", text="**Done**\n\n| a |\n|--:|\n| 1 |"))
    for model, (worst, cost) in MODELS.items():
        for task in TASKS[: 2 if model == "partial" else 3]:
            for trial in range(1, 5):
                dims = worst if model == "weak" or (task, trial) == (TASKS[0], 1) else 1
                line = published_row(task, trial, model=model, score=0.5 + dims / 2)
                line |= {"stages": {"lint": 1, "dims": dims, "flex": 1}, "harness_s": 100 * cost}
                line["usage"] = {"total_cost_usd": cost}
                folder = store(home / "runs" / model, line, None)
                folder.mkdir(parents=True)
                (folder / "transcript.txt").write_text("\n".join(map(json.dumps, events)))
    for task in (*TASKS, "bit_block", "pole_rest", "valve_knob"):
        store(home / "runs/reference", row(task=task, harness="reference"), None)
    with pytest.MonkeyPatch.context() as patch:
        become_a_new_user(patch, home)
        build(home / "runs", "--no-geometry", out=home / "www/any/sub path")
    return home / "www/any/sub path"


def names(page):
    return [name.split()[0] for name in page.locator(".model .name").all_inner_texts()]


@pytest.mark.slow
def test_models_are_ranked_on_the_tasks_that_most_have_with_the_reference_last(visit):
    page = visit("index.html")
    expect(page.locator(".headline")).to_contain_text("Pick ace (low)")
    expect(page.get_by_text(f"Ranked on 3 tasks: {', '.join(TASKS)}.")).to_be_visible()
    assert names(page) == ["ace", "near", "weak", "partial", "reference"]
    expect(page.locator("td.rank[data-value]")).to_have_text(["1", "2", "3"])
    expect(page.locator("#row-4")).to_contain_text("Unranked, with no score on leg_cup")
    expect(page.locator(".chart .dot")).to_have_count(6)


@pytest.mark.slow
def test_the_site_says_of_every_pair_what_compare_says(visit, site):
    page, verdicts = visit("index.html", from_disk=True), set()
    for a, b in combinations(("ace", "near", "weak", "partial"), 2):
        page.get_by_label("Compare").select_option(label=f"{b} (low)")
        page.get_by_label("with").last.select_option(label=f"{a} (low)")
        expect(page.locator(".answer")).to_contain_text(f"A is {a} (low), and B is {b} (low).")
        said = json.loads(cli("compare", a, b, "--in", site.parents[2] / "runs", "--json").stdout)
        expect(page.locator("[data-verdict]")).to_have_attribute("data-verdict", said["verdict"])
        verdicts.add(said["verdict"])
    assert verdicts >= {"worse", "unsettled"}


@pytest.mark.slow
def test_sorting_the_pair_the_tab_and_open_steps_survive_back_and_a_reload(visit):
    def is_as_it_was_left():
        expect(page.locator(".answer")).to_contain_text("weak (low) is worse than ace (low)")
        assert names(page) == ["weak", "near", "partial", "ace", "reference"]

    page = visit("index.html")
    page.locator(".standings").get_by_role("button", name="Mean cost").click()
    page.locator(".gaps select").last.select_option(label="weak (low)")
    page.reload()
    is_as_it_was_left()
    page.locator(".causes a").first.click()
    page.get_by_role("tab", name="Transcript").click()
    page.get_by_text("Check the part").click()
    page.wait_for_function("() => history.state?.open.length")
    page.reload()
    expect(page.get_by_text("cd <workspace> && nurb check")).to_be_visible()
    expect(page.locator(".said strong")).to_have_text("Done")
    page.go_back()
    is_as_it_was_left()


@pytest.mark.slow
def test_a_phone_shows_every_failure_without_scrolling_sideways(visit):
    page = visit("tasks/bundle_holder.html", **PHONE)
    cells = page.locator(".who a")
    expect(cells).to_have_text(["near (low) failed 1 of 4", "weak (low) failed 4 of 4"])
    assert all(0 < (box := c.bounding_box())["x"] < 360 - box["width"] for c in cells.all())
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_every_column_says_something_and_is_explained(site):
    html = (site / "index.html").read_text("utf-8")
    ours = html.partition('id="elsewhere"')[0]
    headings = re.findall(r'data-sort="\w+"[^>]*><button[^>]*>([^<]+)', ours)
    assert {"Pass rate", "Median time", "Mean cost"} <= {*headings}
    assert {*headings[2:], "Dimensions"} <= {*re.findall(r"<dt>([^<]+)", ours)}
    assert not re.search(r"Mean tokens|Resizing|Avg|P@|Hit\^|Dims", ours)
    assert "A pass needs 0.99" in trial_page(site, "ace (low) on leg_cup, seed 13, trial 1").text


@pytest.mark.parametrize("name", ["index.html", "tasks/leg_cup.html"])
def test_results_from_elsewhere_are_credited_and_apart(site, name):
    ours, theirs = Page(site / name).text.split("not this site's rows")
    assert SOURCE.credit in theirs
    for agent in published_agents():
        shown = agent if name == "index.html" else agent.on("leg_cup")
        line = rf"{agent.model} \({agent.effort}\) {agent.harness}, \d+ trials? {shown.score:.3f}"
        assert re.search(line, theirs)
        assert agent.model not in ours
