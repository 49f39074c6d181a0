"""Which browser makes `nurb render` work where agents run. It is noted for the run's workers."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel

from pytest_nurb.files import digest, read_text, write_whole
from pytest_nurb.runtime.environment import LOCK, Runtime
from pytest_nurb.trial import browsers


class _Note(BaseModel):
    day: date | None = None
    browser: Path | None = None


@dataclass(frozen=True)
class Rendering:
    isolation: str
    nurb_requirement: str | None

    @property
    def browser(self) -> Path | None:
        found = self._read().browser
        return found if found and found.exists() else None

    def check(self, runtime: Runtime, failure: Callable[[Path], str | None]) -> str | None:
        """Says why it cannot work. `failure` tries a browser. Once a day will do, if one works."""
        self._file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(self._file.with_suffix(".lock")):
            tried_today = self._read().day == date.today()
            if tried_today and self.browser:
                return None
            failures: dict[Path, str] = {}

            def first_that_works() -> Path | None:
                for each in (*browsers.fetched_browsers(), *browsers.installed_browsers()):
                    if each not in failures and not failures.setdefault(each, failure(each) or ""):
                        return each
                return None

            found = first_that_works()
            if not (found or tried_today or browsers.is_chosen()):
                browsers.fetch_browser(runtime)
                found = first_that_works()
            write_whole(self._file, _Note(day=date.today(), browser=found).model_dump_json())
        if found:
            return None
        return next((f"with {each}, it {why}" for each, why in failures.items()), _why_none())

    @cached_property
    def _file(self) -> Path:
        at_hand = map(str, (browsers.is_chosen(), *browsers.installed_browsers()))
        name = digest(self.isolation, self.nurb_requirement or "", read_text(LOCK), *at_hand)
        return browsers.browser_folder() / f"checked-{name}.json"

    def _read(self) -> _Note:
        return _Note.model_validate_json(read_text(self._file)) if self._file.exists() else _Note()


def _why_none() -> str:
    if browsers.is_chosen():
        return f"{browsers.CHOICE_VARIABLE} names no program"
    return "there is no Chromium or Chrome here, and none could be downloaded"
