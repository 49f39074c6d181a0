"""Writing pages. Whatever a template prints is escaped, and cleared of homes and secrets."""

import hashlib
import re
from importlib.metadata import version
from pathlib import Path

import jinja2

from pytest_nurb.counts import counted
from pytest_nurb.durations import clock
from pytest_nurb.files import write_files
from pytest_nurb.grading.grade import PASS_MARK, STAGES
from pytest_nurb.grading.motion import StoredMotion
from pytest_nurb.report import figures, half_pass, published
from pytest_nurb.report.columns import columns
from pytest_nurb.report.gap import INTERVALS_OVERLAP
from pytest_nurb.report.standing import MARKS
from pytest_nurb.report.suites import POOLED_LEVELS, STATE_GROUPS, STATE_MEANINGS
from pytest_nurb.report.task_level import named_levels
from pytest_nurb.report.tiers import MEANINGS
from pytest_nurb.report.trials import Trial
from pytest_nurb.site import step_summary
from pytest_nurb.site.gallery import Corruption
from pytest_nurb.site.meshes import Mesh
from pytest_nurb.site.prose import unmarked
from pytest_nurb.site.public_text import PublicText

_HERE = Path(__file__).parent


class Pages:
    def __init__(self, folder: Path, text: PublicText) -> None:
        self._folder = folder
        self._meshes: set[str] = set()
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_HERE / "templates"),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            finalize=text.public,
        )
        self._templates.globals |= {"figures": figures, "MARKS": MARKS, "STAGES": STAGES}
        self._templates.globals |= {"STATE_GROUPS": STATE_GROUPS, "STATE_MEANINGS": STATE_MEANINGS}
        self._templates.globals |= {"PASS_MARK": PASS_MARK, "published": published}
        self._templates.globals["INTERVALS_OVERLAP"] = INTERVALS_OVERLAP
        self._templates.globals["POOLED_LEVELS"] = POOLED_LEVELS
        self._templates.globals |= {"TIERS": MEANINGS, "HALF_PASS": half_pass.MEANING}
        self._templates.globals["version"] = version("pytest-nurb")
        self._templates.filters |= {
            "clipped": text.clipped,
            "code": text.code,
            "diff": text.diff,
            "gist": step_summary.gist,
            "purpose": step_summary.purpose,
            "unmarked": unmarked,
            "headline": text.headline,
            "phrase": text.phrase,
            "prose": text.prose,
            "spaced": _spaced,
            "columns": columns,
            "counted": counted,
            "clock": clock,
            "named_levels": named_levels,
            "trial_path": trial_path,
            "task_path": task_path,
            "case_path": case_path,
        }
        assets = (path for path in (_HERE / "assets").rglob("*") if path.is_file())
        write_files(folder, {str(path.relative_to(_HERE)): path.read_bytes() for path in assets})

    def write(self, name: str, template: str, /, **context: object) -> None:
        page = self._templates.get_template(template).render(context, root="../" * name.count("/"))
        write_files(self._folder, {name: page})

    def save_mesh(self, mesh: Mesh | StoredMotion) -> str:
        """Gives its name. Equal meshes share a file."""
        name = _hashed(data := mesh.model_dump_json())
        if name not in self._meshes:
            self._meshes.add(name)
            write_files(self._folder, {f"geometry/{name}.js": f'nurbMesh("{name}",{data});\n'})
        return name


def trial_path(trial: Trial) -> str:
    return f"trials/{_hashed(trial.id)}.html"


def task_path(task: str, level: int = 0) -> str:
    return f"tasks/{_file_name(task)}{f'-level{level}' if level else ''}.html"


def case_path(entry: Corruption) -> str:
    return f"gallery/{_file_name(entry.task)}-{_file_name(entry.case.name)}.html"


def _spaced(name: str) -> str:
    words = name.replace("_", " ").capitalize()
    return re.sub(r"\b(api|[xyz])\b", lambda word: word[0].upper(), words)


def _file_name(name: str) -> str:
    return name if re.fullmatch(r"[a-z0-9_]{1,80}", name) else _hashed(name)


def _hashed(text: str) -> str:
    """Long enough that no stranger can make a name of theirs replace another's file."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
