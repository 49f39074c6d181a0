"""The viewer plays an assembly's motion, in real chromium."""

import json

import pytest
from playwright.sync_api import expect

from pytest_nurb.grading.grade import WITNESSES
from pytest_nurb.runtime.environment import nurb_version
from pytest_nurb.site import cache
from tests.site.test_site_browser import fault, pixels
from tests.support.assemblies import BOX, JAMMING
from tests.support.batches import borrowing, store
from tests.support.made_up import row
from tests.support.sites import become_a_new_user, build, pages

pytestmark = pytest.mark.thorough


@pytest.fixture(scope="module")
def site(tmp_path_factory, grader):
    """From a line of results, which holds no motion."""
    home, grade = tmp_path_factory.mktemp("motion"), grader.grade(BOX, files=JAMMING)
    line = row(task="hinged_box", seed=13, nurb_version=nurb_version())
    line |= grade.model_dump(mode="json", exclude=WITNESSES)
    assert "poses" not in json.dumps(line)
    store(home / "runs/run", line, BOX.fixture | JAMMING)
    with pytest.MonkeyPatch.context() as patch, borrowing(grader):
        become_a_new_user(patch, home)
        patch.setattr(cache, "cache_folder", lambda: home / "cache")
        options = "--task", BOX.task.folder, "--no-gallery", "--workers", 1
        build(home / "runs", *options, out=home / "www/any/sub path")
    return home / "www/any/sub path"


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
