"""Building a site as a user does, and reading its pages without a browser."""

import sys
from html.parser import HTMLParser

from pytest_nurb.runtime.environment import cache_folder
from tests.support.batches import cli

PYTEST_NURB = [sys.executable, "-c", "from pytest_nurb.cli import app; app()"]
ON_MACOS = "/private/var/folders/x1/made_up0000gn/T/nurb-eval-trial-a1b2_c3d/project"


def claude_says(**block):
    return {"type": "assistant", "message": {"content": [block]}}


def become_a_new_user(patch, folder):
    """A site is cleared of its builder's own keys, so the tests' builder has no logins."""
    patch.setenv("PYTEST_NURB_CACHE", str(cache_folder()))
    for name in (
        "CLAUDE_CONFIG_DIR",
        "CODEX_HOME",
        "GEMINI_CLI_HOME",
        "GROK_HOME",
        "XDG_DATA_HOME",
    ):
        patch.delenv(name, raising=False)
    patch.setenv("HOME", str(folder / "home"))


def build(*arguments, out):
    done = cli("site", *arguments, "--out", out)
    assert done.exit_code == 0, done.output
    return done


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.elements, self._pieces = path, [], []
        self.feed(path.read_text(encoding="utf-8"))
        self.text = " ".join("".join(self._pieces).split())

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self._pieces.append(" " if tag in ("td", "dt", "dd") else "")

    def handle_data(self, data):
        self._pieces.append(data)

    def having(self, attribute):
        return [attributes for _, attributes in self.elements if attribute in attributes]


def pages(site, pattern="**/*.html"):
    return [Page(path) for path in sorted(site.glob(pattern))]


def trial_page(site, words):
    [page] = [each for each in pages(site, "trials/*") if words in each.text]
    return page
