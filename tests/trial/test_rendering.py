"""`nurb render` in a trial."""

import io
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from pytest_nurb.runtime.environment import ensure_runtime
from pytest_nurb.runtime.trial_guard import PORTS_VARIABLE
from pytest_nurb.trial import browsers
from pytest_nurb.trial.network.gateway import Gateway
from pytest_nurb.trial.nurb_checks import why_no_render
from pytest_nurb.trial.rendering import Rendering
from pytest_nurb.trial.surroundings import Surroundings
from tests.support.runs import CLIP, agent, run, writes
from tests.support.sandboxes import WHOLE, needs_sandbox, program
from tests.support.services import Echo, service
from tests.support.variations import public

needs_chromium = pytest.mark.skipif(
    not shutil.which("chromium") and not os.environ.get("CI"), reason="needs chromium"
)


@pytest.fixture
def own_notes(tmp_path, monkeypatch):
    monkeypatch.setattr(browsers, "browser_folder", lambda: tmp_path / "browser")


@pytest.mark.slow
@needs_sandbox
@needs_chromium
@pytest.mark.parametrize(
    "isolation",
    ["auto", *(pytest.param(each, marks=pytest.mark.thorough) for each in ("light", "none"))],
)
def test_an_agent_can_see_its_part(isolation, tmp_path):
    part = writes(public("cable_clip").solution())
    # The ports are as on macOS, where they are all that a session may connect to.
    ports = f'export {PORTS_VARIABLE}="${{{PORTS_VARIABLE}:-47611 47612}}"'
    command = f"{part}; {ports}; nurb render --width 320 --height 240; cp build/renders/*.png ."
    options = ["--isolation", isolation, "--allow-host", "model.test"]
    done = run(tmp_path, *agent(command), *CLIP, *options)
    assert [(row["score"], row["can_render"]) for row in done.rows] == [(1.0, True)], done.output
    with Image.open(done.trial() / "project/cable_clip.png") as picture:
        assert picture.size == (320, 240)
        assert len(picture.getcolors(1 << 20)) > 50


@pytest.mark.slow
def test_a_row_says_when_it_could_not(tmp_path):
    environment = os.environ | {browsers.CHOICE_VARIABLE: "no-such-browser"}
    done = run(tmp_path, *agent(":"), *CLIP, "-q", env=environment)
    assert done.rows[0]["can_render"] is False
    assert "cannot use `nurb render`" in done.output


def test_the_first_browser_that_works_is_noted_for_the_day(own_notes, tmp_path, monkeypatch):
    broken, working = program(tmp_path, "broken", ":"), program(tmp_path, "working", ":")
    monkeypatch.setattr(browsers, "installed_browsers", lambda: [broken, working])
    tried = []

    def failure(browser):
        tried.append(browser)
        return "crashed" if browser == broken else None

    for _ in range(2):
        assert Rendering("bwrap", None).check(None, failure) is None
    assert (tried, Rendering("bwrap", None).browser) == ([broken, working], working)
    assert Rendering("none", None).browser is None
    assert Rendering("none", None).check(None, lambda _: "crashed") == f"with {broken}, it crashed"


@pytest.mark.thorough
@needs_sandbox
@needs_chromium
def test_with_no_browser_playwrights_own_is_fetched(own_notes, monkeypatch):
    class Downloads(Echo):
        def do_GET(self):
            name, archive = Path(self.path).stem, io.BytesIO()
            with zipfile.ZipFile(archive, "w") as files:
                entry = zipfile.ZipInfo(f"{name}/chrome-headless-shell")
                entry.external_attr = 0o100755 << 16
                files.writestr(entry, f'#!/bin/sh\nexec {shutil.which("chromium")} "$@"\n')
                files.writestr(f"{name}/headless.pak", "")
            self.send_response(200)
            self.send_header("content-length", archive.tell())
            self.end_headers()
            self.wfile.write(archive.getvalue())

    monkeypatch.delenv(browsers.CHOICE_VARIABLE)
    monkeypatch.setattr(browsers, "installed_browsers", list)
    rendering = Rendering("bwrap", None)
    with service(Downloads) as server:
        monkeypatch.setenv("PLAYWRIGHT_DOWNLOAD_HOST", f"http://{server.address}")
        assert why_no_render(Surroundings(WHOLE, Gateway([])), rendering, ensure_runtime()) is None
    assert rendering.browser.is_relative_to(browsers.browser_folder())
