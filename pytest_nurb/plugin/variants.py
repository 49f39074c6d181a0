"""Reading `--skill` and `--nurb`. Only the controller does, so an edit mid-run mixes nothing."""

from pathlib import Path

from humanize import naturalsize

from pytest_nurb.errors import BadInput
from pytest_nurb.files import read_text
from pytest_nurb.plugin.settings import Settings
from pytest_nurb.runs.variant import Variant
from pytest_nurb.runtime.other_nurb import find_nurb

_LONGEST_BYTES = 256 * 1024


def read_variant(settings: Settings, here: Path) -> Variant:
    skill = (
        None if settings.skill is None else _read_skill(here / Path(settings.skill).expanduser())
    )
    nurb = None if settings.nurb is None else find_nurb(settings.nurb, here)
    given = skill or ""
    if nurb and skill is None:
        if not (own := nurb.runtime().skill).is_file():
            raise BadInput(f"{nurb.label} ships no nurb/agents.md. Give its skill with --skill")
        given = _read_skill(own)
    harness, size = settings.harness, len(given.encode())
    if (most := harness.max_skill_bytes) and size > most:
        raise BadInput(
            f"{harness.name} reads only {most} bytes of a skill, and this one has {size}"
        )
    return Variant(skill, nurb.label if nurb else None)


def _read_skill(path: Path) -> str:
    if not path.is_file():
        raise BadInput(
            f"--skill {path}: {'it is not a' if path.exists() else 'there is no such'} file"
        )
    if path.stat().st_size > _LONGEST_BYTES:
        limit = naturalsize(_LONGEST_BYTES, binary=True, format="%.0f")
        raise BadInput(f"the skill {path} is over the limit of {limit}")
    try:
        # An editor's last newline must not cost a run of its own.
        text = read_text(path).strip()
    except UnicodeDecodeError:
        raise BadInput(f"the skill {path} is not UTF-8 text. Save it as UTF-8") from None
    except OSError as error:
        raise BadInput(f"cannot read the skill {path}: {error.strerror}") from error
    if not text:
        raise BadInput(f"the skill {path} is empty. To measure no skill, give it a title alone")
    return f"{text}\n"
