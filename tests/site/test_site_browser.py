"""A site of real parts, in real chromium."""

import base64
import io
import json
import shutil
from unittest.mock import Mock

import numpy as np
import pytest
import scipy.ndimage
from PIL import Image
from playwright.sync_api import expect

from pytest_nurb.errors import MeasurementFailed
from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.grading.project import Project
from pytest_nurb.grading.worker import Worker
from pytest_nurb.report.board import Board
from pytest_nurb.report.reading import read_results
from pytest_nurb.runs.revisions import benchmark_revision
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.site import cache, gallery
from pytest_nurb.site.building import Options, write_site
from tests.support import TESTS
from tests.support.batches import BROKEN, CLIP, borrowing, published_row, store, unbuilt
from tests.support.made_up import row
from tests.support.runs import run
from tests.support.sites import PYTEST_NURB, Page, become_a_new_user, build, pages, trial_page

BARRED = (TESTS / "parts/cable_clip/barred_top/parts/cable_clip.py").read_text()
IN_THE_GALLERY = ("hole_off", "in_two")

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def home(tmp_path_factory, grader):
    """One barred clip as a run, a submission and a published row; and a part that cannot build."""
    home, files = tmp_path_factory.mktemp("site"), {**CLIP.fixture, CLIP.part_path: BARRED}
    grade = grader.grade(CLIP, Project.of_texts(CLIP, files))

    def ours(model, **changes):
        return row(model=model, nurb_version=nurb_version(), **changes)

    for model, seconds in (("run", 90), ("submitted", 30)):
        line = ours(model, harness_s=seconds) | grade.model_dump(mode="json", exclude=WITNESSES)
        if model == "run":
            line["benchmark_revision"] = benchmark_revision(CLIP, line["harness"])
        folder = store(home / "runs" / model, line, files)
        if model == "run":
            (folder / "row.json").write_text(json.dumps(line | grade.model_dump(mode="json")))
            shutil.copy(TESTS / "transcripts/codex.jsonl", folder / "transcript.txt")
    priced = published_row("cable_clip", 1, model="published", usage={"total_cost_usd": 1})
    store(home / "runs/published", priced, files)
    gate = [{"stage": "gate", "name": "gate", "passed": False, "message": "ValueError"}]
    broken = ours("broken", checks=gate, **unbuilt("ValueError"))
    store(home / "runs/broken", broken, {CLIP.part_path: BROKEN})

    every = gallery.corruptions

    def a_few(*given):
        return [each for each in every(*given) if each.case.name in IN_THE_GALLERY]

    with pytest.MonkeyPatch.context() as patch, borrowing(grader) as borrowed:
        become_a_new_user(patch, home)
        patch.setattr(cache, "cache_folder", lambda: home / "cache")
        patch.setattr(gallery, "corruptions", a_few)
        build(home / "runs", "--workers", 1, out=home / "www/any/sub path")
        # The run has its witnesses. Of the rest, all but the broken part share one grade.
        assert borrowed.graded == 2 + len(IN_THE_GALLERY)
        yield home


@pytest.fixture(scope="module")
def site(home):
    return home / "www/any/sub path"


def trial(site, model):
    return f"trials/{trial_page(site, f'{model} (low)').path.name}"


def pixels(canvas):
    """What is drawn, with the canvas's own transparency."""
    data = canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")).astype(int)


def part(picture):
    """The bed's lines are too thin to be opaque three pixels running, both ways."""
    opaque = picture[..., 3] == 255
    return scipy.ndimage.binary_erosion(opaque, np.ones((3, 3)))


def fault(picture):
    return (picture[..., 3] > 60) & (picture[..., 0] > picture[..., 2] + 70)


def mesh(site, name):
    text = (site / f"geometry/{name}.js").read_text()
    return np.array(json.loads(text[text.index("{") : text.rindex(")")])["vertices"])


def test_the_part_is_drawn_turns_and_zooms_and_a_check_highlights_its_fault(visit, site):
    page = visit(trial(site, "run"), from_disk=True)
    canvas, caption = page.locator("canvas"), page.locator("figcaption")
    expect(page.locator(".viewer")).to_have_attribute("data-state", "drawn")
    assert len([name for name in page.asked if name.startswith("geometry/")]) == 1
    start = pixels(canvas)
    assert 0.1 < part(start).mean() < 0.6
    assert not fault(start).any()

    def moved():
        return (part(pixels(canvas)) != part(start)).mean() > 0.01

    def zoom():
        return part(pixels(canvas)).sum() / part(start).sum()

    canvas.press("ArrowLeft")
    assert moved()
    canvas.press("0")
    assert not moved()
    canvas.press("+")
    assert zoom() > 1.3
    page.get_by_label("Reset the view").click()
    page.get_by_label("Zoom out").click()
    assert zoom() < 0.8
    canvas.press("0")
    canvas.hover()
    page.evaluate("addEventListener('wheel', () => (document.body.dataset.wheeled = ''))")
    page.keyboard.down("Control")
    page.mouse.wheel(0, -600)
    page.keyboard.up("Control")
    page.wait_for_selector("[data-wheeled]")
    assert zoom() > 1.3
    canvas.press("0")
    canvas.drag_to(canvas, target_position={"x": 60, "y": 200})
    assert moved()

    check = page.locator("[data-check='dimension.open_top']")
    check.click()
    expect(caption).to_contain_text("The fault itself is highlighted")
    assert 0.003 < fault(pixels(canvas)).mean() < 0.1
    page.locator("[data-check=flex]").first.press("Enter")
    expect(caption).to_contain_text(f"Rebuilt with {CLIP.probes[0]}")
    expect(check).to_have_attribute("aria-pressed", "false")
    canvas.press("Escape")
    expect(caption).to_have_text("As written: 23.2 × 12.0 × 11.0 mm.")
    assert not fault(pixels(canvas)).any()


def test_the_viewer_has_axes_keeps_its_part_in_view_and_lets_the_page_scroll(visit, site):
    def arms():
        lines = page.locator(".axes line").all()
        return np.array(
            [[float(each.get_attribute(end)) for end in ("x2", "y2")] for each in lines]
        )

    page = visit(trial(site, "run"), viewport={"width": 420, "height": 640}, has_touch=True)
    canvas = page.locator("canvas")
    expect(page.locator(".viewer")).to_have_attribute("data-state", "drawn")
    expect(page.locator(".axes text")).to_have_text(["X", "Y", "Z"])
    expect(page.locator(".extent li").last).to_have_text("Z 0.0 to 11.0")
    start, (x, y, z) = part(pixels(canvas)), arms()
    assert np.sign([x, y, z.round()]).tolist() == [[1, 1], [1, -1], [0, -1]]

    canvas.hover()
    page.mouse.down(button="right")
    page.mouse.move(5, 5)
    page.mouse.up(button="right")
    canvas.hover()
    page.mouse.wheel(0, 120)
    page.wait_for_function("() => scrollY >= 120")
    assert (part(pixels(canvas)) == start).all()
    assert canvas.evaluate("it => getComputedStyle(it).touchAction") == "pan-y"

    for key in ("ArrowLeft",) * 9 + ("-",) * 4:
        canvas.press(key)
    assert abs(arms()[0] - x).max() > 10
    check = page.locator("[data-check='dimension.open_top']")
    check.click()
    for _ in ("chosen", "reloaded"):
        expect(page.locator("figcaption")).to_contain_text("The fault itself is highlighted")
        expect(canvas).to_be_in_viewport(ratio=0.95)
        found = fault(pixels(canvas))
        assert found.mean() > 0.003
        assert np.argwhere(found).mean(axis=0) / found.shape == pytest.approx([0.5, 0.5], abs=0.05)
        page.reload()


def test_each_speck_of_a_scattered_fault_has_its_own_halo(visit, site):
    page = visit(trial(site, "run"))
    check = page.locator("[data-check='dimension.open_top']")
    name, solid = check.get_attribute("data-highlight"), check.get_attribute("data-solid")
    ends = mesh(site, solid).min(axis=0), mesh(site, solid).max(axis=0)
    corners = [(end + step).tolist() for end in ends for step in 0.1 * np.eye(3)]
    specks = json.dumps({"vertices": corners, "triangles": [[0, 1, 2], [3, 4, 5]]})
    script = {"body": f'nurbMesh("{name}",{specks})', "content_type": "text/javascript"}
    page.route(f"**/{name}.js", lambda route: route.fulfill(**script))
    check.click()
    expect(page.locator("figcaption")).to_contain_text("The fault itself is highlighted")
    halos = scipy.ndimage.binary_opening(fault(pixels(page.locator("canvas"))), np.ones((5, 5)))
    assert scipy.ndimage.label(scipy.ndimage.binary_dilation(halos, iterations=6))[1] == 2


def test_each_witness_lies_on_the_solid_that_it_is_drawn_on(site):
    views = {}
    for model in ("run", "submitted", "published"):
        findings = Page(site / trial(site, model)).having("data-check")
        views[model] = [(each["data-solid"], each["data-highlight"]) for each in findings]
    assert views["run"] == views["submitted"] == views["published"]
    diameters = [8.0, *(probe.values["bundle_diameter"] for probe in CLIP.probes)]
    for (solid, bars), diameter in zip(views["run"], diameters, strict=True):
        tops = [mesh(site, name)[:, 2].max() for name in (solid, bars)]
        assert tops == pytest.approx([3 + diameter] * 2, abs=0.06)


def test_todays_grade_is_never_passed_off_as_the_stored_one(site):
    published = trial_page(site, "published (low)").text
    assert "Passed 1.000" in published
    assert "Today's grader scores this part 0.754" in published
    assert "these are from today's grader." in published
    for reason in (
        "This pass would fail today.",
        "another project's grader",
        "open_top fails today: ",
    ):
        assert reason in published
    for name in ("index.html", "tasks/cable_clip.html"):
        assert "1 of its passes would fail today" in Page(site / name).text
    task = Page(site / "tasks/cable_clip.html").text
    assert "3 of 4 trials published (low) failed 1 of 1 run (low) failed 1 of 1" in task
    assert "For 1 trial whose rows list no checks, these come from grading the part again" in task
    assert "oday's grader" not in trial_page(site, "submitted (low)").text
    assert "No solid to show ValueError: =SUM(A1)" in trial_page(site, "broken (low)").text


def test_a_rebuild_builds_nothing(home, site, monkeypatch):
    monkeypatch.setattr("pytest_nurb.grading.grader.Worker", lambda _: Mock(spec=["close"]))
    build(home / "runs", out=home / "again")
    assert [page.text for page in pages(home / "again")] == [page.text for page in pages(site)]


def test_a_fault_of_ours_is_a_warning_and_is_not_cached(home, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "cache_folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(Worker, "examine", Mock(side_effect=MeasurementFailed("no kernel")))
    for _ in range(2):
        done = build(home / "runs/run", "--no-gallery", out=tmp_path / "out")
        assert done.stderr.count("warning: a part is not drawn: no kernel") == 1
    assert "The part is not drawn no kernel" in trial_page(tmp_path / "out", "run (low)").text


def test_the_leaderboard_sorts_by_keyboard_and_loads_no_geometry(visit):
    def order():
        return [name.split()[0] for name in page.locator(".model .name").all_inner_texts()]

    page = visit("index.html")
    assert order() == ["published", "run", "submitted", "broken"]
    page.get_by_role("button", name="Median time").press("Enter")
    assert order() == ["submitted", "published", "broken", "run"]
    for direction in ("ascending", "descending"):
        page.locator(".standings").get_by_role("button", name="Mean cost").press("Enter")
        expect(page.locator(".standings [aria-sort]")).to_have_attribute("aria-sort", direction)
        assert order()[0] == "published"  # an unknown cost is neither the lowest nor the highest
    assert not [name for name in page.asked if "geometry/" in name or "three" in name]
    page.get_by_title("cable_clip, seed 13, trial 1: fail, 0.000").press("Enter")
    expect(page.locator("h1")).to_have_text("broken (low)")


def test_the_gallery_highlights_each_fault(visit):
    page = visit("gallery.html", color_scheme="dark")
    expect(page.locator(".thumbnail[data-state=drawn]")).to_have_count(len(IN_THE_GALLERY))
    for canvas in page.locator(".thumbnail canvas").all():
        assert 0.003 < fault(pixels(canvas)).mean() < 0.3
    page.get_by_role("button", name="Two solids").click()
    page.locator("a.card:visible").click()
    expect(page.locator("h1")).to_have_text("In two")
    page.go_back()
    expect(page.locator("a.card:visible h3")).to_have_text(["In two"])


def test_a_corruption_that_was_not_resized_is_given_no_score(site):
    unresized = [page for page in pages(site, "gallery/*") if "not rebuilt" in page.text]
    assert unresized
    assert not [page for page in unresized if "A pass needs" in page.text]


def test_a_site_can_be_used_before_its_gallery_is_there(home, site, tmp_path):
    def look():
        seen.extend(Page(tmp_path / name).text for name in ("index.html", "gallery.html"))

    seen, board = [], Board(read_results([home / "runs"], whole=True))
    write_site(board, tmp_path, Options(None, True, True, (), 1), when_usable=look)
    assert (seen[0], "being built" in seen[1]) == (Page(site / "index.html").text, True)
    assert Page(tmp_path / "gallery.html").text == Page(site / "gallery.html").text


NO_WEBGL = "HTMLCanvasElement.prototype.getContext = () => null"


def test_with_no_webgl_the_rest_is_still_there(visit, site):
    page = visit(trial(site, "run"), script=NO_WEBGL)
    expect(page.get_by_text("This browser has no WebGL 2")).to_be_visible()
    expect(page.get_by_text("expected open space").first).to_be_visible()
    page.get_by_role("tab", name="Checks").press("ArrowRight")
    expect(page.get_by_text("def cable_clip")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_text("The part is written.")).to_be_visible()
    expect(page.get_by_text("def cable_clip")).to_be_hidden()


def test_every_kind_of_page_fits_a_phone_and_keeps_the_chosen_theme(visit, site, served):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True}
    page = visit("index.html", script=NO_WEBGL, color_scheme="dark", **phone)
    dark = background()
    page.get_by_label("Switch between light and dark").tap()
    assert (dark, background()) == ("rgb(15, 18, 23)", "rgb(248, 248, 246)")
    others = ("tasks.html", "tasks/cable_clip.html", "gallery.html", f"{trial(site, 'run')}#source")
    for name in ("index.html", *others):
        page.goto(served + name)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, name
        assert background() != dark


@pytest.mark.thorough
def test_every_labelled_corruption_of_the_core_suite_is_caught_and_shown(tmp_path):
    # In a process of its own, where nothing is patched.
    done = run(tmp_path, "publish", program=PYTEST_NURB)
    assert (done.status, "warning" in done.output) == (0, False), done.output
    assert "Not caught" not in Page(tmp_path / "site/gallery.html").text
    cases = pages(tmp_path / "site", "gallery/*")
    assert len({page.path.name.partition("-")[0] for page in cases}) == 6
    for page in cases:
        assert page.having("data-focus") or "No solid to show" in page.text, page.path
