"""The viewer plays an assembly's motion, in real chromium."""

import json

import pytest
from playwright.sync_api import expect

from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.site import cache
from pytest_nurb.task.discovery import find_task
from tests.site.test_site_browser import fault, pixels
from tests.support.assemblies import BOX, JAMMING
from tests.support.batches import borrowing, store
from tests.support.made_up import row
from tests.support.sites import become_a_new_user, build, pages

pytestmark = pytest.mark.thorough


def site_of(instance, files, home, grader):
    """From a line of results, which holds no motion."""
    task, grade = instance.task, grader.grade(instance, files=files)
    line = row(task=task.name, seed=13, level=instance.level, nurb_version=nurb_version())
    line |= grade.model_dump(mode="json", exclude=WITNESSES)
    assert '"poses":' not in json.dumps(line)
    store(home / "runs/run", line, instance.fixture | files)
    with pytest.MonkeyPatch.context() as patch, borrowing(grader):
        become_a_new_user(patch, home)
        patch.setattr(cache, "cache_folder", lambda: home / "cache")
        options = "--task", task.folder, "--no-gallery", "--workers", 1
        build(home / "runs", *options, out=home / "www/any/sub path")
    return home / "www/any/sub path"


@pytest.fixture(scope="module")
def site(request, tmp_path_factory, grader):
    home = tmp_path_factory.mktemp("motion")
    if not hasattr(request, "param"):
        return site_of(BOX, JAMMING, home, grader)
    instance = find_task(request.param).instance(13, 3)
    return site_of(instance, instance.solution(), home, grader)


def test_every_part_is_drawn_and_the_lid_opens_until_it_jams(visit, site):
    page = visit(f"trials/{pages(site, 'trials/*')[0].path.name}")
    viewer, canvas, slider = (
        page.locator(".viewer"),
        page.locator("canvas"),
        page.get_by_role("slider"),
    )
    expect(viewer).to_have_attribute("data-state", "drawn")
    expect(page.locator("figcaption")).to_contain_text("3 parts")
    expect(slider).to_be_hidden()

    page.locator('[data-check="dimension.opens"]').click()
    expect(viewer).to_have_attribute("data-moved", "1")
    jammed = pixels(canvas)
    slider.fill("0")
    closed = pixels(canvas)
    assert fault(jammed).sum() > fault(closed).sum() + 30
    assert (jammed[..., 3] > 0).any(axis=1).argmax() < (closed[..., 3] > 0).any(
        axis=1
    ).argmax() - 30

    page.locator('[data-check="dimension.goes_together"]').click()
    expect(page.locator("figcaption")).to_contain_text("the motion that was checked")
    slider.fill("0.3")
    page.get_by_label("Play the motion").click()
    expect(viewer).to_have_attribute("data-moved", "1")


@pytest.mark.parametrize(
    ("site", "check"),
    [("lid_linkage", "clears"), ("gear_train", "turns"), ("packed_case", "closes")],
    indirect=["site"],
)
def test_a_frontier_mechanism_moves(visit, site, check):
    page = visit(f"trials/{pages(site, 'trials/*')[0].path.name}")
    expect(page.locator(".viewer")).to_have_attribute("data-state", "drawn")
    page.locator(f'[data-check="dimension.{check}"]').click()
    expect(page.locator(".viewer")).to_have_attribute("data-moved", "1")
    moved = pixels(page.locator("canvas"))
    page.get_by_role("slider").fill("0.37")
    assert (pixels(page.locator("canvas")) != moved).any(axis=2).sum() > 500
