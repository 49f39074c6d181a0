"""Writing pages. Whatever a template prints is escaped, and cleared of homes and secrets."""

import re
import shutil
from importlib.metadata import version
from pathlib import Path

import jinja2

from pytest_nurb.counts import counted
from pytest_nurb.durations import duration
from pytest_nurb.grading.grade import STAGES
from pytest_nurb.report import figures
from pytest_nurb.report.standing import MARKS
from pytest_nurb.report.suites import STATE_GROUPS, STATE_MEANINGS
from pytest_nurb.report.trials import Trial
from pytest_nurb.site.cache import content_name
from pytest_nurb.site.evidence import column
from pytest_nurb.site.meshes import Mesh
from pytest_nurb.site.text import Text

_HERE = Path(__file__).parent


class Pages:
    def __init__(self, folder: Path, words: Text) -> None:
        self._folder = folder
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=words.public,
        )
        self._templates.globals |= {"figures": figures, "MARKS": MARKS, "STAGES": STAGES}
        self._templates.globals |= {"STATE_GROUPS": STATE_GROUPS, "STATE_MEANINGS": STATE_MEANINGS}
        self._templates.globals["version"] = version("pytest-nurb")
        self._templates.filters |= {
            "clipped": words.clipped,
            "code": words.code,
            "diff": words.diff,
            "headline": words.headline,
            "phrase": words.phrase,
            "prose": words.prose,
            "spaced": _spaced,
            "counted": counted,
            "duration": duration,
            "column": column,
            "trial_page": trial_page,
            "task_page": task_page,
        }
        for asset in (path for path in (_HERE / "assets").rglob("*") if path.is_file()):
            shutil.copyfile(asset, self._place(asset.relative_to(_HERE).as_posix()))

    def write(self, name: str, template: str, /, **context: object) -> None:
        root = "../" * name.count("/")
        self._put(name, self._templates.get_template(template).render(context, root=root))

    def save_mesh(self, mesh: Mesh) -> str:
        """Gives its name. Equal meshes share a file."""
        name = content_name(data := mesh.model_dump_json())
        self._put(f"geometry/{name}.js", f'nurbMesh("{name}",{data});\n')
        return name

    def _put(self, name: str, text: str) -> None:
        self._place(name).write_text(text, encoding="utf-8")

    def _place(self, name: str) -> Path:
        (path := self._folder / name).parent.mkdir(parents=True, exist_ok=True)
        return path


def trial_page(trial: Trial) -> str:
    return f"trials/{content_name(trial.id)[:16]}.html"


def task_page(task: str) -> str:
    return f"tasks/{_file_name(task)}.html"


def case_page(task: str, case: str) -> str:
    return f"gallery/{_file_name(task)}-{_file_name(case)}.html"


def _spaced(name: str) -> str:
    words = name.replace("_", " ").capitalize()
    return re.sub(r"\b(api|[xyz])\b", lambda word: word[0].upper(), words)


def _file_name(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9_]{1,80}", name) else content_name(name)
