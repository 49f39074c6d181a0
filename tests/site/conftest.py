"""Real chromium, for a module whose `site` fixture is built in `any/sub path`."""

import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from pytest_nurb.site.serving import listen

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PATIENCE_MS = 120_000

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def served(site):
    with listen(site.parents[1], 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/any/sub%20path/"
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("install chromium first")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=CHROMIUM) as it,
    ):
        yield it


@pytest.fixture
def visit(browser, site, served):
    """Opens a page. A script's error, a broken policy or a request elsewhere fails the test."""
    complaints, contexts = [], []

    def open_page(name, from_disk=False, script="", **options):
        root = f"{site.as_uri()}/" if from_disk else served
        contexts.append(
            browser.new_context(**{"viewport": {"width": 1000, "height": 640}} | options)
        )
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(script)
        page.asked = []
        page.on("request", lambda request: page.asked.append(request.url.removeprefix(root)))
        page.on(
            "request", lambda request: request.url.startswith(root) or complaints.append(request)
        )
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
        page.goto(root + name)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not complaints
